//! Positions within a tile and polygons: in turned instances, in pixels, and in a running game.

use glam::{DVec2, Vec2};

use super::{all_named, named, points};
use crate::edit::history::transcript::Syntax;
use crate::render::PlanView;
use crate::runtime::{EntityKey, Place, Session, Space};
use crate::suite::rendering::studio::{BLUE, Camera, studio, view};
use crate::suite::support::{bundled, floor, key, paved, rect, run_script, scripted};
use crate::world::{Entity, FloorSet, Orientation, Spot, TilePos, TileRect, Value};

/// An L whose rectangle has an even side, so that its middle tile moves when it is mirrored.
const ELL: &str = "[(1, 1), (5, 1), (5, 2.25), (2.5, 2.25), (2.5, 4), (1, 4)]";

#[test]
fn a_position_a_polygon_and_a_sprite_turn_with_their_instance_and_are_edited_through_it() {
    let hut = scripted(
        &paved(),
        &format!(
            r#"Prefab(name: "Hut", size: (8, 6)), Entity(type: "zone", name: "Ell", polygon: {ELL}),
            Entity(type: "person", name: "Ada", position: (1.25, 2.0), sprite: "bench"), Close"#
        ),
    );
    for turn in (0..8).map(|bits| Orientation::new(bits % 4, bits > 3)) {
        let world = scripted(&hut, &format!(r#"Place(prefab: "Hut", at: (20, 30), turn: "{turn}")"#));
        // Worked out apart from `Transform`: mirror across the prefab, and then turn it a quarter at a time.
        let placed = |point: DVec2| {
            let start = (DVec2::new(if turn.mirrored() { 8.0 - point.x } else { point.x }, point.y), [8.0, 6.0]);
            let quarter = |(point, [width, height]): (DVec2, [f64; 2]), _| {
                (DVec2::new(height - point.y, point.x), [height, width])
            };
            (0..turn.turns()).fold(start, quarter).0 + DVec2::new(20.0, 30.0)
        };
        let (ada, ell) = (named(&world, "Ada"), named(&world, "Ell"));
        let corners = points([(1.0, 1.0), (5.0, 1.0), (5.0, 2.25), (2.5, 2.25), (2.5, 4.0), (1.0, 4.0)]);
        assert_eq!(ell.outline(), Vec::from_iter(corners.into_iter().map(placed)), "{turn}");
        assert_eq!((ada.position(), ada.flipped), (placed(DVec2::new(1.25, 2.0)), turn.mirrored()), "{turn}");
        assert_eq!(ada.at, TilePos::under(placed(DVec2::new(1.5, 2.5))), "{turn}");
        assert_eq!([(1.5, 3.5), (4.0, 3.5)].map(|at| ell.contains(placed(at.into()))), [true, false], "{turn}");

        let [a, b, c] = [(0.0, 0.0), (4.0, 0.0), (0.3, 2.0)].map(|at| <(f64, f64)>::from(placed(at.into())));
        let edited = scripted(
            &world,
            &format!(
                r#"EditEntity(entity: "Ell", polygon: [{a:?}, {b:?}, {c:?}]), EditEntity(entity: "Ada", position: {c:?}),
                Place(prefab: "Hut", at: (0, 0))"#
            ),
        );
        let upright = |name| all_named(&edited, name).into_iter().find(|entity| entity.at.x < 10).unwrap();
        assert_eq!(upright("Ell").outline(), points([(0.0, 0.0), (4.0, 0.0), (0.3, 2.0)]), "{turn}");
        assert_eq!(upright("Ada").position(), DVec2::new(0.3, 2.0), "{turn}");
    }
}

#[test]
fn a_polygon_is_stretched_turned_and_made_a_rectangle_and_bad_ones_are_refused() {
    let world = scripted(&paved(), r#"Entity(type: "zone", name: "Z", polygon: [(10, 10), (14, 10), (10, 12)])"#);
    let outline = |edits: &str| named(&scripted(&world, edits), "Z").outline();
    assert_eq!(outline(r#"Resize(what: "Z", area: (0, 0, 8, 1))"#), points([(0.0, 0.0), (8.0, 0.0), (0.0, 1.0)]));
    assert_eq!(outline(r#"Turn(what: "Z", turn: "m0")"#), points([(14.0, 10.0), (10.0, 10.0), (14.0, 12.0)]));
    assert_eq!(outline(r#"EditEntity(entity: "Z", polygon: [])"#)[2], DVec2::new(14.0, 12.0));
    for (edits, words) in [
        (r#"Entity(type: "zone", polygon: [(0, 0), (1, 1)])"#, "3 points"),
        (r#"EditEntity(entity: "Z", polygon: [(0, 0), (1, 1)])"#, "polygon's points"),
        (r#"Entity(type: "zone", polygon: [(0, 0), (2000, 0), (0, 5)])"#, "1024"),
        (r#"Entity(type: "zone", polygon: [(0, 0), (1e300, 0), (0, 5)])"#, "a point is at most"),
        (r#"Entity(type: "car", at: Cells([(1, 1)]), position: (1, 1))"#, "just one of"),
        (r#"EditEntity(entity: "Z", offset: (0.6, 0))"#, "an offset"),
    ] {
        let error = run_script(&world, &format!("[{edits}]"), Syntax::Ron).map(drop).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn an_entity_is_drawn_at_its_position_with_its_own_sprite_flipped() {
    // The sprite's left half is blue, and its right half is the next colour of the sheet.
    let start = r#"EditTile(tile: "cyan", art: [(368, 0)]), AddType(name: "Bare"),
        Entity(type: "bare", name: "A", at: Cells([(40, 40)]), sprite: "cyan")"#;
    let blue_middles = |edits: &str| {
        let mut camera = Camera::new(&scripted(studio("").world(), &format!("{start}, {edits}")));
        let plan = PlanView { centre: (40.5, 40.5).into(), scale: 32.0, floor: Some(floor(0)), hidden: FloorSet::NONE };
        [camera.shoot_plan(&plan), camera.shoot(&view((40, 40), 0.0))].map(|picture| picture.measure(BLUE))
    };
    let centred = blue_middles("");
    for (edits, tiles) in [
        (r#"EditEntity(entity: "A", position: (40.75, 40.125))"#, Vec2::new(0.25, -0.375)),
        (r#"EditEntity(entity: "A", flipped: true)"#, Vec2::new(0.5, 0.0)),
    ] {
        for ((before, size), (after, _)) in centred.into_iter().zip(blue_middles(edits)) {
            assert!((after - before).distance(tiles * size.y) <= 1.5, "{edits}: from {before} to {after}, {size}");
        }
    }
}

#[test]
fn a_game_finds_the_zones_round_a_point_across_the_seam_and_after_changing_them() {
    let world = scripted(
        &paved(),
        r#"Entity(type: "zone", name: "Bay", polygon: [(-150, -4), (6, -4), (6, 6), (3, 0), (-150, 6)]),
        Entity(type: "zone", name: "Box", at: Cells([(5, 5)]), size: (3, 3)),
        Floor(1), Entity(type: "zone", name: "Above", at: Cells([(5, 5)]), size: (9, 9))"#,
    );
    let bundle = bundled(&world);
    let mut session = Session::new(&bundle).unwrap();
    let names = |session: &Session, x, y| {
        let zones = session.zones_at(Space::Planet, floor(0), DVec2::new(x, y)).unwrap();
        let mut names = Vec::from_iter(zones.into_iter().map(|zone| zone.entity.name));
        names.sort();
        names.join(" ")
    };
    assert_eq!(
        [(5.9, 4.5), (4.1, 4.5), (3.0, 2.0), (-100.0, -2.0), (284.0, 382.0)].map(|(x, y)| names(&session, x, y)),
        ["Bay Box", "Box", "", "Bay", "Bay"]
    );

    session.add_scope(rect(0, 0, 8, 8)).unwrap();
    let near = session.zones_in(Space::Planet, rect(5, 5, 1, 1)).unwrap();
    let moved = EntityKey::of(near.iter().find(|zone| zone.entity.name == "Box").unwrap());
    session.move_entity(&moved, Place::on_planet(Spot::on_street((383, 100).into()))).unwrap();
    assert_eq!([(4.1, 4.5), (0.5, 100.0)].map(|(x, y)| names(&session, x, y)), ["", "Box"]);
    assert!(session.zones_in(Space::Planet, TileRect::single(TilePos::ZERO).grown(600)).is_err());
}

#[test]
fn a_save_and_a_snapshot_keep_an_entitys_sprite_position_polygon_and_lists() {
    let bundle = bundled(&paved());
    let mut session = Session::new(&bundle).unwrap();
    let place = Place::on_planet(Spot::on_street((9, 9).into()));
    let player = session.add_player(place).unwrap();
    let mut statue = Entity { sprite: Some(key("statue")), flipped: true, ..Entity::new(key("person"), TilePos::ZERO) };
    statue.set_position(DVec2::new(9.125, 9.75));
    statue.properties.insert("loot".into(), Value::List(vec![Value::Int(i64::MAX), Value::Text("a\nb".into())]));
    let mut zone = Entity::new(key("zone"), TilePos::ZERO);
    zone.set_polygon(&points([(8.0, 8.0), (11.0, 8.5), (8.0, 11.0)]));
    let keys = [&statue, &zone].map(|entity| session.add_entity(place, entity.clone()).unwrap());

    let snapshot = session.snapshot(player, 4).unwrap();
    let seen = snapshot.floors.iter().flat_map(|floor| &floor.entities).find(|seen| seen.key == keys[0]).unwrap();
    assert_eq!((seen.position, &seen.sprite, seen.flipped), (DVec2::new(9.125, 9.75), &statue.sprite, true));
    let loaded = Session::load(&bundle, "save", &session.save()).unwrap();
    assert_eq!(keys.map(|key| loaded.entity(&key).unwrap().1), [statue, zone]);
}
