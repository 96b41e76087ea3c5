"""Draw all the built-in art: `python3 assets/source/draw.py` (needs Pillow and numpy)."""

import sys
from pathlib import Path

sys.dont_write_bytecode = True  # Keep caches out of the asset folder.

import harbour  # noqa: E402
from tileset import all_tiles, practice, sheet  # noqa: E402

if __name__ == "__main__":
    assets = Path(__file__).resolve().parent.parent
    sheet.write(all_tiles(), assets / "tilesets")
    practice.sheet().image().save(assets / "tutorial/meadow.png", optimize=True)
    harbour.write(assets / "harbour")
