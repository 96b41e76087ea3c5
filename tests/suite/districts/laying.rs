//! What `DistrictShape` lays, and what it refuses.

use std::collections::BTreeSet;

use glam::DVec2;
use serde_json::json;

use super::{PENTAGON, buildings, ground, land, problems, town};
use crate::edit::history::transcript::Syntax;
use crate::edit::primitives::library;
use crate::suite::support::{Shell, documents, rect, run_script, scripted, tile, without_ids};
use crate::world::{DistrictTheme, Instance, RoadPurpose, TilePos, TileRect, World, polygon};

/// Whether a road lies a little way out from one of a building's sides, given in its prefab's own tiles.
fn faces_a_road(world: &World, building: &Instance, side: TilePos) -> bool {
    let rect = building.prefab.size.rect();
    let way = (0..40).map(|step| rect.centre() + side.scaled(step)).filter(|&pos| rect.distance(pos) <= 16);
    way.map(|pos| building.transform.tile(pos)).any(|pos| {
        let roads = world.roads_in(TileRect::single(pos));
        roads.iter().any(|road| road.line.nearest(pos.centre()).distance <= road.outer_half_width())
    })
}

#[test]
fn districts_of_any_outline_seed_and_style_pass_the_checks_and_face_their_streets() {
    let rng = &mut fastrand::Rng::with_seed(15);
    let river = r#"RoadPath(points: [(-90, -30), (-10, 12), (40, -8), (90, 30)], style: "river", curved: true)"#;
    let avenue = "RoadPath(points: [(-90, -70), (90, 60)])";
    let lands = [land("hills"), scripted(&land("forest"), avenue), scripted(&land("plains"), river)];
    let styles = Vec::from_iter(lands[0].ids::<DistrictTheme>());
    assert_eq!(styles.len(), 5);
    for case in 0..10 {
        // A star round the seam. It is concave wherever a point falls short of its neighbours.
        let count = rng.u32(3..9);
        let outline = Vec::from_iter((0..count).map(|index| {
            let turn = (f64::from(index) + rng.f64() * 0.4) / f64::from(count);
            (DVec2::from_angle(turn * std::f64::consts::TAU) * (45.0 + rng.f64() * 35.0)).round()
        }));
        let style = styles[case % 5].as_str();
        let most = rng.i32(1..=6);
        let script = format!(
            "DistrictShape(outline: {:?}, style: {style:?}, streets: {}, density: {:?}, storeys: (1, {most}), seed: {}, falloff: {:?})",
            Vec::from_iter(outline.iter().map(|point| (point.x, point.y))),
            ["Grid", "Organic", "Radial", "Grid"][case % 4],
            rng.f32(),
            rng.u32(..),
            rng.f32(),
        );
        let world = scripted(&lands[case % 3], &script);
        assert_eq!(problems(&world), [""; 0], "{script}");
        let all = library::all_instances(&world).unwrap();
        assert!(style == "park" || !all.is_empty(), "{script}");
        for building in all {
            let rect = world.size().near(building.rect, TilePos::ZERO);
            assert!(rect.tiles().all(|pos| polygon::contains(&outline, pos.centre())), "{script}: outside at {rect:?}");
            assert!(style == "park" || faces_a_road(&world, &building, TilePos::new(0, 1)), "{script}: at {rect:?}");
            assert!(library::storeys(&building.prefab) <= most, "{script}");
        }
    }
}

#[test]
fn streets_are_roads_in_the_pattern_that_was_asked_for() {
    let inner = |world: &World| {
        let layout = world.districts().next().unwrap().1.layout.clone().unwrap();
        let ids = layout.streets.into_iter().filter(|(_, laid)| laid.line != 0).map(|(id, _)| id);
        Vec::from_iter(ids.map(|id| world.road(id).unwrap().clone()))
    };
    let degrees = BTreeSet::from_iter(inner(&town("angle: 30")).iter().map(|road| {
        let [from, to] = road.line.ends();
        (to - from).to_angle().to_degrees().rem_euclid(180.0).round() as i32
    }));
    assert_eq!(degrees, [30, 120].into());

    let bare = town("streets: None");
    let cleared = scripted(&town("seed: 1"), r#"EditDistrict(district: "Town", streets: None)"#);
    assert!(inner(&bare).is_empty() && inner(&cleared).is_empty());

    let rings = inner(&town("streets: Radial, centre: (120.5, 105.5)"));
    let hub = rings.iter().find(|road| road.line.is_closed() && road.line.length() < 150.0).unwrap();
    assert!(hub.line.vertices().iter().all(|vertex| (vertex.distance(DVec2::new(120.5, 105.5)) - 17.0).abs() < 0.2));

    let is_winding =
        |road: &crate::world::PlacedRoad| road.line.length() > road.line.ends()[0].distance(road.line.ends()[1]) + 0.5;
    assert!(inner(&town("streets: Organic")).iter().filter(|road| is_winding(road)).count() >= 3);
}

#[test]
fn streets_join_the_roads_round_an_outline_and_do_not_double_them() {
    let ring = r#"RoadPath(name: "Ring", points: [(30, 30), (190, 30), (190, 150), (30, 150), (30, 30)])"#;
    let world = scripted(
        &land("plains"),
        &format!("{ring}, DistrictShape(outline: [(38, 38), (183, 38), (183, 143), (38, 143)])"),
    );
    let roads = world.roads().filter(|road| !road.road.name.contains("path"));
    let (ring, streets): (Vec<_>, Vec<_>) = roads.partition(|road| road.road.name == "Ring");
    assert!(streets.len() >= 4);
    for street in streets {
        assert!(
            street.line.ends().iter().all(|&end| ring[0].line.nearest(end).distance < 0.1),
            "{:?}",
            street.points()
        );
    }
}

#[test]
fn a_river_closes_a_ring_of_roads_that_bridge_it() {
    let roads = r#"RoadPath(points: [(30, 50), (150, 50), (150, 130), (30, 130)]),
        RoadPath(points: [(65, 20), (65, 170)], style: "river")"#;
    let world = scripted(&land("plains"), &format!("{roads}, DistrictShape(ring: (110, 90))"));
    let built = buildings(&world).into_values().reduce(|all, next| all.union(next)).unwrap();
    assert!(built.min.x > 65 && built.min.y > 50 && built.max.x < 150 && built.max.y < 130, "{built:?}");
    assert!(built.size().width > 50 && problems(&world).is_empty());
}

#[test]
fn no_street_stops_just_short_of_another() {
    let outline = "[(20, 30), (200, 10), (250, 150), (170, 250), (30, 210)]";
    let avenue = "RoadPath(points: [(10, 60), (140, 150), (280, 120)], curved: true)";
    for (before, streets) in [("", "Radial"), (&*format!("{avenue},"), "Organic")] {
        let settings = format!(r#"style: "commercial", streets: {streets}, density: 0.0, seed: 1"#);
        let world = scripted(&land("plains"), &format!("{before} DistrictShape(outline: {outline}, {settings})"));
        let roads = Vec::from_iter(world.roads().filter(|road| road.style.purpose == RoadPurpose::Traffic));
        for street in roads.iter().filter(|road| road.road.district.is_some() && !road.line.is_closed()) {
            for end in street.line.ends() {
                let others = roads.iter().filter(|other| other.id != street.id);
                let gap = others.map(|other| other.line.nearest(end).distance).fold(f64::MAX, f64::min);
                assert!(!(2.0..12.0).contains(&gap), "{streets}: {gap} tiles short at {end}");
            }
        }
    }
}

#[test]
fn a_round_square_has_four_straight_beds_round_its_fountain() {
    let world = town(r#"style: "residential", streets: Radial, centre: (120.5, 105.5)"#);
    let square = rect(112, 97, 17, 17);
    let lawn = square
        .tiles()
        .zip(ground(&world, square))
        .filter(|(pos, key)| key == "lawn" && pos.centre().distance(square.centre().centre()) < 11.0);
    let lawn = Vec::from_iter(lawn.map(|(pos, _)| pos));
    let fountain = square.tiles().find(|&pos| tile(&world, 0, "object", pos.into()) == "fountain").unwrap();
    for (east, south) in [(false, false), (false, true), (true, false), (true, true)] {
        let bed = Vec::from_iter(lawn.iter().filter(|pos| (pos.x > fountain.x, pos.y > fountain.y) == (east, south)));
        let bounds = TileRect::spanning(*bed[0], *bed[bed.len() - 1]);
        assert!(bed.len() >= 9 && bounds.tiles().eq(bed.into_iter().copied()), "{bounds:?}");
    }
}

#[test]
fn heights_fall_away_from_the_centre() {
    let world = town(r#"style: "commercial", storeys: (1, 9), falloff: 1, centre: (80, 80)"#);
    let all = library::all_instances(&world).unwrap();
    let mean = |distances: std::ops::Range<f64>| {
        let near = all
            .iter()
            .filter(|building| distances.contains(&building.rect.centre().centre().distance(DVec2::splat(80.0))));
        near.clone().map(|building| f64::from(library::storeys(&building.prefab))).sum::<f64>() / near.count() as f64
    };
    assert!(mean(0.0..35.0) > mean(90.0..200.0) + 3.0, "{} and {}", mean(0.0..35.0), mean(90.0..200.0));
}

#[test]
fn a_style_mixes_tagged_prefabs_by_weight_and_turns_their_doors_to_the_street() {
    let prefabs = r#"
        Prefab(name: "Hut", size: (7, 6), tags: ["hut"]), Room(area: (0, 0, 7, 6)), Door((6, 3)),
        Prefab(name: "Shed", size: (6, 7), tags: ["shed"]), Room(area: (0, 0, 6, 7)), Door((3, 0)), Close,
        EditDistrictStyle(style: "residential", buildings: [], parks: 0, prefabs: [("hut", 5), ("shed", 1)])"#;
    let start = scripted(&land("plains"), prefabs);
    let world = scripted(&start, &format!("DistrictShape(outline: {PENTAGON})"));
    let all = library::all_instances(&world).unwrap();
    let (huts, sheds): (Vec<_>, Vec<_>) = all.iter().partition(|building| building.name() == "Hut");
    assert!(sheds.len() >= 5 && huts.len() > sheds.len() * 2, "{} and {}", huts.len(), sheds.len());
    assert!(huts.iter().all(|hut| faces_a_road(&world, hut, TilePos::new(1, 0))));
    assert!(sheds.iter().all(|shed| shed.name() == "Shed" && faces_a_road(&world, shed, TilePos::new(0, -1))));
    assert_eq!(problems(&world), [""; 0]);
    let removed = scripted(&world, r#"Delete("District 1")"#);
    assert!(documents(&removed) == documents(&start), "the prefabs are the designer's, and stay");
}

#[test]
fn the_same_script_lays_the_same_district_and_deleting_it_leaves_no_trace() {
    let start = scripted(&land("hills"), r#"Paint(tile: "snow", shape: Rect(80, 80, 60, 9))"#);
    let script = format!(r#"DistrictShape(name: "Town", outline: {PENTAGON}, streets: Organic, seed: 4)"#);
    let world = scripted(&start, &script);
    assert!(buildings(&world).len() > 40 && !ground(&world, rect(80, 80, 60, 9)).contains(&"snow".into()));
    assert!(without_ids(&world) == without_ids(&scripted(&start, &script)));
    let revised =
        r#"RoadPath(name: "Cut", points: [(110, 10), (100, 200)]), Reroll(district: "Town", seed: 9), Delete("Cut")"#;
    for world in [scripted(&world, revised), world] {
        assert!(documents(&scripted(&world, r#"Delete("Town")"#)) == documents(&start));
    }
}

#[test]
fn a_bad_outline_is_refused_in_plain_words() {
    let small = r#"DistrictShape(name: "Town", outline: [(80, 65), (130, 65), (105, 110)], storeys: (1, 1))"#;
    let world = scripted(&land("plains"), small);
    for (settings, words) in [
        ("outline: [(230, 200), (330, 300), (330, 200), (230, 300)]", "crosses itself at 280, 250"),
        ("outline: [(230, 200), (330, 300)]", "3 to 256 points"),
        ("outline: [(230, 200), (260, 200), (300, 200)]", "holds 0 tiles"),
        ("seed: 1", "one of `outline` and `ring`"),
        ("outline: [(0, 0), (600, 0), (0, 60)]", "at most 512 tiles across"),
        ("outline: [(60, 60), (160, 60), (100, 140)]", "It would cover Town"),
        (r#"outline: [(230, 200), (330, 200), (330, 300)], style: "old_twon""#, "old_town"),
        ("outline: [(230, 200), (330, 200), (330, 300)], falloff: 2", "falloff"),
        ("outline: [(230, 200), (330, 200), (330, 300)], angle: NaN", "angle"),
    ] {
        let error = run_script(&world, &format!("[DistrictShape({settings})]"), Syntax::Ron).err().unwrap().to_string();
        assert!(error.contains(words), "{settings}: {error}");
    }
}

#[test]
fn a_district_is_listed_with_its_outline_and_its_roads() {
    let shell = Shell::new();
    shell.run("new p --template empty");
    let plains = r#"Overmap(kind: "plains", shape: Rect(0, 0, 9, 9))"#;
    shell.apply(
        "p",
        &format!(r#"{plains}, DistrictShape(name: "Town", outline: [(40, 50), (110, 30), (100, 90)], style: "old_town", streets: Organic)"#),
    );
    let listed = &shell.json("list p districts")["items"][0];
    let keys = ["name", "x", "y", "style_key", "streets"].map(|key| listed[key].clone());
    assert_eq!(json!(keys), json!(["Town", 40, 30, "old_town", "Organic"]));
    assert_eq!(listed["outline"][1], json!([110.0, 30.0]));
    assert_eq!(listed["roads"].as_array().unwrap().len(), shell.world("p").roads().count());
    shell.run("check p --deny-warnings");
}

#[test]
fn a_yard_fence_meets_the_back_corners_of_a_hand_made_house() {
    let world = scripted(
        &land("plains"),
        r#"Prefab(name: "Hut", size: (7, 6), tags: ["hut"]), Room(area: (0, 0, 7, 6)), Door((3, 5)), Close,
        EditDistrictStyle(style: "residential", buildings: [], prefabs: [("hut", 1)], fences: ["fence"], alley: None),
        RoadPath(points: [(20, 60), (140, 60)]),
        DistrictShape(outline: [(30, 30), (130, 30), (130, 60), (30, 60)], streets: None, open_edge: true, density: 1)"#,
    );
    let huts = buildings(&world);
    assert!(huts.len() >= 8);
    for hut in huts.into_values() {
        let is_fence = |pos: TilePos| tile(&world, 0, "wall", pos.into()) == "fence";
        for (corner, side) in [(hut.min, -1), (hut.min.offset(6, 0), 1)] {
            let post = corner.offset(side, 0);
            let runs_on = is_fence(post.offset(0, -1)) || is_fence(post.offset(side, 0));
            assert!(is_fence(post) && runs_on, "beside {corner}");
        }
    }
}
