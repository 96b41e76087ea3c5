//! The buildings that styles give.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::with_own_art;
use crate::check;
use crate::edit::generators::design;
use crate::suite::support::{Shell, floor, paved, rect, scripted, tile, without_ids};
use crate::world::{BuildingStyle, Feature, Floor, Footprint, Role, Spot, TilePos, TileRect, World};

/// The tiles with nothing on them that somebody who starts outside cannot walk to, with furniture in the way.
fn unreachable(world: &World, area: TileRect) -> Vec<Spot> {
    let chunks = BTreeMap::from_iter(area.grown(1).chunks().map(|pos| (pos, world.chunk(pos).unwrap())));
    let mut reached = BTreeSet::new();
    let mut waiting = vec![(Floor::STREET, area.min.offset(-1, -1))];
    while let Some((floor, at)) = waiting.pop() {
        let Some(chunk) = chunks.get(&at.chunk()).filter(|_| area.grown(1).contains(at)) else { continue };
        if chunk.is_walkable(floor, at.local()) && reached.insert((floor, at)) {
            waiting.extend(at.neighbours().map(|near| (floor, near)));
            let others = [-1, 1].into_iter().filter_map(|step| floor.offset(step));
            waiting.extend(others.filter(|&to| chunk.can_climb(floor, at.local(), to)).map(|to| (to, at)));
        }
    }
    let mut left = Vec::new();
    for at in area.tiles() {
        let chunk = &chunks[&at.chunk()];
        // A bed's head lies on the tile beside its own.
        let object = |floor, pos: TilePos| chunk.tile(floor, "object", at.local() + pos).map(|tile| tile.key.as_str());
        let is_bare = |floor| {
            object(floor, TilePos::ZERO).is_none()
                && TilePos::STEPS.iter().all(|&step| object(floor, step) != Some("bed"))
        };
        let is_open = |floor| {
            chunk.tile(floor, "ground", at.local()).is_some() && chunk.is_walkable(floor, at.local()) && is_bare(floor)
        };
        let floors = chunk.floors().map(|(floor, _)| floor);
        left.extend(
            floors.filter(|&floor| is_open(floor) && !reached.contains(&(floor, at))).map(|floor| Spot { at, floor }),
        );
    }
    left
}

/// A row of text for each row of an area: `#` where a storey has a floor indoors.
fn plan(world: &World, storey: i32, area: TileRect) -> Vec<String> {
    let letter = |x, y| if tile(world, storey, "ground", (x, y)).starts_with("floor_") { '#' } else { '.' };
    (area.min.y..area.max.y).map(|y| (area.min.x..area.max.x).map(|x| letter(x, y)).collect()).collect()
}

fn designed(fields: &str) -> World {
    scripted(&paved(), &format!(r#"Design(name: "It", {fields}), Place(prefab: "It", at: (2, 2))"#))
}

#[test]
fn every_style_footprint_and_front_is_sound_and_can_be_walked_through() {
    let ground = paved();
    let mut rng = Rng::with_seed(15);
    let (mut script, mut lots) = (String::new(), Vec::new());
    for (key, _) in design::styles(&ground) {
        for footprint in Footprint::ALL {
            let least = design::least_size(footprint);
            // The least size is the likeliest to go wrong.
            let mut side = |least: i32| if rng.bool() { least } else { rng.i32(least..=22) };
            let size = (
                side(least.width.max(*BuildingStyle::WIDTHS.start())),
                side(least.height.max(*BuildingStyle::DEPTHS.start())),
            );
            let turns = rng.usize(..4);
            let (width, height) = if turns.is_multiple_of(2) { size } else { (size.1, size.0) };
            let number = lots.len() as i32;
            let lot = rect(number % 8 * 32 + 3, number / 8 * 32 + 3, width, height);
            script += &format!(
                r#"Design(name: "B{number}", building_style: "{key}", size: ({width}, {height}), storeys: {}, footprint: {footprint:?},
                front: {}, seed: {}), Place(prefab: "B{number}", at: ({}, {})),"#,
                rng.i32(1..=6),
                ["South", "West", "North", "East"][turns],
                rng.u32(..),
                lot.min.x,
                lot.min.y
            );
            lots.push(lot);
        }
    }
    let world = scripted(&ground, &script);
    assert_eq!(Vec::from_iter(check::run(&world).into_iter().map(|problem| problem.message)), [""; 0]);
    assert_eq!(lots.len(), 55);
    for (number, lot) in lots.into_iter().enumerate() {
        assert_eq!(unreachable(&world, lot), [], "B{number}");
    }
}

#[test]
fn each_footprint_has_its_shape() {
    let row = |footprint: &str, y: usize| {
        let world =
            designed(&format!(r#"building_style: "flats", size: (13, 14), storeys: 1, footprint: {footprint}"#));
        plan(&world, 0, rect(2, 2, 13, 14)).swap_remove(y)
    };
    assert_eq!([row("Block", 12), row("Block", 13)], ["#############", "............."]);
    assert_eq!([row("U", 0), row("U", 12)], ["#############", "#####...#####"]);
    assert_eq!([row("Courtyard", 6), row("Courtyard", 12)], ["#####...#####", "#############"]);
    let wing = row("L", 12);
    assert!(wing.starts_with('#') != wing.ends_with('#') && row("L", 0) == "#############", "{wing}");
}

#[test]
fn each_house_of_a_terrace_has_a_door_on_the_front() {
    for (front, size, wall) in [("South", "(25, 9)", rect(2, 9, 25, 1)), ("West", "(9, 25)", rect(3, 2, 1, 25))] {
        let world = designed(&format!(
            r#"building_style: "house", size: {size}, storeys: 2, footprint: Terrace, front: {front}"#
        ));
        let chunk = world.chunk(TilePos::ZERO.chunk()).unwrap();
        let is_door = |&pos: &TilePos| chunk.feature(floor(0), Role::Wall, pos) == Some(Feature::Door);
        assert_eq!(wall.tiles().filter(is_door).count(), 4, "{front}");
    }
}

#[test]
fn a_tall_building_steps_back_onto_a_railed_terrace() {
    let world = scripted(
        &paved(),
        r#"EditBuildingStyle(style: "offices", setbacks: 1.0),
        Design(name: "It", building_style: "offices", size: (14, 15), storeys: 8, footprint: Block), Place(prefab: "It", at: (2, 2))"#,
    );
    let lot = rect(2, 2, 14, 15);
    let area = |storey| plan(&world, storey, lot).concat().matches('#').count();
    assert!(area(0) > area(4) && area(4) > area(7), "{:?}", [0, 4, 7].map(area));
    assert_eq!(tile(&world, 4, "wall", (15, 15)), "railing");
    assert_eq!(unreachable(&world, lot), []);
}

#[test]
fn a_seed_gives_one_building() {
    let [first, again, other] =
        [1, 1, 2].map(|seed| without_ids(&designed(&format!("size: (12, 12), storeys: 3, seed: {seed}"))));
    assert!(first == again && first != other);
}

fn notes(shell: &Shell, edits: &str) -> String {
    shell.edit("edits.ron", |_| format!("[{edits}]"));
    String::from_utf8(shell.command("apply p edits.ron").assert().success().get_output().stderr.clone()).unwrap()
}

#[test]
fn a_wall_a_floor_and_a_door_of_a_studios_own_are_enough_and_the_rest_is_said() {
    let shell = with_own_art();
    let build = r#"Building(area: (4, 4, 9, 9), style: Residential, storeys: 2)"#;
    shell.edit("edits.ron", |_| format!("[{build}]"));
    shell.fails("apply p edits.ron", 1, &["no building styles yet", "Styles panel"]);
    shell.apply("p", r#"AddStyle(kind: Building, name: "Hut"), EditBuildingStyle(style: "hut", walls: ["meadow_8"])"#);
    shell.edit("edits.ron", |_| format!("[{build}]"));
    shell.fails("apply p edits.ron", 1, &["Hut has no floor"]);

    shell.apply("p", r#"EditBuildingStyle(style: "hut", floors: ["meadow_5"], door: "meadow_6")"#);
    let said = notes(&shell, r#"Design(name: "Raw", size: (9, 9), storeys: 1)"#);
    assert!(said.contains("meadow 5 is not indoor") && said.contains("meadow 8 is not solid"), "{said}");

    shell.apply(
        "p",
        r#"EditTile(tile: "meadow_8", solid: true), EditTile(tile: "meadow_5", indoor: true), World(roof: "meadow_8"),
        Paint(tile: "meadow_1", shape: Rect(0, 0, 20, 20))"#,
    );
    let said = notes(&shell, build);
    assert!(said.contains("no windows") && said.contains("one storey") && said.lines().count() == 2, "{said}");
    let world = shell.world("p");
    assert_eq!([tile(&world, 0, "wall", (4, 4)), tile(&world, 0, "wall", (8, 11))], ["meadow_8", "meadow_6"]);
    assert_eq!(unreachable(&world, rect(4, 4, 9, 9)), []);
    shell.run("check p --deny-warnings");
}

#[test]
fn a_footprint_that_does_not_fit_and_a_missing_tile_are_said() {
    let shell = Shell::new();
    shell.run("new p --seed 1");
    shell.edit("p/styles/buildings/cottage.ron", |text| text.replace("\"sofa\"", "\"settee\""));
    let said =
        notes(&shell, r#"Design(name: "Home", building_style: "cottage", size: (8, 8), storeys: 1, footprint: U)"#);
    assert!(said.contains("Home: settee is left out") && said.contains("U needs 13×10 tiles"), "{said}");
}

#[test]
fn a_room_takes_a_projects_own_first_wall_and_floor() {
    let shell = with_own_art();
    shell.edit("edits.ron", |_| "[Room(area: (4, 4, 5, 5))]".into());
    shell.fails("apply p edits.ron", 1, &["no floor yet", "Indoor"]);
    shell.apply(
        "p",
        r#"EditTile(tile: "meadow_8", layer: "wall"), EditTile(tile: "meadow_5", indoor: true), Room(area: (4, 4, 5, 5))"#,
    );
    let world = shell.world("p");
    assert_eq!([tile(&world, 0, "wall", (4, 4)), tile(&world, 0, "ground", (5, 5))], ["meadow_8", "meadow_5"]);
}
