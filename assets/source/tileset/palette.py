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
RED = rgb("#e2645a")
ORANGE = rgb("#f09c52")
YELLOW = rgb("#ffd23c")
GREEN = rgb("#6cb86a")
TEAL = rgb("#58b8b0")
BLUE = rgb("#5f96d8")
NAVY = rgb("#3f5ca8")
VIOLET = rgb("#a08ad4")
PINK = rgb("#f2a9c0")
NEON = rgb("#8cf7ff")
LAMPLIGHT = rgb("#ffe6a3")

DEEP_WATER = rgb("#45a2dc")
WATER = rgb("#68c8e8")
SHALLOWS = rgb("#c0f8ee")
SKY = rgb("#c4e7ff")
SAND = rgb("#ffe6a6")
DUNE = rgb("#f8d59a")
DIRT = rgb("#d6b284")
SOIL = rgb("#a97850")
GRAVEL = rgb("#dfd2bc")
ROCK = rgb("#bab6b4")
GRASS = rgb("#a0d070")
MEADOW = rgb("#b8d97c")
FOREST = rgb("#7dba6c")
SNOW = rgb("#f0f8ff")
WHEAT = rgb("#efd27c")

ASPHALT = rgb("#888f9b")
PAVEMENT = rgb("#f1eadc")
CONCRETE = rgb("#d9dadb")
STONE = rgb("#f6e3c2")
BRICK = rgb("#c97a62")
TERRACOTTA = rgb("#e48e64")
SLATE = rgb("#8591ac")
CLAY = rgb("#bf6d58")
SHINGLE = rgb("#b39a80")
VERDIGRIS = rgb("#84b8a8")
ZINC = rgb("#aab3be")
STEEL = rgb("#b2c1d2")
IRON = rgb("#626e8a")
GLASS = rgb("#9ad2ea")
TINTED_GLASS = rgb("#3d6a9c")
PINE_WOOD = rgb("#f5c88c")
WOOD = rgb("#cb9059")
DARK_WOOD = rgb("#9c6444")

LEAVES = ramp("#27523f #35704a #4b8f50 #6aad58 #93c966 #c2e184")
DEEP_LEAVES = ramp("#204743 #2a6049 #387c50 #4f9857 #76b564 #a6d27e")
LIME_LEAVES = ramp("#38583b #527a43 #739c4a #98b953 #bfd367 #e4ea92")
NEEDLES = ramp("#1c4144 #255c50 #31765a #449266 #69ae76 #9fd092")
SNOWY_NEEDLES = ramp("#1f4d58 #2c6e68 #4f9488 #b4cfea #e2eefc #ffffff")
BLOSSOM = ramp("#8a5670 #bb7f98 #dfa3b6 #f2c0cd #fcdae0 #fff4f2")
PETALS = (WHITE, YELLOW, PINK, RED, VIOLET)
