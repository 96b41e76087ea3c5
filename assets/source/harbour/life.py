"""The sprites of entities. Each is seen from above and faces north, so that its heading can turn it."""

import numpy as np
from tileset.arrays import Colour, Mask
from tileset.canvas import Canvas, mirrored, moved, shrunk
from tileset.palette import tone

from . import parts as p
from .parts import SIDE, grown, laid_out, shadowed


def villager(coat: Colour, hat: Colour, frame: int) -> Canvas:
    c = Canvas(SIDE)
    swing = 2 * frame - 1
    c.fill(c.disc(2.5, 8 + swing, 1.6) | c.disc(13.5, 8 - swing, 1.6), tone(p.ROSE, 2))
    c.block(c.disc(8, 9, 6, 3.6), coat).block(c.disc(8, 7.5, 4.2), hat).shade(c.disc(8, 7.5, 2), 0.9)
    return shadowed(c)


def gull(frame: int) -> Canvas:
    c = Canvas(SIDE)
    reach = (0.5, 3)[frame]
    wings = mirrored(c.line(8, 7.5, 4.5, 5.5 + frame, 2.4) | c.line(4.5, 5.5 + frame, reach, 8 + frame, 1.6))
    c.fill(wings, tone(p.STONE, 4)).fill(wings & mirrored(c.x < reach + 1.5), p.INK)
    return c.fill(c.strip(4, 2, 8) | c.strip(11, 4, 1), p.FOAM).fill(c.strip(3, 2, 1), p.GOLD)


def hull(c: Canvas, outline: Mask, paint: Colour) -> Canvas:
    c.fill(grown(grown(outline)), p.FOAM, 0.35).fill(moved(outline, 2, 2), p.INK, 0.25).block(outline, paint)
    deck = shrunk(outline, 3)
    return c.fill(shrunk(outline, 2), p.CHALK).hollow(deck, p.PLANK).shade(deck & (c.x % 3 == 0), -0.5)


def rowing_boat() -> Canvas:
    c = Canvas(2 * SIDE, 3 * SIDE)
    outline = c.profile((5, 0), (12, 6), (22, 9), (34, 8), (41, 6))
    hull(c, outline, p.TEAL)
    for y in (18, 29):
        c.pad(c.strip(y, 18, 4) & shrunk(outline, 2), tone(p.PLANK, 2))
    return c.fill(c.line(13, 13, 18, 37, 1.2), p.TIMBER)


def trawler() -> Canvas:
    c = Canvas(3 * SIDE, 5 * SIDE)
    hull(c, c.profile((3, 0), (14, 10), (32, 16), (60, 15), (76, 11)), p.RED)
    c.shade(c.box(17, 33, 19, 20), -1.3).block(c.strip(28, 20, 22, 2), p.FOAM).fill(c.strip(30, 16, 3), p.GLASS)
    c.block(c.strip(34, 20, 16, 2), p.BLUE).block(c.disc(27, 43, 3.5), p.GOLD).block(c.disc(24, 18, 3), p.TIMBER)
    net = c.disc(23, 63, 9, 7)
    return c.block(net, p.TEAL).shade(net & (((c.x + c.y) % 3 == 0) | ((c.x - c.y) % 3 == 0)), -1)


def sloop() -> Canvas:
    c = Canvas(3 * SIDE, 5 * SIDE)
    hull(c, c.profile((4, 0), (18, 8), (38, 13), (60, 12), (74, 8)), p.BLUE)
    c.hollow(c.strip(52, 12, 14, 2), p.TIMBER)
    for mast, foot, belly in (((24, 5), (31, 31), 8), ((24, 30), (33, 68), 13)):
        share = ((c.y - mast[1]) / (foot[1] - mast[1])).clip(0, 1)
        out = c.x - mast[0] - share * (foot[0] - mast[0])
        sail = (out >= 0) & (out < belly * 4 * share * (1 - share))
        c.fill(moved(sail, 2, 3), p.INK, 0.2).fill(sail, p.FOAM).fill(sail & (c.y // 7 % 3 == 1), p.RED)
        c.shade(sail & (out < 3), -0.7).fill(c.line(*mast, *foot, 1.4), p.TIMBER)
    return c.block(c.disc(24, 30, 2.6), p.TIMBER)


def balloon() -> Canvas:
    c = Canvas(2 * SIDE)
    distance, angle = c.polar()
    envelope = c.circle(15)
    c.fill(envelope, p.CHALK).fill(envelope & (angle * 6 // np.pi % 2 == 0), p.RED)
    c.shade(envelope, 0.8 - np.digitize(c.polar(12, 11)[0], (7, 13, 17)) * 0.7)
    return c.block(distance < 3.5, p.GOLD).outline(envelope, p.RED)


def sheet() -> Canvas:
    people = [villager(coat, hat, frame) for coat, hat in ((p.RED, p.TIMBER), (p.BLUE, p.GOLD)) for frame in (0, 1)]
    return laid_out([[*people, gull(0), gull(1)], [trawler(), sloop(), rowing_boat(), balloon()]])
