"""The harbour's colours, and what its sheets are put together with."""

from collections.abc import Sequence

from tileset.arrays import Mask
from tileset.canvas import Canvas, moved
from tileset.palette import ramp, rgb

SIDE = 16
FRAMES = 4

INK = rgb("#33283f")
FOAM = rgb("#f4fbf2")
CHALK = rgb("#f6ecd6")
SEA = rgb("#2f7fae")
SHALLOWS = rgb("#4db3c4")
SAND = rgb("#f0d9a0")
GRASS = rgb("#86bb58")
EARTH = rgb("#d2ac74")
SOIL = rgb("#94623f")
COBBLE = rgb("#bdb0a6")
FLAG = rgb("#dfd0b4")
STONE = rgb("#9b9cac")
PLANK = rgb("#c08c58")
TIMBER = rgb("#7d5238")
RED = rgb("#d4553f")
GOLD = rgb("#f5c146")
BLUE = rgb("#4a73b8")
TEAL = rgb("#3f9a8c")
ROSE = rgb("#ef93ab")
GLASS = rgb("#a9dfe6")
FLAME = rgb("#ffe9a0")
LEAVES = ramp("#234a3e #2f6a44 #468c48 #6aad4c #9ccb5c")
NEEDLES = ramp("#1d3f40 #25584c #31755a #4a9464 #76b572")
PETALS = ramp("#7c3f5e #bd6588 #e38ba6 #f6b5c4 #ffe0e2")

# What each letter of a picture stands for. A capital is a darker shade.
LETTERS = {
    "#": INK,
    "w": FOAM,
    "W": rgb("#c3c9d4"),
    "p": PLANK,
    "P": rgb("#a06f45"),
    "T": TIMBER,
    "s": rgb("#c2c2cb"),
    "S": rgb("#85849a"),
    "r": RED,
    "R": rgb("#9c3a3a"),
    "y": GOLD,
    "Y": rgb("#d68f35"),
    "f": FLAME,
    "b": BLUE,
    "g": LEAVES[3],
    "G": LEAVES[1],
    "o": ROSE,
}


def picture(rows: str) -> Canvas:
    """A tile from rows of letters, centred on its cell. A dot is clear."""
    lines = rows.split()
    c = Canvas(SIDE)
    top = (SIDE - len(lines)) // 2
    left = (SIDE - len(lines[0])) // 2
    for y, line in enumerate(lines):
        for x, letter in enumerate(line):
            if letter != ".":
                c.fill(c.box(left + x, top + y, 1, 1), LETTERS[letter])
    return c


def grown(mask: Mask) -> Mask:
    return mask | moved(mask, 1, 0) | moved(mask, -1, 0) | moved(mask, 0, 1) | moved(mask, 0, -1)


def shadowed(c: Canvas, shadow: Mask | None = None) -> Canvas:
    """Puts a shadow behind the art: by default, its own shape a little to the south-east."""
    shadow = moved(c.alpha > 0, 1, 1) if shadow is None else shadow
    return Canvas(c.width, c.height).fill(shadow, INK, 0.25).paste(c)


def joints(c: Canvas, width: int, height: int) -> Mask:
    """The gaps between staggered stones or boards."""
    return (c.y % height == height - 1) | ((c.x + c.y // height % 2 * width // 2) % width == width - 1)


def laid_out(rows: Sequence[Sequence[Canvas]]) -> Canvas:
    """Pictures side by side, in rows that are as high as their highest."""
    heights = [max(art.height for art in row) for row in rows]
    c = Canvas(max(sum(art.width for art in row) for row in rows), sum(heights))
    for index, row in enumerate(rows):
        left = 0
        for art in row:
            c.paste(art, left, sum(heights[:index]))
            left += art.width
    return c
