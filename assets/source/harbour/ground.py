"""Sea and land. Each terrain is a set of 16 corners with clear edges, so it can lie over any other."""

from collections.abc import Callable
from functools import partial

import numpy as np
from tileset.arrays import Field
from tileset.canvas import Canvas, seeded
from tileset.palette import tone

from . import parts as p
from .parts import FRAMES, SIDE, grown, joints, laid_out

# The template's pieces, as the sum of the corners that have the terrain: north-east 2, south-east 8, and so on.
CORNERS = ((32, 10, 168, 40), (136, 42, 170, 162), (2, 130, 138, 160), (0, 8, 34, 128))


def depth_in(c: Canvas, piece: int, ragged: float) -> Field:
    """About how many pixels each pixel lies inside the terrain's edge."""
    east, south = (c.x + 0.5) / SIDE, (c.y + 0.5) / SIDE
    shares = {2: east * (1 - south), 8: east * south, 32: (1 - east) * south, 128: (1 - east) * (1 - south)}
    cover = np.sum([share * bool(piece & bit) for bit, share in shares.items()], axis=0)
    wobble = np.sin(c.x * np.pi / 4 + 1) * 0.6 + np.sin(c.y * np.pi / 4) * 0.6 + np.sin((c.x + c.y) * np.pi / 8)
    return (cover - 0.5) * SIDE + ragged * wobble


def corner_set(draw: Callable[[int], Canvas]) -> Canvas:
    return laid_out([[draw(piece) if piece else Canvas(SIDE) for piece in row] for row in CORNERS])


def speckled(c: Canvas, name: str, count: int, strength: float) -> Canvas:
    for index, (x, y) in enumerate(seeded("harbour", name).randint(0, SIDE - 1, (count, 2))):
        c.shade(c.box(x, y, 1 + index % 2, 1), strength if index % 3 else -strength)
    return c


def ripples(c: Canvas, frame: int, strength: float) -> Canvas:
    for x, y, phase in ((2, 3, 0), (9, 11, 2)):
        age = (0, 1, 2, 1)[(frame + phase) % FRAMES]
        c.shade(c.box(x + age, y, 4, 1), strength).shade(c.box(x + age + 1, y + 1, 4, 1), -strength / 2)
    return c


def cut(texture: Canvas, depth: Field) -> Canvas:
    return Canvas(SIDE).fill(depth > 0, texture.rgb)


def shallows(piece: int) -> Canvas:
    c = ripples(Canvas(SIDE, colour=p.SHALLOWS), 0, 0.3)
    depth = depth_in(c, piece, 0.6)
    return Canvas(SIDE).fill(depth > -3.5, p.SHALLOWS, 0.45).paste(cut(c, depth - 1.5))


def sand(frame: int, piece: int) -> Canvas:
    c = speckled(Canvas(SIDE, colour=p.SAND), "sand", 7, -0.35)
    depth = depth_in(c, piece, 0.35)
    reach = (0.0, 1.2, 2.6, 1.6)[frame]
    c.shade(depth < 3.2, -0.7)
    surf = Canvas(SIDE).fill(depth > -6.5, p.FOAM, 0.18).fill(abs(depth + 5.6 - reach) < 0.55, p.FOAM, 0.45)
    return surf.paste(cut(c, depth + 1 - reach)).fill(abs(depth + 1.6 - reach) < 0.9, p.FOAM)


def grass(piece: int) -> Canvas:
    c = speckled(Canvas(SIDE, colour=p.GRASS), "grass", 6, 0.25)
    depth = depth_in(c, piece, 0.7) + (c.x + c.y) % 2 * 0.7
    c.shade(depth < 3, 0.5).fill(depth < 1.3, p.LEAVES[2])
    return Canvas(SIDE).fill(depth > -1.2, p.INK, 0.15).paste(cut(c, depth))


def earth(piece: int) -> Canvas:
    c = speckled(Canvas(SIDE, colour=p.EARTH), "earth", 10, 0.45)
    depth = depth_in(c, piece, 0.6)
    return cut(c.shade(depth < 1.3, -0.6), depth)


def cobbles(piece: int) -> Canvas:
    c = Canvas(SIDE, colour=p.COBBLE)
    shades = seeded("harbour cobbles").choice((-0.3, 0.0, 0.0, 0.35), (4, 4))
    c.shade(c.all, shades[c.y // 4, (c.x + c.y // 4 % 2 * 2) // 4 % 4]).shade(c.y % 4 == 0, 0.25)
    c.fill(joints(c, 4, 4), tone(p.COBBLE, -0.75))
    depth = depth_in(c, piece, 0.2)
    return cut(c.fill(depth < 1.1, tone(p.COBBLE, -1.3)), depth)


def flagstones(piece: int) -> Canvas:
    c = speckled(Canvas(SIDE, colour=p.FLAG), "flagstones", 4, 0.3)
    c.shade((c.x // 8 + c.y // 8) % 2 == 0, -0.12).fill(joints(c, 8, 8), tone(p.FLAG, -0.6))
    depth = depth_in(c, piece, 0)
    c.fill(depth < 3.2, tone(p.FLAG, 0.9)).fill(depth < 1.1, tone(p.STONE, -1))
    return Canvas(SIDE).fill(depth > -2, p.INK, 0.2).paste(cut(c, depth))


def soil(piece: int) -> Canvas:
    c = speckled(Canvas(SIDE, colour=p.SOIL), "soil", 6, 0.4)
    c.shade(c.y % 4 == 0, -0.6).shade(c.y % 4 == 1, 0.4)
    depth = depth_in(c, piece, 0.4)
    return cut(c.fill(depth < 1.3, tone(p.SOIL, -1)), depth)


def planks(piece: int) -> Canvas:
    c = Canvas(SIDE, colour=p.PLANK)
    c.shade(c.all, np.array((0.25, -0.15, 0.1, -0.3))[c.y // 4]).shade(c.y % 4 == 3, -1.4)
    c.shade((c.y % 4 == 1) & ((c.x + c.y // 4 * 5) % 16 == 2), -1.6)
    deck = (np.array([[128, 2], [32, 8]])[c.y // 8, c.x // 8] & piece) > 0
    c.fill(deck & grown(grown(~deck)), p.TIMBER).fill(grown(~deck), tone(p.TIMBER, -2))
    return Canvas(SIDE).fill(grown(grown(deck)), p.INK, 0.25).fill(deck, c.rgb)


def sheet() -> Canvas:
    sea = [ripples(Canvas(SIDE, colour=p.SEA), frame, 0.3) for frame in range(FRAMES)]
    return laid_out(
        [
            sea,
            [corner_set(partial(sand, frame)) for frame in range(FRAMES)],
            [corner_set(draw) for draw in (shallows, grass, earth, cobbles)],
            [corner_set(draw) for draw in (flagstones, soil, planks)],
        ]
    )
