//! Finding things by place, name and id: the indexes must agree with a look through the whole world.

use std::collections::BTreeSet;

use crate::edit::command::things::{Name, Thing};
use crate::edit::history::transcript::Syntax;
use crate::edit::primitives::entities::{self, EntityRef};
use crate::edit::primitives::library;
use crate::project::Project;
use crate::suite::support::{paved, rect, run_script, scripted, seeded};
use crate::world::{DocumentKey, TileRect, Value, World};

const NAMES: [&str; 6] = ["Ada", "Bo", "Hut", "Inn", "Quay", "Yard"];
/// The side of the worlds here, in chunks. It is no multiple of a region's, so the seam cuts regions short.
const SIDE: i32 = 19;

fn random_operation(rng: &mut fastrand::Rng) -> String {
    let name = NAMES[rng.usize(..NAMES.len())];
    let other = NAMES[rng.usize(..NAMES.len())];
    let [x, y] = [(); 2].map(|()| rng.i32(-3..10) * 32);
    let [width, height] = [(); 2].map(|()| rng.i32(1..4) * 32);
    match rng.u8(..12) {
        0 => format!(r#"Poi(name: "{name}", area: ({x}, {y}, {width}, {height}))"#),
        1 => format!(r#"Poi(area: ({x}, {y}, {width}, {height})), Place(prefab: "{name}", at: (1, 1))"#),
        2 => format!(
            r#"Prefab(name: "{name}", size: (5, 5)), Entity(type: "person", name: "{other}", at: Cells([(1, 1)]))"#
        ),
        3 => format!(r#"Place(prefab: "{name}", at: ({x}, {y}))"#),
        4 => format!(r#"Place(prefab: "{name}", at: ({x}, {y}), name: "{other}")"#),
        5 => format!(r#"Open("{name}"), Place(prefab: "{other}", at: (0, 0))"#),
        6 => format!(r#"Entity(type: "person", name: "{name}", at: Cells([({x}, {y})]))"#),
        7 => format!(r#"Rename(what: "{name}", to: "{other}")"#),
        8 => format!(r#"Move(what: "{name}", to: ({x}, {y}))"#),
        9 => format!(r#"Resize(what: "{name}", area: ({x}, {y}, {width}, {height}))"#),
        10 => format!(r#"MakeUnique("{name}")"#),
        _ => format!(r#"Delete("{name}")"#),
    }
}

/// Checks that a name finds the one thing that has it, or else is refused with a message that counts all that have.
#[track_caller]
fn assert_finds(found: Result<Thing, String>, expected: &[Thing]) {
    match (found, expected) {
        (Ok(found), _) => assert_eq!([found], expected),
        (Err(refusal), []) => assert!(refusal.starts_with("no "), "{refusal}"),
        (Err(refusal), _) => {
            let listed = expected.iter().filter(|thing| refusal.contains(&thing.to_string())).count();
            let rest = expected.len() - listed;
            assert!(listed > 1 && (rest == 0 || refusal.ends_with(&format!(" and {rest} more"))), "{refusal}");
        }
    }
}

fn assert_searches_agree(world: &World, area: TileRect) {
    let touching = world.pois().filter(|(_, poi)| world.size().overlaps(poi.rect(), area)).map(|(id, _)| id);
    assert_eq!(Vec::from_iter(world.pois_in(area).map(|(id, _)| id)), Vec::from_iter(touching));

    let instances = library::all_instances(world).unwrap();
    let placed = entities::all(world).unwrap();
    for text in NAMES {
        let name = Name(text.into());
        let named = instances.iter().filter(|instance| instance.name() == text);
        let found = name.instance(world).map(|found| Thing::Instance(found.path)).map_err(|refusal| refusal.0);
        assert_finds(found, &Vec::from_iter(named.map(|instance| Thing::Instance(instance.path.clone()))));
        let named = placed.iter().filter(|placed| placed.entity.name == text);
        let found = name.entity(world).map(Thing::Entity).map_err(|refusal| refusal.0);
        assert_finds(found, &Vec::from_iter(named.map(|placed| Thing::Entity(EntityRef::of(placed)))));
        let named = world.prefab_ids().filter(|&id| world.prefab(id).unwrap().name == text);
        let found = name.prefab(world).map(Thing::Prefab).map_err(|refusal| refusal.0);
        assert_finds(found, &Vec::from_iter(named.map(Thing::Prefab)));
        let named = world.pois().filter(|(_, poi)| world.poi_name(poi) == Ok(text));
        assert_eq!(world.pois_named(text), Vec::from_iter(named.map(|(id, _)| id)));
    }
    for id in BTreeSet::from_iter(placed.iter().map(|placed| placed.id)) {
        let shown = placed.iter().filter(|placed| placed.id == id).map(|placed| Thing::Entity(EntityRef::of(placed)));
        let found = Name(id.to_string()).entity(world).map(Thing::Entity).map_err(|refusal| refusal.0);
        assert_finds(found, &Vec::from_iter(shown));
    }
    for prefab in world.prefab_ids() {
        let expected = instances.iter().filter(|instance| instance.prefab_id == prefab).map(|instance| &instance.path);
        assert!(library::instances_of(world, prefab).unwrap().iter().map(|instance| &instance.path).eq(expected));
    }
}

#[test]
fn searches_agree_with_a_full_look_as_a_world_is_edited_and_undone() {
    let mut done = 0;
    for seed in 0..6 {
        fastrand::seed(seed);
        let rng = &mut fastrand::Rng::with_seed(seed);
        let mut versions = vec![seeded(7, SIDE)];
        for _ in 0..120 {
            let script = format!("[{}]", random_operation(rng));
            let Ok(edited) = run_script(&versions[versions.len() - 1], &script, Syntax::Ron) else { continue };
            versions.push(edited);
            done += 1;
            // All versions share their indexes, so asking an old one makes them go back, as an undo does.
            for world in [&versions[rng.usize(..versions.len())], &versions[versions.len() - 1]] {
                let area = rect(rng.i32(-700..700), rng.i32(-700..700), rng.i32(1..700), rng.i32(1..300));
                assert_searches_agree(world, area);
            }
        }
    }
    assert!(done > 200, "only {done} operations were accepted");
}

fn saved_and_opened(world: &World) -> (tempfile::TempDir, World) {
    let folder = tempfile::tempdir().unwrap();
    Project::create(folder.path(), world).unwrap();
    let opened = Project::open(folder.path()).unwrap().world().clone();
    (folder, opened)
}

const TOWN: &str = r#"
    Prefab(name: "Hut", size: (7, 7)), Entity(type: "pad", name: "Roof pad", at: Cells([(3, 3)])), Close,
    Poi(name: "Quay", area: (0, 0, 32, 32)), Place(prefab: "Hut", at: (2, 2)), Close,
    Poi(name: "Yard", area: (64, 0, 32, 32)), Entity(type: "pad", name: "Yard pad", at: Cells([(9, 9)])), Close,
    Poi(name: "Farm", area: (320, 320, 32, 32)), Entity(type: "pad", name: "Farm pad", at: Cells([(9, 9)])), Close,
    Link(from: "Farm pad", property: "next stop", to: "Roof pad"),
    Link(from: "Roof pad", property: "next stop", to: "Yard pad")"#;

/// The name of the pad that a pad links to.
fn next_stop(world: &World, from: &str) -> Option<String> {
    let placed = entities::all(world).unwrap().into_iter().find(|placed| placed.entity.name == from).unwrap();
    let link: &Value = &placed.entity.properties["next stop"];
    entities::follow(world, &placed.path, link).map(|target| target.entity.name)
}

#[test]
fn links_from_far_away_follow_what_moves_to_another_file() {
    let (_folder, mut world) = saved_and_opened(&scripted(&seeded(7, SIDE), TOWN));
    for moved in [
        r#"Move(what: "Hut", to: (66, 20))"#,
        r#"Move(what: "Yard pad", to: (200, 200))"#,
        r#"Move(what: "Hut", to: (300, 40))"#,
        r#"Move(what: "Yard pad", to: (5, 5))"#,
        r#"Move(what: "Hut", to: (20, 20))"#,
        r#"Move(what: "Hut", to: (322, 340))"#,
    ] {
        world = scripted(&world, moved);
        assert_eq!(next_stop(&world, "Farm pad").as_deref(), Some("Roof pad"), "{moved}");
        assert_eq!(next_stop(&world, "Roof pad").as_deref(), Some("Yard pad"), "{moved}");
    }
}

#[test]
fn a_damaged_prefab_stops_a_search_only_if_it_is_placed() {
    let town = scripted(&seeded(7, SIDE), &format!(r#"{TOWN}, Prefab(name: "Spare", size: (3, 3))"#));
    let damaged = |name: &str| {
        let (folder, _) = saved_and_opened(&town);
        let path = DocumentKey::Prefab(town.loaded_prefabs_named(name)[0]).path();
        std::fs::write(folder.path().join(&path), "Prefab(").unwrap();
        let world = Project::open(folder.path()).unwrap().world().clone();
        (run_script(&world, r#"[Move(what: "Yard pad", to: (200, 200))]"#, Syntax::Ron), path, folder)
    };
    let (moved, _, _folder) = damaged("Spare");
    assert_eq!(next_stop(&moved.unwrap(), "Roof pad").as_deref(), Some("Yard pad"));
    let (moved, path, _folder) = damaged("Hut");
    let error = moved.err().unwrap().to_string().replace('\\', "/");
    assert!(error.contains(&path), "{error}");
}

#[test]
fn painting_and_placing_by_id_read_only_the_files_that_they_need() {
    let town = scripted(&seeded(7, SIDE), TOWN);
    let (_folder, world) = saved_and_opened(&town);
    let [yard, hut] = [town.pois_named("Yard")[0].to_string(), town.loaded_prefabs_named("Hut")[0].to_string()];
    let world = scripted(
        &world,
        &format!(
            r#"Paint(tile: "sand", shape: Cells([(70, 5), (500, 500)])), Open("{yard}"), Place(prefab: "{hut}", at: (20, 20))"#
        ),
    );
    assert_eq!(["Yard", "Hut", "Farm"].map(|name| world.loaded_prefabs_named(name).len()), [1, 1, 0]);
}

#[test]
fn a_new_prefab_takes_the_first_number_that_is_free() {
    let prefabs = ["Shed 1", "Shed 2", "Shed 10", "Shed 03", "Shed", "Shed 4", "Sheds 3"];
    let script = prefabs.map(|name| format!(r#"Prefab(name: "{name}", size: (3, 3))"#)).join(", ");
    let world = scripted(&paved(), &script);
    assert_eq!([1, 4, 10].map(|lowest| world.unused_prefab_name("Shed", lowest)), ["Shed 3", "Shed 5", "Shed 11"]);
}

#[test]
fn aboard_a_vessel_only_its_own_entities_have_names() {
    let world = scripted(
        &seeded(7, SIDE),
        r#"Prefab(name: "Kite", size: (6, 6)), Entity(type: "person", name: "Ada", at: Cells([(1, 1)])), Close,
        Poi(area: (320, 320, 32, 32)), Entity(type: "person", name: "Ada", at: Cells([(1, 1)])),
        Board("Kite"), Rename(what: "Ada", to: "Pilot")"#,
    );
    let kite = world.prefab(world.loaded_prefabs_named("Kite")[0]).unwrap();
    assert!(kite.content.entities().map(|(_, _, entity)| entity.name.as_str()).eq(["Pilot"]));
    assert!(entities::all(&world).unwrap().iter().map(|placed| placed.entity.name.as_str()).eq(["Ada"]));
}

#[test]
fn a_crowded_poi_gives_the_instances_of_an_area_after_a_prefab_in_it_has_grown() {
    let lots = rect(0, 0, 10, 8).tiles().map(|lot| lot.scaled(9).offset(4, 4));
    let places: String = lots.map(|at| format!(r#"Place(prefab: "Hut", at: ({at}), name: "At {at}"),"#)).collect();
    let start = format!(
        r#"Prefab(name: "Hut", size: (4, 3)), Room(area: (0, 0, 4, 3)), Close,
        Poi(name: "Town", area: (-32, -32, 96, 96)), {places} Close"#
    );
    let mut world = paved();
    let growth = r#"Enter("At 4, 4"), Room(area: (-30, -30, 9, 9))"#;
    for edit in [start.as_str(), growth, r#"Turn(what: "Town", turn: "r90")"#] {
        world = scripted(&world, edit);
        let all = world.instances_in(rect(-32, -32, 96, 96)).unwrap();
        assert_eq!((all.len(), all[1].prefab.size.width), (81, if edit == start { 4 } else { 9 }));
        assert_eq!(library::instances_of(&world, all[1].prefab_id).unwrap().len(), 80);
        for area in (-32..64).flat_map(|at| [rect(at, -32, 1, 96), rect(-32, at, 96, 1)]) {
            let expected = all.iter().filter(|instance| instance.rect.intersects(area)).map(|instance| &instance.path);
            assert!(world.instances_in(area).unwrap().iter().map(|instance| &instance.path).eq(expected), "{area:?}");
        }
    }
}

#[test]
fn a_crowded_region_gives_the_buildings_of_an_area_after_one_has_moved_or_grown() {
    let lots = rect(0, 0, 10, 8).tiles().map(|lot| lot.scaled(9).offset(4, 4));
    let places: String = lots.map(|at| format!(r#"Place(prefab: "Hut", at: ({at}), name: "At {at}"),"#)).collect();
    let start = format!(r#"Prefab(name: "Hut", size: (4, 3)), Room(area: (0, 0, 4, 3)), Close, {places}"#);
    let mut world = paved();
    for (edit, in_the_gap) in [
        (start.as_str(), 0),
        (r#"Move(what: "At 4, 4", by: (0, 100))"#, 1),
        (r#"Enter("At 13, 4"), Room(area: (13, 6, 4, 38))"#, 2),
    ] {
        world = scripted(&world, edit);
        assert_eq!(world.instances_in(rect(4, 100, 1, 8)).unwrap().len().min(2), in_the_gap, "{edit}");
        let all = world.instances_in(rect(-32, -32, 192, 192)).unwrap();
        assert_eq!(all.len(), 80);
        for area in (-32..128).step_by(3).flat_map(|at| [rect(at, -32, 1, 192), rect(-32, at, 192, 1)]) {
            let expected = all.iter().filter(|instance| instance.rect.intersects(area)).map(|instance| &instance.path);
            assert!(world.instances_in(area).unwrap().iter().map(|instance| &instance.path).eq(expected), "{area:?}");
        }
    }
}
