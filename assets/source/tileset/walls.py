"""Walls, windows, doors and barriers, seen from above."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from . import edges, facades
from . import palette as p
from .arrays import Colour, Mask
from .canvas import Canvas, mirrored, shrunk
from .palette import tone
from .textures import courses, noise, ribbed, speckled
from .tile import Tile, joined

PARTITION = p.rgb("#b9b2c8")


def materials() -> dict[str, tuple[str, Canvas, Canvas, Colour]]:
    """Each material's (adjective, wall top, outer face, door colour)."""
    plaster, concrete = p.rgb("#fbe8c6"), p.rgb("#b4b7bf")
    brick = courses(p.BRICK, 8, 4, stagger=4, joint=0.7, light=0, vary=0.25)
    metal, glass, smoked = p.rgb("#8496ac"), tone(p.GLASS, -0.9), p.rgb("#5f7c94")
    stone = p.rgb("#e3cda4")
    return {
        "brick": ("Brick", brick, courses(p.BRICK, 16, 8, stagger=8, joint=0.6, light=0), p.TEAL),
        "plaster": ("Plaster", speckled(plaster, "plaster", 0, 40), speckled(plaster, "plaster", 1), p.RED),
        "concrete": ("Concrete", speckled(concrete, "wall", 0, 50), courses(p.CONCRETE, 32, 32, vary=0), p.BLUE),
        "glass": ("Glass", facades.curtain_wall(glass, 16), facades.curtain_wall(glass, 32), p.GLASS),
        "metal": (
            "Metal",
            courses(metal, 16, 16, vary=0),
            ribbed(tone(metal, 0.7), (0.7, 0, 0, 0, 0, 0, -0.8, -0.4)),
            p.ORANGE,
        ),
        "wood": (
            "Wooden",
            ribbed(tone(p.WOOD, -0.5), (0.7, 0.2, 0, 0, -0.3, -1.4)).transposed(),
            courses(p.WOOD, 32, 8, joint=-1.2),
            p.GREEN,
        ),
        "stone": ("Stone", courses(stone, 16, 8, stagger=8), courses(stone, 16, 8, stagger=8, joint=-0.6), p.NAVY),
        "smoked": ("Smoked glass", facades.curtain_wall(smoked, 16), facades.curtain_wall(smoked, 32), p.STEEL),
    }


def window_front(material: str, face: Canvas) -> facades.Front:
    frames = {"concrete": p.IRON, "glass": p.WHITE, "metal": p.STEEL, "smoked": p.INK}
    if material in frames:
        return facades.ribbon(face, frames[material])
    return facades.sash(face, {"plaster": p.VERDIGRIS, "wood": p.CREAM}.get(material))


def wall(top: Canvas, mask: int) -> Canvas:
    c = Canvas().paste(top if edges.runs_east_west(mask) else top.transposed())
    colour = top.rgb.mean(axis=(0, 1))
    depth, side = edges.mitred(edges.sides_of(~mask))
    if mask in map(sum, edges.CORNERS):
        # The mask omits diagonals, but the inside of a plain bend is nearly always open.
        inner, inner_side = edges.mitred(edges.sides_of(mask), np.argmax)
        depth, side = np.minimum(depth, inner), np.where(inner < depth, inner_side, side)
    # One tone step per pixel inwards: a tall bevel keeps a tile-thick wall from reading as floor.
    sunny = np.array((0, -1.2, 2.4, 1.6, 1.6, 1.2, -0.9))[depth.clip(0, 6)]
    shaded = np.array((0, -2.8, -2.1, -1.8, -1.6, -1.4, 1.2))[depth.clip(0, 6)]
    c.fill(depth < 7, tone(colour, np.where(edges.facing_light(side), sunny, shaded)))
    return c.fill(depth == 0, p.mix(tone(colour, -4), p.INK, 0.65))


def pierced(top: Canvas, opening: Canvas, mask: int) -> Canvas:
    """A wall with an opening that is drawn east-west and turned to follow the wall."""
    return wall(top, mask).paste(opening if edges.runs_east_west(mask) else opening.transposed())


def window() -> Canvas:
    """A glazed slot between two sills, running the tile's length so that neighbours form a ribbon."""
    c = Canvas()
    c.block(c.strip(5, 32, 22), p.WHITE).glaze(c.strip(10, 26, 12), tone(p.GLASS, -0.3), 16)
    return c.outline(c.strip(9, 28, 14), p.GLASS)


def threshold() -> Canvas:
    """Pale floor between two dark jambs, so the wall is plainly broken."""
    c = Canvas()
    c.fill(c.strip(0, 28, 32), tone(p.STONE, -0.15)).shade(c.strip(0, 28, 32) & np.isin(c.y, (0, 31)), -0.6)
    c.shade(c.box(3, 0, 3, 32), -0.9)
    return c.fill(mirrored(c.box(2, 0, 1, 32)), p.INK)


def hang_leaf(c: Canvas, colour: Colour, hinge_y: int) -> Canvas:
    """A door standing ajar above the arc of its swing."""
    distance, angle = c.polar(4, hinge_y)
    c.fill((distance < 24) & (angle < 0) & (angle > -0.62), p.INK, 0.13)
    c.block(c.line(5, hinge_y, 24, hinge_y - 13, 5.5), colour)
    return c.block(mirrored(c.box(0, hinge_y - 4, 5, 8)), p.WHITE)


def airlock() -> Canvas:
    c = threshold()
    hazard = c.strip(2, 26, 28) & ~c.strip(7, 26, 18)
    c.fill(hazard, p.YELLOW).fill(hazard & ((c.x + c.y) % 8 < 4), p.INK)
    c.block(c.box(2, 10, 15, 12), p.STEEL).block(c.box(15, 10, 15, 12), p.STEEL)
    return c.fill(mirrored(c.box(8, 15, 5, 2)), p.NEON)


def partition(mask: int) -> Canvas:
    return edges.run(mask, 12, lambda c, shape: c.block(shape, PARTITION, 2))


def partition_door(mask: int) -> Canvas:
    c = Canvas()
    c.fill(c.strip(12, 28, 8), p.WOOD, 0.2)
    hang_leaf(c, p.WOOD, 16).block(mirrored(c.box(0, 10, 5, 12)), PARTITION)
    return c if edges.runs_east_west(mask) else c.transposed()


def posted(rail: Colour, rail_width: int, post: Colour, post_width: int, rounding: int) -> Callable[[int], Canvas]:
    def draw(mask: int) -> Canvas:
        c = edges.run(mask, rail_width, lambda wide, shape: wide.block(shape, rail))
        return c.block(c.inset(16 - post_width // 2, rounding), post)

    return draw


def hedge(mask: int) -> Canvas:
    leaves = np.tile(noise("hedge", 3), (3, 3))

    def paint(c: Canvas, shape: Mask) -> None:
        shape = shrunk(shape) | shape & (leaves > -0.2)
        c.fill(shape, p.LEAVES[3]).fill(shape & (leaves > 0.7), p.LEAVES[4]).fill(shape & (leaves < -0.9), p.LEAVES[2])
        c.bevel(shrunk(shape), 3, 0.8).outline(shape, p.LEAVES[3])

    return edges.run(mask, 20, paint, 7)


def tiles() -> Iterator[Tile]:
    tile = partial(Tile, group="Walls", layer="wall")
    styles = materials()
    for key, (adjective, top, face, door_colour) in styles.items():
        plain = joined("wall", partial(wall, top))
        yield tile(f"wall_{key}", name=f"{adjective} wall", solid=True, facade=facades.wall(face), **plain)
        glazed = joined("wall", partial(pierced, top, window()))
        front = window_front(key, face)
        yield tile(f"window_{key}", name=f"{adjective} window", solid=True, feature="Window", **glazed, **front)
        doorway = joined("wall", partial(pierced, top, hang_leaf(threshold(), door_colour, 21)))
        yield tile(
            f"door_{key}", name=f"{adjective} door", feature="Door", **doorway, **facades.door(face, door_colour)
        )
    _, top, face, _ = styles["metal"]
    yield tile(
        "airlock", feature="Airlock", **facades.airlock(face), **joined("wall", partial(pierced, top, airlock()))
    )
    yield tile("partition", solid=True, **joined("wall", partition))
    yield tile("partition_door", feature="Door", **joined("wall", partition_door))
    barriers = {
        "fence": posted(p.PINE_WOOD, 6, p.WOOD, 10, 1),
        "hedge": hedge,
        "railing": posted(p.WHITE, 4, p.STEEL, 6, 2),
    }
    for key, draw in barriers.items():
        yield tile(key, solid=True, low=True, **joined(key, draw))
