"""Chimneys, plant and gardens on roofs."""

from collections.abc import Iterator

import numpy as np

from . import palette as p
from .canvas import Canvas, around, moved, shrunk, sunlit
from .markings import landing_pad
from .nature import blossom, foliage
from .palette import tone
from .textures import courses
from .tile import Tile, variants


def grounded(art: Canvas) -> Canvas:
    """Darken the roof evenly round a thing, so that it suits the sun at any hour."""
    c, body = Canvas(art.width, art.height), art.alpha > 0.5
    for reach in (1, 2):
        halo = [moved(body, dx, dy) for dx in (-reach, 0, reach) for dy in (-reach, 0, reach)]
        c.fill(np.logical_or.reduce(halo), p.INK, 0.13)
    return c.paste(art)


def impeller(c: Canvas, x: float, y: float, radius: float) -> Canvas:
    distance, angle = c.polar(x, y)
    c.hollow(distance < radius, tone(p.IRON, -1.3))
    c.fill((distance < radius - 1) & (np.sin(angle * 5 + distance * 0.35) > 0), p.STEEL)
    return c.pad(distance < radius / 4 + 0.8, p.WHITE)


def vent() -> Canvas:
    c = Canvas()
    c.block(c.box(7, 8, 18, 16, 1), p.STEEL)
    return c.shade(c.box(10, 11, 12, 10), np.array((1, -0.5, -3))[c.y % 3])


def fan() -> Canvas:
    c = Canvas()
    c.block(c.inset(3, 2), p.STEEL).pad(c.circle(11.5), p.WHITE)
    return impeller(c, 16, 16, 9)


def aircon() -> Canvas:
    c = Canvas()
    c.block(c.box(1, 5, 29, 21, 2), tone(p.WHITE, -0.2), 2)
    c.shade(c.box(21, 9, 6, 9) & (c.y % 2 == 1), -3).fill(c.box(21, 20, 2, 2), p.GREEN).fill(
        c.box(24, 20, 3, 2), p.BLUE
    )
    return impeller(c, 11.5, 15.5, 7.5)


def skylight() -> Canvas:
    c = Canvas()
    c.block(c.inset(3, 1), p.WHITE)
    _, side = c.polar()
    facet = np.round(side / (np.pi / 2)) * np.pi / 2
    c.fill(c.inset(6), tone(tone(p.GLASS, -0.6), sunlit(facet) * 1.3))
    return c.fill(c.inset(6) & ((c.x == c.y) | (c.x + c.y == 31)), p.WHITE)


def solar() -> Canvas:
    c = Canvas()
    cells = c.box(3, 4, 24, 23)
    c.block(c.box(1, 2, 28, 27), p.STEEL).glaze(cells, p.NAVY)
    return c.fill(cells & ((c.x % 5 == 2) | (c.y % 8 == 3)), p.GLASS, 0.45)


def hatch() -> Canvas:
    c = Canvas()
    c.block(c.inset(5, 1), p.STEEL).pad(c.inset(8), p.ORANGE)
    return c.fill(c.box(11, 7, 3, 3) | c.box(18, 7, 3, 3), p.IRON).block(c.strip(18, 8, 3), p.WHITE)


def antenna() -> Canvas:
    c = Canvas()
    c.block(c.box(12, 12, 15, 15, 1), p.IRON).block(c.disc(14, 14, 11.5), p.WHITE)
    c.hollow(c.disc(14, 14, 9), tone(p.WHITE, -0.4), 3)
    for x, y, _ in around((14, 14), 9, 3, 0.8):
        c.fill(c.line(x, y, 12, 12, 1.2), p.IRON)
    return c.block(c.disc(12, 12, 3), p.RED)


def tank() -> Canvas:
    c = Canvas(64)
    distance, angle = c.polar()
    c.block(c.inset(9), p.IRON).block(distance < 27, p.DARK_WOOD, 2)
    stave = np.floor(angle * 8 / np.pi)
    c.fill(distance < 23, tone(p.WOOD, sunlit((stave + 0.5) * np.pi / 8) * 1.2 + stave % 2 * 0.3))
    return c.shade(abs(distance - 14) < 0.6, -0.8).block(distance < 5, p.STEEL)


def chimney(variant: int) -> Canvas:
    c, pots = Canvas(), (2, 1, 3)[variant]
    stack = c.strip(8, 8 + 7 * pots, 16)
    c.block(stack, (p.BRICK, p.STONE, tone(p.BRICK, -0.8))[variant]).pad(shrunk(stack, 3), p.CONCRETE)
    for pot in range(pots):
        x = 16 + 7 * pot - 3.5 * (pots - 1)
        c.fill(c.disc(x, 16, 3.3), tone(p.TERRACOTTA, -0.4)).fill(c.disc(x, 16, 1.8), p.INK)
    return c


def plant_room(variant: int) -> Canvas:
    """A housing for the lift and the fans, with a duct that runs down into the roof."""
    c = Canvas(96)
    c.block(c.box(60, 62, 12, 22) | c.box(60, 74, 28, 12), p.STEEL).shade(c.box(73, 75, 14, 10) & (c.x % 4 == 0), -1)
    housing = c.box(6, 10, 82, 56)
    c.block(housing, (p.CONCRETE, p.STONE)[variant], 2).hollow(shrunk(housing, 5), tone(p.ZINC, -0.3 * variant))
    for x in (28, 52)[: 2 - variant]:
        impeller(c.block(c.disc(x, 38, 11.5), p.WHITE), x, 38, 9)
    louvres = c.box(68, 22, 12, 32) if variant == 0 else c.box(48, 22, 30, 32)
    c.block(louvres, p.STEEL).shade(shrunk(louvres, 2), np.array((0.8, -0.4, -2.2))[c.y % 3])
    return c.block(c.box(14, 65, 18, 8), p.IRON).block(c.box(38, 70, 14, 14, 1), p.WHITE)


def garden(variant: int) -> Canvas:
    """A deck with raised beds and a small tree."""
    c = Canvas(96)
    deck = c.inset(4, 2)
    c.fill(deck, np.tile(courses(p.PINE_WOOD, 32, 8, variant, 12).rgb, (3, 3, 1))).outline(deck, p.WOOD)
    for bed in (c.box(8, 8, 80, 20), c.box(8, 8, 20, 80)):
        c.block(bed, p.WOOD).hollow(shrunk(bed, 3), p.LEAVES[2])
    for index, (x, y) in enumerate(((46, 6), (64, 6), (6, 46), (6, 64))):
        c.paste(foliage(24, 10, (p.LEAVES, p.LIME_LEAVES)[index % 2], index), x, y)
        blossom(c, x + 10, y + 11, p.PETALS[(index + variant) % 4])
    c.paste(foliage(48, 22, (p.LEAVES, p.BLOSSOM)[variant], variant), 2, 2)
    c.block(c.box(44, 58, 8, 10, 2) | c.box(72, 58, 8, 10, 2), p.IRON)
    return c.block(c.disc(62, 63, 9), p.WHITE)


def pad() -> Canvas:
    c = Canvas(160)
    octagon = c.inset(3) & (abs(c.x - 79.5) + abs(c.y - 79.5) < 110)
    return landing_pad(octagon, p.rgb("#4f7f9c"))


def tiles() -> Iterator[Tile]:
    details = (
        ("vent", "Vent", vent),
        ("fan", "Extractor fan", fan),
        ("aircon", "Air conditioner", aircon),
        ("skylight", "Skylight", skylight),
        ("solar", "Solar panel", solar),
        ("hatch", "Roof hatch", hatch),
        ("antenna", "Antenna", antenna),
        ("tank", "Water tank", tank),
        ("pad", "Rooftop landing pad", pad),
    )
    for key, name, draw in details:
        feature = "Pad" if draw is pad else None
        yield Tile(f"roof_{key}", "Roof details", "roof", grounded(draw()), name, upright=True, feature=feature)
    varied = (
        ("chimney", "Chimney", variants(chimney, 3)),
        ("plant", "Plant room", variants(plant_room, 2)),
        ("garden", "Roof garden", variants(garden, 2)),
    )
    for key, name, art in varied:
        yield Tile(f"roof_{key}", "Roof details", "roof", [grounded(each) for each in art], name, upright=True)
