"""Indoor furniture, facing north: backs and headboards are at the south."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from . import palette as p
from .arrays import Colour
from .canvas import Canvas, border, mirrored
from .nature import blossom, fronds
from .palette import tone
from .roof_details import impeller
from .tile import Tile, variants

FABRICS = (p.TEAL, p.RED, p.BLUE)


def table(variant: int) -> Canvas:
    c = Canvas()
    c.block(c.inset(1, 4), tone(p.WOOD, -0.3)).shade(c.inset(3) & (c.y % 7 == 2), -0.5)
    if variant == 0:
        c.fill(c.strip(2, 12, 28), p.CREAM).pad(c.circle(4.5), p.GREEN)
        blossom(c, 15, 15, p.RED)
    else:
        c.pad(c.disc(11, 12, 5.5), p.WHITE).fill(c.disc(11, 12, 2.4), p.ORANGE).pad(c.disc(22, 22, 3), p.GLASS)
    return c


def chair() -> Canvas:
    c = Canvas()
    c.block(c.strip(6, 18, 18, 3), p.WOOD).pad(c.strip(8, 14, 13, 3), p.CREAM)
    return c.block(c.strip(21, 20, 6, 2), p.DARK_WOOD)


def desk() -> Canvas:
    c = Canvas()
    c.block(c.strip(5, 32, 24, 1), tone(p.WOOD, -0.2)).pad(c.box(7, 8, 15, 6), p.WHITE)
    c.shade(c.box(9, 10, 11, 2) & (c.x % 2 == 1), -2).fill(c.box(24, 9, 3, 4), p.WHITE)
    c.block(c.box(11, 21, 8, 6), p.STEEL).block(c.box(5, 17, 20, 6, 1), p.IRON).fill(c.box(6, 18, 18, 2), p.NEON)
    return c.pad(c.disc(27.5, 18.5, 2.5), p.RED)


def sofa(colour: Colour) -> Canvas:
    c = Canvas()
    c.block(c.strip(5, 30, 22, 2), colour)
    for x in (5, 16):
        c.pad(c.box(x, 6, 11, 15, 2), tone(colour, 0.8))
    c.block(c.strip(20, 32, 9, 3), colour, 2)
    return c.block(mirrored(c.box(0, 7, 6, 18, 2)), colour)


def bed(colour: Colour) -> Canvas:
    c = Canvas(32, 64)
    c.block(c.strip(2, 30, 60, 2), p.WOOD).pad(c.strip(5, 26, 53, 2), p.WHITE).pad(c.strip(45, 20, 11, 3), p.WHITE, 2)
    c.pad(c.strip(5, 28, 36, 2), colour, 2)
    c.shade(c.strip(8, 22, 27) & (((c.x + c.y) % 8 == 0) | ((c.x - c.y) % 8 == 0)), 0.6)
    return c.pad(c.strip(35, 28, 7, 1), tone(colour, 2.6)).block(c.strip(57, 32, 6, 1), p.DARK_WOOD)


def shelf(variant: int) -> Canvas:
    c = Canvas()
    c.block(c.strip(13, 32, 18), p.WOOD).hollow(c.strip(15, 28, 11), tone(p.DARK_WOOD, -1.5))
    covers = (p.RED, p.CREAM, p.BLUE, p.YELLOW, p.TEAL, p.VIOLET, p.ORANGE)
    for index, x in enumerate(range(3, 29, 3)):
        top = 16 + (index * index + variant) % 3
        c.fill(c.box(x, top, 3, 26 - top), covers[(index * (variant + 1)) % 7]).shade(
            c.box(x + 2, top, 1, 26 - top), -1.4
        )
    return c


def counter() -> Canvas:
    c = Canvas()
    c.block(c.strip(4, 32, 28), p.rgb("#6f9db5")).pad(c.strip(7, 32, 25), tone(p.CREAM, 1))
    return c.fill(c.strip(5, 8, 1), p.WHITE).outline(c.strip(4, 32, 28), p.STEEL)


def stove() -> Canvas:
    c = counter()
    c.pad(c.strip(8, 26, 21, 1), tone(p.IRON, -0.8))
    for x, y, colour in ((10, 14, p.ORANGE), (22, 14, p.STEEL), (10, 23, p.STEEL), (22, 23, p.RED)):
        c.fill(border(c.disc(x, y, 3.9)) | c.disc(x, y, 1.2), colour)
    return c


def sink() -> Canvas:
    c = counter()
    c.pad(c.strip(9, 24, 17, 3), p.STEEL).hollow(c.strip(11, 20, 13, 3), p.GLASS, 2).fill(c.disc(16, 16, 1.5), p.IRON)
    return c.block(c.strip(19, 4, 11, 1), p.WHITE).fill(c.box(10, 27, 2, 2), p.RED).fill(c.box(20, 27, 2, 2), p.BLUE)


def toilet() -> Canvas:
    c = Canvas()
    c.block(c.disc(16, 15, 8, 10), p.WHITE).hollow(c.disc(16, 14, 4.5, 6), p.GLASS, 2)
    return c.block(c.strip(22, 20, 9, 2), p.WHITE).pad(c.strip(25, 4, 3), p.STEEL)


def plant(variant: int) -> Canvas:
    c = Canvas()
    c.block(c.circle(9.5), (p.TERRACOTTA, p.WHITE)[variant]).hollow(c.circle(6.5), p.SOIL)
    return c.paste(fronds(32, 15.5, 5, p.LEAVES, variant))


def machine() -> Canvas:
    c = Canvas()
    c.block(c.inset(1, 2), p.ORANGE, 2).pad(c.disc(12, 19, 8.5), p.STEEL)
    impeller(c, 12, 19, 6.5)
    c.hollow(c.strip(4, 24, 5), p.INK).fill(c.box(6, 5, 10, 3), p.NEON).fill(c.box(20, 5, 2, 3), p.GREEN)
    return c.fill(c.box(24, 5, 2, 3), p.RED).shade(c.box(23, 12, 5, 15) & (c.y % 3 == 0), -3)


def console() -> Canvas:
    c = Canvas()
    c.block(c.strip(7, 32, 23, 3), p.IRON).hollow(c.strip(17, 26, 10), p.NAVY)
    c.fill(c.strip(18, 24, 8) & (abs(c.y - 21.5 - 2.4 * np.sin(c.x * 0.6)) < 0.9), p.NEON)
    for index, colour in enumerate((p.RED, p.YELLOW, p.GREEN, p.WHITE, p.WHITE, p.NEON)):
        c.fill(c.box(5 + index * 4, 11, 2, 3), colour)
    return c


def floor_lamp() -> Canvas:
    c = Canvas()
    distance, angle = c.polar()
    c.block(distance < 9.5, p.LAMPLIGHT).shade((distance < 8) & (np.cos(angle * 10) > 0.4), -0.4)
    return c.pad(distance < 4.5, p.YELLOW).fill(distance < 2.5, p.WHITE)


def stairs() -> Canvas:
    c = Canvas(colour=p.STONE)
    c.shade(c.all, np.array((1.2, 0.3, 0, 0, -1.2, -2))[c.y % 6] + 0.4 - c.y // 6 * 0.35)
    return c.block(c.box(0, 0, 4, 32), p.WOOD).block(c.box(28, 0, 4, 32), p.WOOD)


def lift() -> Canvas:
    c = Canvas()
    c.block(c.all, p.STEEL).hollow(c.inset(4), p.IRON, 2).pad(c.strip(0, 22, 4), p.YELLOW)
    return c.fill(c.profile((8, 0), (15, 6.5)) | c.profile((18, 6.5), (25, 0)), p.NEON)


def tiles() -> Iterator[Tile]:
    tile = partial(Tile, group="Furniture", layer="object")
    bulky = partial(tile, solid=True)
    yield bulky("table", art=variants(table, 2))
    yield tile("chair", art=chair())
    yield bulky("desk", art=desk())
    yield tile("sofa", art=sofa(p.TEAL))  # One colour, so that a row of them matches.
    yield bulky("bed", art=[bed(colour) for colour in FABRICS], offset=(0, -32))
    yield bulky("shelf", art=variants(shelf, 3))
    for draw in (counter, stove, sink, toilet, machine, console):
        yield bulky(draw.__name__, art=draw())
    yield tile("plant", art=variants(plant, 2), upright=True)
    yield tile("floor_lamp", art=floor_lamp(), upright=True, light=("#ffe2b0", 4))
    yield tile("stairs", art=stairs(), feature="Stairs")
    yield tile("lift", art=lift(), feature="Lift")
