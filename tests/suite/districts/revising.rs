//! Moving a district's roads and its outline, and re-rolling or locking a part of it.

use super::{PENTAGON, buildings, ground, land, lost, problems, town};
use crate::edit::history::transcript::Syntax;
use crate::edit::primitives::library;
use crate::suite::support::{documents, rect, run_script, scripted, tile};
use crate::world::{TilePos, TileRect, World};

const SQUARE: &str =
    r#"DistrictShape(name: "Town", outline: [(30, 30), (230, 30), (230, 200), (30, 200)], density: 1)"#;

fn building_near(world: &World, (x, y): (i32, i32)) -> TileRect {
    buildings(world).into_values().min_by_key(|rect| (rect.distance(TilePos::new(x, y)), rect.min)).unwrap()
}

#[test]
fn drawing_moving_and_deleting_a_road_lays_only_the_blocks_that_it_touches() {
    let mut before = scripted(&land("plains"), SQUARE);
    let far = rect(150, 30, 80, 170);
    let far_ground = ground(&before, far);
    for edit in [
        r#"RoadPath(name: "Cut", points: [(30, 110), (100, 30)])"#,
        r#"EditRoad(road: "Cut", points: [(30, 80), (90, 30)])"#,
        r#"EditRoad(road: "Cut", width: 11)"#,
        r#"Delete("Cut")"#,
    ] {
        let after = scripted(&before, edit);
        let changed = [lost(&before, &after), lost(&after, &before)];
        assert!(changed.iter().all(|rects| !rects.is_empty()), "{edit}");
        assert!(changed.concat().iter().all(|&rect| rect.max.x < 135 && rect.max.y < 140), "{edit}: {changed:?}");
        assert_eq!((problems(&after), ground(&after, far)), (Vec::new(), far_ground.clone()), "{edit}");
        for road in after.roads().filter(|road| road.road.name == "Cut") {
            let mut along =
                (0..road.line.length() as i32).step_by(9).map(|along| TilePos::under(road.line.point_at(along.into())));
            assert!(along.all(|pos| tile(&after, 0, "ground", pos.into()) == "asphalt"), "{edit}");
        }
        before = after;
    }
}

#[test]
fn moving_a_corner_of_the_outline_lays_only_the_blocks_that_it_touches() {
    for streets in ["Grid", "Organic"] {
        let before = town(&format!("streets: {streets}"));
        let outline = PENTAGON.replace("(215, 110)", "(270, 120)");
        let after = scripted(&before, &format!(r#"EditDistrict(district: "Town", outline: {outline})"#));
        let west = |world: &World| Vec::from_iter(buildings(world).into_iter().filter(|(_, rect)| rect.max.x < 90));
        assert!(west(&before).len() > 10 && west(&before) == west(&after), "{streets}");
        assert!(buildings(&after).values().any(|rect| rect.min.x > 215), "{streets}");
        assert_eq!(problems(&after), [""; 0], "{streets}");

        let back = scripted(&after, &format!(r#"EditDistrict(district: "Town", outline: {PENTAGON})"#));
        assert!(ground(&back, rect(235, 90, 40, 50)) == ground(&before, rect(235, 90, 40, 50)), "{streets}");
    }
}

#[test]
fn one_lot_one_block_or_a_selection_is_rerolled_alone() {
    let before = scripted(&land("plains"), SQUARE);
    let house = building_near(&before, (110, 110));
    let at = format!("({})", house.centre());
    let rerolled = |part: &str| scripted(&before, &format!("RerollPart(part: {part}, seed: 5)"));

    let after = rerolled(&format!("Lot({at})"));
    assert_eq!(lost(&before, &after), [house]);
    let prefab_on = |world: &World| world.instances_in(house).unwrap()[0].prefab_id;
    assert_ne!(prefab_on(&before), prefab_on(&after));

    let block = lost(&before, &rerolled(&format!("Block({at})")));
    let bounds = block.iter().copied().reduce(TileRect::union).unwrap();
    assert!(block.len() >= 4 && block.contains(&house) && bounds.size().longest_side() < 50, "{block:?}");

    let area = rect(60, 60, 90, 40);
    let after = rerolled("Tiles(Rect(60, 60, 90, 40))");
    let gone = lost(&before, &after);
    assert!(buildings(&before).values().all(|rect| !rect.intersects(area) || gone.contains(rect)));
    assert!(gone.iter().all(|rect| rect.intersects(area.grown(12))) && problems(&after).is_empty());
}

#[test]
fn locks_and_hand_edits_outlast_every_way_of_laying_again() {
    let shape =
        r#"DistrictShape(name: "Town", outline: [(30, 30), (130, 30), (130, 104), (30, 104)], storeys: (1, 2))"#;
    for district in [shape, r#"District(name: "Town", area: (30, 30, 100, 74), storeys: (1, 2))"#] {
        let laid = scripted(&land("plains"), district);
        let [locked, named, painted] = [(45, 42), (115, 42), (115, 92)].map(|near| building_near(&laid, near));
        let id = laid.instances_in(named).unwrap()[0].path[0];
        let mut world = scripted(
            &laid,
            &format!(
                r#"LockPart(part: Block(({}))), Rename(what: "{id}", to: "Mine"), Paint(tile: "snow", shape: Cells([({})]))"#,
                locked.centre(),
                painted.centre()
            ),
        );
        let block = lost(&laid, &scripted(&laid, &format!("RerollPart(part: Block(({})), seed: 1)", locked.centre())));
        let refusal =
            run_script(&world, &format!("[RerollPart(part: Lot(({})), seed: 1)]", locked.centre()), Syntax::Ron);
        assert!(refusal.err().unwrap().to_string().contains("locked"));
        for edit in [
            "RerollPart(part: Tiles(Rect(0, 0, 250, 250)), seed: 2)",
            r#"Reroll(district: "Town", seed: 3)"#,
            r#"EditDistrict(district: "Town", style: "commercial", storeys: (1, 2))"#,
        ] {
            world = scripted(&world, edit);
            let gone = lost(&laid, &world);
            assert_eq!(gone.len(), buildings(&laid).len() - block.len() - 1, "{edit}");
            assert!(!gone.contains(&named) && block.iter().all(|rect| !gone.contains(rect)), "{edit}");
            assert_eq!(tile(&world, 0, "ground", painted.centre().into()), "snow", "{edit}");
            assert_eq!(problems(&world), [""; 0], "{edit}");
        }
        let unlocked = format!(r#"LockPart(part: Block(({})), unlock: true), Delete("Town")"#, locked.centre());
        let left = library::all_instances(&scripted(&world, &unlocked)).unwrap();
        assert_eq!(Vec::from_iter(left.iter().map(|building| building.name())), ["Mine"]);
    }
}

#[test]
fn a_street_that_was_edited_stays_through_a_reroll_and_a_deletion() {
    let world =
        scripted(&town("streets: Organic"), r#"EditRoad(road: "Town street 3", width: 3), Delete("Town street 4")"#);
    let rerolled = scripted(&world, r#"Reroll(district: "Town", seed: 8)"#);
    let roads = |world: &World| {
        Vec::from_iter(
            world.roads().filter(|road| road.road.name.contains("street")).map(|road| (road.id, road.points())),
        )
    };
    assert!(roads(&world) == roads(&rerolled) && buildings(&world).len() == lost(&world, &rerolled).len());
    let removed = scripted(&rerolled, r#"Delete("Town")"#);
    assert_eq!(Vec::from_iter(removed.roads().map(|road| road.road.name.clone())), ["Town street 3"]);
}

#[test]
fn a_parks_paths_are_curved_roads_that_come_and_go_with_it() {
    let start = land("plains");
    let park = r#"DistrictShape(name: "Park", style: "park", outline: [(30, 30), (120, 34), (110, 100), (34, 96)])"#;
    let paths = |world: &World| {
        let found = Vec::from_iter(world.roads().filter(|road| road.road.style.as_str() == "footpath").cloned());
        for path in &found {
            let middle = TilePos::under(path.line.point_at(path.line.length() / 2.0));
            assert!(path.road.curved && tile(world, 0, "ground", middle.into()) == "gravel", "at {middle}");
        }
        assert_eq!((found.len(), found.iter().filter(|path| path.line.is_closed()).count()), (5, 1));
        Vec::from_iter(found.iter().map(|path| path.id))
    };
    let laid = scripted(&start, park);
    let replanted = scripted(&laid, "RerollPart(part: Tiles(Rect(30, 30, 60, 70)), seed: 2)");
    assert_eq!(paths(&laid), paths(&replanted));
    let rerolled = scripted(&replanted, "RerollPart(part: Block((60, 60)), seed: 3)");
    assert!(paths(&rerolled) != paths(&laid) && problems(&rerolled).is_empty());
    assert!(documents(&scripted(&rerolled, r#"Delete("Park")"#)) == documents(&start));

    let edited = scripted(&laid, r#"EditRoad(road: "Park path 1", width: 4, alone: true), Delete("Park")"#);
    assert_eq!(Vec::from_iter(edited.roads().map(|road| road.road.name.as_str())), ["Park path 1"]);
}

#[test]
fn a_hedge_leaves_the_blocks_that_it_crosses_alone() {
    let before = town("");
    let house = building_near(&before, (100, 100));
    let (x, y) = (house.min.x, house.max.y + 1);
    let hedged =
        scripted(&before, &format!(r#"RoadPath(style: "hedge", points: [({}, {y}), ({}, {y})])"#, x - 6, x + 12));
    assert_eq!(buildings(&hedged), buildings(&before));
}
