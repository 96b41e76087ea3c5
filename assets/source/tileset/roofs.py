"""Roof surfaces and their parapets and eaves."""

from collections.abc import Iterator

import numpy as np

from . import edges
from . import palette as p
from .arrays import Colour, Wholes
from .canvas import Canvas, moved, seeded
from .nature import blossom
from .palette import tone
from .textures import PATCHES, PEBBLES, SPECKS, courses, noise, ribbed, scatter, speckled
from .tile import Edges, Tile, variants

SLOPE_LIGHT = {edges.NORTH: 1.2, edges.WEST: 0.7, edges.EAST: -0.8, edges.SOUTH: -1.3}
SLOPE_DEPTH = 24


def gravel(variant: int) -> Canvas:
    return scatter(speckled(p.rgb("#e0cfb4"), "roof", variant, 120, 0.7), "roof", variant, PEBBLES, 26, 0.6)


def concrete(variant: int) -> Canvas:
    c = courses(p.rgb("#ccd7ea"), 32, 16, variant, 16, joint=-0.65, light=0.9, vary=0.12)
    return scatter(scatter(c, "roof", variant, PATCHES, 5, 0.25), "roof", variant, SPECKS, 20, 0.4)


def terracotta(variant: int) -> Canvas:
    c = courses(p.TERRACOTTA, 8, 8, variant, joint=0, light=0, vary=0.24)
    c.shade(c.all, np.array((0, 0.5, 0.7, 0.3, 0, -0.2, -0.55, -0.8))[c.x % 8])
    lap = (c.y - np.array((0, 1, 1, 1, 1, 0, 0, 0))[c.x % 8]) % 8
    return c.shade(lap == 6, -0.75).shade(lap == 5, 0.3)


def slate(variant: int) -> Canvas:
    return courses(p.SLATE, 8, 8, variant, 4, joint=-0.95, light=0.5, vary=0.28, rounded=True)


def metal(variant: int) -> Canvas:
    c = ribbed(p.rgb("#5fc2ba"), (1, 0.4, -0.8, -0.3, 0, 0, 0, 0))
    c.shade((c.y == 31), -0.3).shade((c.y == 2) & (c.x % 8 == 5), -0.8)
    return scatter(c, "metal roof", variant, PATCHES, 3, 0.2)


def planted(variant: int) -> Canvas:
    """Cushions of sedum, so that it is not mistaken for a lawn at street level."""
    c, random = speckled(p.rgb("#6fb765"), "sedum", variant, 90, 0.8), seeded("sedum", variant)
    scatter(c, "sedum", variant, PEBBLES, 26, 0.8)
    for x, y in random.randint(5, 28, (4, 2)):
        cushion = c.disc(x, y, random.uniform(3, 4.6)) & (noise("cushion", 3) > -1.3)
        c.shade(moved(cushion, 1, 1), -1).fill(cushion, p.LIME_LEAVES[random.randint(3, 5)]).bevel(cushion, 1, 0.6)
    if variant % 2:
        blossom(c, x, y, p.PETALS[variant // 2 % 3])
    return c


def glass(variant: int) -> Canvas:
    c = courses(tone(p.GLASS, -0.5), 16, 16, variant, joint=-0.2, light=-0.5, vary=0.15)
    c.fill(np.isin((c.x + c.y) % 32, (10, 11, 12, 13, 14, 17, 18)), p.WHITE, 0.1 + 0.05 * (variant % 3))
    c.fill((c.x % 16 == 15) | (c.y % 16 == 15), p.WHITE, 0.45)
    return c.fill((c.x == 31) | (c.y == 31), p.WHITE)


def parapet(colour: Colour, width: int = 7) -> Edges:
    def paint(depth: Wholes, side: Wholes) -> Canvas:
        c, lit = Canvas(), edges.facing_light(side)
        # The parapet throws its shadow south-east, so it is long only on the lit sides.
        shadow = np.where(
            lit, np.select([depth < width + 3, depth < width + 6], [0.3, 0.12]), (depth < width + 2) * 0.12
        )
        c.fill(c.all, p.INK, shadow).fill(depth < width, colour)
        along = np.where(np.isin(side, (edges.NORTH, edges.SOUTH)), c.x, c.y)
        c.shade((depth < width) & (along % 16 == 15), -0.45)
        c.shade(depth == 1, np.where(lit, 1.6, -1.1)).shade(depth == width - 2, np.where(lit, -0.3, 1.2))
        c.shade(depth == width - 1, np.where(lit, -2, -1.2))
        return c.fill(depth == 0, p.mix(tone(colour, -3.5), p.INK, 0.5))

    return edges.rim(paint)


def hipped(surface: Canvas, colour: Colour) -> Edges:
    """Sloping eaves: the covering runs downhill on each side, lit by the way it faces."""
    downhill = {
        edges.SOUTH: surface.rgb,
        edges.NORTH: surface.rgb[::-1],
        edges.EAST: surface.transposed().rgb,
        edges.WEST: surface.transposed().rgb[:, ::-1],
    }

    def paint(depth: Wholes, side: Wholes) -> Canvas:
        c, slope = Canvas(), depth < SLOPE_DEPTH
        for facing, light in SLOPE_LIGHT.items():
            c.fill(slope & (side == facing), tone(downhill[facing], light))
        hip = np.hypot(*np.gradient(side)) > 0
        c.fill(slope & hip, tone(colour, 1.3))
        c.fill(depth == SLOPE_DEPTH - 3, tone(colour, -1.5), 0.6)
        c.fill(slope & (depth >= SLOPE_DEPTH - 2), tone(colour, 1.5))
        c.fill(slope & (depth == 1), tone(colour, np.where(edges.facing_light(side), 2, -1.8)))
        return c.fill(depth == 0, p.mix(tone(colour, -3.5), p.INK, 0.4))

    return edges.rim(paint)


def tiles() -> Iterator[Tile]:
    roofs = (
        ("gravel", "Gravel roof", gravel, parapet(p.rgb("#ec9474"))),
        ("concrete", "Concrete roof", concrete, parapet(p.rgb("#eef0f2"))),
        ("terracotta", "Terracotta roof", terracotta, hipped(terracotta(0), p.TERRACOTTA)),
        ("slate", "Slate roof", slate, hipped(slate(0), p.SLATE)),
        ("metal", "Metal roof", metal, hipped(metal(0), p.rgb("#5fc2ba"))),
        ("green", "Planted roof", planted, parapet(p.STONE)),
        ("glass", "Glass roof", glass, parapet(p.rgb("#dce8f4"), 6)),
    )
    for key, name, draw, rim in roofs:
        yield Tile(f"roof_{key}", "Roofs", "roof", variants(draw, 6), name, upright=True, rim=rim)
