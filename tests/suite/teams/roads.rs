//! Roads that two branches add and change.

use super::Repository;
use crate::suite::support::{paved, scripted};
use crate::world::{PlacedRoad, World};

fn named(world: &World, name: &str) -> PlacedRoad {
    world.roads().find(|placed| placed.road.name == name).unwrap().clone()
}

#[test]
fn a_road_merges_field_by_field_and_its_points_as_a_whole() {
    let main = r#"RoadPath(name: "Main", points: [(10, 40), (90, 40)])"#;
    let repository = Repository::of(&scripted(&paved(), main), true);
    assert!(repository.merge(
        r#"EditRoad(road: "Main", points: [(10, 40), (120, 40)]), RoadPath(points: [(50, 10), (50, 40)])"#,
        r#"EditRoad(road: "Main", width: 11), Paint(tile: "sand", shape: Cells([(30, 41)])),
        RoadPath(points: [(50, 40), (50, 70)])"#,
    ));
    let grounds = [(110, 45), (30, 41), (50, 20), (50, 60)].map(|at| repository.tile(0, "ground", at));
    assert_eq!(grounds, ["asphalt", "sand", "asphalt", "asphalt"]);
    assert_eq!(repository.tile(0, "marking", (50, 40)), "", "the three roads make a crossroads");

    let ending_at = |y: i32| format!(r#"EditRoad(road: "Main", points: [(10, 40), (120, {y})], alone: true)"#);
    assert!(!repository.merge(&ending_at(30), &ending_at(50)));
    repository.0.fails("check p", 1, &[]);
    repository.0.apply("p", "Settle(side: Theirs)");
    assert_eq!(named(&repository.0.world("p"), "Main").points()[1].y, 50.5);
}

#[test]
fn a_river_that_both_branches_dig_beside_takes_the_lower_level_everywhere() {
    let river = r#"Sculpt(how: Raise, shape: Rect(0, 20, 128, 40), times: 2),
        RoadPath(name: "Leat", points: [(4, 40), (124, 40)], style: "river")"#;
    let repository = Repository::of(&scripted(&paved(), river), true);
    assert!(repository.merge(
        "Sculpt(how: Lower, shape: Rect(40, 30, 8, 20))",
        "Sculpt(how: Lower, shape: Rect(90, 30, 8, 20), times: 2)"
    ));
    let river = named(&repository.0.world("p"), "Leat");
    assert_eq!([10.0, 60.0, 110.0].map(|along| river.level_at(along).steps()), [3, 2, 1]);
}
