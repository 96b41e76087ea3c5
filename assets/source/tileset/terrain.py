"""Natural ground and roads, with the fringes they spill over their neighbours."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from . import edges
from . import palette as p
from .arrays import Colour, Field
from .canvas import Canvas, seeded
from .nature import blossom
from .palette import tone
from .textures import BLADES, PATCHES, PEBBLES, RIPPLES, TUFTS, cells, courses, noise, scatter, speckled, stamp
from .tile import Animation, Edges, Tile, variants

FRINGE_DEPTH = 7
VARIANTS = 8
SWELLS = (
    ("...------....", "-------------", "..--------..."),
    ("....++++++..", "++++++++++++", "..++++++...."),
    ("..-----..", "---------"),
)
# A wavelet through its life: it gathers, breaks, spreads and is gone.
WAVELET = (
    ("...........", "....+++....", "...-----..."),
    ("...+***+...", ".++.---.++.", "..-......-."),
    (".+*+...+*+.", "+.........+", "..........."),
    ("...........",),
)
# How far the surf has drawn back from the shore in each frame, in pixels.
TIDE = (0.0, 1.3, 2.4, 1.0)
# All water keeps one time, so that a shore has no more pictures than frames.
FRAME_MILLISECONDS = 380


def water(colour: Colour, strength: float, variant: int, frame: int) -> Canvas:
    c = scatter(Canvas(colour=colour), "swell", variant, SWELLS, 7, 0.3 * strength)
    random = seeded("wavelets", variant)
    for index in range((2, 1, 2, 0)[variant % 4]):
        age = (frame + variant // 2 + 2 * index) % len(WAVELET)
        stamp(c, WAVELET[age], random.randint(21), 16 * index + random.randint(10) + age, 1.5 * strength)
    return c


def asphalt(variant: int) -> Canvas:
    return speckled(p.ASPHALT, "asphalt", variant, 110, 0.32)


def sand(variant: int) -> Canvas:
    c = scatter(speckled(p.SAND, "sand", variant, 34, 0.75), "sand", variant, RIPPLES, 3, 0.6)
    return scatter(c, "shells", variant, PEBBLES, 2 if variant == 7 else 0, 0.9)


def dune(variant: int) -> Canvas:
    c = speckled(p.DUNE, "dune", variant, 12)
    turn = (c.x + 0.5) * np.pi / 16
    # The variation fades out at the tile's ends, so the wind ripples run on unbroken.
    sway = seeded("dune", variant).uniform(-2.5, 2.5, (2, 2))[c.y // 16]
    drift = (sway[..., 0] + sway[..., 1] * np.sin(turn)) * np.sin(turn / 2) ** 2
    ridge = (c.y + 1.6 * np.sin(turn + c.y // 16 * 2) + drift).astype(int) % 16
    return c.shade(ridge == 7, 0.6).shade(ridge == 8, -0.45).shade(np.isin(ridge, (9, 10)), -0.15)


def dirt(variant: int) -> Canvas:
    c = scatter(speckled(p.DIRT, "dirt", variant), "dirt", variant, PATCHES, 10, 0.45)
    return scatter(c, "dirt", variant, PEBBLES, 1 + variant % 3)


def gravel(variant: int) -> Canvas:
    return scatter(speckled(p.GRAVEL, "gravel", variant, 50, 0.6), "gravel", variant, PEBBLES, 34, 0.8)


def rock(variant: int) -> Canvas:
    c = speckled(p.ROCK, "rock", variant, 40, 0.45)
    gap, lit = cells("rock", variant)
    # Cracks fade in and out, or the slabs would look laid by hand.
    open_crack = (0.6 + 0.35 * noise("rock cracks", 14)).clip(0, 1).round(1)
    c.shade(gap < 4, np.where(gap < 1.4, -1, np.where(lit, 0.8, -0.3)) * open_crack)
    return scatter(c, "rock", variant, PEBBLES, variant % 3)


def turf(colour: Colour, name: str, tufts: int, petals: Sequence[Colour] = ()) -> Callable[[int], Canvas]:
    def draw(variant: int) -> Canvas:
        c = scatter(Canvas(colour=colour), name, variant, PATCHES, 12, 0.36)
        scatter(c, name, variant, TUFTS, 7, 0.75)
        scatter(c, name + " tall", variant, BLADES, tufts * (variant % 3), 0.85)
        if petals and variant % 2 == 0:
            for x, y in seeded(name, variant).randint(2, 29, (1 + variant % 3, 2)):
                blossom(c, x, y, petals[variant // 2 % len(petals)])
        return c

    return draw


def snow(variant: int) -> Canvas:
    c = scatter(Canvas(colour=p.SNOW), "snow", variant, SWELLS, 5, 0.35)
    return scatter(c, "drift", variant, RIPPLES, variant % 3, 0.7)


def pavement(variant: int) -> Canvas:
    c = courses(p.PAVEMENT, 16, 16, variant, joint=-0.62, light=0.9, vary=0.14)
    return scatter(c, "pavement", variant, PATCHES, 3, 0.14)


def organic(
    lip: Callable[[Canvas, Field, Field], Canvas], wobble: float = 1.0, ragged: float = 0.0
) -> Callable[[str, Canvas], Edges]:
    """A fringe builder; `lip(canvas, depth, texture)` paints along a wandering edge."""

    def build(key: str, texture: Canvas) -> Edges:
        wander = noise(key, 14) * wobble + noise(key + " fine", 2.5) * ragged
        return edges.fringe(lambda depth: lip(Canvas(), depth + wander, texture.rgb), FRINGE_DEPTH)

    return build


def dithered_lip(c: Canvas, depth: Field, texture: Field) -> Canvas:
    checker = (c.x + c.y) % 2 - 0.5
    return c.fill(c.all, texture, (np.floor((depth + checker * 1.2 + 7) / 3) / 4).clip(0, 1))


def shore_lip(ebb: float, c: Canvas, depth: Field, texture: Field) -> Canvas:
    """The foam runs up the sand, and leaves a broken line behind as it draws back."""
    c.fill(depth > -9, p.SHALLOWS, 0.22).fill(depth > -6, p.SHALLOWS, 0.3)
    c.fill((abs(depth + 4.2 + ebb * 1.2) < 0.6) & (noise("surf", 7) > ebb / 3 - 0.4), p.WHITE, 0.7 - ebb * 0.12)
    c.fill(depth > -1, texture).shade((depth > -1) & (depth < 4), -0.3).shade((depth > -1) & (depth < 2.2), -0.45)
    return c.fill((depth > -1.9 - ebb * 0.6) & (depth < 1.6 - ebb), p.WHITE, 0.95 - ebb * 0.1)


def loose_lip(c: Canvas, depth: Field, texture: Field) -> Canvas:
    return c.fill(depth > -1.5, texture, 0.4).fill(depth > 0, texture).shade(abs(depth - 0.5) < 0.5, -0.3)


def raised_lip(strength: float) -> Callable[[Canvas, Field, Field], Canvas]:
    def paint(c: Canvas, depth: Field, texture: Field) -> Canvas:
        rise_y, rise_x = np.gradient(depth)
        lit = rise_x + rise_y > 0
        c.fill(depth > -1.3, tone(texture, -3), 0.2 * strength).fill(depth > 0, texture)
        c.shade((depth > 0) & (depth <= 1.2), -1.1 * strength)
        return c.shade((depth > 1.2) & (depth < 2.6), np.where(lit, 0.6, -0.45) * strength)

    return paint


def kerb(_key: str, _texture: Canvas) -> Edges:
    def paint(depth: Field) -> Canvas:
        c = Canvas().fill(depth > -2, p.INK, 0.13).fill(depth > 0, tone(p.PAVEMENT, 1.6))
        return c.shade((depth > 0) & (depth < 1), -2).shade((depth > 3) & (depth < 4), -0.9)

    return edges.kerb(paint, 4, 7)


def water_tile(key: str, rank: int, colour: Colour, strength: float) -> Tile:
    frames = [[water(colour, strength, variant, frame) for variant in range(VARIANTS)] for frame in range(len(WAVELET))]
    spill = (rank, organic(dithered_lip, 0.6)(key, frames[0][-1]))
    animation = Animation(frames, FRAME_MILLISECONDS, still_edges=True)
    return Tile(
        key, "Terrain", "ground", frames[0], upright=True, animation=animation, solid=True, feature="Water", spill=spill
    )


def sand_tile(rank: int) -> Tile:
    art = variants(sand, VARIANTS)
    shores = [organic(partial(shore_lip, ebb), 0.9)("sand", art[0]) for ebb in TIDE]
    animation = Animation([art + shore.sides + shore.corners for shore in shores], FRAME_MILLISECONDS)
    return Tile("sand", "Terrain", "ground", art, upright=True, animation=animation, spill=(rank, shores[0]))


def tiles() -> Iterator[Tile]:
    def still(key: str, rank: int, draw: Callable[[int], Canvas], fringe: Callable[[str, Canvas], Edges]) -> Tile:
        art = variants(draw, VARIANTS)
        return Tile(key, "Terrain", "ground", art, upright=True, spill=(rank, fringe(key, art[0])))

    # In rank order: each spills over those before it.
    yield water_tile("deep_water", 0, p.DEEP_WATER, 0.7)
    yield water_tile("water", 1, p.WATER, 1.0)
    yield still("asphalt", 2, asphalt, organic(raised_lip(0.7), 0.2))
    yield sand_tile(3)
    loose = organic(loose_lip, 0.9, 0.7)
    ground = {
        "dune": (dune, loose),
        "dirt": (dirt, loose),
        "gravel": (gravel, loose),
        "rock": (rock, organic(raised_lip(1.5), 1.0, 0.2)),
        "grass": (turf(p.GRASS, "grass", 1), organic(raised_lip(1.25), 0.9, 0.75)),
        "meadow": (turf(p.MEADOW, "meadow", 1, (p.WHITE, p.YELLOW, p.WHITE, p.PINK)), organic(raised_lip(0.2), 1, 1.1)),
        "forest_floor": (turf(p.FOREST, "forest", 2), organic(raised_lip(0.35), 1, 1.1)),
        "snow": (snow, organic(raised_lip(0.9))),
        "pavement": (pavement, kerb),
    }
    for rank, (key, (draw, fringe)) in enumerate(ground.items(), 4):
        yield still(key, rank, draw, fringe)
