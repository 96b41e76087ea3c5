"""Pipes and cables."""

from collections.abc import Iterator

from . import edges
from . import palette as p
from .canvas import Canvas
from .tile import Tile, joined

STRAIGHTS = (edges.NORTH | edges.SOUTH, edges.EAST | edges.WEST)


def pipe(mask: int) -> Canvas:
    c = edges.run(mask, 10, lambda wide, shape: wide.block(shape, p.TEAL, 2), 5)
    for side in edges.sides_of(mask):
        flange = (edges.DISTANCE[side] < 3) & (abs((c.x if side & STRAIGHTS[0] else c.y) - 15.5) < 7)
        c.pad(flange, p.STEEL)
    if mask.bit_count() != 2:
        c.block(c.circle(7.5), p.RED).hollow(c.circle(4), p.IRON).fill(c.circle(1.6), p.WHITE)
    return c


def cable(mask: int) -> Canvas:
    c = edges.run(mask, 4, lambda wide, shape: wide.block(shape, p.YELLOW), 2)
    if mask in STRAIGHTS:
        return c.pad(c.inset(13, 1), p.IRON)
    return c.block(c.inset(11, 2), p.IRON).fill(c.inset(15), p.NEON)


def tiles() -> Iterator[Tile]:
    for key, draw in (("pipe", pipe), ("cable", cable)):
        yield Tile(key, "Utilities", key, **joined(key, draw))
