"""Draw the default tileset: `python3 assets/source/draw.py` (needs Pillow and numpy)."""

import sys
from pathlib import Path

sys.dont_write_bytecode = True  # Keep caches out of the asset folder.

from tileset import all_tiles, sheet  # noqa: E402

if __name__ == "__main__":
    sheet.write(all_tiles(), Path(__file__).resolve().parent.parent / "tilesets")
