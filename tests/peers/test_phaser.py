"""Phaser's own parser against `skywright inspect`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from support import AWKWARD, CURVES, DOWNTOWN, Scratch


def cell(layers: Any, index: int) -> tuple[int, list[dict[str, Any]]]:
    """In the form of `inspect`."""
    floors = {}
    for layer in layers:
        if layer["role"] not in ("art", "height") and layer["cells"][index]:
            floors.setdefault(layer["floor"], {})[layer["layer"]] = layer["cells"][index]["key"]
    (height,) = (layer["cells"][index]["height"] for layer in layers if layer["role"] == "height")
    return height, [{"floor": floor, "layers": held} for floor, held in floors.items()]


class Phaser(Scratch):
    def check(self, project: str, region: Sequence[int]) -> list[Any]:
        """Compares every cell in both versions, and returns the maps that each parsed."""
        chunks = self.export(project, "tiled", region)["chunks"]
        self.assertEqual(sum(chunk["width"] * chunk["height"] for chunk in chunks), region[2] * region[3])
        versions = []
        for package in ["phaser3", "phaser4"]:
            script = Path(__file__).with_name("parse_with_phaser.js")
            maps = json.loads(self.run_program("node", script, package, *(f"out/{chunk['file']}" for chunk in chunks)))
            for chunk, parsed in zip(chunks, maps, strict=True):
                for index, tile in enumerate(
                    self.inspect(project, chunk["x"], chunk["y"], chunk["width"], chunk["height"])
                ):
                    self.assertEqual(
                        cell(parsed["layers"], index), (tile["height"], tile["floors"]), (package, tile["x"], tile["y"])
                    )
            versions.append(maps)
        return versions

    def test_downtown(self) -> None:
        self.city()
        for maps in self.check("city", DOWNTOWN):
            (zone,) = (thing for parsed in maps for thing in parsed["objects"] if thing["name"] == AWKWARD)
            self.assertEqual(
                (zone["type"], zone["properties"]["note"], zone["properties"]["active"]), ("zone", AWKWARD, True)
            )

    def test_curved_roads(self) -> None:
        self.curves()
        self.check("curves", CURVES)
