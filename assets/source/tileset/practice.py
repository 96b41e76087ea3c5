"""The tutorial's practice sheet: 16-pixel tiles, laid out as sheets usually are."""

import numpy as np

from . import palette as p
from .arrays import Field, Mask
from .canvas import Canvas, border, moved, seeded
from .palette import tone

SIDE = 16
FRAMES = 3
GRASS = p.rgb("#7cc45a")
POND = p.rgb("#3f9fdc")
STONE = p.rgb("#c9bda8")
SHINGLES = p.rgb("#d4664a")

# Each piece is the sum of the directions in which its area carries on: north 1, north-east 2, east 4, and so on.
DIRECTIONS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
BLOCK = ((28, 124, 112, 247, 223), (31, 255, 241, 253, 127), (7, 199, 193))
SIDES = ((16, 20, 84, 80), (17, 21, 85, 81), (1, 5, 69, 65), (0, 4, 68, 64))


def gaps(c: Canvas, piece: int) -> list[tuple[Field, Field]]:
    """Each pixel's distance across and down to each neighbour in which the area does not carry on."""

    def along(pixels: Field, step: int) -> Field:
        return {-1: pixels, 0: pixels * 0, 1: SIDE - pixels}[step]

    ends = [(dx, dy) for bit, (dx, dy) in enumerate(DIRECTIONS) if not piece >> bit & 1]
    ends = [(dx, dy) for dx, dy in ends if not (dx and dy and ((dx, 0) in ends or (0, dy) in ends))]
    return [(along(c.x + 0.5, dx), along(c.y + 0.5, dy)) for dx, dy in ends]


def grass(variant: int) -> Canvas:
    c, random = Canvas(SIDE, colour=GRASS), seeded("practice grass", variant)
    for x, y in random.randint(1, 13, (3 + variant, 2)):
        c.shade(c.box(x, y, 1, 2) | c.box(x + 2, y, 1, 2), -0.55).shade(c.box(x + 1, y - 1, 1, 2), 0.5)
    return c


def water(piece: int, frame: int) -> Canvas:
    c = Canvas(SIDE, colour=POND)
    for x, y, phase in ((1, 3, 0), (9, 7, 1), (3, 12, 2)):
        age = (frame + phase) % FRAMES
        c.shade(c.box(x + age, y, 4 - age, 1), 1.8 - 0.5 * age)
    reach = [np.maximum(11 - np.hypot(*gap), 0) ** 2 for gap in gaps(c, piece)]
    wobble = 0.4 * (np.sin(c.x * np.pi / 8) + np.cos(c.y * np.pi / 8))
    depth = 11 - np.sqrt(np.sum([c.alpha * 0, *reach], axis=0)) + wobble
    wave = 5.2 + (0, 0.9, 1.7)[frame]
    c.fill(depth < 8.5, p.SHALLOWS, 0.25).fill(abs(depth - wave) < 0.6, p.WHITE, 0.9 - 0.2 * frame)
    c.fill(depth < 4.4, p.SAND).shade((depth < 4.4) & (depth > 3.5), -0.8)
    return c.fill(depth < 2.4, tone(GRASS, -1.2)).fill(depth < 1.5, GRASS)


def bricks(c: Canvas, width: int, height: int) -> Mask:
    """The joints between staggered bricks."""
    return (c.y % height == height - 1) | ((c.x + c.y // height % 2 * width // 2) % width == width - 1)


def wall(piece: int) -> Canvas:
    c = Canvas(SIDE, colour=STONE)
    c.shade(bricks(c, 8, 4), -0.7)
    for across, down in gaps(c, piece | 0b10101010):
        depth = across + down
        c.fill(depth < 3, tone(STONE, 1.0))
    for across, down in gaps(c, piece | 0b10101010):
        c.fill(across + down < 1, tone(STONE, -4))
    return c


def roof(piece: int) -> Canvas:
    c = Canvas(SIDE, colour=SHINGLES)
    c.shade(c.y % 4 == 0, 0.6).shade(bricks(c, 4, 4), -0.9)
    depth = np.min([c.alpha * SIDE, *(np.maximum(*gap) for gap in gaps(c, piece))], axis=0)
    return c.shade(depth < 4, -1.2).fill(depth < 3, p.WOOD).fill(depth < 1, tone(p.DARK_WOOD, -2))


def boards() -> Canvas:
    c = Canvas(SIDE, colour=p.PINE_WOOD)
    return c.shade(c.y // 4 % 2 == 0, -0.2).shade(bricks(c, 16, 4), -0.9)


def door() -> Canvas:
    c = Canvas(SIDE, colour=tone(STONE, -1))
    c.block(c.inset(1), p.DARK_WOOD).shade(c.inset(2) & (c.x % 4 == 1), -0.9)
    return c.fill(c.box(11, 7, 2, 2), p.YELLOW)


def window() -> Canvas:
    c = Canvas(SIDE, colour=tone(STONE, 1.0))
    c.outline(c.all, STONE).block(c.inset(2), p.WOOD).glaze(c.inset(4), p.GLASS, 16)
    return c.fill(c.inset(4) & ((c.x == 8) | (c.y == 8)), p.WOOD)


def stairs() -> Canvas:
    c = Canvas(SIDE, colour=p.WOOD)
    return c.shade(c.all, 1 - c.y // 3 * 0.55).shade(c.y % 3 == 2, -1.3).outline(c.all, p.WOOD)


def flowers(colour: Field) -> Canvas:
    c = Canvas(SIDE)
    for x, y in ((4, 4), (11, 6), (6, 11)):
        c.fill(c.box(x, y + 1, 1, 3), p.LEAVES[2]).fill(c.box(x - 1, y, 3, 1) | c.box(x, y - 1, 1, 3), colour)
        c.fill(c.box(x, y, 1, 1), p.ORANGE)
    return c


def tree() -> Canvas:
    c = Canvas(2 * SIDE, 3 * SIDE)
    c.block(c.box(12, 26, 8, 19, 2) | c.box(10, 42, 12, 4, 2), p.DARK_WOOD)
    clumps = [c.disc(x, y, size) for x, y, size in ((16, 10, 9), (9, 17, 8), (23, 17, 8), (11, 25, 8), (21, 25, 8))]
    for clump in clumps:
        c.fill(clump, p.LEAVES[2]).fill(clump & moved(clump, -1, -3), p.LEAVES[3])
        c.fill(clump & moved(clump, -4, -7) & moved(clump, 1, 2), p.LEAVES[4])
    return c.fill(border(np.logical_or.reduce(clumps)), p.LEAVES[0])


def sheet() -> Canvas:
    c = Canvas(5 * FRAMES * SIDE, 8 * SIDE)

    def put(art: Canvas, column: int, row: int) -> None:
        c.paste(art, column * SIDE, row * SIDE)

    singles = [grass(0), grass(1), flowers(p.WHITE), flowers(p.PINK), boards(), door(), window(), stairs()]
    for column, art in enumerate(singles):
        put(art, column, 0)
    for row, pieces in enumerate(BLOCK):
        for column, piece in enumerate(pieces):
            for frame in range(FRAMES):
                put(water(piece, frame), 5 * frame + column, 1 + row)
            put(roof(piece), 5 + column, 4 + row)
    for row, joined in enumerate(SIDES):
        for column, piece in enumerate(joined):
            put(wall(piece), column, 4 + row)
    put(tree(), 11, 4)
    return c
