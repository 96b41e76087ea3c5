"""Running Skywright and Tiled in a scratch folder."""

import json
import os
import subprocess
import tempfile
import unittest
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops

# Text that breaks any format which does not escape it.
AWKWARD = 'He said "go" [now] \\ {x}; a,b\nЗдравствуй 世界 🚀'
# Part of the sample city, off the chunk grid, with towers, roads, trees and people.
DOWNTOWN = (4299, 3371, 70, 50)
# Across the seam of the project that `curves` makes, with a bridge, a junction and a fence.
CURVES = (-20, 4, 48, 40)


def ron(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


class Scratch(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_program(self, *command: object, status: int = 0) -> str:
        done = subprocess.run([str(word) for word in command], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, f"{command}: {done.stderr}")
        return done.stdout

    def skywright(self, *arguments: object, status: int = 0) -> str:
        return self.run_program(os.environ["SKYWRIGHT"], *arguments, status=status)

    def city(self) -> None:
        """The sample city, with an entity of awkward text downtown."""
        self.skywright("new", "city", "--template", "city")
        name = ron(AWKWARD)
        entity = f'Entity(type: "zone", at: Cells([(4311, 3385)]), name: {name}, properties: {{"note": Text({name})}})'
        (self.folder / "edits.ron").write_text(f"[{entity}]", encoding="utf-8")
        self.skywright("apply", "city", "edits.ron")

    def curves(self) -> None:
        """A small world with curved roads."""
        self.skywright("new", "curves", "--seed", "3", "--size", "8x8")
        edits = """[Overmap(kind: "plains", shape: Rect(-2, -1, 4, 4)),
            RoadPath(points: [(-12, -5), (-8, 20), (-15, 50)], style: "river", curved: true),
            RoadPath(points: [(-30, 12), (8, 22), (40, 14)], curved: true), RoadPath(points: [(8, 22), (20, 60)]),
            RoadPath(points: [(0, 6), (12, 10), (24, 6)], style: "fence", curved: true)]"""
        (self.folder / "edits.ron").write_text(edits)
        self.skywright("apply", "curves", "edits.ron")

    def export(self, project: str, kind: str, region: Sequence[int] | None = None) -> Any:
        flags = ["--region", ",".join(map(str, region))] if region else []
        self.skywright("export", project, "--out", "out", "--format", kind, *flags)
        return json.loads((self.folder / "out/manifest.json").read_text(encoding="utf-8"))

    def inspect(self, project: str, x: int, y: int, width: int, height: int) -> Any:
        report = self.skywright("inspect", project, "--at", f"{x},{y}", "--size", f"{width}x{height}", "--json")
        return json.loads(report)["tiles"]

    def assert_drawn_alike(self, tiled_file: str, *render: str, hidden: Iterable[str] = ()) -> None:
        """Within 3 of 255 in every channel, which is what rounding in two blenders leaves."""
        hiding = [word for layer in hidden for word in ("--hide-layer", layer)]
        self.run_program("tmxrasterizer", "--no-smoothing", *hiding, tiled_file, "theirs.png")
        self.skywright("render", *render, "--out", "ours.png")
        theirs, ours = (
            Image.open(self.folder / name).convert("RGBA").convert("RGBa") for name in ["theirs.png", "ours.png"]
        )
        self.assertEqual(theirs.size, ours.size)
        self.assertGreater(len(ours.getcolors(1 << 24)), 4, "the picture is all but blank")
        worst = max(high for _, high in ImageChops.difference(theirs, ours).getextrema())
        self.assertLessEqual(worst, 3, f"{tiled_file} is drawn differently")
