"""Tiled's own rasterizer against `skywright render`."""

import base64
import json
import random
import struct
import zlib
from collections.abc import Sequence

from PIL import Image
from support import CURVES, DOWNTOWN, Scratch


class Export(Scratch):
    def check(self, project: str, region: Sequence[int]) -> None:
        """Without entities, which `render` draws only if they have a sprite of their own."""
        chunks = self.export(project, "tiled", region)["chunks"]
        maps = [json.loads((self.folder / "out" / chunk["file"]).read_text(encoding="utf-8")) for chunk in chunks]
        hidden = {layer["name"] for own in maps for layer in own["layers"] if layer["name"].startswith("entities ")}
        self.assert_drawn_alike("out/world.world", project, "--region", ",".join(map(str, region)), hidden=hidden)

    def test_sprites_stand_where_they_do_here_and_come_back(self) -> None:
        self.skywright("new", "p", "--seed", "3", "--size", "4x4")
        edits = """[Paint(tile: "sand", shape: Rect(0, 0, 32, 32)),
            Entity(type: "car", position: (5.25, 6.5), sprite: "container", heading: 90, flipped: true),
            Entity(type: "person", position: (12.5, 4.75), sprite: "tree_oak", heading: 180)]"""
        (self.folder / "edits.ron").write_text(edits)
        self.skywright("apply", "p", "edits.ron")
        self.export("p", "tiled", (0, 0, 32, 32))
        self.assert_drawn_alike("out/chunks/0_0.tmj", "p", "--region", "0,0,32,32")
        before = self.skywright("list", "p", "entities", "--json")
        self.run_program("tiled", "--export-map", "out/chunks/0_0.tmj", "out/chunks/saved.tmx")
        self.skywright("import", "out/chunks/saved.tmx", "--into", "p", "--as", "ground")
        self.assertEqual(self.skywright("list", "p", "entities", "--json"), before)

    def test_downtown(self) -> None:
        self.city()
        self.check("city", DOWNTOWN)

    def test_wilderness_across_the_seam(self) -> None:
        self.skywright("new", "wild", "--seed", "3", "--size", "12x12")
        edits = """[Overmap(kind: "forest", shape: Rect(-1, -1, 2, 1)),
            Paint(tile: "container", shape: Cells([(-1, 0)]), turn: "m90")]"""
        (self.folder / "edits.ron").write_text(edits)
        self.skywright("apply", "wild", "edits.ron")
        self.check("wild", (-40, -20, 75, 50))

    def test_curved_roads(self) -> None:
        self.curves()
        self.check("curves", CURVES)

    def test_a_map_that_tiled_has_saved_comes_back(self) -> None:
        self.city()
        self.export("city", "tiled", (4288, 3360, 32, 32))
        self.run_program("tiled", "--export-map", "out/chunks/134_105.tmj", "out/chunks/saved.tmx")
        self.skywright("import", "out/chunks/saved.tmx", "--into", "city", "--as", "ground", "--at", "64,64")
        there, here = (self.inspect("city", x, y, 32, 32) for x, y in [(4288, 3360), (64, 64)])
        self.assertEqual(
            [(tile["height"], tile["floors"]) for tile in there], [(tile["height"], tile["floors"]) for tile in here]
        )


class Import(Scratch):
    """Random cells with every flip, from tilesets of every form."""

    TILESETS = """
      <tileset firstgid="1" name="gaps" tilewidth="16" tileheight="16" margin="2" spacing="3">
        <image source="gaps.png"/></tileset>
      <tileset firstgid="21" source="sets/keyed.tsx"/>
      <tileset firstgid="41" name="tall" tilewidth="16" tileheight="40">
        <tileoffset x="3" y="-2"/><image source="tall.png"/></tileset>
      <tileset firstgid="61" name="things" tilewidth="100" tileheight="70">
        <tile id="0"><image source="small.png"/></tile><tile id="7"><image source="house.png"/></tile>
      </tileset>"""
    GAPS, KEYED, TALL, SMALL, HOUSE = range(1, 7), range(21, 25), range(41, 43), [61], [68]

    def setUp(self) -> None:
        super().setUp()
        self.dice = random.Random(7)
        (self.folder / "sets").mkdir()
        sizes = {"gaps": (66, 44), "sets/keyed": (32, 32), "tall": (32, 40), "small": (10, 12), "house": (100, 70)}
        for name, size in sizes.items():
            clear = {"gaps": [], "sets/keyed": [(255, 0, 255, 255)]}.get(name, [(0, 0, 0, 0)])
            colours = [(*self.dice.randbytes(3), 255) for _ in range(5)] + clear * 2
            picture = Image.new("RGBA", size)
            picture.putdata(self.dice.choices(colours, k=size[0] * size[1]))
            picture.save(self.folder / f"{name}.png")
        keyed = (
            '<tileset name="keyed" tilewidth="16" tileheight="16"><image source="keyed.png" trans="ff00ff"/></tileset>'
        )
        (self.folder / "sets/keyed.tsx").write_text(keyed)
        self.skywright("new", "p", "--size", "8x8", "--tile-size", "16")

    def data(self, tiles: Sequence[int], share: float, count: int) -> str:
        gids = [
            self.dice.choice(tiles) | self.dice.randrange(8) << 29 if self.dice.random() < share else 0
            for _ in range(count)
        ]
        return base64.b64encode(zlib.compress(struct.pack(f"<{count}I", *gids))).decode()

    def layer(self, name: str, tiles: Sequence[int], share: float, more: str = "") -> str:
        data = f'<data encoding="base64" compression="zlib">{self.data(tiles, share, 40 * 36)}</data>'
        return f'<layer name="{name}" width="40" height="36" {more}>{data}</layer>'

    def check(self, layers: str, infinite: int = 0) -> None:
        sizes = f'width="40" height="36" tilewidth="16" tileheight="16" infinite="{infinite}"'
        (self.folder / "map.tmx").write_text(
            f'<map version="1.8" orientation="orthogonal" {sizes}>{self.TILESETS}{layers}</map>'
        )
        self.run_program("tiled", "--export-map", "map.tmx", "map.json")
        for file in ["map.tmx", "map.json"]:
            self.skywright("import", file, "--into", "p", "--name", file)
            self.assert_drawn_alike(file, "p", "--prefab", file)

    def test_layers_and_groups(self) -> None:
        faint = self.layer("Mist", self.KEYED, 0.3, 'opacity="0.8"') + self.layer("Notes", self.GAPS, 1, 'visible="0"')
        self.check(
            self.layer("Base", self.GAPS, 0.9)
            + self.layer("Things", [*self.TALL, *self.SMALL], 0.2)
            + self.layer("Walls", self.KEYED, 0.2)
            + f'<group name="Weather" opacity="0.5">{faint}</group>'
            + self.layer("Ground", self.GAPS, 0.1)
        )

    def test_art_larger_than_any_tile_of_ours(self) -> None:
        cells = [0] * (40 * 36)
        for flips in range(8):
            cells[(8 + flips // 4 * 26) * 40 + flips % 4 * 9 + 1] = self.HOUSE[0] | flips << 29
        self.check(
            f'<layer name="Town" width="40" height="36"><data encoding="csv">{",".join(map(str, cells))}</data></layer>'
        )

    def test_an_infinite_map(self) -> None:
        corners = [(-32, -16), (0, 0), (16, -16)]
        chunks = "".join(
            f'<chunk x="{x}" y="{y}" width="16" height="16">{self.data(self.GAPS, 1, 256)}</chunk>' for x, y in corners
        )
        self.check(
            f'<layer name="Base" width="40" height="36"><data encoding="base64" compression="zlib">'
            f"{chunks}</data></layer>",
            1,
        )
