//! What holds for every command. Each round runs all of them in a random order, with random arguments.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use fastrand::Rng;

use crate::edit::Editor;
use crate::edit::command::things::Thing;
use crate::edit::history::History;
use crate::edit::history::transcript::Syntax;
use crate::edit::primitives::entities::{self, EntityRef};
use crate::edit::primitives::library;
use crate::project::Project;
use crate::script::{self, registry};
use crate::suite::support::{
    Shell, assert_replays, documents, frozen, paved, run_script, scripted, seeded, with_each_fraction_not_finite,
};
use crate::world::{Document, DocumentKey, Sides, Stamp, Stray, World};

const ROUNDS: u64 = 6;

/// One of most things, round the corner where the world wraps.
const START: &str = r#"
    Poi(name: "Square", area: (64, 0, 32, 32)), Close,
    Prefab(name: "Hut", size: (6, 5)), Room(area: (0, 0, 6, 5)), Door((2, 4)), Repeat(2), Floor(0), Stairs(at: (1, 1)), Close,
    Prefab(name: "Cell", size: (4, 4)), Room(area: (0, 0, 4, 4)), Close,
    Place(prefab: "Hut", at: (-3, -3), name: "Home"), Place(prefab: "Hut", at: (70, 4), name: "Shop"),
    Place(prefab: "Cell", at: (40, -40)), Place(prefab: "Hut", at: (20, -40), name: "Spare"),
    Entity(type: "person", name: "Ada", at: Cells([(9, 9)])), Entity(type: "pad", name: "Pad", at: Cells([(12, 9)])),
    Entity(type: "zone", name: "Yard", at: Cells([(20, 20)]), size: (5, 5)),
    AddProperty(type: "person", name: "friend", default: Link([], "000000000000")),
    District(name: "Old town", area: (120, 120, 48, 40), storeys: (1, 1)),
    Paint(tile: "wall_brick", shape: Outline(-30, 30, 8, 8)), KeepStamp(name: "Corner", area: (-30, 30, 3, 3)),
    FlightPath(name: "Tour", points: [(0.0, 0.0, 9.0), (9.0, 0.0, 9.0)]),
    Note(text: "Too bare", at: (-2, 5)), Reference(file: $png, name: "Sketch", at: (3, -4)),
    Airship("Kite"), Object(name: "Ship", at: (5.5, 5.5, 90.0), vessel: "Kite"),
    AddTileset(file: $png, name: "Own", tile_size: 8), AddTileset(file: $png, name: "Spare", tile_size: 8),
    DeleteDefinition(what: Tile("own_1")),
    Paint(tile: "lawn", shape: Rect(-70, 70, 4, 4)),
    AddRule(name: "Tufts", pattern: {"0,0": Is(["lawn"])}, tiles: ["grass"]), Erase(shape: Rect(-70, 70, 2, 2), layer: "marking"),
    AddRule(name: "Puddles", pattern: {"0,0": Is(["deck"]), "0,1": Not(["deck"])}, tiles: ["sand"], chance: 0.5),
"#;

/// A script for each command, in which a word after `$` is filled in at random. It starts on the world's street.
pub const EXAMPLES: &[(&str, &str)] = &[
    ("RoadPath", r#"RoadPath(name: $name, points: [$at, (30, -90), (3$small, -60)], curved: true, width: 1$small)"#),
    ("RoadPath", r#"RoadPath(points: [(-40, -20), (4$small, 15)], style: "river")"#),
    ("Roundabout", "Roundabout(at: $at, radius: 1$small)"),
    (
        "EditRoad",
        r#"RoadPath(name: "Mews", points: [(60, 9), (90, 9)]),
        EditRoad(road: "Mews", points: [(60, 9), (9$small, 20)], style: "lane", width: 3), Rename(what: "Mews", to: $name)"#,
    ),
    ("Open", r#"Open("Square"), Paint(tile: $tile, shape: Rect(1, 1, 4, 3))"#),
    ("Enter", r#"Enter("Home"), Paint(tile: $tile, shape: Rect(-4, -4, 9, 9), turn: $turn)"#),
    ("Board", r#"Board("Kite"), Entity(type: "person", at: Cells([(6, 9)])), Close"#),
    ("Close", r#"Open("Hut"), Close, Paint(tile: $tile, shape: $shape)"#),
    ("Floor", "Floor($small), Paint(tile: $tile, shape: $shape)"),
    ("Ids", r#"Ids($seed), Place(prefab: "Hut", at: $at)"#),
    ("World", "World(name: $name, start: $at, seed: $seed, parts: {Taxi: $tile, Walker: None})"),
    ("Settings", "Settings(network_limit: $small, depth: (ceiling: 1$small), relief: (shade: $small))"),
    ("Overmap", r#"Overmap(kind: "hills", shape: Rect(6, -$small, $small, 1))"#),
    (
        "Paint",
        r#"Paint(tile: $tile, shape: $shape, turn: $turn), Paint(tile: "sand", shape: Cells([$at]), variant: $small)"#,
    ),
    ("Paint", r#"Paint(tile: "grass", shape: Fill((-27, 33)))"#),
    ("Paint", r#"Paint(tile: $tile, shape: $shape, layer: "overhead")"#),
    (
        "PaintPattern",
        r#"PaintPattern(pattern: [(rows: [["sand #1", None]]), (rows: [[None, "chair r90"]], layer: "overhead")], shape: $shape, turn: $turn)"#,
    ),
    ("Scatter", "Scatter(tiles: [($tile, 1), ($tile, 3)], shape: $shape, share: 0.5)"),
    ("Erase", "Erase(shape: Rect(-31, 29, $small, 4))"),
    ("NoRoof", r#"Open("Hut"), NoRoof(Cells([(3, $small)]))"#),
    ("NoRoofOnFloor", r#"Open("Hut"), NoRoofOnFloor(Cells([(2, $small)]))"#),
    ("Sculpt", "Sculpt(how: Raise, shape: $shape, times: $small)"),
    ("Level", "Level(height: $small, shape: $shape)"),
    ("Road", "Road(through: [$at, $at])"),
    ("District", "District(area: (-70, 100, 50, 44), style: Park, seed: $seed)"),
    ("Reroll", r#"Reroll(district: "Old town", seed: $seed, density: 0.5)"#),
    (
        "DistrictShape",
        "DistrictShape(outline: [(200, 200), (262, 195), (250, 250)], streets: Organic, storeys: (1, 1), seed: $seed)",
    ),
    ("EditDistrict", r#"EditDistrict(district: "Old town", style: "old_town", seed: $seed)"#),
    ("RerollPart", "RerollPart(part: Tiles(Rect(120, 120, 48, 40)), seed: $seed)"),
    ("LockPart", "LockPart(part: Block((144, 140)))"),
    ("DetachDistrict", r#"District(name: "Gone", area: (200, 40, 40, 40), storeys: (1, 1)), DetachDistrict("Gone")"#),
    ("Poi", "Poi(name: $name, area: (-32, 64, 64, 32), height: $small)"),
    ("Prefab", "Prefab(name: $name, size: ($small, 7), tags: [$name])"),
    ("Design", "Design(name: $name, size: (8, 9), storeys: $small, seed: $seed)"),
    ("Building", "Building(area: $area, storeys: $small)"),
    ("Building", r#"Building(area: (-90, -90, 14, 15), building_style: "flats", footprint: U, turn: $turn)"#),
    ("Room", "Room(area: $area)"),
    ("Door", r#"Open("Hut"), Door(($small, 0))"#),
    ("Window", r#"Open("Hut"), Window((0, $small))"#),
    ("Windows", r#"Open("Hut"), Floor(1), Windows((1, 0), (4, 0))"#),
    ("Stairs", r#"Open("Hut"), Stairs(at: (2, $small), turn: $turn)"#),
    ("Lift", r#"Open("Hut"), Lift(at: (4, $small), reach: Up)"#),
    ("Repeat", r#"Open("Hut"), Repeat($small)"#),
    ("AddFloor", r#"Open("Hut"), Floor(2), AddFloor(Above)"#),
    ("MoveFloor", r#"Open("Hut"), Floor(1), MoveFloor(2)"#),
    ("RemoveFloor", r#"Open("Hut"), Floor(2), RemoveFloor"#),
    ("NameFloor", r#"Open("Hut"), NameFloor($name)"#),
    ("Place", r#"Place(prefab: "Hut", at: $at, turn: $turn)"#),
    ("EditPrefab", r#"EditPrefab(prefab: "Hut", tags: [$name], roof: None, properties: {"rent": Number($small.5)})"#),
    ("EditInstance", r#"EditInstance(instance: "Shop", ground: $small, properties: {"owner": Text($name)})"#),
    ("MakeUnique", r#"MakeUnique("Spare")"#),
    ("Delete", "Delete($building)"),
    ("Delete", "Delete($entity)"),
    ("Rename", "Rename(what: $building, to: $name), Rename(what: $entity, to: $name)"),
    ("Move", r#"Move(what: "Ada", to: (70, 2$small)), Move(what: $building, by: $at), Move(what: "Ship", by: $at)"#),
    ("Turn", r#"Turn(what: $building, turn: $turn), Turn(what: "Square", turn: "m0"), Turn(what: "Ada", turn: $turn)"#),
    ("Resize", r#"Resize(what: "Square", area: (64, 0, 64, 32)), Resize(what: "Yard", area: $area)"#),
    ("MoveGroup", r#"MoveGroup(things: ["Spare", "Pad"], by: ($small, 1), turn: $turn)"#),
    (
        "Duplicate",
        r#"Place(prefab: "Hut", at: (50, -20), name: "Twin"), Duplicate(things: ["Twin", $entity], by: (0, $small))"#,
    ),
    ("Align", r#"Align(things: ["Ada", "Pad", "Yard"], edge: Top)"#),
    ("SpaceOut", r#"SpaceOut(things: ["Pad", "Yard"], axis: Horizontal, gap: $small)"#),
    (
        "ReplacePrefab",
        r#"Place(prefab: "Cell", at: (-90, 4)), ReplacePrefab(old: "Cell", new: "Hut", within: Area(-95, 0, 20, 20), anchor: Front)"#,
    ),
    (
        "ReplaceTile",
        r#"Paint(tile: "snow", shape: Rect(-90, 40, 4, 4)), ReplaceTile(old: "snow", new: $tile, only_painted: true)"#,
    ),
    (
        "ReplaceType",
        r#"Entity(type: "van", name: "Float", at: Cells([$at])), ReplaceType(old: "van", new: "car", within: Things(["Float"]))"#,
    ),
    ("MoveTiles", "MoveTiles(tiles: (shape: $shape, extent: Stack), by: $at, turn: $turn)"),
    ("DeleteTiles", "Paint(tile: $tile, shape: Rect(50, 50, 3, 3)), DeleteTiles(shape: Rect(51, 51, 3, 3))"),
    ("MakePrefab", "Paint(tile: $tile, shape: Rect(44, 50, 3, 3)), MakePrefab(tiles: (shape: Rect(44, 50, 3, 3)))"),
    ("KeepStamp", "KeepStamp(name: $name, area: $area)"),
    ("AddStamp", "AddStamp($stamp)"),
    ("StampKey", r#"StampKey(stamp: "Corner", digit: $small)"#),
    ("Stamp", r#"Stamp(stamp: "Corner", at: $at, turn: $turn)"#),
    ("Paste", "Paste(stamp: $stamp, at: $at)"),
    (
        "Entity",
        r#"Entity(type: "car", at: Cells([$at, $at]), heading: 45.0), Entity(type: "zone", polygon: [(1, 1), (1$small.5, 2), (3, 9)]),
        Entity(type: "car", position: ($small.25, 3), sprite: "bench", flipped: true, properties: {"loot": List([Int($small)])})"#,
    ),
    ("EditEntity", r#"EditEntity(entity: "Ada", heading: $small.0, properties: {"route": Route([(1, $small, 0.0)])})"#),
    ("Link", r#"Link(from: "Ada", property: "friend", to: "Pad")"#),
    ("FlightPath", "FlightPath(points: [(1.5, $small.25, 3.0)])"),
    ("EditFlightPath", r#"EditFlightPath(path: "Tour", speed: $small.5)"#),
    ("Bookmark", r#"Bookmark(view: "--at 3,$small --altitude 2")"#),
    (
        "EditBookmark",
        r#"Bookmark(name: "Seen", view: "--at 3,3 --altitude 2", note: $name, picture: File($png)),
        EditBookmark(bookmark: "Seen", view: "--at $small,3 --altitude 1", state: Fixed, picture: File($other))"#,
    ),
    (
        "Settings",
        r#"Settings(costs: (dot_us: $small.5), targets: {"deck": (screen: (1280, 80$small), limit_ms: 2.5)})"#,
    ),
    ("Airship", "Airship($name)"),
    ("Object", "Object(at: ($small.5, 2.5, 300.0), new_airship: true, route: [(1.5, 1.5, 300.0)])"),
    ("EditObject", r#"EditObject(object: "Ship", radius: $small, charge: 60.0, vessel: None)"#),
    ("Note", "Note(text: $name, at: $at, floor: $small)"),
    ("EditNote", r#"EditNote(note: "Too bare", resolved: true), Move(what: "Too bare", by: $at)"#),
    ("Reference", "Reference(file: $png, at: ($small.5, 2), width: 4$small.5, opacity: 0.25)"),
    (
        "EditReference",
        r#"EditReference(reference: "Sketch", at: ($small.5, 1), width: 9.5, floor: $small, locked: true)"#,
    ),
    ("AddTileset", "AddTileset(file: $png, name: $name, tile_size: 8)"),
    ("ReplaceImage", r#"ReplaceImage(tileset: "own", file: $other)"#),
    ("AddFrames", r#"AddFrames(tile: "sand", offsets: [(0, 32), (0, 0)], milliseconds: $small)"#),
    ("CutTileset", r#"CutTileset(tileset: "own", tile_size: 4)"#),
    ("DeleteTileset", r#"DeleteTileset("spare")"#),
    ("AddLargeTile", r#"AddLargeTile(tileset: "own", cell: (0, 0), size: (2, 1), name: $name)"#),
    ("AddTile", r#"AddTile(tileset: "own", cell: (0, 0))"#),
    (
        "EditTile",
        r##"EditTile(tile: "sand", name: $name, layer: "marking", light: (colour: "#ffeedd", radius: $small))"##,
    ),
    ("DropTemplate", r#"DropTemplate(tile: "gravel", template: Block, at: (0, 0), meets: "grass")"#),
    (
        "MarkTerrain",
        r#"MarkTerrain(tileset: "default", terrains: ["grass", "dirt"], matches: Corners,
            pieces: [(at: (0, 0), marks: (0, 1, 0, 2, 0, 2, 0, 1), weight: 0.5)])"#,
    ),
    ("AddLayer", "AddLayer(name: $name, role: Overhead)"),
    ("EditLayer", r#"EditLayer(layer: "pipe", opacity: 0.$small, index: 2)"#),
    ("AddKind", r#"AddKind(like: "forest")"#),
    ("EditKind", r#"EditKind(kind: "forest", order: $seed, edge: None)"#),
    ("AddType", "AddType(name: $name)"),
    ("EditType", r#"EditType(type: "car", flies: true, properties: {"speed": Number($small.25)})"#),
    ("RetypeProperty", r#"RetypeProperty(what: Property("car", "speed"), default: List([Int($small)]))"#),
    ("AddProperty", r#"AddProperty(type: "van", name: $name, default: Choice("first"))"#),
    ("RenameDefinition", r#"RenameDefinition(what: Tile("bed"), to: "cot")"#),
    ("DeleteDefinition", r#"DeleteDefinition(what: Kind("hills"), replace_with: "plains")"#),
    ("EraseUses", r#"EraseUses(Tile("stairs"))"#),
    ("AddStyle", r#"AddStyle(kind: Building, like: "flats"), AddStyle(kind: Building, name: $name)"#),
    ("EditRoadStyle", r#"EditRoadStyle(style: "quay", width: $small, rail: None, sides: [(tile: "sand", width: 2)])"#),
    ("NameStyle", r#"NameStyle(kind: Building, style: "cafe", to: $name)"#),
    (
        "EditDistrictStyle",
        r#"EditDistrictStyle(style: "industrial", furniture: [$tile], setback: $small, alley: None)"#,
    ),
    ("EditBuildingStyle", r#"EditBuildingStyle(style: "works", plants: [$tile], balconies: 0.$small, lift: None)"#),
    ("RenameDefinition", r#"RenameDefinition(what: Style(Building, "hotel"), to: "inn")"#),
    (
        "AddRule",
        r#"AddRule(name: $name, pattern: {"0,0": Is([$tile]), "1,-2": Empty}, tiles: ["chair"], chance: 0.5, noise: (scale: 4.5))"#,
    ),
    ("EditRule", r#"EditRule(rule: "Puddles", index: 0, spacing: (modulo: ($small, 5), checker: Rows), flip_x: true)"#),
    (
        "RuleFromExample",
        r#"Paint(tile: "deck", shape: Rect(-60, 60, 3, 2)), Paint(tile: "chair", shape: Cells([(-59, 60)]), layer: "overhead"),
        RuleFromExample(shape: Rect(-60, 60, 3, 2))"#,
    ),
    ("RestoreDecorations", "RestoreDecorations(Rect(-70, 70, 4, $small))"),
    ("Import", "Import(file: $heights, as: Heights, at: $at)"),
    ("Preset", r#"Preset(name: $name, format: Tiled, out: "maps", region: $area)"#),
    ("TypePaths", r#"TypePaths(tiles: {"grass": "/turf/grass$small"})"#),
    ("Waive", r#"Waive(rule: "building-on-water", object: $name, reason: $name)"#),
    ("Fix", r#"Fix(rule: "no-way-in", about: "Cell")"#),
    ("RenameStray", r#"RenameStray("bookmarks/Lost view.ron")"#),
    ("RestorePrefab", r#"RestorePrefab(id: "0123456789ab", prefab: (name: $name, size: (3, $small)))"#),
    ("Settle", "Settle(side: Theirs)"),
];

fn argument(rng: &mut Rng, world: &World, word: &str) -> String {
    let path = |path: &Path| format!("{:?}", path.to_str().unwrap());
    let mut at = || format!("{}, {}", rng.i32(-24..24), rng.i32(-24..24));
    match word {
        "at" => format!("({})", at()),
        "area" => format!("({}, {}, {})", at(), rng.i32(4..12), rng.i32(4..12)),
        "shape" => {
            let figure = rng.choice(["Rect", "Outline", "Ellipse", "Ring"]).unwrap();
            format!("{figure}{}", argument(rng, world, "area"))
        }
        "small" => rng.i32(1..4).to_string(),
        "seed" => rng.u32(..1 << 30).to_string(),
        "name" => format!("{:?}", format!("Ünï \"{}\" \\ /* \n", rng.u32(..))),
        "tile" => format!("{:?}", rng.choice(["floor_wood", "wall_brick", "water", "roof_vent", "deck"]).unwrap()),
        "turn" => format!("{:?}", rng.choice(["r90", "r180", "r270", "m0", "m90"]).unwrap()),
        "png" => path(&frozen("project/tilesets/plain.png")),
        "other" => path(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/desktop/skywright.png")),
        "heights" => path(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/heights.png")),
        "stamp" => {
            let mut stamp = Stamp::clone(world.stamps().find(|(_, stamp)| stamp.picture.name == "Corner").unwrap().1);
            Arc::make_mut(&mut stamp.picture).name.clear();
            ron::to_string(&stamp).unwrap()
        }
        // Things that other examples need by name are left alone.
        "building" => {
            let all = library::all_instances(world).unwrap().into_iter();
            let free: Vec<_> =
                all.filter(|instance| !instance.is_poi && instance.name() == instance.prefab.name).collect();
            format!("\"{}\"", Thing::Instance(rng.choice(free).unwrap().path))
        }
        "entity" => {
            let free: Vec<_> =
                entities::all(world).unwrap().into_iter().filter(|placed| placed.entity.name.is_empty()).collect();
            format!("\"{}\"", Thing::Entity(EntityRef::of(&rng.choice(free).unwrap())))
        }
        _ => panic!("${word} is not an argument"),
    }
}

pub fn filled(rng: &mut Rng, world: &World, example: &str) -> String {
    let mut parts = example.split('$');
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        let (word, rest) = part.split_at(part.find(|letter: char| !letter.is_ascii_lowercase()).unwrap_or(part.len()));
        text += &(argument(rng, world, word) + rest);
    }
    text
}

/// The starting world. The name of one entity type is in conflict, as after a merge.
pub fn start(rng: &mut Rng, round: u64) -> World {
    let mut ground = if round.is_multiple_of(2) { paved() } else { seeded(round, 12) };
    // The district needs dry land.
    ground = scripted(&ground, r#"Overmap(kind: "plains", shape: Rect(3, 3, 3, 3))"#);
    let mut world = scripted(&ground, &filled(rng, &ground, START));
    let stray = Stray(br#"Bookmark(name: "Lost", view: "--at 1,1 --altitude 2")"#.to_vec());
    world.put(DocumentKey::of_file("bookmarks/Lost view.ron").unwrap(), Document::Stray(stray.into()));
    let side = |name| scripted(&world, &format!("EditType(type: \"boat\", name: {name:?})"));
    let key = DocumentKey::EntityType(crate::suite::support::key("boat"));
    let [ours, theirs] = ["Ours", "Theirs"].map(|name| side(name).document(&key).unwrap().unwrap().clone());
    world.swap(key, Some(Sides::new(ours, theirs).into()));
    world
}

#[test]
fn every_command_has_an_example_and_a_line_in_the_manual() {
    let manual = include_str!("../../docs/scripting.md").split("## Operations").nth(1).unwrap();
    for name in registry::NAMES {
        assert!(EXAMPLES.iter().any(|(example, _)| example == name), "{name} has no example");
        assert!(
            manual.contains(&format!("`{name}(")) || manual.contains(&format!("| `{name}` |")),
            "{name} is not in the manual"
        );
    }
}

#[test]
fn any_command_can_be_undone_saved_and_copied_as_a_script() {
    let mut refusals = BTreeMap::new();
    let mut worked = BTreeSet::new();
    for round in 0..ROUNDS {
        fastrand::seed(round);
        let mut rng = Rng::with_seed(1000 + round);
        let first = start(&mut rng, round);
        let shell = Shell::new();
        let mut project = Project::create(&shell.path("p"), &first).unwrap();
        let mut editor = Editor::new(first.clone());
        let mut states = vec![first.clone()];
        let mut examples = EXAMPLES.to_vec();
        rng.shuffle(&mut examples);
        for (name, example) in examples {
            let before = editor.world().clone();
            let text = filled(&mut rng, &before, example);
            let batch = script::commands(format!("[{text}]").as_bytes(), Syntax::Ron)
                .unwrap_or_else(|error| panic!("{text}: {error}"));
            assert!(batch.commands.iter().any(|command| command.name() == name), "{text} does not use {name}");
            let outcome = editor.run(name, batch);
            let has_changed = !editor.world().changes_since(&before).is_empty();
            assert!(outcome.is_ok() || !has_changed, "{text} was refused and left a trace");
            refusals.extend(outcome.err().map(|refusal| (example, refusal)));
            if has_changed {
                worked.insert(example);
                states.push(editor.world().clone());
            }
            if rng.u8(..16) == 0 {
                project.save(editor.world()).unwrap();
            }
        }

        project.save(editor.world()).unwrap();
        let opened = Project::open(&shell.path("p")).unwrap().world().clone();
        assert!(documents(&opened).keys().eq(documents(editor.world()).keys()), "round {round}");
        for key in editor.world().document_keys() {
            assert!(opened.document(key).unwrap() == editor.world().document(key).unwrap(), "round {round}: {key:?}");
        }

        assert_replays(&first, &editor);

        let last = documents(editor.world());
        for state in states.iter().rev() {
            assert_eq!(
                editor.world().changes_since(state),
                [],
                "round {round}, undoing to step {}",
                editor.history.head()
            );
            editor.travel(History::undo);
        }
        assert!(documents(editor.world()) == documents(&first), "round {round}");
        editor.travel(|history| history.go_to(states.len() - 1));
        assert!(documents(editor.world()) == last, "round {round}");
    }
    let idle: Vec<_> = EXAMPLES
        .iter()
        .filter(|(_, example)| !worked.contains(example))
        .map(|(name, example)| (name, refusals.get(example)))
        .collect();
    assert!(idle.is_empty(), "these never changed the world: {idle:#?}");
}

#[test]
fn no_command_takes_a_number_that_is_not_finite_or_a_negative_size() {
    let mut rng = Rng::with_seed(7);
    let world = start(&mut rng, 0);
    let mut tried = 0;
    for (_, example) in EXAMPLES {
        let text = filled(&mut rng, &world, example);
        let mut spoiled = with_each_fraction_not_finite(&text);
        spoiled.extend(text.contains("size: (").then(|| text.replace("size: (", "size: (-")));
        for text in spoiled {
            assert!(run_script(&world, &format!("[{text}]"), Syntax::Ron).is_err(), "{text}");
            tried += 1;
        }
    }
    assert!(tried > 50, "{tried}");
    for size in ["(-3, 4)", "(3, -4)", "(0, 0)"] {
        let script = format!(r#"[Entity(type: "zone", at: Cells([(9, 9)]), size: {size})]"#);
        assert!(run_script(&world, &script, Syntax::Ron).is_err(), "{size}");
    }
}
