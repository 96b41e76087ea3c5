//! Where vessels and entities are at a moment, and which way they face.

use glam::DVec2;

use crate::runtime::Session;
use crate::scene::{Flight, Pose, View, heading_of, pose_at, turn_between, vessels_at};
use crate::suite::support::{bundled, paved, rect, scripted};

#[test]
fn the_preview_the_checks_and_a_game_have_a_vessel_in_the_same_place() {
    let world = scripted(
        &paved(),
        r#"Airship("Gull"), Object(name: "Gull", at: (0.5, 0.5, 30.0), vessel: "Gull",
            route: [(10.5, 1.5, 90.0), (10.5, 1.5, 60.0), (10.5, 1.5, 60.0), (2.5, 10.0, 45.0)])"#,
    );
    let checked = Flight::of_object(world.objects().next().unwrap().1, world.size(), &world.settings().aviation);
    let mut session = Session::new(&bundled(&world)).unwrap();
    let mut rng = fastrand::Rng::with_seed(17);
    while session.clock() < 6.0 * checked.seconds() {
        session.advance(rng.f64().powi(3) * 20.0).unwrap();
        let (game, preview) = (session.sky().poses()[0], vessels_at(&world, session.clock())[0]);
        let mut view = View::new(DVec2::ZERO, 0.0);
        checked.steer(&mut view, session.clock() % checked.seconds());
        for (position, altitude) in [(preview.position, preview.altitude), (view.position, view.altitude)] {
            assert!(world.size().point_delta(position, game.position).length() < 1e-3, "{}", session.clock());
            assert!((altitude - game.altitude).abs() < 1e-3, "{}", session.clock());
        }
        assert!(turn_between(game.heading, preview.heading).abs() < 0.1, "{}", session.clock());
    }
    let much_later = vessels_at(&world, 1e7 * checked.seconds())[0];
    assert!(much_later.position.distance(DVec2::splat(16.0)) < 0.01);
}

/// A person's poses, a hundred to each tile that they walk.
fn walking(stops: &str, speed: f64) -> Vec<Pose> {
    let properties = format!(r#"{{"route": Route([{stops}]), "speed": Number({speed:?})}}"#);
    let edits = format!(r#"Entity(type: "person", at: Cells([(50, 50)]), heading: 45.0, properties: {properties})"#);
    let world = scripted(&paved(), &edits);
    let placed = world.entities_in(rect(50, 50, 1, 1)).unwrap().remove(0);
    let person = world.catalog().entity_type("person").unwrap();
    (0..15_000).map(|step| pose_at(&placed, person, f64::from(step) / 100.0)).collect()
}

#[test]
fn an_entity_faces_the_way_that_it_goes_and_turns_smoothly() {
    let curve = "(4, 1, 0.0), (7, 3, 0.0), (9, 6, 0.0), (10, 10, 0.0), (9, 14, 0.0), (6, 17, 0.0), (0, 18, 0.0), \
        (-6, 16, 0.0), (-9, 10, 0.0), (-8, 4, 0.0), (-4, 1, 0.0)";
    // The most by which it may face off its way is half of its sharpest turn.
    for (stops, most) in [(curve, 23.0), ("(9, 9, 0.0), (0, 18, 0.0), (-9, 9, 0.0)", 45.5), ("(1, 0, 0.0)", 90.5)] {
        for speed in [1.0, -1.0] {
            let poses = walking(stops, speed);
            let steps = poses.windows(2).filter(|pair| pair[0].position.distance(pair[1].position) > 0.00999);
            let off =
                |pair: &[Pose]| turn_between(pair[0].heading, heading_of(pair[1].position - pair[0].position)).abs();
            assert!(steps.map(off).all(|off| off <= most), "{stops} at {speed}");
            assert!(poses.windows(2).all(|pair| turn_between(pair[0].heading, pair[1].heading).abs() < 2.0), "{stops}");
        }
    }
    let diagonal = walking("(9, 9, 0.0), (0, 18, 0.0), (-9, 9, 0.0)", 1.0);
    assert_eq!([0, 600, 1900, 3200].map(|step| diagonal[step].heading.round()), [135.0, 135.0, 225.0, 315.0]);
    assert!(walking("(0, 0, 4.0)", 1.0).iter().all(|pose| pose.heading == 45.0));
    assert!(walking("(5, 0, 0.0)", 0.0).iter().all(|pose| pose.heading == 45.0 && !pose.is_moving));
}
