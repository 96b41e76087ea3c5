"""Typed definitions against each language's own compiler or parser."""

import json
import os
import subprocess
import sys
from pathlib import Path

from support import AWKWARD, Scratch, ron

# Keywords, names that differ only in what an identifier drops, and names that the files use themselves.
NAMES = [AWKWARD, "*/ \u2028 \u202e '", "9 lives", "???", "!!!", "Ж", "a b", "a_b", "aB", "a b 2", "a l l"]
NAMES += "self Self type class var func pi script get usual read value values __proto__ None int default".split()
TYPES = ["Self", "Entity", "9", "Node", "Value", "a1", "a 1", "Entity type"]
VALUES = [
    "Bool(true)",
    "Int(-9)",
    "Number(1e300)",
    f"Text({ron(AWKWARD)})",
    'Colour("#010203")',
    "Route([(1, -2, 0.5)])",
]
VALUES += ['Link([], "000000000000")', "List([])", 'List([Int(1), Text("a"), Number(2.0)])']
RENAME = '[RenameDefinition(what: Property("pad", "fare"), to: "price"), Rename(what: "Old town", to: "New town")]'


def awkward_edits() -> str:
    edits = [f"AddType(name: {ron(name)})" for name in TYPES] + ['Poi(name: "Old town", area: (0, 224, 32, 32)), Close']
    for index, name in enumerate(NAMES):
        edits.append(f"Poi(name: {ron(name)}, area: ({index % 8 * 32}, {index // 8 * 32}, 32, 32)), Close")
        edits.append(f'AddProperty(type: "self", name: {ron(name)}, default: {VALUES[index % len(VALUES)]})')
    options = ", ".join(map(ron, NAMES))
    for name, default in [("mood", 'Choice("pi")'), ("moods", 'List([Choice("self"), Choice("Ж")])')]:
        edits.append(f'AddProperty(type: "node", name: "{name}", default: {default})')
        edits.append(f'EditType(type: "node", choices: {{"{name}": [{options}]}})')
    return f"[{', '.join(edits)}]"


class Definitions(Scratch):
    def apply(self, edits: str) -> None:
        (self.folder / "edits.ron").write_text(edits, encoding="utf-8")
        self.skywright("apply", "p", "edits.ron")

    def setUp(self) -> None:
        super().setUp()
        self.skywright("new", "p", "--seed", "3", "--size", "8x8")
        self.apply(awkward_edits())
        self.skywright("new", "blank", "--template", "blank", "--size", "4x4")

    def write(self, kind: str, extension: str) -> None:
        for project in ["p", "blank"]:
            self.skywright("export", project, "--format", kind, "--out", f"{project}_world.{extension}")

    def assert_rename_shows(self, kind: str, extension: str, command: list[str], old_names: list[str]) -> None:
        self.apply(RENAME)
        self.write(kind, extension)
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertNotEqual(done.returncode, 0)
        for name in old_names:
            self.assertIn(name, done.stdout + done.stderr)

    def test_typescript(self) -> None:
        self.write("typescript", "ts")
        (self.folder / "game.ts").write_text(
            """import { isOfType, POI_NAMES, type Entity, type PoiName, type TileKey } from "./p_world";
            const home: PoiName = "Old town", tile: TileKey = "asphalt";
            const fare = (entity: Entity): number => (entity.type === "pad" ? entity.properties.fare : 0);
            const found: { type: string; properties: object } = { type: "zone", properties: { use: "safe" } };
            const use: "trigger" | "no fly" | "safe" | "music" =
                isOfType(found, "zone") ? found.properties.use : "music";
            console.log(JSON.stringify([use, POI_NAMES]));"""
        )
        tsc = [f"{os.environ['NODE_PATH']}/.bin/tsc", "--strict", "--module", "commonjs", "--target", "es2020"]
        tsc += ["game.ts", "blank_world.ts"]
        self.run_program(*tsc)
        use, names = json.loads(self.run_program("node", "game.js"))
        self.assertEqual((use, set(names)), ("safe", {*NAMES, "Old town"}))
        self.assert_rename_shows("typescript", "ts", tsc, ["Old town", "fare"])

    def test_rust(self) -> None:
        self.write("rust", "rs")
        (self.folder / "game.rs").write_text(
            r"""mod blank_world;
            mod world { include!("p_world.rs"); }
            use world::*;
            fn main() {
                let pad = PadProperties::read(|name| (name == PadProperties::FARE).then_some(Value::Int(7)));
                assert_eq!((pad.fare, pad.beacon), (7.0, [0xff, 0xd5, 0x4a]));
                let zone = ZoneProperties::read(|_| Some(Value::Text("no fly".into())));
                assert_eq!((zone.use_, zone.active), (ZoneUseChoice::NoFly, true));
                assert_eq!(NodeProperties::default().moods, [NodeMoodsChoice::Self_, NodeMoodsChoice::U0416]);
                assert_eq!(PoiName::OldTown.name(), "Old town");
                assert_eq!(TileKey::from_name("asphalt"), Some(TileKey::Asphalt));
                PoiName::ALL.iter().for_each(|poi| print!("{}\0", poi.name()));
            }""",
            encoding="utf-8",
        )
        rustc = ["rustc", "--edition", "2024", "--deny", "warnings", "game.rs"]
        self.run_program(*rustc)
        self.assertEqual(set(self.run_program("./game").split("\0")), {*NAMES, "Old town", ""})
        self.assert_rename_shows("rust", "rs", rustc, ["OldTown", "fare"])

    def test_gdscript(self) -> None:
        self.write("gdscript", "gd")
        self.run_program(Path(sys.executable).with_name("gdlint"), "p_world.gd", "blank_world.gd")
        before = (self.folder / "p_world.gd").read_text(encoding="utf-8")
        self.apply(RENAME)
        self.write("gdscript", "gd")
        after = (self.folder / "p_world.gd").read_text(encoding="utf-8")
        for old, new in [("\tOLD_TOWN,", "\tNEW_TOWN,"), ("var fare: float", "var price: float")]:
            self.assertEqual([old in before, old in after, new in after], [True, False, True])
