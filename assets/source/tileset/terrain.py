"""Natural ground and roads, with the fringes they spill over their neighbours."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from . import edges
from . import palette as p
from .arrays import Colour, Field
from .canvas import Canvas, seeded
from .nature import blossom
from .palette import tone
from .textures import BLADES, PATCHES, PEBBLES, RIPPLES, TUFTS, cells, courses, noise, scatter, speckled
from .tile import Edges, Tile, variants

FRINGE_DEPTH = 7
VARIANTS = 8
SWELLS = (
    ("...------....", "-------------", "..--------..."),
    ("....++++++..", "++++++++++++", "..++++++...."),
    ("..-----..", "---------"),
)
CRESTS = (("....**.....", "..**..**..+", "++......++."), ("..**...", "++..**+"), ("+****+",))


def water(colour: Colour, strength: float) -> Callable[[int], Canvas]:
    def draw(variant: int) -> Canvas:
        c = scatter(Canvas(colour=colour), "swell", variant, SWELLS, 7, 0.4 * strength)
        scatter(c, "wavelets", variant, RIPPLES, 3, 0.5 * strength)
        return scatter(c, "crests", variant, CRESTS, (1, 0, 2, 0)[variant % 4], 1.7 * strength)

    return draw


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


def shore_lip(c: Canvas, depth: Field, texture: Field) -> Canvas:
    c.fill(depth > -9, p.SHALLOWS, 0.22).fill(depth > -6, p.SHALLOWS, 0.3)
    c.fill((abs(depth + 5.4) < 0.55) & (noise("surf", 7) > 0), p.WHITE, 0.55).fill(depth > -2.4, p.WHITE, 0.95)
    return c.fill(depth > 0, texture).shade((depth > 0) & (depth < 4), -0.3).shade((depth > 0) & (depth < 2.2), -0.4)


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


def tiles() -> Iterator[Tile]:
    loose = organic(loose_lip, 0.9, 0.7)
    # In rank order: each spills over those before it.
    ground = {
        "deep_water": (water(p.DEEP_WATER, 0.65), organic(dithered_lip, 0.6)),
        "water": (water(p.WATER, 1.1), organic(dithered_lip, 0.6)),
        "asphalt": (asphalt, organic(raised_lip(0.7), 0.2)),
        "sand": (sand, organic(shore_lip, 0.9)),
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
    for rank, (key, (draw, fringe)) in enumerate(ground.items()):
        art, wet = variants(draw, VARIANTS), key.endswith("water")
        spill = (rank, fringe(key, art[0]))
        yield Tile(
            key, "Terrain", "ground", art, upright=True, solid=wet, feature="Water" if wet else None, spill=spill
        )
