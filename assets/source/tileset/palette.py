"""The shared colours. They are bright because the engine darkens low floors by about a fifth."""

import numpy as np

from .arrays import Colour, Field, Wholes


def rgb(code: str) -> Colour:
    return np.array([int(code[i : i + 2], 16) for i in (1, 3, 5)], dtype=float)


def ramp(codes: str) -> Field:
    """Hand-picked shades, darkest first."""
    return np.array([rgb(code) for code in codes.split()])


def tone(colour: Field, steps: Field | Wholes | float) -> Field:
    """Lighten towards warm sunlight or darken towards cool, richer shade. Works on arrays too."""
    steps = np.asarray(steps, dtype=float)[..., None]
    shade, light = np.maximum(-steps, 0), np.maximum(steps, 0)
    value = (colour / 255) ** (1.11**shade) * np.array([0.87, 0.89, 0.94]) ** shade
    return 255 * (1 - (1 - value * (1 + 0.03 * light)).clip(0, 1) * np.array([0.79, 0.8, 0.9]) ** light)


def mix(first: Field, second: Field, amount: Field | float) -> Field:
    return first + (second - first) * amount


INK = rgb("#2c2f4a")
WHITE = rgb("#fbfaf5")
CREAM = rgb("#fbeccd")
RED = rgb("#ee5d55")
ORANGE = rgb("#fb9844")
YELLOW = rgb("#ffd23c")
GREEN = rgb("#62c063")
TEAL = rgb("#4cc4bb")
BLUE = rgb("#5599ee")
NAVY = rgb("#3f5ca8")
VIOLET = rgb("#a583e6")
PINK = rgb("#fba3c6")
NEON = rgb("#8cf7ff")
LAMPLIGHT = rgb("#ffe6a3")

DEEP_WATER = rgb("#3aa0e8")
WATER = rgb("#56ccf5")
SHALLOWS = rgb("#b4fff0")
SKY = rgb("#c4e7ff")
SAND = rgb("#ffe6a2")
DUNE = rgb("#ffd088")
DIRT = rgb("#dcae76")
SOIL = rgb("#a97850")
GRAVEL = rgb("#d8cdbd")
ROCK = rgb("#b6b3bd")
GRASS = rgb("#92d963")
MEADOW = rgb("#b0e56e")
FOREST = rgb("#6cbf62")
SNOW = rgb("#f0f8ff")
WHEAT = rgb("#f4cf66")

ASPHALT = rgb("#8390ab")
PAVEMENT = rgb("#efe8dd")
CONCRETE = rgb("#d6d9df")
STONE = rgb("#fbe5c0")
BRICK = rgb("#d8765c")
TERRACOTTA = rgb("#f99665")
SLATE = rgb("#8c9fcb")
STEEL = rgb("#b2c1d2")
IRON = rgb("#626e8a")
GLASS = rgb("#8fd8f5")
TINTED_GLASS = rgb("#3d6a9c")
PINE_WOOD = rgb("#f5c88c")
WOOD = rgb("#cb9059")
DARK_WOOD = rgb("#9c6444")

LEAVES = ramp("#1e5548 #2a7550 #3c9650 #5bb650 #88d257 #bde86f")
DEEP_LEAVES = ramp("#1a4b48 #226650 #2f8555 #47a558 #70c45e #a4df74")
LIME_LEAVES = ramp("#2c5a40 #427f45 #64a346 #8cc34a #b6dd5a #e2f184")
NEEDLES = ramp("#17444a #206658 #2c8565 #3fa66e #66c67a #a0e28c")
SNOWY_NEEDLES = ramp("#1f4d58 #2c6e68 #4f9488 #b4cfea #e2eefc #ffffff")
BLOSSOM = ramp("#85416f #bd6094 #e585b0 #f9a9c8 #ffcbdd #fff0f3")
PETALS = (WHITE, YELLOW, PINK, RED, VIOLET)
