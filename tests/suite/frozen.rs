//! What earlier releases stored opens to the same tiles.

use crate::project::Project;
use crate::runtime::{Bundle, Condition, Session, Space};
use crate::suite::support::{Shell, frozen, rect, tile};
use crate::world::{Chunk, World};

/// Of every height, tile, orientation and entity, in terms that no later release can rename.
fn fingerprint(world: &World) -> u32 {
    let mut text = String::new();
    for chunk in world.size().tiles().rect().chunks().map(|pos| world.chunk(pos).unwrap()) {
        for (local, (floor, tiles)) in
            Chunk::TILES.tiles().flat_map(|local| chunk.floors().map(move |floor| (local, floor)))
        {
            for tile in (0..chunk.catalog().layers().len()).filter_map(|layer| tiles.tile(layer, local)) {
                text += &format!(
                    "{} {floor} {} {} {};",
                    chunk.world_pos(local),
                    chunk.height(local).steps(),
                    chunk.catalog().tile(tile.id).key,
                    tile.orientation
                );
            }
        }
        text.extend(
            chunk.entities().iter().map(|placed| format!("{} {} {};", placed.id, placed.floor, placed.entity.at)),
        );
    }
    crc32fast::hash(text.as_bytes())
}

#[test]
fn the_project_and_the_bundle_of_version_1() {
    let project = Project::open(&frozen("project")).unwrap();
    let bundle = Bundle::open(frozen("world.skyworld")).unwrap();
    for world in [project.world(), bundle.world()] {
        assert!(world.document_keys().all(|key| world.document(key).is_ok()));
        assert_eq!(
            [tile(world, 0, "wall", (47, 13)), tile(world, 2, "roof", (46, 11)), tile(world, -1, "cable", (49, 9))],
            ["door", "roof", "cable"]
        );
        assert_eq!((fingerprint(world), world.objects().count(), world.flight_paths().count()), (537_694_655, 1, 1));
    }
    assert_eq!(project.world().document_keys().count(), 17);
}

#[test]
fn the_save_of_version_1() {
    let bundle = Bundle::open(frozen("world.skyworld")).unwrap();
    let mut session = Session::load(&bundle, "game", &std::fs::read(frozen("game.skysave")).unwrap()).unwrap();
    let (kite, _, craft) = session.sky().iter().next().unwrap();
    assert_eq!((craft.position.x.round(), craft.condition, session.clock()), (100.0, Condition::Flying, 5.0));
    assert_eq!(tile(&session.world(Space::Aboard(kite)).unwrap(), 1, "object", (2, 2)), "tree");
    assert_eq!(
        (tile(session.planet(), 0, "wall", (47, 13)), fingerprint(session.planet())),
        ("wall".into(), 422_315_280)
    );
    session.add_scope(rect(0, 0, 160, 128)).unwrap();
    let mut entities: Vec<(i32, i32)> = session
        .loaded()
        .flat_map(|(space, pos)| session.entities(space, pos))
        .map(|placed| placed.entity.at.into())
        .collect();
    entities.sort();
    assert_eq!(entities, [(0, 5), (7, 7), (90, 96), (100, 100)]);
}

#[test]
fn the_script_of_the_first_sample_city_still_builds_it() {
    let shell = Shell::new();
    shell.run("new city --seed 7");
    shell.command("apply city").arg(frozen("../sample-city-0.1.0.ron")).assert().success();
    let info = shell.json("info city");
    assert!(info["buildings"].as_u64().unwrap() >= 300 && info["tallest_floors"] == 14, "{info}");
    // That city has these faults, which no rule found then.
    let newer = ["uneven-water", "no-fly-zone", "unreachable-pad"];
    let mut problems = shell.json("check city")["problems"].as_array().unwrap().clone();
    problems.retain(|problem| newer.iter().all(|rule| problem["rule"] != *rule));
    assert!(problems.is_empty(), "{problems:?}");
}
