"""Trees, plants and stones."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from . import palette as p
from .arrays import Colour, Field, Ramp
from .canvas import Canvas, around, border, moved, seeded, shrunk, sunlit
from .palette import tone
from .tile import Tile, variants


def blossom(c: Canvas, x: int, y: int, colour: Colour) -> Canvas:
    c.shade(c.box(x, y + 1, 2, 2), -0.9)
    c.fill(abs(c.x - x) + abs(c.y - y) <= 1, colour)
    return c.fill(c.box(x, y, 1, 1), p.ORANGE if colour is p.YELLOW else p.YELLOW)


def paint_levels(c: Canvas, level: Field, shades: Ramp) -> Canvas:
    """Colour a map of ramp positions (NaN where empty), keeping the darkest shade for the outline."""
    body = ~np.isnan(level)
    c.fill(body, shades[np.nan_to_num(level).round().clip(1, 5).astype(int)])
    return c.fill(border(body), shades[0])


def foliage(size: int, radius: int, shades: Ramp, seed: int) -> Canvas:
    """A crown of overlapping boughs, each a ball of leaf dabs lit as a whole."""
    c, random, middle = Canvas(size), seeded("foliage", seed), size / 2
    bough = radius * (0.34 if radius > 20 else 0.5)
    rings = ((0.7, 8), (0.36, 5), (0.04, 1)) if radius > 20 else ((0.45, 5), (0.05, 1))
    dab = 2.3 if radius > 20 else 1.6
    level = np.where(c.circle(radius * 0.7), 1.0, np.nan)
    for height, (reach, count) in enumerate(rings):
        boughs = around((middle - height, middle - height), radius * reach, count, random.uniform(0, 6))
        for x, y, _ in sorted(boughs, key=lambda spot: -spot[0] - spot[1]):
            x, y = (x, y) + random.uniform(-0.06, 0.06, 2) * radius
            spread = bough * random.uniform(0.8, 1.1)
            level[c.disc(x + 1.5, y + 2, spread + 1)] -= 1.4
            base = 2.7 + height * 0.35 - (x + y - size) / radius * 0.75
            level[c.disc(x, y, spread - 1)] = base
            for ring in np.arange(spread - dab * 0.7, 0, -dab * 1.25):
                for u, v, angle in around((x, y), ring, max(2, int(ring * 3.6 / dab)), random.uniform(0, 6)):
                    light = sunlit(angle) * ring / spread * 1.5 + 0.5 - (ring / spread) ** 2 * 0.6
                    level[c.disc(u, v, dab * random.uniform(0.8, 1.15))] = base + light + random.uniform(-0.4, 0.4)
    return paint_levels(c, level, shades)


def conifer(shades: Ramp, variant: int) -> Canvas:
    """Whorls of pointed boughs, each paler at its tips and shading the one below."""
    c, random = Canvas(80), seeded("conifer", variant)
    distance, angle = c.polar()
    level = np.full(distance.shape, np.nan)
    for tier, share in enumerate((1, 0.74, 0.49, 0.25)):
        radius, count = (37, 33, 39)[variant] * share, (12, 10, 8, 6)[tier]
        turn = (angle / (2 * np.pi) + random.rand()) % 1 * count
        across = turn % 1 * 2 - 1
        length = radius * random.uniform(0.9, 1, count)[turn.astype(int)]
        needles = (abs(across) * 2.5 % 1) * radius / 14
        boughs = distance < length * (1 - 0.3 * abs(across)) + needles
        flank = sunlit(angle + np.sign(across) * np.pi / 2)
        light = 2 + tier * 0.45 + sunlit(angle) * 0.85 + flank * 0.5 + distance / radius * 0.8
        level[moved(boughs, 1, 2) | moved(boughs, 2, 3) | moved(boughs, -1, -1)] -= 1.5
        level[boughs] = light[boughs]
    return paint_levels(c, level, shades)


def fronds(size: int, radius: float, count: int, shades: Ramp, seed: int) -> Canvas:
    c, random, middle = Canvas(size), seeded("fronds", seed), size / 2
    distance, angle = c.polar()
    phase = random.uniform(0, 6)
    for tier, share in enumerate((1, 0.72)):
        for _, _, heading in around((middle, middle), 1, count, phase + tier * np.pi / count):
            along = distance / (radius * share * random.uniform(0.88, 1))
            turn = angle - heading - along**2 * random.uniform(0.05, 0.3)
            across = ((turn + np.pi) % (2 * np.pi) - np.pi) * distance
            width = (1.5 + radius * 0.14) * np.sin(np.pi * along.clip(0, 1) ** 1.1) ** 0.7
            notch = ((distance - abs(across)) % 5 < 1.3) & (abs(across) > width * 0.55) & (radius > 20)
            leaf = (abs(across) < width) & (along < 1)
            light = 2.7 + tier * 0.8 + sunlit(heading) * 0.5 + sunlit(heading + np.sign(across) * np.pi / 2) * 0.7
            c.shade(moved(leaf, 1, 2), -1).fill(leaf & ~notch, shades[light.round().clip(1, 5).astype(int)])
            c.fill(border(leaf) & ~notch, shades[1]).fill(shrunk(leaf) & (abs(across) < 0.55), shades[4 + tier])
    return c


def palm(variant: int) -> Canvas:
    c = fronds(96, (43, 39, 45)[variant], 7, p.LEAVES, variant)
    for x, y, _ in around((48, 48), 3, 3, variant):
        c.block(c.disc(x, y, 3.3), p.DARK_WOOD)
    return c


def bush(variant: int) -> Canvas:
    c = foliage(32, 14, (p.LEAVES, p.DEEP_LEAVES, p.LIME_LEAVES, p.DEEP_LEAVES)[variant], variant)
    if variant == 3:
        for x, y, _ in around((15, 15), 7, 5):
            blossom(c, round(x), round(y), p.PINK)
    return c


def boulder(variant: int) -> Canvas:
    c, random = Canvas(), seeded("boulder", variant)
    angles = np.arange(7) * 2 * np.pi / 7 + random.uniform(-0.25, 0.25, 7) + variant
    spokes = np.stack([np.cos(angles), np.sin(angles)], axis=1) * random.uniform(12, 15, (7, 1))
    foot, top, colour = 15.5 + spokes, 14 + spokes * 0.55, tone(p.ROCK, 0.3)
    for i in range(7):
        c.fill(
            c.polygon((foot[i - 1], foot[i], top[i], top[i - 1])), tone(colour, sunlit(angles[i] - 0.45) * 1.4 - 0.2)
        )
    c.fill(c.polygon(top), tone(colour, 0.7)).shade(c.line(12, 13, 17, 15) | c.line(17, 15, 18, 19), -0.7)
    return c.outline(c.alpha > 0, colour)


def cactus(variant: int) -> Canvas:
    c = Canvas()
    arms = [(x, y, 5) for x, y, _ in around((16, 16), 10, 2 + variant % 2, 0.5 + variant * 2)]
    for x, y, radius in (*arms, (16, 16, 8)):
        distance, angle = c.polar(x, y)
        c.block(distance < radius, p.rgb("#62b878"), 2)
        ribs = (distance < radius - 1) & (np.cos(angle * (8 if radius > 5 else 4)) > 0.5)
        c.shade(ribs, -0.8).fill(ribs & (abs(distance - radius + 2) < 0.5), p.CREAM)
    return blossom(c, 15, 15, (p.PINK, p.YELLOW, p.RED)[variant])


def flowers(variant: int) -> Canvas:
    c, random = Canvas(), seeded("flowers", variant)
    spots = [(x, y) + random.uniform(-2, 2, 2) for x, y, _ in around((16, 16), 8.5, 5, variant)] + [(16, 16)]
    for x, y in spots:
        c.pad(c.disc(x + 1, y + 1, 5.2, 4.4), p.LEAVES[3])
    for x, y in spots:
        x, y = int(x), int(y)
        petals = c.disc(x + 0.5, y + 0.5, 3.1)
        c.fill(petals, p.PETALS[variant]).bevel(petals, 1, 0.5).fill(c.disc(x + 0.5, y + 0.5, 1), p.ORANGE)
    return c


def blades(shades: Ramp, heads: bool, variant: int) -> Canvas:
    c, random = Canvas(), seeded("blades", heads, variant)
    for x, y, _ in around((16, 16), 6, 3, variant):
        for u, v, angle in around((x, y), 8, 6, random.uniform(0, 6)):
            blade = c.line(x, y, u, v, 1.3) | c.line(x, y, (x + u) / 2, (y + v) / 2, 2.6)
            c.fill(moved(blade, 0, 1), shades[1]).fill(blade, shades[round(4 + sunlit(angle))])
        if heads:
            c.block(c.line(x, y, x + 2, y - 4, 3.6), p.WOOD)
    return c


def oak(variant: int) -> Canvas:
    return foliage(96, (41, 36, 38)[variant], (p.LEAVES, p.DEEP_LEAVES, p.LIME_LEAVES)[variant], variant)


def cherry(variant: int) -> Canvas:
    return foliage(80, (35, 31, 33)[variant], p.BLOSSOM, variant + 3)


def tiles() -> Iterator[Tile]:
    tile = partial(Tile, group="Nature", layer="object", upright=True)
    trees = (
        ("oak", "Oak", oak),
        ("pine", "Pine", partial(conifer, p.NEEDLES)),
        ("snow", "Snowy pine", partial(conifer, p.SNOWY_NEEDLES)),
        ("palm", "Palm", palm),
        ("blossom", "Blossom tree", cherry),
    )
    for key, name, draw in trees:
        yield tile(f"tree_{key}", name=name, art=variants(draw, 3), solid=True)
    yield tile("bush", art=variants(bush, 4))
    yield tile("boulder", art=variants(boulder, 3), solid=True)
    yield tile("cactus", art=variants(cactus, 3), solid=True)
    yield tile("flowers", art=variants(flowers, 5))
    yield tile("reeds", art=variants(partial(blades, p.DEEP_LEAVES, True), 3))
    yield tile("tall_grass", art=variants(partial(blades, p.LIME_LEAVES, False), 3))
