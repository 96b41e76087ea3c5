"""Walls and fences that join, their fronts as seen from the street, and furniture."""

from collections.abc import Callable

from tileset.arrays import Colour, Mask
from tileset.canvas import Canvas, border, mirrored, seeded
from tileset.palette import tone

from . import parts as p
from .parts import SIDE, joints, laid_out, picture, shadowed
from .roofs import COLOURS, tiles


def arms(c: Canvas, piece: int, margin: int, radius: int = 0) -> Mask:
    """A wall's shape, given the sum of the sides that it joins: north 1, east 2, south 4, west 8."""
    north, east, south, west = (SIDE * bool(piece & bit) for bit in (1, 2, 4, 8))
    width = SIDE - 2 * margin
    upright = c.box(margin, margin - north, width, width + north + south, radius)
    return upright | c.box(margin - west, margin, width + west + east, width, radius)


def side_set(draw: Callable[[int], Canvas]) -> Canvas:
    return laid_out([[draw(4 * row + column) for column in range(4)] for row in range(4)])


def plaster(piece: int) -> Canvas:
    c = Canvas(SIDE, colour=p.INK)
    return c.fill(arms(c, piece, 1), p.TIMBER).fill(arms(c, piece, 3), p.CHALK).shade(arms(c, piece, 6), -0.3)


def stone(piece: int) -> Canvas:
    c = Canvas(SIDE, colour=p.INK)
    inside = arms(c, piece, 1)
    return c.fill(inside, p.STONE).shade(arms(c, piece, 3), 0.9).shade(inside & joints(c, 8, 4), -1)


def fence(piece: int) -> Canvas:
    c = Canvas(SIDE)
    c.fill(arms(c, piece, 7), tone(p.CHALK, -0.8))
    for x, y, side in ((6, 5, 15), (14, 5, 2), (-2, 5, 8)):
        if piece & side or side == 15:
            c.fill(c.box(x, y, 4, 6, 1), p.FOAM).fill(c.box(x, y + 5, 4, 1), tone(p.CHALK, -2))
    return shadowed(c)


def hedge(piece: int) -> Canvas:
    c = Canvas(SIDE)
    c.fill(arms(c, piece, 2, 4), p.LEAVES[0]).fill(arms(c, piece, 3, 3), p.LEAVES[1])
    top = arms(c, piece, 4, 3)
    c.fill(top, p.LEAVES[2])
    for x, y in seeded("harbour hedge").randint(0, 15, (22, 2)):
        c.fill(top & c.box(x, y, 2, 1), p.LEAVES[1 + 2 * (x % 3 > 0)])
    return shadowed(c)


def boards() -> Canvas:
    c = Canvas(SIDE, colour=tone(p.PLANK, 1.3))
    return c.shade(c.y // 4 % 2 == 0, -0.15).shade(joints(c, 16, 4), -0.7)


def door() -> Canvas:
    c = Canvas(SIDE, colour=p.TIMBER)
    return c.block(c.inset(1), p.TEAL).shade(c.inset(2) & (c.x % 4 == 1), -0.8).fill(c.box(11, 7, 2, 2), p.GOLD)


def window() -> Canvas:
    c = Canvas(SIDE, colour=p.TIMBER)
    c.fill(border(c.all), p.INK).fill(c.inset(3), p.GLASS).fill(c.inset(3) & ((c.x + c.y) % 9 < 2), p.FOAM)
    return c.fill(c.inset(3) & (c.strip(0, 2, SIDE) | c.box(0, 7, SIDE, 2)), p.CHALK)


def stairs() -> Canvas:
    c = Canvas(SIDE, colour=p.PLANK)
    return c.shade(c.all, 1.2 - c.y // 4 * 0.7).shade(c.y % 4 == 3, -1.4).fill(mirrored(c.x < 2), p.TIMBER)


def timbered() -> Canvas:
    c = Canvas(SIDE, colour=p.CHALK)
    return c.fill((c.y < 2) | (c.x == 0) | (c.x == 15), p.TIMBER).fill(c.y > 13, p.STONE)


def masonry() -> Canvas:
    c = Canvas(SIDE, colour=tone(p.STONE, 1))
    return c.shade(c.y // 4 % 2 == 0, 0.3).shade(joints(c, 8, 4), -1)


def panes(colour: Colour) -> Canvas:
    c = Canvas(SIDE)
    return c.fill(mirrored(c.box(4, 4, 3, 8)), colour)


def window_front(c: Canvas) -> Canvas:
    c.fill(c.strip(3, 14, 10), p.BLUE).fill(c.strip(3, 10, 10), p.FOAM)
    return c.paste(panes(tone(p.GLASS, -3))).fill(c.strip(12, 10, 2), p.RED)


def door_front(c: Canvas) -> Canvas:
    return c.fill(c.strip(3, 12, 20, 4), p.TIMBER).fill(c.strip(4, 10, 20, 4), p.TEAL).fill(c.box(10, 10, 2, 2), p.GOLD)


def bed() -> Canvas:
    c = Canvas(SIDE, 2 * SIDE)
    c.block(c.box(1, 1, 14, 28, 1), p.TIMBER).fill(c.box(2, 4, 12, 23), p.CHALK).pad(c.box(4, 5, 8, 5, 2), p.FOAM)
    quilt = c.box(2, 12, 12, 15)
    return shadowed(c.fill(quilt, p.BLUE).shade(quilt & ((c.x + 2) // 4 % 2 == c.y // 4 % 2), 1.6))


def table() -> Canvas:
    c = Canvas(SIDE)
    c.block(c.circle(7), p.PLANK).fill(c.circle(3), p.CHALK).fill(c.circle(1.5), p.RED)
    return shadowed(c)


def stool() -> Canvas:
    c = Canvas(SIDE)
    return shadowed(c.block(c.circle(4), p.PLANK))


def dresser() -> Canvas:
    c = Canvas(SIDE)
    c.block(c.box(0, 0, 16, 11), p.TIMBER).fill(c.box(2, 2, 12, 6), p.INK)
    for index, colour in enumerate((p.RED, p.CHALK, p.TEAL, p.GOLD)):
        c.fill(c.box(2 + 3 * index, 3 + index % 2, 3, 5 - index % 2), colour)
    return shadowed(c)


def hearth(frame: int) -> Canvas:
    c = Canvas(SIDE)
    c.block(c.box(0, 0, 16, 14), p.STONE).fill(c.strip(4, 10, 9, 2), p.INK)
    flames = ("..Y... .YyY.Y YyfyYY TTTTTT", "...Y.. Y.YyY. YYyfyY TTTTTT")[frame]
    return c.paste(picture(f"...... ...... ...... {flames}"))


def rug() -> Canvas:
    c = Canvas(2 * SIDE)
    for radius, colour in ((14, p.RED), (12, p.CHALK), (10, p.RED), (6, p.GOLD), (3, p.TEAL)):
        c.fill(c.disc(16, 16, radius, radius * 0.8), colour)
    return c


def sheet() -> Canvas:
    fronts = [timbered(), window_front(timbered()), door_front(timbered()), masonry(), window_front(masonry())]
    return laid_out(
        [
            [boards(), door(), window(), window(), stairs(), table(), stool(), dresser(), hearth(0), hearth(1)],
            [*fronts, panes(p.FLAME), *(tiles(colour) for colour in COLOURS)],
            [side_set(draw) for draw in (plaster, stone, fence, hedge)],
            [bed(), rug()],
        ]
    )
