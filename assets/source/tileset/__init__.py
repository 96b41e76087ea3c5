"""The default tileset, drawn in plan view and lit from the north-west."""

from . import (
    actors,
    furniture,
    markings,
    nature,
    paving,
    roof_details,
    roofs,
    street,
    terrain,
    utilities,
    walls,
    wreckage,
)
from .tile import Tile


def all_tiles() -> list[Tile]:
    """Every tile, in the order of the editor's palette."""
    modules = (
        terrain,
        paving,
        markings,
        walls,
        roofs,
        roof_details,
        nature,
        street,
        furniture,
        utilities,
        actors,
        wreckage,
    )
    return [tile for module in modules for tile in module.tiles()]
