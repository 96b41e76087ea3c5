"""People, vehicles and markers, all facing north."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from . import palette as p
from .arrays import Colour, Mask
from .canvas import Canvas, border, mirrored, shrunk
from .palette import tone
from .tile import Animation, Tile

SKINS = p.ramp("#fbd0ac #d9a071 #a06a48")
HAIR = p.ramp("#6b4532 #f2c860 #3d3650 #c9602f #dcdce4")
SHIRTS = (p.RED, p.BLUE, p.YELLOW, p.TEAL, p.VIOLET, p.WHITE, p.PINK, p.GREEN)
ROTOR_FRAMES = 3


def torso(shirt: Colour, skin: Colour) -> Canvas:
    c = Canvas()
    c.block(c.box(11, 8, 5, 8, 2) | c.box(17, 18, 5, 6, 2), p.NAVY)
    c.pad(c.disc(23.5, 12.5, 2.5) | c.disc(8.5, 20.5, 2.5), skin)
    return c.block(c.disc(16, 17, 10, 4.9), shirt).pad(c.disc(16, 13.5, 3.8), skin)


def person(index: int) -> Canvas:
    c = torso(SHIRTS[index], SKINS[index % 3])
    return c.block(c.disc(16, 16.5, 4.8, 4.6 + index % 2), HAIR[index * 2 % 5])


def worker(index: int) -> Canvas:
    c = torso((p.ORANGE, p.rgb("#c3e84a"))[index % 2], SKINS[index % 3])
    c.fill(mirrored(c.box(9, 15, 1, 5)), p.WHITE)
    hat = (p.YELLOW, p.WHITE, p.YELLOW, p.BLUE, p.WHITE, p.ORANGE)[index]
    return c.block(c.circle(5.3) | c.strip(9, 8, 5, 2), hat).shade(c.strip(12, 2, 8), 1.8)


def bodywork(c: Canvas, shape: Mask, colour: Colour) -> Canvas:
    """Rounded paintwork: a broad, soft bevel under the usual crisp one."""
    return c.block(shape, colour).bevel(shrunk(shape), 4, 0.45)


def cabin(c: Canvas, shape: Mask, colour: Colour = p.TINTED_GLASS) -> Canvas:
    c.glaze(shape, colour, 48)
    return c.fill(border(shape), p.INK, 0.75)


def road_body(c: Canvas, nose: int, tail: int, colour: Colour) -> Canvas:
    for y in (nose + 14, tail - 32):
        c.block(c.strip(y, 56, 18, 2), tone(p.IRON, -2))
    body = c.profile(
        (nose, 13), (nose + 3, 20), (nose + 11, 25), (nose + 22, 26), (tail - 14, 26), (tail - 4, 23), (tail, 16)
    )
    bodywork(c, body, colour)
    c.fill(mirrored(c.line(12.5, nose + 9, 19, nose + 4, 3.6)), tone(p.LAMPLIGHT, 2)).fill(
        c.strip(nose + 2, 16, 2), p.INK, 0.7
    )
    return c.pad(mirrored(c.line(13, tail - 6, 21, tail - 3.5, 4)), tone(p.RED, -0.5))


def car(colour: Colour) -> Canvas:
    c = road_body(Canvas(64, 128), 8, 120, colour)
    c.shade(c.profile((15, 8), (38, 13)), 0.5).shade(mirrored(c.line(23, 15, 18, 37)), -0.8)
    c.block(mirrored(c.box(2, 46, 7, 5, 2)), colour)
    cabin(c, c.profile((36, 8), (38, 16), (43, 21), (92, 21), (102, 18), (105, 9)))
    pillars = c.line(12, 44, 17, 58, 2.4) | c.line(11, 73, 17, 73, 2.4) | c.line(17, 89, 13, 99, 3)
    c.fill(mirrored(pillars), tone(colour, -0.3)).pad(c.strip(54, 34, 38, 6), tone(colour, 0.4), 2)
    return cabin(c, c.strip(60, 20, 13, 2))


def van(colour: Colour) -> Canvas:
    c = road_body(Canvas(64, 160), 8, 152, p.WHITE)
    c.block(mirrored(c.box(1, 36, 7, 5, 2)), p.IRON)
    cabin(c, c.profile((25, 10), (27, 18), (31, 22), (58, 22)))
    c.pad(c.strip(41, 38, 22, 5), p.WHITE).block(c.strip(59, 54, 87, 3), colour, 2)
    c.shade(c.strip(65, 42, 75), np.array((0.8, 0, 0, 0, 0, 0, -0.7))[c.x % 7])
    return c.pad(c.strip(76, 20, 18, 2), p.WHITE).shade(c.strip(80, 12, 10) & (c.y % 3 == 0), -2)


def boat(colour: Colour) -> Canvas:
    c = Canvas(64, 160)
    hull = c.profile((4, 0), (12, 7), (26, 16), (44, 23), (68, 27), (110, 28), (146, 24))
    bodywork(c, hull, p.WHITE).fill(border(shrunk(hull, 3), 2), colour)
    deck = shrunk(hull, 7)
    c.hollow(deck, p.PINE_WOOD, 2).shade(deck & (c.x % 5 == 2), -0.6).pad(c.strip(33, 12, 12, 2), p.WHITE)
    c.block(c.profile((52, 8), (57, 16), (68, 20), (106, 20)), p.WHITE)
    cabin(c, c.profile((56, 7), (60, 14), (70, 17), (96, 17)))
    c.pad(c.strip(72, 30, 34, 4), colour, 2).pad(c.strip(81, 12, 12, 6), p.WHITE)
    c.block(c.strip(128, 36, 10, 3), p.CREAM).block(c.strip(141, 12, 15, 4), p.IRON)
    return c.pad(c.disc(21, 116, 5.5) & ~c.disc(21, 116, 2), p.ORANGE)


def ducted_rotor(c: Canvas, x: float, y: float, radius: float, colour: Colour, spin: float = 0.0) -> Canvas:
    """The well is translucent, so the ground shows through the spinning blades."""
    distance, angle = c.polar(x, y)
    bore = radius - (5 if radius > 10 else 2)
    well = distance < bore
    c.alpha[well] = 0
    sweep = (angle * 3 / (2 * np.pi) + x / 7 + spin) % 1
    c.fill(well, p.INK, 0.55).fill(well, p.SKY, np.select([sweep < 0.14, sweep < 0.3, sweep < 0.5], [0.9, 0.45, 0.2]))
    duct = (distance < radius) & ~well
    if radius > 10:
        c.block(duct, colour)
    else:  # Too thin to outline.
        c.fill(duct, colour).bevel(duct)
    return c.block(distance < radius / 5 + 0.6, p.STEEL)


def aircraft(
    colour: Colour, rotors: Sequence[tuple[int, int, float]], hull: Sequence[tuple[int, int]], spin: float = 0.0
) -> tuple[Canvas, Mask]:
    c = Canvas(96)
    for x, y, radius in rotors:
        c.block(mirrored(c.line(x, y, 48, (y + 48) / 2, 9)), p.IRON)
        for centre in (x, 96 - x):
            ducted_rotor(c, centre, y, radius, colour, spin)
    body = c.profile(*hull)
    return bodywork(c, body, colour), body


def taxi(frame: int) -> Canvas:
    hull = ((5, 3), (8, 8), (16, 13), (30, 17), (52, 17), (70, 14), (84, 9), (90, 6))
    c, body = aircraft(p.YELLOW, ((17, 22, 16.5), (17, 73, 16.5)), hull, frame / ROTOR_FRAMES)
    cabin(c, c.profile((17, 3), (20, 8), (30, 12.5), (46, 13), (50, 11)), p.rgb("#3f94cf"))
    c.fill(c.line(42, 25, 39.5, 36, 2), p.WHITE, 0.8).fill(c.strip(39, 24, 1), p.INK, 0.45)
    chequer = shrunk(body) & (c.y >= 63) & (c.y < 69)
    c.fill(chequer, p.WHITE).fill(chequer & ((c.x // 3 + c.y // 3) % 2 == 0), p.INK)
    c.block(c.strip(53, 18, 8, 2), p.WHITE).fill(c.strip(56, 10, 2), p.ORANGE)
    c.shade(c.strip(73, 12, 7) & (c.y % 2 == 1), -2.4).block(c.strip(84, 28, 7, 3), p.YELLOW)
    c.fill(mirrored(c.box(37, 87, 6, 2)), p.RED).fill(mirrored(c.line(40, 14, 44, 9, 2.4)), p.WHITE)
    return c.fill(c.box(2, 20, 2, 4), p.RED).fill(c.box(92, 20, 2, 4), p.GREEN)


def flyer(colour: Colour, trim: Colour, rotors: Sequence[tuple[int, int, float]]) -> Canvas:
    hull = ((4, 1), (14, 8), (32, 14), (54, 15), (76, 11), (88, 7))
    c, body = aircraft(colour, rotors, hull)
    c.fill(shrunk(body, 2) & mirrored(c.box(44, 0, 3, 96)), trim)
    cabin(c, c.profile((24, 3), (28, 7), (40, 11), (56, 11), (62, 6)))
    c.fill(c.line(43, 32, 41, 44, 2), p.WHITE, 0.7).block(c.profile((80, 5), (87, 18), (91, 18)), trim)
    return c.fill(c.strip(91, 10, 2), p.NEON)


def drone() -> Canvas:
    c = Canvas()
    c.fill(mirrored(c.line(8, 8, 24, 24, 3)), p.IRON)
    for x in (7.5, 24.5):
        for y in (7.5, 24.5):
            ducted_rotor(c, x, y, 6.6, p.WHITE)
    return c.block(c.strip(8, 10, 16, 4), p.ORANGE).fill(c.strip(10, 4, 2), p.NEON).fill(c.strip(16, 4, 4), p.WHITE)


def spawn_marker() -> Canvas:
    c = Canvas()
    c.fill(c.circle(13), p.TEAL, 0.45).block(c.circle(14.5) & ~c.circle(10.5), p.NEON)
    return c.block(c.profile((6, 0), (23, 8.5)) & ~c.profile((18, 0), (23, 7)), p.WHITE)


def tiles() -> Iterator[Tile]:
    yield Tile("person", "People", "object", [person(index) for index in range(8)])
    yield Tile("worker", "People", "object", [worker(index) for index in range(6)])
    vehicle = partial(Tile, group="Vehicles", layer="object", solid=True, shadow_height=1.5)
    spinning = [[taxi(frame)] for frame in range(ROTOR_FRAMES)]
    yield vehicle("taxi", name="Flying taxi", art=spinning[0], animation=Animation(spinning, 50))
    flyers = [
        flyer(p.RED, p.WHITE, ((21, 27, 13), (20, 68, 15))),
        flyer(p.WHITE, p.BLUE, ((19, 52, 18.5),)),
        flyer(p.VIOLET, p.NEON, ((25, 22, 12), (18, 64, 17))),
    ]
    yield vehicle("flyer", name="Flying car", art=flyers)
    yield vehicle("drone", art=drone(), solid=False)
    yield vehicle(
        "car", art=[car(colour) for colour in (p.RED, p.BLUE, p.WHITE, p.TEAL, p.ORANGE, p.STEEL, p.NAVY, p.CREAM)]
    )
    yield vehicle("van", art=[van(colour) for colour in (p.BLUE, p.ORANGE)])
    yield vehicle("boat", art=[boat(colour) for colour in (p.BLUE, p.RED)])
    yield Tile("spawn_marker", "Markers", "object", spawn_marker())
