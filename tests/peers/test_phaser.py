"""Phaser's own parser against `skywright inspect`."""

import json
from pathlib import Path
from typing import Any

from support import AWKWARD, DOWNTOWN, Scratch


def cell(layers: Any, index: int) -> tuple[int, list[dict[str, Any]]]:
    """In the form of `inspect`."""
    floors = {}
    for layer in layers:
        if layer["role"] not in ("art", "height") and layer["cells"][index]:
            floors.setdefault(layer["floor"], {})[layer["layer"]] = layer["cells"][index]["key"]
    (height,) = (layer["cells"][index]["height"] for layer in layers if layer["role"] == "height")
    return height, [{"floor": floor, "layers": held} for floor, held in floors.items()]


class Phaser(Scratch):
    def test_every_cell_in_both_versions(self) -> None:
        self.city()
        chunks = self.export("city", "tiled", DOWNTOWN)["chunks"]
        self.assertEqual(sum(chunk["width"] * chunk["height"] for chunk in chunks), DOWNTOWN[2] * DOWNTOWN[3])
        for package in ["phaser3", "phaser4"]:
            script = Path(__file__).with_name("parse_with_phaser.js")
            maps = json.loads(self.run_program("node", script, package, *(f"out/{chunk['file']}" for chunk in chunks)))
            for chunk, parsed in zip(chunks, maps, strict=True):
                for index, tile in enumerate(
                    self.inspect("city", chunk["x"], chunk["y"], chunk["width"], chunk["height"])
                ):
                    self.assertEqual(
                        cell(parsed["layers"], index), (tile["height"], tile["floors"]), (package, tile["x"], tile["y"])
                    )
            (zone,) = (thing for parsed in maps for thing in parsed["objects"] if thing["name"] == AWKWARD)
            self.assertEqual(
                (zone["type"], zone["properties"]["note"], zone["properties"]["active"]), ("zone", AWKWARD, True)
            )
