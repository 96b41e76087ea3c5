//! Grading, and the levels of rivers.

use super::{Street, TOWN, hills, meadow, town};
use crate::suite::support::{rect, scripted};
use crate::world::TilePos;

/// A plateau at height 5 beside a pit at height 0, with sheer edges.
const CLIFFS: &str = "Sculpt(how: Raise, shape: Rect(30, 0, 30, 128), times: 3), Sculpt(how: Lower, shape: Rect(60, 0, 30, 128), times: 2)";

#[test]
fn a_road_over_cliffs_is_level_across_and_eases_its_slopes_whichever_came_first() {
    let road = "RoadPath(points: [(8, 60), (120, 60)])";
    for edits in [format!("{CLIFFS}, {road}"), format!("{road}, {CLIFFS}")] {
        let street = town(&edits);
        assert_eq!([street.height((59, 20)), street.height((60, 20))], [5, 0]);
        let profile = Vec::from_iter((8..=120).map(|x| street.height((x, 60))));
        assert!(profile.windows(4).all(|near| near[0].abs_diff(near[3]) <= 1), "{profile:?}");
        assert!(profile.contains(&5) && profile.contains(&0), "{profile:?}");
        assert!((8..=120).all(|x| (55..=65).all(|y| street.height((x, y)) == street.height((x, 60)))));
        assert!((8..=120).all(|x| (45..75).all(|y| street.height((x, y)).abs_diff(street.height((x, y + 1))) <= 1)));
    }
}

#[test]
fn a_building_beside_a_road_keeps_its_floor_and_its_way_in() {
    let hut = r#"Prefab(name: "Hut", size: (6, 5)), Room(area: (0, 0, 6, 5)), Door((2, 4)), Close, Place(prefab: "Hut", at: (53, 50))"#;
    let street = town(&format!("{CLIFFS}, {hut}, RoadPath(points: [(8, 60), (120, 60)])"));
    assert!(rect(53, 50, 6, 5).tiles().all(|pos| street.height(pos) == 5));
    assert!(street.connects((10, 60), (55, 52), |pos| pos.y >= 55 || (53..59).contains(&pos.x)));
}

#[test]
fn a_river_is_level_across_lies_below_its_banks_and_never_climbs() {
    for (land, points) in [(hills(), "(4, 60), (124, 60)"), (scripted(&meadow(), CLIFFS), "(35, 60), (124, 60)")] {
        let street = Street::of(&scripted(&land, &format!(r#"RoadPath(points: [{points}], style: "river")"#)));
        let levels = Vec::from_iter((36..124).map(|x| street.height((x, 60))));
        assert!(levels.is_sorted_by(|upper, lower| upper >= lower), "{levels:?}");
        for x in 36..124 {
            let level = street.height((x, 60));
            assert!((56..=64).all(|y| street.height((x, y)) == level), "{x}");
            assert!([54, 55, 65, 66].iter().all(|&y| street.height((x, y)) >= level), "{x}");
        }
    }
    let street = town(&format!(r#"{CLIFFS}, RoadPath(points: [(35, 60), (124, 60)], style: "river")"#));
    assert_eq!([40, 70, 110].map(|x| street.height((x, 60))), [4, 0, 0]);
}

#[test]
fn a_river_follows_sculpting_and_still_never_climbs() {
    let river = r#"Sculpt(how: Raise, shape: Rect(0, 0, 128, 128), times: 2), RoadPath(points: [(4, 60), (124, 60)], style: "river")"#;
    let levels = |edits: &str| {
        let street = town(&format!("{river}, {edits}"));
        [20, 65, 110].map(|x| street.height((x, 60)))
    };
    let dig = "Sculpt(how: Lower, shape: Rect(60, 50, 10, 20))";
    assert_eq!(levels(dig), [3, 2, 2]);
    assert_eq!(levels(&format!("{dig}, Sculpt(how: Raise, shape: Rect(60, 50, 10, 20))")), [3, 3, 3]);
    assert_eq!(levels("Sculpt(how: Raise, shape: Rect(60, 50, 10, 20))"), [3, 3, 3]);
    assert_eq!(levels("Sculpt(how: Smooth, shape: Rect(10, 50, 110, 20), times: 3)"), [3, 3, 3]);
    assert_eq!(levels(r#"Poi(name: "Pit", area: (96, 32, 32, 64), height: 1), Close"#), [3, 3, 0]);
}

#[test]
fn a_river_that_a_lower_one_joins_falls_to_it_and_rises_again_without_it() {
    let main = r#"RoadPath(points: [(45, 5), (45, 120)], style: "river")"#;
    let brook = r#"RoadPath(name: "Brook", points: [(80, 60), (45, 60)], style: "river", width: 3)"#;
    let [first, second] = [format!("{main}, {brook}"), format!("{brook}, {main}")]
        .map(|rivers| scripted(&meadow(), &format!("{CLIFFS}, {rivers}")));
    let street = Street::of(&first);
    assert_eq!(street.difference(&Street::of(&second)), None);
    assert_eq!([20, 60, 100].map(|y| street.height((45, y))), [4, 0, 0]);
    let alone = Street::of(&scripted(&first, r#"Delete("Brook")"#));
    assert_eq!(alone.difference(&town(&format!("{CLIFFS}, {main}"))), None);
}

#[test]
fn no_cliff_crosses_a_tangle_of_roads_in_the_hills() {
    let roads = r#"RoadPath(points: [(5, 20), (60, 30), (30, 60), (120, 100)], curved: true),
        RoadPath(points: [(10, 110), (115, 15)], style: "avenue"), RoadPath(points: [(70, 5), (50, 120)], style: "lane")"#;
    let street = Street::of(&scripted(&scripted(&hills(), CLIFFS), roads));
    let is_road = |pos: TilePos| ["asphalt", "pavement", "cobbles"].contains(&street.tile("ground", pos));
    for pos in TOWN.grown(-1).tiles().filter(|&pos| is_road(pos)) {
        assert!(pos.neighbours().iter().all(|&next| street.height(pos).abs_diff(street.height(next)) <= 1), "{pos}");
    }
}
