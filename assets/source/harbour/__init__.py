"""The art of the harbour sample: 16-pixel tiles, on sheets that projects/harbour.ron sets up."""

from pathlib import Path

from . import ground, houses, landmarks, life, props, roofs


def write(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for module in (ground, houses, roofs, props, landmarks, life):
        module.sheet().image().save(folder / f"{module.__name__.rpartition('.')[2]}.png", optimize=True)
