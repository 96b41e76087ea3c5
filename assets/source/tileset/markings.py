"""Paint and flat things that lie on the ground."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from . import edges
from . import palette as p
from .arrays import Colour, Mask
from .canvas import Canvas, around, border, mirrored, shrunk
from .palette import tone
from .tile import Tile, joined


def painted(shape: Callable[[Canvas], Mask], colour: Colour = p.WHITE) -> Canvas:
    c = Canvas()
    return c.fill(shape(c), colour, 0.92)


def road_line(mask: int) -> Canvas:
    def paint(c: Canvas, shape: Mask) -> Canvas:
        return c.fill(shape & (abs(c.x - 47.5) < 9) & (abs(c.y - 47.5) < 9), tone(p.YELLOW, 1.5))

    return edges.run(mask or edges.NORTH | edges.SOUTH, 2, paint)


def arrow(c: Canvas) -> Mask:
    return c.profile((2, 0), (14, 8)) | c.strip(14, 4, 16)


def manhole() -> Canvas:
    c = Canvas()
    c.pad(c.circle(10), tone(p.IRON, 0.8)).hollow(c.circle(7), p.IRON)
    return c.shade(c.circle(6) & (c.x % 3 > 0) & (c.y % 3 > 0), 1)


def rug(colour: Colour, trim: Colour) -> Canvas:
    c = Canvas(64)
    c.fill(c.strip(10, 62, 44) & (c.y % 2 == 0), p.CREAM)
    cloth = c.strip(9, 56, 46)
    c.fill(cloth, colour).shade(border(cloth), -1.3).fill(border(shrunk(cloth, 3), 4), p.CREAM)
    c.fill(border(shrunk(cloth, 4), 2) & ((c.x // 2 + c.y // 2) % 2 == 0), trim)
    diamond = abs(c.x - 31.5) * 0.7 + abs(c.y - 31.5)
    for size, paint in ((14, tone(colour, -0.8)), (11, p.CREAM), (9, trim), (5, colour), (2.5, p.CREAM)):
        c.fill(diamond < size, paint)
    return c


def landing_pad(outline: Mask, deck: Colour) -> Canvas:
    c = Canvas(160)
    distance, angle = c.polar()
    c.block(outline, p.STEEL, 2).hollow(shrunk(outline, 6), deck)
    c.shade(shrunk(outline, 7) & ((c.x % 16 == 0) | (c.y % 16 == 0)), -0.25)
    c.shade(distance < 52, -0.5).fill(abs(distance - 52) < 3, p.YELLOW)
    c.fill((abs(distance - 62) < 1.2) & (np.cos(angle * 24) > -0.2), p.WHITE)
    c.fill(abs(distance - 44) < 0.6, p.NEON, 0.6)
    c.fill(mirrored(c.box(60, 56, 9, 48)) | c.strip(76, 30, 8), p.WHITE)
    for x, y, _ in around((80, 80), 74, 8, np.pi / 8):
        c.fill(c.disc(x, y, 5.5) & outline, p.NEON, 0.3).block(c.disc(x, y, 3.4), p.NEON)
    return c


def tiles() -> Iterator[Tile]:
    marking = partial(Tile, group="Markings", layer="marking")
    yield marking("road_line", **joined("road_line", road_line, 5))
    yield marking("crossing", art=painted(lambda c: abs(c.x % 16 - 7.5) < 4))
    yield marking("stop_line", art=painted(lambda c: c.box(0, 2, 32, 5)))
    yield marking("arrow", art=painted(arrow))
    yield marking("parking_bay", art=painted(lambda c: c.x < 2))
    yield marking("manhole", art=manhole(), upright=True)
    yield marking("rug", art=[rug(p.RED, p.NAVY), rug(p.TEAL, p.ORANGE), rug(p.NAVY, p.RED)])
    yield marking("landing_pad", art=landing_pad(Canvas(160).circle(78), p.IRON))
