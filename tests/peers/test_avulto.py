"""avulto's reading of BYOND maps against `skywright inspect`."""

import json
import re

from avulto import DMM
from support import AWKWARD, Scratch


class Avulto(Scratch):
    def test_every_cell_of_the_city(self) -> None:
        self.city()
        (self.folder / "city/exports").mkdir(exist_ok=True)
        own = 'TypePaths(indoor_area: "/area/town", tiles: {"asphalt": "/turf/open/street", "road_line": ""})'
        (self.folder / "city/exports/byond.ron").write_text(own)
        manifest = self.export("city", "dmm")
        paths = json.loads((self.folder / "out/type_paths.json").read_text())["tiles"]
        self.assertEqual((paths["asphalt"], paths["road_line"]), ("/turf/open/street", ""))
        parts = [part for poi in manifest["pois"] if not poi["dynamic"] for part in poi["maps"]] + manifest["chunks"]
        self.assertGreater(len(parts), 10)
        names, areas = [], set()
        for part in parts:
            dmm = DMM.from_file(self.folder / "out" / part["file"])
            self.assertEqual((dmm.size.x, dmm.size.y), (part["width"], part["height"]))
            floors = range(part["lowest_floor"], part["lowest_floor"] + dmm.size.z)
            for index, tile in enumerate(self.inspect("city", part["x"], part["y"], part["width"], part["height"])):
                held = {floor["floor"]: floor["layers"].values() for floor in tile["floors"]}
                self.assertLessEqual(set(held), set(floors))
                for z, floor in enumerate(floors, 1):
                    mapped = [paths[key] for key in held.get(floor, []) if paths[key]]
                    turfs = ["/turf/template_noop"] + [path for path in mapped if path.startswith("/turf")]
                    *atoms, area = dmm.tiledef(
                        index % part["width"] + 1, part["height"] - index // part["width"], z
                    ).convert()
                    variables = [{edit["name"]: edit["value"] for edit in atom.get("vars", [])} for atom in atoms]
                    tiles = [
                        str(atom["name"]) for atom, edits in zip(atoms, variables, strict=True) if "tag" not in edits
                    ]
                    self.assertEqual(
                        tiles,
                        [path for path in mapped if path not in turfs] + turfs[-1:],
                        (tile["x"], tile["y"], floor),
                    )
                    names += [edits.get("name") for edits in variables if "tag" in edits]
                    areas.add(str(area["name"]))
        self.assertEqual(areas, {"/area/town", "/area/template_noop"})
        # avulto leaves a string's escapes as they are.
        self.assertIn(
            AWKWARD, [re.sub(r"\\(.)", lambda found: found[1].replace("n", "\n"), name) for name in names if name]
        )

    def test_a_vessel_has_a_level_for_each_deck_and_its_roof(self) -> None:
        self.city()
        vessel = next(thing for thing in self.export("city", "dmm", (0, 0, 1, 1))["objects"] if thing["maps"])
        self.assertEqual(DMM.from_file(self.folder / "out" / vessel["maps"][0]["file"]).size.z, 4)
