"""What the editor knows about a tile, with canvases in place of sheet positions."""

from dataclasses import dataclass

from .canvas import TILE


@dataclass
class Edges:
    """Overlays for each mask of sides, and for the NE, SE, SW and NW corners."""

    sides: list
    corners: list


@dataclass
class Tile:
    key: str
    group: str
    layer: str
    art: list
    name: str = None
    offset: tuple = None  # Centred on the tile unless given.
    upright: bool = False
    solid: bool = False
    low: bool = False
    indoor: bool = False
    feature: str = None
    light: tuple = None  # (colour code, radius in tiles)
    joins: tuple = None  # (group, 16 frames)
    spill: tuple = None  # (rank, Edges)
    rim: Edges = None
    facade: object = None
    glow: object = None

    def __post_init__(self):
        if not isinstance(self.art, list):
            self.art = [self.art]
        self.size = (self.art[0].width, self.art[0].height)
        self.name = self.name or self.key.replace("_", " ").capitalize()
        self.offset = self.offset or tuple((TILE - side) // 2 for side in self.size)


def variants(draw, count):
    return [draw(index) for index in range(count)]


def joined(group, draw, icon=10):
    """The Tile fields for art that `draw` makes from a mask of joined neighbours."""
    frames = variants(draw, 16)
    return {"art": frames[icon], "joins": (group, frames), "upright": True}
