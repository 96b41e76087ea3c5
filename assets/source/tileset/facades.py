"""One storey of wall from the street. It is seen foreshortened, so the shapes are bold."""

from typing import TypedDict

from . import palette as p
from .arrays import Colour, Mask
from .canvas import Canvas, mirrored
from .palette import tone
from .textures import courses


class Front(TypedDict):
    """The Tile fields of a wall that is lit at night."""

    facade: Canvas
    glow: Canvas


def curtain_wall(pane_height: int) -> Canvas:
    c = courses(tone(p.GLASS, -0.9), 16, pane_height, joint=2.5, light=-0.6, vary=0)
    return c.fill((c.x + c.y) % 32 // 4 == 3, p.WHITE, 0.2)


def wall(face: Canvas) -> Canvas:
    c = Canvas().paste(face)
    band = face.rgb.mean(axis=(0, 1))
    return c.fill(c.y < 3, tone(band, 1.4)).shade(c.y == 3, -1.2)


def lit(c: Canvas, panes: Mask) -> Front:
    """Glaze the panes by day, and light them in a separate overlay for night."""
    c.glaze(panes, p.mix(p.TINTED_GLASS, p.GLASS, 0.35))
    return {"facade": c, "glow": Canvas().fill(panes, p.LAMPLIGHT).fill(panes & (c.y > 17), p.ORANGE, 0.25)}


def window(face: Canvas, wide: bool) -> Front:
    c = wall(face)
    width = 30 if wide else 22
    c.pad(c.strip(7, width, 20), p.WHITE).shade(c.strip(27, width, 2), -1.2)
    return lit(c, c.strip(9, width - 4, 16) & ~c.strip(0, 2, 32))


def door(face: Canvas, colour: Colour) -> Front:
    c = wall(face)
    c.pad(c.strip(6, 24, 28), p.WHITE).block(c.strip(8, 20, 26), colour).fill(c.box(21, 23, 2, 3), p.YELLOW)
    return lit(c, c.strip(11, 12, 9))


def airlock(face: Canvas) -> Front:
    c = wall(face)
    frame = c.strip(5, 30, 32, 4)
    c.fill(frame, p.YELLOW).fill(frame & ((c.x + c.y) % 8 < 4), p.INK)
    c.block(c.strip(8, 22, 28, 3), p.STEEL).fill(c.strip(8, 2, 24), p.IRON)
    return lit(c, mirrored(c.box(9, 13, 4, 8)))
