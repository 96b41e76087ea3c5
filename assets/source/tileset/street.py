"""Street furniture, and the awnings above it."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from . import palette as p
from .arrays import Colour, Mask
from .canvas import Canvas, around, border, mirrored, shrunk, sunlit
from .nature import blossom, foliage
from .palette import tone
from .tile import Tile, variants

CLOTHS = (p.RED, p.TEAL, p.ORANGE, p.BLUE)


def lamp() -> Canvas:
    c = Canvas()
    c.block(c.box(5, 14, 22, 4) | c.box(14, 5, 4, 22), p.IRON).block(c.circle(8.5), p.IRON)
    return c.pad(c.circle(6.2), p.LAMPLIGHT).fill(c.disc(15, 15, 2.6), p.WHITE)


def bench() -> Canvas:
    c = Canvas()
    seat = c.strip(8, 30, 12, 1)
    c.block(seat, p.WOOD).shade(shrunk(seat) & (c.y % 4 == 0), -1.6).block(c.strip(19, 30, 6, 1), tone(p.WOOD, 0.6))
    return c.block(c.box(1, 9, 3, 15), p.IRON).block(c.box(28, 9, 3, 15), p.IRON)


def litter_bin() -> Canvas:
    c = Canvas()
    c.block(c.circle(8.5), p.rgb("#4fae8c"), 2).hollow(c.circle(4.6), tone(p.IRON, -1.5))
    return c.fill(c.box(15, 16, 3, 2), p.WHITE)


def hydrant() -> Canvas:
    c = Canvas()
    c.block(c.strip(13, 18, 6, 1) | c.strip(8, 6, 8, 1), p.STEEL).block(c.circle(6.2), p.RED, 2)
    return c.pad(c.circle(2.5), p.YELLOW)


def planter(variant: int) -> Canvas:
    c = Canvas()
    c.block(c.inset(2, 3), p.STONE).hollow(c.inset(6), p.SOIL).paste(foliage(24, 11, p.LEAVES, variant), 4, 4)
    for x, y, _ in around((15.5, 15.5), 6, 5, variant):
        blossom(c, round(x), round(y), p.PETALS[variant + 1])
    return c


def fountain() -> Canvas:
    c = Canvas(96)
    distance, angle = c.polar()
    c.block(distance < 46, p.STONE, 2).shade((abs(distance - 42) < 3) & (abs(np.sin(angle * 8)) < 0.1), -0.9)
    c.shade(distance < 39, -2).fill(distance < 38, tone(p.WATER, -0.8)).fill(
        c.disc(50, 50, 36) & (distance < 38), p.WATER
    )
    for radius in (23, 28, 33):
        c.fill((abs(distance - radius) < 0.6) & (np.sin(angle * 7 + radius) > -0.1), p.WHITE, 1.3 - radius / 33)
    c.fill(c.disc(50, 51, 17), p.NAVY, 0.3).block(distance < 17, p.STONE).hollow(distance < 13, tone(p.WATER, 1), 2)
    for x, y, _ in around((48, 48), 24, 8, np.pi / 8):
        c.fill(c.line(48, 48, x, y, 1.8), tone(p.GLASS, 2.5), 0.8).fill(c.disc(x, y, 2.6), p.WHITE)
    return c.pad(distance < 6, tone(p.GLASS, 2)).fill(distance < 3, p.WHITE)


def statue() -> Canvas:
    c, bronze = Canvas(), p.rgb("#6cc4ac")
    c.block(c.inset(1, 2), p.STONE).pad(c.inset(5), tone(p.STONE, 0.6))
    c.block(c.line(22, 17, 24, 7, 4.5), bronze).block(c.disc(16, 18, 9, 5), bronze).block(
        c.disc(16, 16, 4.4), tone(bronze, 0.8)
    )
    return c.block(c.disc(24, 6, 3.2), p.YELLOW)


def striped(c: Canvas, shape: Mask, colour: Colour) -> Canvas:
    return c.fill(shape, p.WHITE).fill(shape & ((c.x + 4) % 16 < 8), colour)


def scallops(c: Canvas, y: int) -> Mask:
    return np.hypot((c.x + 4) % 8 - 3.5, c.y + 0.5 - y) < 4.1


def stall(variant: int) -> Canvas:
    c, colour = Canvas(64), CLOTHS[variant]
    c.block(c.strip(2, 52, 20), p.WOOD)
    for index, x in enumerate(range(9, 55, 12)):
        c.hollow(c.box(x, 4, 10, 11), p.DARK_WOOD)
        for u, v in ((3, 7), (7, 7), (3, 11), (7, 11)):
            c.pad(c.disc(x + u, v, 2.7), (p.RED, p.YELLOW, p.GREEN, p.ORANGE)[(index + variant) % 4])
    cloth = (c.strip(18, 56, 40) | scallops(c, 18) | scallops(c, 58)) & c.strip(0, 56, 64)
    striped(c, cloth, colour).shade(cloth & (c.y >= 38), -0.7).shade(cloth & (abs(c.y - 37.5) > 19), -0.5)
    return c.shade(cloth & (abs(c.y - 36.5) < 1), 1).outline(cloth, colour)


def parasol(colour: Colour) -> Canvas:
    c = Canvas(64)
    distance, angle = c.polar()
    panel = np.floor(angle * 4 / np.pi + 0.5)
    facing = panel * np.pi / 4
    reach = distance * np.cos(angle - facing)
    cloth = reach < 26
    c.fill(cloth, p.WHITE).fill(cloth & (panel % 2 == 0), colour).shade(cloth, sunlit(facing) * 0.55 - 0.1)
    return c.shade(cloth & (reach > 23), -0.5).outline(cloth, colour).block(distance < 3.3, p.PINE_WOOD)


def crate() -> Canvas:
    c = Canvas()
    c.block(c.inset(3), p.PINE_WOOD).hollow(c.inset(7), p.WOOD).shade(c.inset(7) & (c.x % 5 == 1), -1)
    c.pad(c.line(7, 25, 25, 7, 5.5) & c.inset(6), p.PINE_WOOD)
    return c.fill(np.isin(c.x, (5, 26)) & np.isin(c.y, (5, 26)), p.IRON)


def barrel(colour: Colour) -> Canvas:
    c = Canvas()
    c.block(c.circle(11.5), tone(colour, 0.5)).shade(c.circle(9), -1.5).hollow(c.circle(8), colour)
    return c.pad(c.disc(19, 13, 2.5), p.WHITE)


def container(colour: Colour) -> Canvas:
    c = Canvas(64, 160)
    c.block(c.inset(3), colour, 2).shade(c.strip(9, 48, 142), np.array((-1.2, -0.6, -0.3, 0.9, 0.2, 0))[c.y % 6])
    for x in (3, 54):
        for y in (3, 150):
            c.block(c.box(x, y, 7, 7), p.STEEL)
    return c.fill(c.strip(60, 20, 40, 2) & ~(c.strip(63, 14, 34) & ((c.y + abs(c.x - 31.5)) % 12 < 6)), p.WHITE, 0.6)


def bollard() -> Canvas:
    c = Canvas()
    return c.block(c.circle(5.5), p.IRON).pad(c.circle(3.5), p.YELLOW)


def awning(colour: Colour) -> Canvas:
    c = Canvas()
    cloth = (c.y >= 5) | scallops(c, 5)
    striped(c, cloth, colour).shade(cloth, np.select([c.y < 6, c.y < 8, c.y > 29, c.y > 21], [-0.6, 0.8, -1.2, -0.25]))
    return c.shade(cloth & ~np.roll(cloth, 1, axis=0), -2)


def canopy() -> Canvas:
    c = Canvas()
    c.fill(c.all, p.GLASS, 0.7).fill((c.x + c.y) % 32 // 4 == 4, p.WHITE, 0.4)
    return c.fill(border(c.all, 2), p.WHITE).shade(border(c.all), -1.2).fill(mirrored(c.box(15, 1, 1, 30)), p.WHITE)


def tiles() -> Iterator[Tile]:
    tile = partial(Tile, group="Street", layer="object")
    fixture = partial(tile, upright=True, solid=True)
    yield fixture("lamp", name="Street lamp", art=lamp(), light=("#ffd9a0", 5))
    yield tile("bench", art=bench())
    yield fixture("bin", art=litter_bin())
    yield fixture("hydrant", art=hydrant())
    yield fixture("planter", art=variants(planter, 3))
    yield fixture("fountain", art=fountain(), shadow_height=1.0)
    yield tile("statue", art=statue(), solid=True)
    yield tile("stall", name="Market stall", art=variants(stall, 3), solid=True, shadow_height=2.5)
    yield tile("parasol", art=[parasol(colour) for colour in CLOTHS], upright=True, landmark=True, shadow_height=2.0)
    yield fixture("crate", art=crate())
    yield fixture("barrel", art=[barrel(colour) for colour in (p.BLUE, p.RED, p.WOOD)])
    yield tile("container", art=[container(colour) for colour in CLOTHS], solid=True, shadow_height=2.5)
    yield fixture("bollard", art=bollard())
    yield Tile("awning", "Overhead", "overhead", [awning(colour) for colour in CLOTHS])
    yield Tile("canopy", "Overhead", "overhead", canopy(), upright=True)
