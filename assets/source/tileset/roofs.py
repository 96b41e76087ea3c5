"""Roof coverings, with their copings and eaves. The renderer shades their slopes, so none is drawn here."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from . import edges
from . import palette as p
from .arrays import Colour, Wholes
from .canvas import Canvas, moved, seeded
from .nature import blossom
from .palette import tone
from .textures import PATCHES, PEBBLES, SPECKS, courses, noise, ribbed, scatter, speckled
from .tile import Edges, Tile, variants


def gravel(variant: int) -> Canvas:
    return scatter(speckled(p.rgb("#d6c9b2"), "roof", variant, 120, 0.5), "roof", variant, PEBBLES, 26, 0.4)


def concrete(variant: int) -> Canvas:
    c = courses(p.rgb("#ccced0"), 32, 16, variant, 16, joint=-0.65, light=0.9, vary=0.12)
    return scatter(scatter(c, "roof", variant, PATCHES, 5, 0.25), "roof", variant, SPECKS, 20, 0.4)


def felt(variant: int) -> Canvas:
    c = courses(p.rgb("#a9a29c"), 32, 32, variant, joint=0.45, light=-0.2, vary=0)
    return scatter(scatter(c, "felt", variant, PATCHES, 6, 0.25), "felt", variant, SPECKS, 60, 0.3)


def pantiles(colour: Colour, variant: int) -> Canvas:
    c = courses(colour, 8, 8, variant, joint=0, light=0, vary=0.28)
    c.shade(c.all, np.array((0, 0.35, 0.5, 0.2, 0, -0.15, -0.4, -0.6))[c.x % 8])
    lap = (c.y - np.array((0, 1, 1, 1, 1, 0, 0, 0))[c.x % 8]) % 8
    return c.shade(lap == 6, -0.75).shade(lap == 5, 0.3)


def slate(variant: int) -> Canvas:
    return courses(p.SLATE, 8, 8, variant, 4, joint=-0.95, light=0.5, vary=0.28, rounded=True)


def shingles(variant: int) -> Canvas:
    return courses(p.SHINGLE, 4, 8, variant, 2, joint=-0.6, light=0.2, vary=0.35)


def metal(colour: Colour, variant: int) -> Canvas:
    c = ribbed(colour, (0.8, 0.3, -0.7, -0.2, 0, 0, 0, 0))
    c.shade((c.y == 31), -0.3).shade((c.y == 2) & (c.x % 8 == 5), -0.8)
    return scatter(c, "metal roof", variant, PATCHES, 3, 0.2)


def planted(variant: int) -> Canvas:
    """Cushions of sedum, so that it is not mistaken for a lawn at street level."""
    c, random = speckled(p.rgb("#8fb06e"), "sedum", variant, 90, 0.8), seeded("sedum", variant)
    scatter(c, "sedum", variant, PEBBLES, 26, 0.8)
    for x, y in random.randint(5, 28, (3, 2)):
        cushion = c.disc(x, y, random.uniform(3, 4.6)) & (noise("cushion", 3) > -1.3)
        c.shade(moved(cushion, 1, 1), -1).fill(cushion, p.LIME_LEAVES[random.randint(2, 4)]).bevel(cushion, 1, 0.6)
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
        c = Canvas()
        c.fill(depth < width + 4, p.INK, 0.08).fill(depth < width + 2, p.INK, 0.12).fill(depth < width, colour)
        along = np.where(np.isin(side, (edges.NORTH, edges.SOUTH)), c.x, c.y)
        c.shade((depth < width) & (along % 16 == 15), -0.45).shade(depth == 1, 0.8).shade(depth == width - 1, -1.3)
        return c.fill(depth == 0, p.mix(tone(colour, -3), p.INK, 0.35))

    return edges.rim(paint)


def eaves(colour: Colour) -> Edges:
    def paint(depth: Wholes, _side: Wholes) -> Canvas:
        c = Canvas().fill(depth < 5, tone(colour, -1.5), 0.35).fill(depth < 3, tone(colour, 1.1))
        return c.fill(depth == 0, p.mix(tone(colour, -3.5), p.INK, 0.35))

    return edges.rim(paint)


def tiles() -> Iterator[Tile]:
    roof = partial(Tile, group="Roofs", layer="roof", upright=True)
    flat = (
        ("gravel", "Gravel roof", gravel, tone(p.BRICK, 0.8)),
        ("concrete", "Concrete roof", concrete, p.rgb("#eeeeea")),
        ("felt", "Felt roof", felt, p.CONCRETE),
        ("green", "Planted roof", planted, p.STONE),
        ("glass", "Glass roof", glass, p.rgb("#dce8f4")),
    )
    for key, name, draw, coping in flat:
        yield roof(f"roof_{key}", name=name, art=variants(draw, 6), rim=parapet(coping))
    pitched: Sequence[tuple[str, str, Callable[[int], Canvas], Colour]] = (
        ("terracotta", "Terracotta roof", partial(pantiles, p.TERRACOTTA), p.TERRACOTTA),
        ("clay", "Clay roof", partial(pantiles, p.CLAY), p.CLAY),
        ("slate", "Slate roof", slate, p.SLATE),
        ("shingle", "Shingle roof", shingles, p.SHINGLE),
        ("metal", "Metal roof", partial(metal, p.VERDIGRIS), p.VERDIGRIS),
        ("zinc", "Zinc roof", partial(metal, p.ZINC), p.ZINC),
    )
    for key, name, covering, colour in pitched:
        yield roof(f"roof_{key}", name=name, art=variants(covering, 6), pitched=True, rim=eaves(colour))
