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


def curtain_wall(glass: Colour, pane_height: int) -> Canvas:
    c = courses(glass, 16, pane_height, joint=2.5, light=-0.6, vary=0)
    return c.fill((c.x + c.y) % 32 // 4 == 3, p.WHITE, 0.2)


def wall(face: Canvas) -> Canvas:
    c = Canvas().paste(face)
    band = face.rgb.mean(axis=(0, 1))
    return c.fill(c.y < 3, tone(band, 1.4)).shade(c.y == 3, -1.2)


def lit(c: Canvas, panes: Mask) -> Front:
    """Glaze the panes by day, and light them in a separate overlay for night."""
    c.glaze(panes, p.mix(p.TINTED_GLASS, p.GLASS, 0.35))
    return {"facade": c, "glow": Canvas().fill(panes, p.LAMPLIGHT).fill(panes & (c.y > 17), p.ORANGE, 0.25)}


def sash(face: Canvas, shutters: Colour | None = None) -> Front:
    """A tall window between a lintel and a sill."""
    c = wall(face)
    if shutters is not None:
        c.pad(c.strip(8, 30, 18), shutters)
    c.pad(c.strip(6, 20, 21), p.WHITE).fill(c.strip(26, 24, 2), p.WHITE).shade(c.strip(28, 24, 1), -1.2)
    return lit(c, c.strip(8, 16, 17) & ~c.strip(0, 2, 32) & (c.y != 15))


def ribbon(face: Canvas, frame: Colour) -> Front:
    """Glazing from edge to edge, so that a row of them is one band between the spandrels."""
    c = wall(face)
    c.fill(c.strip(6, 32, 19), frame).shade(c.y == 25, -1.2)
    return lit(c, c.strip(7, 32, 17) & (c.x % 16 != 15))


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
