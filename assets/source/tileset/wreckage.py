"""What a crashed airship leaves."""

from collections.abc import Iterator

import numpy as np

from . import palette as p
from .canvas import Canvas, around, seeded
from .palette import tone
from .terrain import dithered_lip, organic
from .textures import PATCHES, SPECKS, scatter, speckled
from .tile import Tile, variants

CHAR = p.rgb("#5c524e")
# Above that of every terrain.
RANK = 20


def scorched(variant: int) -> Canvas:
    c = scatter(speckled(CHAR, "char", variant, 70, 0.9), "char", variant, PATCHES, 12, 0.9)
    for x, y in seeded("embers", variant).randint(3, 28, (variant % 3, 2)):
        c.fill(c.disc(x, y, 2.4), p.RED, 0.35).fill(c.box(x, y, 1, 1), p.ORANGE)
    return scatter(c, "ash", variant, SPECKS, 6, 2.5)


def debris(variant: int) -> Canvas:
    """A torn plate of the hull, across a bent girder."""
    c, random = Canvas(), seeded("debris", variant)
    c.fill(c.circle(13), p.INK, 0.2).fill(c.circle(9), p.INK, 0.2)
    start, _, end, *_ = around((16, 16), 13, 5, random.uniform(0, 6))
    c.block(c.line(*start[:2], 16, 16, 4) | c.line(16, 16, *end[:2], 4), p.IRON)
    middle = random.uniform(12, 20, 2)
    corners = [middle + np.array((x, y)) * random.uniform(0.5, 1) for x, y, _ in around((0, 0), 12, 5, variant)]
    plate = c.polygon(corners)
    c.block(plate, tone((p.STEEL, p.ZINC, p.VERDIGRIS)[variant % 3], -0.8))
    c.shade(plate & c.line(*corners[0], *corners[2]), -2).shade(plate & (c.x % 4 == 0) & (c.y == int(middle[1])), 2)
    return c.fill(plate & c.disc(corners[3][0], corners[3][1], 7), CHAR, 0.7)


def tiles() -> Iterator[Tile]:
    art = variants(scorched, 4)
    spill = (RANK, organic(dithered_lip, 1.2, 0.8)("scorched", art[0]))
    yield Tile("scorched", "Wreckage", "ground", art, "Scorched ground", upright=True, feature="Scorch", spill=spill)
    yield Tile("debris", "Wreckage", "object", variants(debris, 8), upright=True, feature="Debris")
