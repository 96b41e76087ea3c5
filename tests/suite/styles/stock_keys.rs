//! No code knows a stock tile, entity type, kind or style by its key.

use std::collections::BTreeSet;
use std::path::Path;

use crate::suite::support::{Shell, files, paved, rect, scripted};
use crate::world::{Chunk, Part, StyleKind, World};

/// It names no key, and uses every generator.
const TOWN: &str = r#"
    Road(through: [(4, 6), (120, 6), (120, 90)], plan: (trees: true)),
    District(area: (4, 16, 48, 40), style: Residential, storeys: (1, 3), seed: 1),
    District(area: (60, 16, 48, 40), style: Commercial, storeys: (1, 5), seed: 2),
    District(area: (4, 62, 48, 40), style: Industrial, storeys: (1, 2), seed: 3),
    District(area: (60, 62, 48, 40), style: Park, seed: 4),
    Building(area: (4, 108, 14, 14), style: Commercial, storeys: 3, seed: 5, footprint: U),
    Building(area: (22, 108, 6, 6), storeys: 2),
    Prefab(name: "Hut", size: (9, 6)), Room(area: (0, 0, 6, 6)), Door((2, 5)), Window((0, 2)), Repeat(1), Stairs(at: (1, 1)),
    Room(area: (6, 0, 3, 6), kind: Balcony), Close, Place(prefab: "Hut", at: (32, 108)),
    Airship("Gull"), Place(prefab: "Gull", at: (44, 106), turn: "r90")"#;

/// Gives every definition a key that says nothing, and that sorts the other way round.
fn with_every_key_renamed(world: &World) -> World {
    let catalog = world.catalog();
    let mut all = Vec::from_iter(catalog.tiles().map(|(_, tile)| format!("Tile(\"{}\")", tile.key)));
    all.extend(catalog.entity_types().map(|(key, _)| format!("EntityType(\"{key}\")")));
    all.extend(catalog.kinds().map(|(_, key, _)| format!("Kind(\"{key}\")")));
    all.extend(catalog.layers().iter().map(|layer| format!("Layer(\"{}\")", layer.id)));
    for &kind in StyleKind::ALL {
        all.extend(world.styles(kind).map(|(key, _)| format!("Style({kind:?}, \"{key}\")")));
    }
    all.sort();
    let rename = |(index, what)| format!("RenameDefinition(what: {what}, to: \"k{}\"),", 999 - index);
    scripted(world, &String::from_iter(all.iter().enumerate().map(rename)))
}

/// Every tile and entity of the town, by the names that the editor shows.
fn town_by_names(world: &World) -> BTreeSet<String> {
    let catalog = world.catalog();
    let mut lines = BTreeSet::new();
    for chunk in rect(0, 0, 128, 128).chunks().map(|pos| world.chunk(pos).unwrap()) {
        for (floor, tiles) in chunk.floors() {
            for layer in (0..catalog.layers().len()).filter(|&layer| tiles.uses(layer)) {
                let cells = Chunk::TILES.tiles().filter_map(|local| Some((local, tiles.tile(layer, local)?)));
                lines.extend(cells.map(|(local, tile)| {
                    format!(
                        "{} {floor} {layer} {} {}",
                        chunk.world_pos(local),
                        catalog.tile(tile.id).name,
                        tile.orientation
                    )
                }));
            }
        }
        lines.extend(chunk.entities().iter().map(|placed| {
            let name = &catalog.entity_type(placed.entity.type_key.as_str()).unwrap().name;
            format!("{} {} {name} {}", placed.entity.at, placed.floor, placed.entity.heading)
        }));
    }
    lines
}

#[test]
fn with_every_stock_key_renamed_the_same_script_lays_the_same_town() {
    let stock = paved();
    let renamed = with_every_key_renamed(&stock);
    assert!(renamed.catalog().tiles().all(|(_, tile)| stock.catalog().tile_by_key(tile.key.as_str()).is_none()));
    let [wanted, found] = [&stock, &renamed].map(|world| {
        fastrand::seed(1);
        town_by_names(&scripted(world, TOWN))
    });
    assert!(
        ["Asphalt", "Bed", "Railing", "Spawn point"].iter().all(|name| wanted.iter().any(|line| line.contains(name)))
    );
    assert_eq!(Vec::from_iter(wanted.symmetric_difference(&found).take(12)), [""; 0]);
}

#[test]
fn the_taxi_and_the_walker_follow_a_rename_and_can_be_chosen() {
    let shell = Shell::new();
    shell.run("new p --seed 1");
    let picture = |name: &str| {
        shell.run(&format!("render p --out {name} --at 100,100 --altitude 2 --size 160x120"));
        shell.picture(name)
    };
    let stock = picture("stock.png");
    shell.apply(
        "p",
        r#"RenameDefinition(what: Tile("taxi"), to: "cab"), RenameDefinition(what: Tile("person"), to: "folk")"#,
    );
    assert!(picture("renamed.png") == stock);
    assert_eq!(shell.world("p").catalog().part(Part::Walker).map(|key| key.as_str()), Some("folk"));
    shell.apply("p", r#"World(parts: {Taxi: "van"})"#);
    assert!(picture("van.png") != stock);
}

/// The table of what a file of format 1 means.
const MAY_HOLD_KEYS: &str = "world/definitions/stock_keys.rs";

/// Words that are a stock tile's key too, but mean something else in a file.
const OTHER_MEANINGS: &[(&str, &[&str])] = &[
    ("check/rules/networks.rs", &["pipe", "cable"]),
    ("cli/bench/mod.rs", &["bench"]),
    ("export/manifest.rs", &["lift"]),
    ("import/formats/ldtk/level.rs", &["water"]),
    ("import/place/roles.rs", &["canopy", "water", "pipe", "cable"]),
    ("scene/depth.rs", &["sky"]),
    ("ui/canvas/systems.rs", &["machine"]),
    ("ui/dialogs/path.rs", &["meadow"]),
    ("world/definitions/header.rs", &["pipe", "cable"]),
    ("world/definitions/settings.rs", &["sink"]),
];

#[test]
fn no_code_holds_the_key_of_a_stock_tile() {
    let world = paved();
    let mut found = Vec::new();
    let mut read = 0;
    for (path, bytes) in files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) {
        if path == Path::new(MAY_HOLD_KEYS) || path.extension().is_none_or(|end| end != "rs") {
            continue;
        }
        let text = String::from_utf8(bytes).unwrap();
        // Unit tests come last in a file.
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code = String::from_iter(lines.filter(|line| !line.trim_start().starts_with("//")));
        let others =
            OTHER_MEANINGS.iter().find(|(file, _)| path == Path::new(file)).map_or(&[][..], |(_, words)| words);
        let keys = world.catalog().tiles().map(|(_, tile)| tile.key.as_str()).filter(|key| !others.contains(key));
        found.extend(
            keys.filter(|key| code.contains(&format!("\"{key}\""))).map(|key| format!("{}: {key}", path.display())),
        );
        read += 1;
    }
    assert!(read > 500 && found.is_empty(), "find these through a style, a part or a tile's settings: {found:#?}");
}
