"""Large art that stands up from the ground: trees, stalls, a fountain, the lighthouse and the windmill."""

from collections.abc import Sequence

import numpy as np
from tileset.arrays import Colour, Ramp
from tileset.canvas import Canvas, around, border, mirrored, moved, seeded
from tileset.palette import tone

from . import parts as p
from .parts import FRAMES, SIDE, grown, joints, laid_out, shadowed


def crown(c: Canvas, clumps: Sequence[tuple[float, float, float]], shades: Ramp) -> Canvas:
    """Round clumps of leaves, the last in front, each lit from the north-west."""
    dapple = seeded("harbour leaves").uniform(-0.16, 0.16, c.x.shape)[c.y // 2, (c.x + c.y // 2) // 3]
    whole = ~c.all
    for x, y, radius in clumps:
        clump = np.hypot(c.x + 0.5 - x, c.y + 0.5 - y) / radius + dapple / 2 <= 1
        away = np.hypot(c.x - x + radius * 0.3, c.y - y + radius * 0.45) / radius + dapple + y / c.height * 0.35
        c.fill(clump, shades[4 - np.digitize(away, (0.45, 0.85, 1.25))])
        whole |= clump
    return c.fill(border(whole), shades[0])


def tree(shades: Ramp) -> Canvas:
    c = Canvas(3 * SIDE)
    c.block(c.strip(28, 8, 16) | c.strip(41, 12, 4, 2), p.TIMBER)
    clumps = ((24, 11, 10), (14, 17, 9), (34, 17, 9), (11, 26, 8), (37, 26, 8), (24, 19, 9), (18, 29, 8), (30, 29, 8))
    return shadowed(crown(c, clumps, shades), c.disc(27, 41, 17, 6))


def pine() -> Canvas:
    c = Canvas(3 * SIDE)
    c.block(c.strip(36, 6, 9), p.TIMBER)
    for top, bottom, reach in ((18, 39, 16), (9, 29, 13), (0, 18, 9)):
        across = c.x + 0.5 - 24
        tier = (abs(across) <= (c.y - top) / (bottom - top) * reach) & (c.y <= bottom - c.x % 4 // 2 - abs(across) // 6)
        side = across / np.maximum(c.y - top, 1) + (c.x + c.y) % 3 * 0.12
        c.fill(tier, p.NEEDLES[4 - np.digitize(side, (-0.3, 0.1, 0.5))]).fill(border(tier), p.NEEDLES[0])
    return shadowed(c, c.disc(27, 42, 13, 5))


def stall(colour: Colour, wares: Colour) -> Canvas:
    c = Canvas(3 * SIDE)
    c.block(c.strip(30, 40, 14), p.PLANK).shade(c.strip(39, 38, 4), -1.2).fill(mirrored(c.box(4, 20, 2, 24)), p.TIMBER)
    for index in range(8):
        ware = c.disc(10 + 4 * index, 34 + index % 2, 2.2)
        c.fill(ware, wares if index % 4 < 2 else p.LEAVES[3]).bevel(ware)
    cloth = c.strip(8, 44, 17, 2) | (c.strip(24, 44, 3) & ((c.x - 2) % 4 % 3 > 0))
    c.fill(cloth, p.CHALK).fill(cloth & ((c.x - 2) // 4 % 2 == 0), colour).shade(cloth & (c.y > 21), -0.8)
    c.shade(cloth & (c.y < 13), 0.7).fill(grown(cloth) & ~cloth, p.INK)
    return shadowed(c, c.box(7, 34, 40, 13, 3))


def fountain(frame: int) -> Canvas:
    c = Canvas(3 * SIDE)
    distance, angle = c.polar()
    c.block(c.disc(24, 26, 22, 21), p.STONE).block(c.disc(24, 23, 22, 21), tone(p.STONE, 2))
    water = c.disc(24, 23, 17, 16)
    c.shade(c.disc(24, 23, 21, 20) & ((angle * 12 / np.pi) % 2 < 0.15), -1).hollow(water, p.SHALLOWS, 2)
    c.fill(water & ((distance - frame * 1.5) % 6 < 1) & (np.sin(angle * 5 + distance) > -0.3), p.FOAM, 0.55)
    c.block(c.disc(24, 23, 6), tone(p.STONE, 2)).fill(c.disc(24, 21, 2 + frame % 2 * 0.7), p.FOAM)
    for x, y, _ in around((24, 21), 4 + 1.6 * frame, 7):
        c.fill(c.box(int(x), int(y), 1, 2), p.FOAM)
    return shadowed(c)


def rounded_wall(c: Canvas, top: int, bottom: int, radii: tuple[int, int], bands: Sequence[Colour]) -> None:
    """A tapering round tower, in bands from the top down."""
    across = c.x + 0.5 - c.width / 2
    radius = np.interp(c.y, (top, bottom), radii)
    level = c.y - 5 * np.sqrt((1 - (across / radius) ** 2).clip(0))
    wall = (abs(across) <= radius) & (c.y >= top) & (level <= bottom)
    band = ((level - top) * len(bands) // (bottom - top)).clip(0, len(bands) - 1).astype(int)
    shade = np.array((0.0, 0.5, 0.0, -0.8, -1.5))[np.digitize(across / radius, (-0.75, -0.25, 0.3, 0.7))]
    c.fill(wall, np.array(bands)[band]).shade(wall, shade).shade(wall & joints(c, 8, 5), -0.25).fill(
        border(wall), p.INK
    )
    c.block(c.strip(bottom - 10, 10, 22, 4) & wall, p.TEAL)
    c.block(c.strip((top + bottom) // 2 - 4, 6, 9, 2), tone(p.GLASS, -2))


def lighthouse(frame: int) -> Canvas:
    c = Canvas(5 * SIDE, 7 * SIDE)
    rounded_wall(c, 36, 102, (13, 21), (p.RED, p.FOAM, p.RED, p.FOAM, p.RED))
    c.block(c.disc(40, 37, 19, 6), p.STONE).block(c.strip(18, 20, 19, 2), p.GOLD).fill(c.strip(21, 16, 12), p.FLAME)
    c.fill(c.disc(34 + 4 * frame, 27, 3, 5) & c.strip(21, 16, 12), p.FOAM).fill(mirrored(c.box(35, 19, 1, 17)), p.INK)
    rail = c.disc(40, 33, 19, 7) & (c.y > 30)
    c.fill(rail & ~moved(rail, 0, -1) & (c.y > 32), p.INK)
    c.block((c.disc(40, 21, 13, 13) & (c.y < 21)) | c.strip(4, 4, 6, 2), p.RED)
    across = (c.x + 0.5 - 40) * (-1, -1, 1, 1)[frame]
    beam = (across > 10) & (across < (40, 22, 22, 40)[frame]) & (abs(c.y - 26) < 2 + across * 0.22)
    return shadowed(c.fill(beam, p.FLAME, 0.65 - across // 8 * 0.12), c.disc(48, 102, 27, 9))


def windmill(frame: int) -> Canvas:
    c = Canvas(7 * SIDE)
    rounded_wall(c, 46, 102, (15, 23), (p.CHALK, p.CHALK, p.CHALK, p.CHALK, tone(p.STONE, 1)))
    cap = c.disc(56, 50, 19, 24) & c.disc(56, 20, 44, 33)
    c.block(cap, p.RED, 2).shade(cap & (c.y % 4 == 0), -0.6)
    sails = Canvas(c.width)
    for _, _, angle in around((0, 0), 1, 4, 0.3 + frame * np.pi / 2 / FRAMES):
        x, y = c.x + 0.5 - 56, c.y + 0.5 - 46
        out, side = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
        sail = (out > 10) & (out < 43) & (side > 0) & (side < 11)
        sails.fill(sail, p.FOAM).fill(sail & ((out % 6.5 < 1) | (abs(side - 5.5) < 0.5)), tone(p.PLANK, 1))
        sails.fill(border(sail), p.TIMBER).fill((out > 0) & (out < 45) & (abs(side) < 1.2), tone(p.TIMBER, -1.5))
    c.shade(moved(sails.alpha > 0, 2, 3), -1).paste(sails).block(c.disc(56, 46, 4), p.PLANK)
    return shadowed(c, c.disc(64, 102, 29, 9))


def sheet() -> Canvas:
    return laid_out(
        [
            [tree(p.LEAVES), tree(p.PETALS), pine(), stall(p.RED, p.GOLD), stall(p.BLUE, p.RED)],
            *([draw(frame) for frame in range(FRAMES)] for draw in (fountain, lighthouse, windmill)),
        ]
    )
