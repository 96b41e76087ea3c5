//! The commands that change roads.

use super::{Street, meadow, refusal, town};
use crate::suite::support::{scripted, tile};
use crate::world::World;

/// A road's points, as a script gives them.
fn points(world: &World, name: &str) -> Vec<(f64, f64)> {
    let road = world.roads().find(|placed| placed.road.name == name).unwrap();
    road.points().into_iter().map(|point| (point - 0.5).into()).collect()
}

fn junctions() -> World {
    scripted(
        &meadow(),
        r#"RoadPath(name: "Main", points: [(10, 60), (60, 60), (110, 60)]),
        RoadPath(name: "North", points: [(60, 10), (61, 58)]), RoadPath(name: "South", points: [(60, 60), (60, 110)]),
        RoadPath(name: "Mews", points: [(85, 20), (85, 57)]), RoadPath(name: "Fence", points: [(30, 20), (30, 58)], style: "fence")"#,
    )
}

#[test]
fn an_end_snaps_to_a_point_or_the_centre_line_of_a_road_that_it_can_join() {
    let world = scripted(&junctions(), r#"RoadPath(name: "Loose", points: [(20, 90), (20, 62)], no_snap: true)"#);
    let ends = ["North", "Mews", "Fence", "Loose"].map(|name| points(&world, name)[1]);
    assert_eq!(ends, [(60.0, 60.0), (85.0, 60.0), (30.0, 58.0), (20.0, 62.0)]);
}

#[test]
fn moving_a_junctions_point_moves_every_road_that_meets_there() {
    for edit in [r#""Main", points: [(10, 60), (62, 70), (110, 60)]"#, r#""South", points: [(62, 70), (60, 110)]"#] {
        let world = scripted(&junctions(), &format!("EditRoad(road: {edit})"));
        let met = [("Main", 1), ("North", 1), ("South", 0)].map(|(name, index)| points(&world, name)[index]);
        assert_eq!(met, [(62.0, 70.0); 3], "{edit}");
        let (x, y) = points(&world, "Mews")[1];
        assert!((y - (60.0 + (110.0 - x) / 4.8)).abs() < 0.1 && (x - 85.0).abs() < 2.0, "{x}, {y}");
    }
    let alone = scripted(&junctions(), r#"EditRoad(road: "South", points: [(62, 80), (60, 110)], alone: true)"#);
    assert_eq!(points(&alone, "Main")[1], (60.0, 60.0));
    let moved = scripted(&junctions(), r#"Move(what: "Main", by: (0, 20))"#);
    assert_eq!(["North", "Mews"].map(|name| points(&moved, name)[1]), [(60.0, 80.0), (85.0, 80.0)]);
}

#[test]
fn a_roundabout_and_its_junction_move_together() {
    let ring_at = |(x, y): (f64, f64)| [(x + 9.0, y), (x, y - 9.0), (x - 9.0, y), (x, y + 9.0), (x + 9.0, y)];
    let add = r#"Roundabout(name: "Ring", at: (60, 60), radius: 9)"#;
    let world = scripted(&junctions(), add);
    // Some of these land on the ring as it was, or on one of its points.
    for (x, y) in [(62.0, 70.0), (60.0, 69.0), (51.0, 60.0), (60.0, 51.0), (61.0, 60.0), (40.0, 85.0)] {
        for edit in [
            format!(r#"EditRoad(road: "Main", points: [(10, 60), ({x}, {y}), (110, 60)])"#),
            format!(r#"EditRoad(road: "South", points: [({x}, {y}), (60, 110)])"#),
            format!(r#"Move(what: "Ring", by: ({}, {}))"#, x - 60.0, y - 60.0),
        ] {
            let world = scripted(&world, &edit);
            let met = [("Main", 1), ("North", 1), ("South", 0)].map(|(name, index)| points(&world, name)[index]);
            assert_eq!((met, points(&world, "Ring")), ([(x, y); 3], ring_at((x, y)).into()), "{edit}");
        }
    }
    let alone = scripted(&world, r#"EditRoad(road: "South", points: [(62, 80), (60, 110)], alone: true)"#);
    assert_eq!(points(&alone, "Ring"), ring_at((60.0, 60.0)));

    let crossroads = r#"RoadPath(name: "Main", points: [(10, 60), (110, 60)]),
        RoadPath(name: "Slant", points: [(20, 20), (100, 100)])"#;
    let moved = scripted(&meadow(), &format!(r#"{crossroads}, {add}, Move(what: "Main", by: (0, 8))"#));
    assert_eq!(points(&moved, "Ring"), ring_at((68.0, 68.0)));
    assert_eq!(points(&moved, "Slant"), [(20.0, 20.0), (100.0, 100.0)]);
}

#[test]
fn an_end_on_a_pavement_snaps_and_follows_when_the_road_loses_a_bend_but_not_when_it_is_cut_short() {
    let world = scripted(
        &meadow(),
        r#"RoadPath(name: "Main", points: [(10, 40), (50, 80), (80, 80), (110, 40)]),
        RoadPath(name: "Mews", points: [(65, 10), (65, 75)])"#,
    );
    assert_eq!(points(&world, "Mews")[1], (65.0, 80.0));
    let end_after =
        |line: &str| points(&scripted(&world, &format!(r#"EditRoad(road: "Main", points: {line})"#)), "Mews")[1];
    assert_eq!(end_after("[(10, 40), (110, 40)]"), (65.0, 40.0));
    assert_eq!(end_after("[(10, 40), (50, 80)]"), (65.0, 80.0));
}

#[test]
fn a_road_in_a_poi_moves_turns_and_goes_with_it() {
    let world = scripted(
        &meadow(),
        r#"Poi(name: "Farm", area: (32, 32, 64, 32)), Paint(tile: "soil", shape: Rect(0, 0, 64, 32)),
        RoadPath(name: "Track", points: [(8, 10), (50, 10)]), Close"#,
    );
    assert_eq!(points(&world, "Track"), [(40.0, 42.0), (82.0, 42.0)]);
    let moved = scripted(&world, r#"Move(what: "Farm", by: (32, 64))"#);
    assert_eq!([(60, 42), (92, 106)].map(|at| tile(&moved, 0, "ground", at)), ["meadow", "asphalt"]);
    let turned = scripted(&world, r#"Turn(what: "Farm", turn: "r180")"#);
    assert_eq!(points(&turned, "Track"), [(87.0, 53.0), (45.0, 53.0)]);
    assert_eq!(tile(&turned, 0, "ground", (60, 53)), "asphalt");
    let grown = scripted(&world, r#"Resize(what: "Farm", area: (0, 0, 96, 64))"#);
    assert_eq!(points(&grown, "Track"), points(&world, "Track"));
    assert_eq!(tile(&grown, 0, "ground", (60, 42)), "asphalt");
    assert_eq!(scripted(&world, r#"Delete("Farm")"#).ids::<crate::world::Road>().count(), 0);
}

#[test]
fn roads_follow_their_style_and_keep_it_from_being_deleted() {
    let world = scripted(&meadow(), r#"RoadPath(name: "Main", points: [(8, 60), (120, 60)])"#);
    let restyled = scripted(&world, r#"EditRoadStyle(style: "street", surface: "cobbles", width: 3)"#);
    assert_eq!(Street::of(&restyled).letters("ground", (40, 56, 1, 9)), "mppcccppm");
    assert!(
        refusal(&world, r#"DeleteDefinition(what: Style(Road, "street"))"#)
            .contains("The road Main cannot do without it")
    );
}

#[test]
fn a_painted_road_takes_its_fittings_from_the_usual_style() {
    let street = town(
        r#"EditRoadStyle(style: "street", crossing: "arrow", rows: [(tile: "statue", spacing: 9.0)], tree: "tree_palm"),
        Road(through: [(8, 60), (120, 60)], plan: (trees: true)), Road(through: [(64, 10), (64, 60)])"#,
    );
    for (layer, ours, stock) in
        [("marking", "arrow", "crossing"), ("object", "statue", "lamp"), ("object", "tree_palm", "tree_oak")]
    {
        assert!(!street.find(layer, ours).is_empty() && street.find(layer, stock).is_empty(), "{ours}");
    }
}

#[test]
fn bad_roads_are_refused_in_plain_words() {
    let world = junctions();
    for (edits, words) in [
        ("RoadPath(points: [])", "has no length"),
        ("RoadPath(points: [(5, 5)])", "has no length"),
        ("RoadPath(points: [(5, 5), (5, 5), (5.2, 5)])", "has no length"),
        (r#"EditRoad(road: "Main", points: [(5, 5), (5, 5)])"#, "has no length"),
        ("RoadPath(points: [(5, 5), (9, 5)], width: 0)", "the width is 0, but must be from 1 to 48"),
        (r#"RoadPath(points: [(5, 5), (9, 5)], style: "stret")"#, "no road style stret"),
        ("RoadPath(points: [(5, 5), (9, 5)], island: true)", "Only a closed road"),
        ("RoadPath(points: [(5, 5), (9, NaN)])", "a point is at most"),
        ("RoadPath(points: [(0, 0), (2000, 0), (0, 9), (2000, 9), (0, 18), (2000, 18)])", "at most 8192 tiles long"),
        ("Roundabout(at: (5, 5), radius: 0)", "the radius is 0"),
        (r#"EditRoad(road: "Mane", width: 3)"#, "Main"),
        (r#"Prefab(name: "Hut", size: (9, 9)), RoadPath(points: [(1, 1), (5, 1)])"#, "Close it first"),
    ] {
        let message = refusal(&world, edits);
        assert!(message.contains(words), "{edits}: {message}");
    }
}
