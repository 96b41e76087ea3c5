//! Two branches that work on one district.

use std::collections::BTreeSet;

use super::Repository;
use crate::check;
use crate::edit::primitives::library;
use crate::suite::support::{rect, scripted, seeded, tile};
use crate::suite::window::Window;
use crate::world::{TileRect, World};

const NORTH_WEST: &str = "Block((55, 50))";
const SOUTH_EAST: &str = "Block((125, 110))";
const DELETE: &str = r#"Delete("Old")"#;

fn outline(west: i32, north: i32) -> String {
    format!("outline: [({west}, {north}), (140, {north}), (140, 120), ({west}, 120)]")
}

fn reshape(west: i32, north: i32) -> String {
    format!(r#"EditDistrict(district: "Old", {})"#, outline(west, north))
}

fn reroll(part: &str, seed: u64) -> String {
    format!("RerollPart(part: {part}, seed: {seed})")
}

fn town() -> World {
    let land = r#"Overmap(kind: "plains", shape: Rect(0, 0, 8, 8))"#;
    scripted(&seeded(7, 8), &format!(r#"{land}, DistrictShape(name: "Old", {}, seed: 3)"#, outline(40, 40)))
}

/// The buildings, entities, roads and tiles of an area, in words.
fn contents(world: &World, area: TileRect) -> BTreeSet<String> {
    let buildings = library::all_instances(world).unwrap().into_iter().filter(|found| area.encloses(found.rect));
    let mut facts = BTreeSet::from_iter(buildings.map(|found| format!("{} {:?}", found.prefab_id, found.rect)));
    facts.extend(world.entities_in(area).unwrap().iter().map(|placed| format!("{} {}", placed.id, placed.entity.at)));
    let roads = world.roads().filter(|road| area.encloses(road.line.bounds()));
    facts.extend(roads.map(|road| format!("{:?}", road.points())));
    for pos in area.chunks() {
        let chunk = world.chunk(pos).unwrap();
        for tile in pos.rect().intersection(area).tiles() {
            let key = |layer| chunk.tile(crate::world::Floor::STREET, layer, tile.local()).map(|found| &found.key);
            facts.insert(format!(
                "{tile} {:?} {:?}",
                ["ground", "wall", "object"].map(key),
                chunk.height(tile.local())
            ));
        }
    }
    facts
}

#[track_caller]
fn assert_same(found: &World, wanted: &World, area: TileRect) {
    let [found, wanted] = [found, wanted].map(|world| contents(world, area));
    let differences = Vec::from_iter(found.symmetric_difference(&wanted));
    assert!(differences.is_empty(), "{} differences, such as {:?}", differences.len(), differences.first());
}

/// Merges two branches, and gives whether git could, and each branch's world.
fn merge(repository: &Repository, ours: &str, theirs: &str) -> (bool, [World; 2]) {
    let [mut first, mut second] = [None, None];
    let edit = |shell: &crate::suite::support::Shell, script: &str| {
        shell.apply("p", script);
        let world = shell.world("p");
        world.document_keys().for_each(|key| _ = world.document(key).unwrap());
        Some(world)
    };
    let is_clean = repository.merge_with(|shell| first = edit(shell, ours), |shell| second = edit(shell, theirs));
    (is_clean, [first.unwrap(), second.unwrap()])
}

#[test]
fn work_on_different_blocks_merges_and_all_of_it_still_belongs_to_the_district() {
    let base = town();
    for ours in [reroll(NORTH_WEST, 8), reshape(10, 40), format!("LockPart(part: {NORTH_WEST})")] {
        let repository = Repository::of(&base, true);
        let (is_clean, [ours, theirs]) = merge(&repository, &ours, &reroll(SOUTH_EAST, 9));
        let merged = repository.0.world("p");
        assert!(is_clean && check::run(&merged).is_empty());
        assert_same(&merged, &ours, rect(0, 30, 75, 50));
        assert_same(&merged, &theirs, rect(100, 90, 50, 40));
        let cleared = scripted(&merged, &format!("LockPart(part: {NORTH_WEST}, unlock: true), {DELETE}"));
        assert_eq!((cleared.prefab_ids().count(), cleared.roads().count()), (0, 0));
        assert_eq!(tile(&cleared, 0, "ground", (125, 110)), tile(&scripted(&base, DELETE), 0, "ground", (125, 110)));
    }
}

#[test]
fn work_on_the_same_tiles_is_one_conflict_and_either_choice_gives_that_branchs_district() {
    let base = town();
    let lock = format!("LockPart(part: {SOUTH_EAST})");
    let cases = [
        (reroll(SOUTH_EAST, 9), lock),
        (reroll(SOUTH_EAST, 9), reroll(SOUTH_EAST, 10)),
        (reshape(10, 40), reshape(40, 10)),
        (r#"Reroll(district: "Old", seed: 5)"#.into(), reroll(SOUTH_EAST, 9)),
        (DELETE.into(), reroll(SOUTH_EAST, 9)),
    ];
    for (ours, theirs) in cases {
        let repository = Repository::of(&base, true);
        let (is_clean, branches) = merge(&repository, &ours, &theirs);
        let merged = repository.0.world("p");
        let problems = check::errors(&merged);
        assert!(!is_clean, "{ours} and {theirs}");
        assert_eq!(problems.iter().filter(|problem| problem.message.starts_with("District")).count(), 1);
        let file = format!("districts/{}.ron", base.districts().next().unwrap().0);
        for (side, branch) in ["Ours", "Theirs"].into_iter().zip(&branches) {
            println!("{side} of {ours} and {theirs}");
            let settled = scripted(&merged, &format!("Settle(side: {side}, file: {file:?})"));
            assert_eq!(Vec::from_iter(check::errors(&settled).iter().map(ToString::to_string)), [""; 0]);
            assert_same(&settled, branch, rect(0, 0, 160, 140));
            assert_eq!(settled.prefab_ids().count(), branch.prefab_ids().count());
        }
    }
}

#[test]
fn a_design_that_one_branch_placed_and_the_other_rerolled_away_is_brought_back_from_problems() {
    let base = town();
    let design = base.prefab_ids().next().unwrap();
    let repository = Repository::of(&base, true);
    let place = format!(r#"Place(prefab: "{design}", at: (200, 200))"#);
    assert!(repository.merge(r#"Reroll(district: "Old", seed: 5)"#, &place));
    let shell = &repository.0;
    let mut window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    window.toggle_problems();
    assert!(window.shows("which was deleted") && window.shows("Erase it everywhere"));
    window.click("Bring it back");
    assert!(window.world().prefab(design).unwrap() == base.prefab(design).unwrap());
    assert!(check::errors(window.world()).is_empty());
}
