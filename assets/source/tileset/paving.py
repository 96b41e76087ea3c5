"""Made ground: paving, fields and indoor floors."""

from collections.abc import Callable, Iterator

import numpy as np

from . import palette as p
from .arrays import Colour
from .canvas import Canvas, seeded
from .palette import tone
from .textures import CRACKS, PATCHES, PEBBLES, SPECKS, TUFTS, courses, ribbed, scatter, speckled
from .tile import Tile, variants

GRAIN = (("------",), ("++++",), ("---",))
EARS = (("*", "*", "+", "-", "#"), (".*", "*+", "+-", "#."))


def plaza(variant: int) -> Canvas:
    c = courses(p.STONE, 16, 8, variant, joint=-0.55, vary=0.16)
    # Basket weave: every other pair of slabs is turned.
    turned = (c.x // 16 + c.y // 16) % 2 == 1
    return c.fill(turned, tone(c.transposed().rgb, -0.12))


def cobbles(variant: int) -> Canvas:
    return courses(p.rgb("#cdbfb4"), 8, 8, variant, 4, light=0.7, vary=0.25, rounded=True)


def concrete(colour: Colour) -> Callable[[int], Canvas]:
    def draw(variant: int) -> Canvas:
        c = courses(colour, 32, 32, joint=-0.45, light=0.35, vary=0)
        return scatter(scatter(c, "concrete", variant, SPECKS, 26, 0.3), "stain", variant, PATCHES, 4, 0.16)

    return draw


def planks(colour: Colour, height: int, joint: float) -> Callable[[int], Canvas]:
    def draw(variant: int) -> Canvas:
        c = courses(colour, 32, height, variant, 12, joint, light=0.3, vary=0.14)
        return scatter(c, "planks", variant, GRAIN, 12, 0.4)

    return draw


def bridge(variant: int) -> Canvas:
    c = courses(p.rgb("#a7b0c2"), 32, 16, variant, joint=-0.9, vary=0.08)
    c.shade(np.isin(c.x, (2, 28)) & np.isin(c.y % 16, (3, 11)), -1.2)
    return scatter(c, "bridge", variant, SPECKS, 30, 0.3)


def lawn(variant: int) -> Canvas:
    return scatter(ribbed(tone(p.GRASS, 0.1), [0.12] * 16 + [-0.06] * 16), "lawn", variant, TUFTS, 12, 0.45)


def soil(variant: int) -> Canvas:
    c = ribbed(p.SOIL, (0.2, 0.6, 0.3, 0, 0, -0.4, -0.9, -0.5)).transposed()
    return scatter(scatter(c, "soil", variant, SPECKS, 60, 0.7), "soil", variant, PEBBLES, 3, 0.5)


def wheat(variant: int) -> Canvas:
    c = ribbed(p.WHEAT, (0, 0.2, 0.3, 0.2, 0, -0.2, -0.55, -0.3))
    return scatter(c, "wheat", variant, EARS, 64, 0.6)


def crops(variant: int) -> Canvas:
    c, random = soil(variant), seeded("crops", variant)
    for y in (8, 24):
        for x in (4, 12, 20, 28):
            top = y + random.randint(-1, 2)
            c.pad(c.disc(x, top, 4.4, random.uniform(4.5, 6)), p.LEAVES[3], 2)
            c.fill(c.disc(x - 0.5, top - 0.5, 1.5), p.LEAVES[5])
    return c


def floor_tile(variant: int) -> Canvas:
    c = courses(p.rgb("#eaf4f2"), 16, 16, variant, joint=-0.5, vary=0.05)
    return c.fill((c.x // 16 + c.y // 16) % 2 == 0, p.TEAL, 0.2)


def carpet(colour: Colour) -> Callable[[int], Canvas]:
    def draw(variant: int) -> Canvas:
        c = speckled(colour, "carpet", variant, 40, 0.2)
        diamond = abs(c.x % 16 - 8) + abs(c.y % 16 - 8)
        return c.shade(diamond == 8, -0.35).shade(diamond == 1, 0.9)

    return draw


def marble(variant: int) -> Canvas:
    c = courses(p.rgb("#f7f1e8"), 32, 32, joint=-0.55, vary=0)
    scatter(c, "marble", variant, CRACKS, 6, 0.3)
    return c.fill(np.minimum(c.x + 1, 31 - c.x) + np.minimum(c.y + 1, 31 - c.y) < 4, p.SLATE, 0.55)


def metal(variant: int) -> Canvas:
    c = courses(p.STEEL, 32, 32, joint=-1, light=0.8, vary=0)
    tread = c.inset(4) & ((c.x + c.y // 4 * 4) % 8 < 3) & (c.y % 4 == 1)
    c.shade(tread, 0.6).shade(np.roll(tread, 1, axis=0), -0.4)
    c.shade(np.isin(c.x, (2, 28)) & np.isin(c.y, (2, 28)), -1.4)
    return scatter(c, "metal", variant, PATCHES, 3, 0.15)


def tiles() -> Iterator[Tile]:
    outdoors = {
        "plaza": plaza,
        "cobbles": cobbles,
        "concrete": concrete(p.CONCRETE),
        "deck": planks(p.rgb("#d9a772"), 8, -1.5),
        "bridge": bridge,
        "lawn": lawn,
        "soil": soil,
        "wheat": wheat,
        "crops": crops,
    }
    for key, draw in outdoors.items():
        yield Tile(key, "Paving", "ground", variants(draw, 4), upright=True)
    yield Tile("sky", "Paving", "ground", Canvas(colour=p.SKY), upright=True, feature="Sky")
    floors = (
        ("wood", "Wooden floor", planks(p.PINE_WOOD, 8, -0.8)),
        ("tile", "Tiled floor", floor_tile),
        ("carpet_red", "Red carpet", carpet(p.rgb("#e57c78"))),
        ("carpet_blue", "Blue carpet", carpet(p.rgb("#88aee8"))),
        ("concrete", "Concrete floor", concrete(p.rgb("#d6d2ca"))),
        ("marble", "Marble floor", marble),
        ("metal", "Metal floor", metal),
    )
    for key, name, draw in floors:
        yield Tile(f"floor_{key}", "Floors", "ground", variants(draw, 4), name, upright=True, indoor=True)
