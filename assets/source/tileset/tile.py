"""What the editor knows about a tile, with canvases in place of sheet positions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypedDict

from .canvas import TILE, Canvas


@dataclass
class Edges:
    """Overlays for each mask of sides, and for the NE, SE, SW and NW corners."""

    sides: list[Canvas]
    corners: list[Canvas]


@dataclass
class Animation:
    """The pieces that move, as each frame shows them. The first frame holds the tile's own canvases."""

    frames: list[list[Canvas]]
    milliseconds: int
    still_edges: bool = False


@dataclass
class Tile:
    key: str
    group: str
    layer: str
    art: Canvas | list[Canvas]
    name: str | None = None
    offset: tuple[int, ...] | None = None  # Centred on the tile unless given.
    upright: bool = False
    animation: Animation | None = None
    solid: bool = False
    low: bool = False
    indoor: bool = False
    pitched: bool = False
    landmark: bool | None = None
    shadow_height: float | None = None  # In metres.
    feature: str | None = None
    light: tuple[str, int] | None = None  # (colour code, radius in tiles)
    joins: tuple[str, list[Canvas]] | None = None  # (group, 16 frames)
    spill: tuple[int, Edges] | None = None  # (rank, Edges)
    rim: Edges | None = None
    facade: Canvas | None = None
    glow: Canvas | None = None

    def __post_init__(self) -> None:
        self.variants = self.art if isinstance(self.art, list) else [self.art]
        self.size = (self.variants[0].width, self.variants[0].height)
        self.name = self.name or self.key.replace("_", " ").capitalize()
        self.offset = self.offset or tuple((TILE - side) // 2 for side in self.size)


class Joined(TypedDict):
    art: Canvas
    joins: tuple[str, list[Canvas]]
    upright: bool


def variants(draw: Callable[[int], Canvas], count: int) -> list[Canvas]:
    return [draw(index) for index in range(count)]


def joined(group: str, draw: Callable[[int], Canvas], icon: int = 10) -> Joined:
    """The Tile fields for art that `draw` makes from a mask of joined neighbours."""
    frames = variants(draw, 16)
    return {"art": frames[icon], "joins": (group, frames), "upright": True}
