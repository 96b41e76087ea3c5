//! The tiles that roads lay.

use super::{Street, TOWN, hills, meadow, town};
use crate::suite::support::{contents, rect, scripted, tile};
use crate::world::{RoadCover, TilePos};

const MAIN: &str = r#"RoadPath(name: "Main", points: [(8, 60), (120, 60)])"#;
const RIVER: &str = r#"RoadPath(name: "River", points: [(64, 5), (64, 120)], style: "river")"#;

#[test]
fn a_street_has_its_styles_cross_section() {
    let street = town(MAIN);
    assert_eq!(street.letters("ground", (40, 54, 1, 13)), "mppaaaaaaappm");
    assert_eq!(street.letters("marking", (40, 54, 1, 13)), "......r......");
    let lamps = street.find("object", "lamp");
    assert_eq!(lamps.len(), 14);
    assert!(lamps.iter().all(|lamp| lamp.y == 56 || lamp.y == 64), "{lamps:?}");
    for (width, section) in [(1, "mmmmppappmmmm"), (4, "mmmppaaaappmm")] {
        let narrow = town(&format!(r#"{MAIN}, EditRoad(road: "Main", width: {width})"#));
        assert_eq!(narrow.letters("ground", (40, 54, 1, 13)), section);
        assert_eq!(narrow.find("marking", "road_line"), []);
    }
}

#[test]
fn a_junction_has_a_crossing_on_each_arm_and_a_bend_has_none() {
    let tee = town(&format!("{MAIN}, RoadPath(points: [(64, 10), (64, 58)])"));
    assert_eq!(tee.letters("marking", (54, 60, 21, 1)), "rrrcc...........ccrrr");
    assert_eq!(tee.letters("marking", (64, 50, 1, 8)), "rrrcc...");
    // Traffic keeps to the right.
    assert_eq!(tee.letters("marking", (56, 57, 1, 7)), "...rsss");
    assert_eq!(tee.letters("ground", (50, 64, 29, 1)), "p".repeat(29));
    assert_eq!([tee.tile("ground", (60, 56)), tee.tile("ground", (59, 55))], ["asphalt", "pavement"]);

    for bend in [
        "RoadPath(points: [(8, 60), (64, 60), (64, 10)])",
        "RoadPath(points: [(8, 60), (64, 60)]), RoadPath(points: [(64, 10), (64, 60)])",
    ] {
        assert_eq!(town(bend).find("marking", "crossing"), [], "{bend}");
    }
    for (end, middle) in
        [("(20, 10), (108, 110)", ""), ("(10, 35), (118, 85)", "road_line"), ("(60, 10), (68, 110)", "")]
    {
        let street = town(&format!("{MAIN}, RoadPath(points: [{end}])"));
        assert!(street.find("marking", "crossing").len() >= 4 * 12, "{end}");
        assert!(street.find("object", "lamp").iter().all(|&lamp| street.tile("ground", lamp) == "pavement"), "{end}");
        assert_eq!(street.tile("marking", (64, 60)), middle, "only a slanting junction keeps a line");
    }
}

#[test]
fn a_wide_road_that_ends_on_a_narrow_one_at_any_angle_leaves_its_far_side_straight() {
    for points in ["(64, 10), (64, 60)", "(110, 25), (64, 60)", "(64, 60), (30, 10)"] {
        let street = town(&format!(r#"{MAIN}, RoadPath(points: [{points}], style: "avenue")"#));
        let rows = [63, 64, 66].map(|y| street.letters("ground", (44, y, 40, 1)));
        assert_eq!(rows, ["a", "p", "m"].map(|letter| letter.repeat(40)), "{points}");
        assert_eq!(street.tile("ground", (64, 56)), "asphalt");
    }
}

#[test]
fn a_road_joins_painted_and_overmap_roads_whichever_came_first() {
    let side = "RoadPath(points: [(80, 10), (80, 80)])";
    for main in ["Road(through: [(8, 80), (120, 80)])", r#"Overmap(kind: "road", shape: Rect(0, 2, 4, 1))"#] {
        for edits in [format!("{main}, {side}"), format!("{side}, {main}")] {
            let street = town(&edits);
            assert_eq!(street.letters("ground", (80, 70, 1, 16)), "aaaaaaaaaaaaaapp", "{edits}");
            assert_eq!(street.letters("ground", (70, 78, 21, 1)), "a".repeat(21), "{edits}");
            assert_eq!(street.letters("marking", (80, 70, 1, 7)), "rrrcc..", "{edits}");
            assert_eq!(street.letters("marking", (70, 80, 21, 1)), "rr.cc...........cc.rr", "{edits}");
            assert_eq!(street.letters("marking", (73, 76, 1, 9)), ".ccccccc.", "{edits}");
            assert_eq!([(76, 76), (75, 75)].map(|at| street.tile("ground", at)), ["asphalt", "pavement"], "{edits}");
        }
    }
}

#[test]
fn a_lane_stops_at_a_painted_roads_kerb() {
    let street = town(r#"Road(through: [(8, 80), (120, 80)]), RoadPath(points: [(80, 10), (80, 80)], style: "lane")"#);
    assert_eq!(street.letters("ground", (80, 73, 1, 14)), "ccccaaaaaaappm");
}

#[test]
fn a_dead_end_is_round_unless_it_would_cut_into_something() {
    let lane = r#"RoadPath(points: [(20, 60), (60, 60)], style: "lane")"#;
    for (edits, ahead) in [
        (lane.into(), "ccccpm"),
        (format!(r#"Paint(tile: "gravel", shape: Rect(61, 50, 9, 20)), {lane}"#), "ccgggg"),
        (format!(r#"{lane}, RoadPath(points: [(61, 20), (61, 90)], style: "footpath", width: 5)"#), "ccgggm"),
        (format!(r#"Paint(tile: "soil", shape: Rect(62, 50, 9, 20)), {lane}"#), "ccmsss"),
    ] {
        assert_eq!(town(&edits).letters("ground", (59, 60, 6, 1)), ahead, "{edits}");
    }
}

#[test]
fn a_roundabout_cuts_the_roads_that_cross_it() {
    let street =
        town(&format!("{MAIN}, RoadPath(points: [(64, 10), (64, 110)]), Roundabout(at: (64, 60), radius: 12)"));
    assert_eq!(street.letters("ground", (64, 60, 18, 1)), "lllllllppaaaaaaaaa");
    assert_eq!(street.letters("marking", (52, 60, 25, 1)), ".".repeat(25));
    assert!(street.connects((10, 60), (64, 108), |pos| street.tile("ground", pos) == "asphalt"));
}

#[test]
fn paint_on_an_island_stays_when_a_road_is_drawn_through_the_roundabout() {
    let ring = "Roundabout(at: (64, 60), radius: 12)";
    let paint = r#"Paint(tile: "cobbles", shape: Rect(62, 58, 5, 5)), Paint(tile: "statue", shape: Cells([(64, 60)]))"#;
    let street = town(&format!("{ring}, {paint}, {MAIN}"));
    assert_eq!(street.letters("ground", (61, 60, 7, 1)), "lcccccl");
    assert_eq!(street.tile("object", (64, 60)), "statue");
    let street = town(&format!("{paint}, {MAIN}, {ring}"));
    assert_eq!(street.letters("ground", (61, 60, 7, 1)), "lllllll", "the roundabout hides older paint");
}

#[test]
fn a_road_bridges_a_river_the_sea_and_a_painted_pond() {
    let pond = r#"Paint(tile: "water", shape: Rect(60, 5, 9, 115))"#;
    for water in [RIVER, pond] {
        let street = town(&format!("{water}, {MAIN}"));
        assert_eq!(street.letters("ground", (61, 54, 1, 13)), "wbbaaaaaaabbw", "{water}");
        assert_eq!(street.letters("wall", (61, 54, 1, 13)), ".r.........r.", "{water}");
        assert!(street.height((61, 60)) > street.height((61, 50)));
        assert!(street.connects((10, 60), (118, 60), |pos| (55..=65).contains(&pos.y)));
        assert_eq!(street.tile("ground", (40, 56)), "pavement");
    }
    let sea = r#"Overmap(kind: "ocean", shape: Rect(1, 0, 2, 4))"#;
    let street = town(&format!("{MAIN}, {sea}"));
    assert_eq!(street.letters("ground", (64, 54, 1, 13)), "dbbaaaaaaabbd");
    assert!(street.connects((10, 60), (118, 60), |pos| (55..=65).contains(&pos.y)));
}

#[test]
fn a_river_passes_under_a_painted_road() {
    let street = town(&format!("Road(through: [(8, 60), (120, 60)]), {RIVER}"));
    assert_eq!(street.letters("ground", (57, 30, 15, 1)), "msswwwdddwwwssm");
    assert_eq!(street.letters("ground", (61, 54, 1, 13)), "wbbaaaaaaabbw");
    assert_eq!(street.letters("wall", (61, 54, 1, 13)), ".r.........r.");
    assert!(street.connects((10, 60), (118, 60), |pos| (55..=65).contains(&pos.y)));
}

#[test]
fn a_wall_at_any_angle_is_unbroken_and_opens_for_a_path() {
    for style in ["wall", "fence", "hedge"] {
        let ring = format!(
            r#"RoadPath(points: [(20, 60), (61, 23), (100, 70), (55, 101), (20, 60)], style: "{style}", curved: true)"#
        );
        let street = town(&ring);
        assert!(!street.connects((60, 60), (2, 2), |_| true), "{style}");
        let is_wall = |pos: TilePos| !street.tile("wall", pos).is_empty();
        let mut walls = TOWN.tiles().filter(|&pos| is_wall(pos));
        assert!(walls.all(|pos| pos.neighbours().into_iter().filter(|&next| is_wall(next)).count() >= 2), "{style}");
        let gated = town(&format!(r#"{ring}, RoadPath(points: [(60, 60), (3, 14)], style: "footpath", width: 1)"#));
        assert!(gated.connects((60, 60), (3, 14), |pos| gated.tile("ground", pos) == "gravel"), "{style}");
    }
}

#[test]
fn scenery_is_cleared_from_a_road_and_comes_back() {
    let forest = scripted(&meadow(), r#"Overmap(kind: "forest", shape: Rect(0, 0, 8, 8))"#);
    let trees = |street: &Street| street.letters("object", (10, 54, 108, 13)).matches('t').count();
    let cleared = scripted(&forest, MAIN);
    assert!(trees(&Street::of(&forest)) > 20);
    assert_eq!(trees(&Street::of(&cleared)), 0);
    assert_eq!(Street::of(&scripted(&cleared, r#"Delete("Main")"#)).difference(&Street::of(&forest)), None);
}

#[test]
fn a_road_hides_earlier_paint_and_later_paint_stays_on_top() {
    let yard = r#"Paint(tile: "lawn", shape: Rect(30, 40, 20, 40)), Paint(tile: "crate", shape: Cells([(35, 61)]))"#;
    let by_hand = r#"Paint(tile: "plaza", shape: Cells([(40, 59)])), Paint(tile: "lawn", shape: Cells([(41, 59)])),
        Paint(tile: "manhole", shape: Cells([(42, 59)])), Erase(shape: Rect(60, 60, 2, 1), layer: "marking")"#;
    let world = scripted(&meadow(), &format!("{yard}, {MAIN}, {by_hand}"));
    for edits in ["width: 7", "width: 11", "points: [(2, 60), (125, 60)]"] {
        let street = Street::of(&scripted(&world, &format!(r#"EditRoad(road: "Main", {edits})"#)));
        assert_eq!(street.letters("ground", (39, 59, 4, 1)), "apla", "{edits}");
        assert_eq!([street.tile("marking", (42, 59)), street.tile("object", (35, 61))], ["manhole", ""], "{edits}");
        assert_eq!(street.letters("marking", (59, 60, 4, 1)), "r..r", "{edits}");
    }
    let renamed = scripted(
        &world,
        r#"RenameDefinition(what: Tile("lawn"), to: "turf"), RenameDefinition(what: Style(Road, "street"), to: "high")"#,
    );
    assert_eq!(Street::of(&renamed).letters("ground", (39, 59, 4, 1)), "apta");
    let deleted = Street::of(&scripted(&world, r#"Delete("Main")"#));
    assert_eq!(deleted.letters("ground", (39, 59, 4, 1)), "lpll");
    assert_eq!(deleted.tile("object", (35, 61)), "crate");
}

#[test]
fn a_road_runs_on_across_the_worlds_edge() {
    let world =
        scripted(&meadow(), "RoadPath(points: [(-30, -30), (30, 30)]), RoadPath(points: [(226, 30), (286, -30)])");
    let moved = scripted(&meadow(), "RoadPath(points: [(34, 34), (94, 94)]), RoadPath(points: [(34, 94), (94, 34)])");
    assert_eq!(tile(&world, 0, "ground", (255, 255)), "asphalt");
    for pos in rect(-64, -64, 128, 128).chunks() {
        assert!(contents(&world.chunk(pos).unwrap()) == contents(&moved.chunk(pos.offset(2, 2)).unwrap()), "{pos}");
    }
}

#[test]
fn the_cover_of_roads_ignores_what_is_painted_over_them() {
    let world = scripted(&meadow(), &format!(r#"{MAIN}, {RIVER}, Paint(tile: "sand", shape: Rect(30, 50, 1, 20))"#));
    let cover = |x, y| world.road_cover(rect(x, y, 1, 1)).unwrap().pop().map(|(_, cover)| cover);
    let expected = [Some(RoadCover::Surface), Some(RoadCover::Side), None, Some(RoadCover::Water)];
    assert_eq!([cover(30, 60), cover(30, 55), cover(30, 54), cover(64, 20)], expected);
}

/// If this fails, saved projects would change. Keep these rules, and add a new version beside them.
#[test]
fn version_1_lays_the_same_cells_for_ever() {
    let world = scripted(
        &hills(),
        r#"RoadPath(points: [(5, 20), (40, 33.25), (70, 80), (120, 100)], curved: true),
        RoadPath(points: [(10, 110), (115, 15)], style: "avenue"), Roundabout(at: (30, 92), radius: 13),
        RoadPath(points: [(100, 2), (85, 60), (95, 125)], style: "river", curved: true),
        RoadPath(points: [(20, 5), (25, 60), (120, 70)], style: "footpath", curved: true),
        RoadPath(points: [(50, 5), (60, 120)], style: "fence"), RoadPath(points: [(110, 40), (112, 120)], style: "lane")"#,
    );
    let text = String::from_iter(TOWN.chunks().map(|pos| contents(&world.chunk(pos).unwrap())));
    assert_eq!(crc32fast::hash(text.as_bytes()), 2_865_744_806);
}
