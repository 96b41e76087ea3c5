"""A whole pitched roof for each house, as one large tile. Each house faces south."""

import numpy as np
from tileset.arrays import Colour, Mask
from tileset.canvas import Canvas, border, moved, seeded
from tileset.palette import rgb, tone

from . import parts as p
from .parts import SIDE, joints, laid_out

THATCH = rgb("#d9ad55")
PANTILE = rgb("#d2654a")
SLATE = rgb("#64769f")
COPPER = rgb("#4f9f8f")
COLOURS = (THATCH, PANTILE, SLATE, COPPER)

# How much lighter the slopes are that face north, south, west and east.
LIGHT = np.array((0.75, -0.25, 0.2, -1.0))


def tiles(colour: Colour) -> Canvas:
    """Plain roofing, for a house that has no roof of its own."""
    c = Canvas(SIDE, colour=colour)
    return c.shade(c.y % 4 == 0, 0.4).shade(joints(c, 4, 4), -0.8)


def pitch(c: Canvas, area: tuple[int, int, int, int], colour: Colour, slopes: str = "nswe") -> Mask:
    """Roofs an area with some of the four slopes. An end that has none is a gable."""
    left, top, width, height = area
    x, y = c.x - left, c.y - top
    mask = c.box(*area, 5 if colour is THATCH else 0)
    rises = np.stack([y, height - 1 - y, x, width - 1 - x])
    rises = np.where(np.array([side in slopes for side in "nswe"])[:, None, None], rises, 999)
    face, rise = rises.argmin(axis=0), rises.min(axis=0).clip(0)
    along = np.where(face < 2, x, y)
    random = seeded("harbour roof", area)
    if colour is THATCH:
        straws = random.choice((-0.4, -0.15, 0.0, 0.1, 0.35), (64, 256))
        course = rise + random.randint(0, 2, 256)[along]
        grain = straws[course // 7, along] - 0.7 * (course % 7 == 0)
    else:
        place = along + rise // 4 % 2 * 3
        worn = random.choice((-0.35, 0.0, 0.0, 0.0, 0.0, 0.3), (64, 64))
        grain = worn[rise // 4, place // 6] - 0.8 * (rise % 4 == 0) + 0.25 * (rise % 4 == 1) - 0.45 * (place % 6 == 0)
    c.fill(mask, colour).shade(mask, LIGHT[face] + grain + rise // 16 * 0.25)
    ridge = mask & (np.sort(rises, axis=0)[1] - rise < 2)
    c.shade(moved(ridge, 0, 1) & mask & ~ridge, -1.2).fill(ridge, tone(colour, 1.5))
    c.shade(ridge & (along % 5 == 0), -0.6).shade(border(mask, 3), -0.6).fill(border(mask), tone(colour, -4.5))
    return mask


def wing(c: Canvas, left: int, top: int, width: int, colour: Colour, is_glazed: bool = False) -> None:
    """A gable that runs south from the main roof: a dormer if it is glazed, or else a wing as far as the eaves."""
    height = 18 if is_glazed else c.height - top
    own = Canvas(c.width, c.height)
    shape = pitch(own, (left, top, width, height), colour, "we")
    shape &= c.y - top >= abs(c.x + 0.5 - left - width / 2) * (0.6 if is_glazed else 1)
    c.shade(moved(shape, 2, 1) & ~shape, -1.2).fill(shape, own.rgb).fill(border(shape), tone(colour, -3))
    if is_glazed:
        c.fill(c.box(left + 1, top + height - 1, width - 2, 6), p.CHALK)
        c.fill(c.box(left + 3, top + height, width - 6, 4), tone(p.GLASS, -2))
        c.fill(c.box(left + width // 2 - 1, top + height, 2, 4), p.CHALK)


def chimney(c: Canvas, x: int, y: int) -> None:
    c.shade(c.box(x + 3, y + 3, 11, 11), -1.4).block(c.box(x, y, 10, 10), tone(p.STONE, 1))
    c.fill(c.disc(x + 5, y + 5, 3), PANTILE).fill(c.disc(x + 5, y + 5, 1.8), p.INK)


def roof(columns: int, rows: int, colour: Colour, slopes: str, stack: tuple[int, int] | None) -> Canvas:
    c = Canvas(columns * SIDE, rows * SIDE, colour=tone(colour, -4.5))
    pitch(c, (0, 0, c.width, c.height), colour, slopes)
    if stack:
        chimney(c, *stack)
    return c


def house() -> Canvas:
    c = roof(7, 6, PANTILE, "nswe", (66, 26))
    wing(c, 48, 60, 16, PANTILE, is_glazed=True)
    return c


def villa() -> Canvas:
    c = roof(8, 6, COPPER, "ns", (100, 30))
    wing(c, 10, 50, 52, COPPER)
    wing(c, 88, 62, 16, COPPER, is_glazed=True)
    return c


def inn() -> Canvas:
    c = roof(11, 7, PANTILE, "nswe", (44, 32))
    chimney(c, 122, 32)
    wing(c, 62, 58, 52, PANTILE)
    for left in (34, 126):
        wing(c, left, 80, 16, PANTILE, is_glazed=True)
    return c


def chapel() -> Canvas:
    c = roof(7, 10, SLATE, "nwe", None)
    c.shade(c.box(40, 110, 44, 44), -1.4).block(c.box(34, 104, 44, 44), p.CHALK)
    pitch(c, (38, 108, 36, 36), COPPER)
    return c.block(c.disc(56, 126, 3.5), p.GOLD)


def sheet() -> Canvas:
    cottage = roof(6, 5, THATCH, "nswe", (54, 20))
    narrow = roof(5, 6, SLATE, "we", (50, 18))
    shop = roof(6, 6, SLATE, "ns", (12, 30))
    wing(shop, 52, 60, 16, SLATE, is_glazed=True)
    return laid_out([[cottage, house(), narrow, villa()], [shop, inn(), chapel()]])
