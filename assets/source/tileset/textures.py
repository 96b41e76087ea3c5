"""Surface patterns whose variants tile with each other in any arrangement."""

from collections.abc import Sequence

import numpy as np

from .arrays import Colour, Field, Mask
from .canvas import TILE, Canvas, seeded

# Small marks as rows of tone steps.
STEPS = {"#": -1.0, "-": -0.5, "+": 0.6, "*": 1.2}
TUFTS = (("+...+", "-.+.-", ".---."), ("+.+", "-.-", ".-."), (".+..", ".-.+", "-.-."))
SPECKS = (("-",), ("+",), ("--",), ("++",))
PEBBLES = (("*+", "+#"), (".*+.", "*++-", ".##."), ("*+.", "++#", ".#."))
PATCHES = (("..---..", "-------", ".----.."), (".+++..", "++++++", "..+++."), (".--.", "----", ".--."))
RIPPLES = ((".***..", "*...**"), ("**...**", "..***.."), ("++++",), ("-----",), ("..---", "--..."))
BLADES = (
    ("..*...", "*.+..*", "+.-.+.", ".-#.-.", ".####."),
    ("*..*", "+.+.", "-.-.", "###."),
    (".*...", ".+..*", "*-.+.", ".###."),
)
CRACKS = (("##.....", "++##...", "..++###", "....+++"), ("...##", ".##++", "#++..", "+...."))


def stamp(canvas: Canvas, mark: Sequence[str], x: int, y: int, strength: float = 1.0) -> None:
    steps = np.zeros(canvas.alpha.shape)
    for row, text in enumerate(mark):
        for column, symbol in enumerate(text):
            steps[(y + row) % TILE, (x + column) % TILE] = STEPS.get(symbol, 0) * strength
    canvas.shade(steps != 0, steps)


def scatter(
    canvas: Canvas, name: str, variant: int, marks: Sequence[Sequence[str]], count: int, strength: float = 1.0
) -> Canvas:
    """Spread marks evenly. Those that cross the tile's edge are shared by all variants, so no seam shows."""
    for shared, random in ((True, seeded(name, marks)), (False, seeded(name, marks, variant))):
        for _ in range(count):
            mark = marks[random.randint(len(marks))]
            x, y = random.randint(TILE, size=2)
            crosses = x + len(mark[0]) > TILE or y + len(mark) > TILE
            # A shared mark repeats on every tile, so only dense patterns can hide one.
            if crosses == shared and (count > 7 or not shared):
                stamp(canvas, mark, x, y, strength)
    return canvas


def speckled(colour: Colour, name: str, variant: int, count: int = 30, strength: float = 0.35) -> Canvas:
    return scatter(Canvas(colour=colour), name, variant, SPECKS, count, strength)


def noise(name: str, size: float, shape: tuple[int, int] = (TILE, TILE)) -> Field:
    """Wrapping noise with blobs about `size` pixels across and a deviation of one."""
    frequency = np.hypot(*np.meshgrid(*map(np.fft.fftfreq, shape), indexing="ij")) * size
    spectrum = np.fft.fft2(seeded(name).randn(*shape)) * frequency * np.exp(-4 * frequency**2)
    field = np.fft.ifft2(spectrum).real
    return (field / field.std()).round(4)


def cells(name: str, variant: int, squash: float = 1.0) -> tuple[Field, Mask]:
    """Irregular cells: each pixel's distance from its cell's edge, and whether that edge faces the light.

    The cells on the tile's border are shared; only the middle of the tile is rearranged per variant.
    """
    c = Canvas()
    shared = np.array([(0, 0), (16, 1), (1, 16)]) + seeded(name).uniform(-3, 3, (3, 2))
    points = [point + (dx, dy) for point in shared for dx in (-TILE, 0, TILE) for dy in (-TILE, 0, TILE)]
    points += list(16 + seeded(name, variant).uniform(-5, 5, (1, 2)))
    x, y = c.x + noise(name + " x", 9) * 0.8, c.y + noise(name + " y", 9) * 0.8
    distances = np.sort([np.hypot(x - u, (y - v) * squash) for u, v in points], axis=0)
    gap = distances[1] - distances[0]
    return gap, np.add(*np.gradient(gap)) > 0


def courses(
    colour: Colour,
    width: int,
    height: int,
    variant: int = 0,
    stagger: int = 0,
    joint: float = -0.8,
    light: float = 0.5,
    vary: float = 0.2,
    rounded: bool = False,
) -> Canvas:
    """Slabs, bricks or planks. Units cut by the tile's edge get the same tone in every variant."""
    c = Canvas(colour=colour)
    row = c.y // height
    shift = row * stagger % width
    along = (c.x + shift) % TILE
    column, u, v = along // width, along % width, c.y % height
    cut = (shift > 0) & (column == 0)
    own, shared = (seeded(width, height, seed).randint(-1, 2, (TILE, TILE)) for seed in (variant, "shared"))
    c.shade(c.all, np.where(cut, shared[row, column], own[row, column]) * vary)
    gap = (u == width - 1) | (v == height - 1)
    if rounded:
        gap |= np.isin(u, (0, width - 2)) & np.isin(v, (0, height - 2))
    return c.shade(((u == 0) | (v == 0)) & ~gap, light).shade(gap, joint)


def ribbed(colour: Colour, steps: Sequence[float]) -> Canvas:
    """North-south ribs with one tone step per column."""
    c = Canvas(colour=colour)
    return c.shade(c.all, np.array(steps)[c.x % len(steps)])
