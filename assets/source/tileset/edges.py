"""Geometry that depends on a tile's neighbours: fringes, rims and joined runs."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from .arrays import Field, Mask, Wholes
from .canvas import TILE, Canvas
from .tile import Edges

NORTH, EAST, SOUTH, WEST = SIDES = (1, 2, 4, 8)
CORNERS = ((NORTH, EAST), (SOUTH, EAST), (SOUTH, WEST), (NORTH, WEST))

_Y, _X = np.mgrid[:TILE, :TILE] + 0.5
DISTANCE = {NORTH: _Y, EAST: TILE - _X, SOUTH: TILE - _Y, WEST: _X}
FAR = np.full((TILE, TILE), 99.0)

# Between a diamond (1) and a circle (2): staircases of tiles read as one gently waving diagonal.
DIAGONAL = 1.3

Shape = TypeVar("Shape")


def overlays(
    paint: Callable[[Shape], Canvas],
    side_shape: Callable[[int], Shape],
    corner_shape: Callable[[tuple[int, int]], Shape],
) -> Edges:
    """A full edge set; `paint` draws whatever the two shape functions return."""
    sides = [Canvas()] + [paint(side_shape(mask)) for mask in range(1, 16)]
    return Edges(sides, [paint(corner_shape(corner)) for corner in CORNERS])


def _distance_to(mask: int) -> Field:
    return np.minimum.reduce([FAR] + [DISTANCE[side] for side in SIDES if mask & side])


def _inside(field: Field, level: int) -> Field:
    """Turn a smooth field into the distance in pixels past one of its contours."""
    return ((field - level) / np.maximum(np.hypot(*np.gradient(field)), 1e-6)).clip(-99, 99)


def fringe(paint: Callable[[Field], Canvas], depth: int) -> Edges:
    """Organic overlays. `paint` gets each pixel's distance inside the fringe (negative beyond it)."""

    def closeness(mask: int, axis: int) -> Field:
        span = TILE / 2 if mask & axis == axis else TILE
        return np.maximum(span - _distance_to(mask & axis), 0) / (span - depth)

    def side_shape(mask: int) -> Field:
        power = DIAGONAL if mask.bit_count() == 2 else 2
        field = closeness(mask, EAST | WEST) ** power + closeness(mask, NORTH | SOUTH) ** power
        return _inside(field ** (1 / power), 1)

    def corner_shape(corner: tuple[int, int]) -> Field:
        return _inside(-(sum(DISTANCE[side] ** 1.7 for side in corner) ** (1 / 1.7)), -depth)

    return overlays(paint, side_shape, corner_shape)


def kerb(paint: Callable[[Field], Canvas], depth: int, radius: int) -> Edges:
    """Like `fringe`, but straight, with rounded corners."""

    def side_shape(mask: int) -> Field:
        reach = [np.maximum(depth + radius - _distance_to(mask & axis), 0) for axis in (EAST | WEST, NORTH | SOUTH)]
        return np.hypot(*reach) - radius

    return overlays(paint, side_shape, lambda corner: depth - np.hypot(*(DISTANCE[side] for side in corner)))


def mitred(sides: Sequence[int], pick: Callable[..., Wholes] = np.argmin) -> tuple[Wholes, Wholes]:
    """Each pixel's whole distance from the nearest of `sides`, and which side that is."""
    distances = np.array([DISTANCE[side] for side in sides] or [FAR])
    choice = pick(distances, axis=0)
    return np.take_along_axis(distances, choice[None], 0)[0].astype(int), np.array(sides or [0])[choice]


def sides_of(mask: int) -> list[int]:
    return [side for side in SIDES if mask & side]


def rim(paint: Callable[[Wholes, Wholes], Canvas]) -> Edges:
    """Square overlays. `paint` gets the result of `mitred`."""
    return overlays(
        lambda shape: paint(*shape), lambda mask: mitred(sides_of(mask)), lambda corner: mitred(corner, np.argmax)
    )


def facing_light(side: Wholes) -> Mask:
    return np.isin(side, (NORTH, WEST))


def runs_east_west(mask: int) -> bool:
    return (mask & (EAST | WEST)).bit_count() >= (mask & (NORTH | SOUTH)).bit_count()


def run(mask: int, width: int, paint: Callable[[Canvas, Mask], Canvas | None], radius: int = 0) -> Canvas:
    """A band from the tile's middle to each joined side, drawn by `paint(canvas, shape)`.

    It is drawn on a larger canvas and cropped, so that outlines stay open at the joins.
    """
    wide = Canvas(3 * TILE)
    middle, near = 1.5 * TILE, 1.5 * TILE - width / 2
    arms = {
        NORTH: (near, 0, width, middle),
        EAST: (middle, near, middle, width),
        SOUTH: (near, middle, width, middle),
        WEST: (0, near, middle, width),
    }
    shape = wide.box(near, near, width, width, radius)
    for side in sides_of(mask):
        shape |= wide.box(*arms[side])
    paint(wide, shape)
    result, centre = Canvas(), np.s_[TILE : 2 * TILE, TILE : 2 * TILE]
    result.rgb, result.alpha = wide.rgb[centre], wide.alpha[centre]
    return result
