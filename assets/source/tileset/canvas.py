"""A pixel canvas. Shapes are boolean masks, so they combine with &, | and ~ and stay crisp."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Sequence
from typing import TypeVar

import numpy as np
from PIL import Image, ImageDraw

from .arrays import Colour, Field, Mask, Wholes
from .palette import INK, WHITE, mix, tone

TILE = 32

Angle = TypeVar("Angle", float, Field)


def seeded(*name: object) -> np.random.RandomState:
    """A generator tied to a name, so that editing one tile never changes another."""
    return np.random.RandomState(zlib.crc32(repr(name).encode()))


def moved(mask: Mask, dx: int, dy: int) -> Mask:
    reach = max(abs(dx), abs(dy))
    height, width = mask.shape
    return np.pad(mask, reach)[reach - dy : reach - dy + height, reach - dx : reach - dx + width]


def shrunk(mask: Mask, pixels: int = 1) -> Mask:
    for _ in range(pixels):
        mask = mask & moved(mask, 1, 0) & moved(mask, -1, 0) & moved(mask, 0, 1) & moved(mask, 0, -1)
    return mask


def border(mask: Mask, pixels: int = 1) -> Mask:
    return mask & ~shrunk(mask, pixels)


def mirrored(mask: Mask) -> Mask:
    """The shape together with its east-west reflection."""
    return mask | mask[:, ::-1]


def around(
    centre: tuple[float, float], radius: float, count: int, phase: float = 0.0
) -> Iterator[tuple[float, float, float]]:
    """Yield (x, y, angle) evenly spaced on a circle."""
    for index in range(count):
        angle = phase + index * 2 * np.pi / count
        yield centre[0] + radius * np.cos(angle), centre[1] + radius * np.sin(angle), angle


def sunlit(angle: Angle) -> Angle:
    """How squarely a slope facing `angle` meets the north-west light, from -1 to 1."""
    return np.cos(angle + 0.75 * np.pi)


class Canvas:
    def __init__(self, width: int = TILE, height: int | None = None, colour: Colour | None = None) -> None:
        self.width, self.height = width, height or width
        self.y, self.x = np.mgrid[: self.height, : self.width]
        self.all = np.ones(self.x.shape, dtype=bool)
        self.rgb = np.zeros((*self.x.shape, 3))
        self.alpha = np.zeros(self.x.shape)
        if colour is not None:
            self.fill(self.all, colour)

    # Shapes

    def box(self, x: float, y: float, width: float, height: float, radius: int = 0) -> Mask:
        dx = np.maximum(abs(self.x + 0.5 - x - width / 2) - width / 2 + radius, 0)
        dy = np.maximum(abs(self.y + 0.5 - y - height / 2) - height / 2 + radius, 0)
        return dx * dx + dy * dy <= radius * radius

    def inset(self, margin: int, radius: int = 0) -> Mask:
        return self.box(margin, margin, self.width - 2 * margin, self.height - 2 * margin, radius)

    def strip(self, y: int, width: int, height: int, radius: int = 0) -> Mask:
        """A box centred between the west and east edges."""
        return self.box((self.width - width) / 2, y, width, height, radius)

    def disc(self, x: float, y: float, radius: float, radius_y: float | None = None) -> Mask:
        return ((self.x + 0.5 - x) / radius) ** 2 + ((self.y + 0.5 - y) / (radius_y or radius)) ** 2 <= 1

    def circle(self, radius: float) -> Mask:
        return self.disc(self.width / 2, self.height / 2, radius)

    def line(self, x0: float, y0: float, x1: float, y1: float, width: float = 1.0) -> Mask:
        px, py, dx, dy = self.x + 0.5 - x0, self.y + 0.5 - y0, x1 - x0, y1 - y0
        along = ((px * dx + py * dy) / (dx * dx + dy * dy)).clip(0, 1)
        return np.hypot(px - along * dx, py - along * dy) <= width / 2

    def polygon(self, points: Field | Sequence[Field]) -> Mask:
        image = Image.new("1", (self.width, self.height))
        ImageDraw.Draw(image).polygon([(round(x), round(y)) for x, y in points], fill=1)
        return np.array(image)

    def profile(self, *stations: tuple[float, float]) -> Mask:
        """A smooth symmetric hull through (y, half width) stations."""
        ys, widths = zip(*stations, strict=True)
        rows = self.y + 0.5
        half = sum(np.interp(rows + blur, ys, widths) for blur in (-1.5, -0.5, 0.5, 1.5)) / 4
        return (abs(self.x + 0.5 - self.width / 2) <= half) & (rows >= ys[0]) & (rows <= ys[-1])

    def polar(self, x: float | None = None, y: float | None = None) -> tuple[Field, Field]:
        """Distance and angle of every pixel from a point, by default the centre."""
        dx = self.x + 0.5 - (self.width / 2 if x is None else x)
        dy = self.y + 0.5 - (self.height / 2 if y is None else y)
        return np.hypot(dx, dy), np.arctan2(dy, dx)

    # Paint

    def fill(self, mask: Mask, colour: Field, alpha: Field | float = 1.0) -> Canvas:
        """Paint one colour, or a picture of the canvas's size, through a mask."""
        cover = mask * alpha
        total = cover + self.alpha * (1 - cover)
        self.rgb = mix(self.rgb, colour, (cover / np.maximum(total, 1e-9))[..., None])
        self.alpha = total
        return self

    def shade(self, mask: Mask, steps: Field | Wholes | float) -> Canvas:
        """Move what is already painted up or down its ramp."""
        self.rgb[mask] = tone(self.rgb[mask], np.broadcast_to(steps, mask.shape)[mask])
        return self

    def bevel(self, mask: Mask, depth: int = 1, strength: float = 1.0) -> Canvas:
        """Light the north-west edge and shade the south-east; negative strength sinks the shape."""
        dark = mask & ~(moved(mask, -depth, 0) & moved(mask, 0, -depth))
        light = mask & ~(moved(mask, depth, 0) & moved(mask, 0, depth))
        return self.shade(light & ~dark, strength * 1.3).shade(dark & ~light, -strength)

    def outline(self, mask: Mask, colour: Colour) -> Canvas:
        return self.fill(border(mask), mix(tone(colour, -3.2), INK, 0.35))

    def block(self, mask: Mask, colour: Colour, depth: int = 1) -> Canvas:
        """An outlined, bevelled solid: the basic part of every object."""
        return self.fill(mask, colour).bevel(shrunk(mask), depth).outline(mask, colour)

    def pad(self, mask: Mask, colour: Colour, depth: int = 1) -> Canvas:
        """A raised part inside an object, with a softer edge than a block."""
        return self.fill(mask, colour).bevel(shrunk(mask), depth, 0.8).shade(border(mask), -1.7)

    def hollow(self, mask: Mask, colour: Colour, depth: int = 1) -> Canvas:
        return self.fill(mask, colour).bevel(mask, depth, -0.9)

    def glaze(self, mask: Mask, colour: Colour, period: int = 32) -> Canvas:
        """Glass, with diagonal reflections."""
        phase = (self.x + self.y) * 32 // period % 32
        self.fill(mask, colour).bevel(mask, 1, -0.6)
        return self.fill(shrunk(mask) & np.isin(phase, (18, 19, 20, 21, 22, 25, 26)), WHITE, 0.3)

    def paste(self, other: Canvas, x: int = 0, y: int = 0) -> Canvas:
        layer = Canvas(self.width, self.height)
        area = np.s_[y : y + other.height, x : x + other.width]
        layer.rgb[area], layer.alpha[area] = other.rgb, other.alpha
        return self.fill(self.all, layer.rgb, layer.alpha)

    def transposed(self) -> Canvas:
        """Swap the axes: unlike a rotation, this keeps the light in the north-west."""
        result = Canvas(self.height, self.width)
        result.rgb, result.alpha = self.rgb.transpose(1, 0, 2).copy(), self.alpha.T.copy()
        return result

    def image(self) -> Image.Image:
        pixels = np.dstack([self.rgb * (self.alpha > 0)[..., None], self.alpha * 255])
        return Image.fromarray(pixels.round().clip(0, 255).astype(np.uint8))
