"""Equipment on roofs. The engine casts no shadow on this layer, so each carries its own."""

from collections.abc import Iterator

import numpy as np

from . import palette as p
from .canvas import Canvas, around, moved, sunlit
from .markings import landing_pad
from .palette import tone
from .tile import Tile


def shadowed(art: Canvas) -> Canvas:
    return Canvas(art.width, art.height).fill(moved(art.alpha > 0.5, 2, 2), p.INK, 0.28).paste(art)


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
        yield Tile(f"roof_{key}", "Roof details", "roof", shadowed(draw()), name, upright=True)
