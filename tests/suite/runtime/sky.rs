//! Overmap objects, and being aboard one.

use super::{cell, playing, spot};
use crate::runtime::{Condition, Craft, Event, Place, PlayerId, Session, SkyEvent, Space, Stance, Step};
use crate::suite::support::{bundled, floor, paved, scripted};
use crate::world::{Cell, ObjectId, TilePos};

pub(super) const AIRSHIP: &str =
    r#"Airship("Gull"), Object(name: "Gull", at: (3.5, 3.5, 60.0), vessel: "Gull", radius: 1)"#;

pub(super) fn named(session: &Session, name: &str) -> (ObjectId, Craft) {
    session.sky().iter().find(|(_, object, _)| object.name == name).map(|(id, _, craft)| (id, craft.clone())).unwrap()
}

pub(super) fn after(session: &mut Session, seconds: f64) -> Vec<Event> {
    session.take_events();
    session.advance(seconds).unwrap();
    session.take_events().into_iter().filter(|event| matches!(event, Event::Sky(_) | Event::Fell { .. })).collect()
}

pub(super) fn aboard(session: &mut Session) -> (PlayerId, ObjectId) {
    let player = session.add_player(super::place(0, 0)).unwrap();
    session.call_taxi(player).unwrap();
    session.fly(player, named(session, "Gull").1.position, 24.0).unwrap();
    (player, session.board(player).unwrap())
}

#[test]
fn an_object_follows_its_route_the_short_way_round_and_boost_burns_gas() {
    let (mut session, _) =
        playing(r#"Object(name: "A", at: (0.5, 0.5, 30.0), speed: 4.0, route: [(9.5, 0.5, 30.0)])"#, (0, 0));
    let id = named(&session, "A").0;
    after(&mut session, 10.0);
    assert_eq!(named(&session, "A").1.position.round(), glam::dvec2(360.0, 16.0));
    session.set_boost(id, true).unwrap();
    session.refuel(id, None, 2.0).unwrap();
    after(&mut session, 5.0);
    assert_eq!((named(&session, "A").1.position.x.round(), named(&session, "A").1.gas), (332.0, 0.0));
    after(&mut session, 7.0 + 24.0);
    assert!((named(&session, "A").1.position.x - 16.0).abs() < 1.0);
    assert_eq!([0.0, 0.1, 25.0, 25.1, 60.0].map(|metres| session.sky().z_level(metres)), [1, 2, 2, 3, 4]);
}

#[test]
fn objects_pass_over_each_other_block_on_one_z_level_and_crash_when_fast() {
    let meeting = |metres: f64, speed: f64| {
        let edits = format!(
            r#"Object(name: "A", at: (0.5, 0.5, 30.0), speed: {speed:?}, route: [(4.5, 0.5, 30.0)]), Object(name: "B", at: (2.5, 0.5, {metres:?}))"#
        );
        let (mut session, _) = playing(&edits, (0, 0));
        (after(&mut session, 128.0 / speed + 30.0), named(&session, "A"), named(&session, "B"))
    };
    assert_eq!(meeting(60.0, 20.0).0, []);
    let (events, a, b) = meeting(40.0, 5.0);
    assert_eq!((events, a.1.position.x.round()), (vec![Event::Sky(SkyEvent::Blocked(a.0, b.0))], 48.0));
    let (events, a, b) = meeting(40.0, 20.0);
    assert_eq!(events, [SkyEvent::Collided(a.0, b.0), SkyEvent::Crashed(a.0), SkyEvent::Crashed(b.0)].map(Event::Sky));
}

#[test]
fn each_lift_has_its_climb_and_without_power_one_drops_and_the_other_sinks() {
    let edits = r#"Object(name: "Gas", at: (0.5, 0.5, 10.0), route: [(0.5, 0.5, 500.0)]),
        Object(name: "Repulsors", at: (5.5, 0.5, 10.0), route: [(5.5, 0.5, 500.0)], lifted_by: Repulsors)"#;
    let (mut session, _) = playing(edits, (0, 0));
    let state = |session: &Session| {
        ["Gas", "Repulsors"].map(|name| named(session, name).1).map(|craft| (craft.metres.round(), craft.condition))
    };
    after(&mut session, 10.0);
    assert_eq!(state(&session), [(40.0, Condition::Flying), (90.0, Condition::Flying)]);
    session.set_power(named(&session, "Gas").0, false).unwrap();
    session.refuel(named(&session, "Repulsors").0, Some(0.0), 0.0).unwrap();
    after(&mut session, 10.0);
    assert_eq!(state(&session), [(20.0, Condition::Flying), (0.0, Condition::Crashed)]);
    assert_eq!(after(&mut session, 11.0), [Event::Sky(SkyEvent::Crashed(named(&session, "Gas").0))]);
}

#[test]
fn a_flyer_boards_only_on_the_z_level_and_within_the_radius() {
    let (mut session, player) = playing(AIRSHIP, (0, 0));
    session.call_taxi(player).unwrap();
    for (east, metres, can_board) in [(0.0, 49.0, false), (49.0, 60.0, false), (0.0, 76.0, false), (47.0, 51.0, true)] {
        session.fly(player, glam::dvec2(112.0 + east, 112.0), metres / 2.5).unwrap();
        assert_eq!(session.board(player).is_ok(), can_board, "{east}, {metres}");
    }
    let gull = named(&session, "Gull").0;
    assert!(session.loaded().eq([0, 1].map(|y| (Space::Aboard(gull), crate::world::ChunkPos::new(0, y)))));
    let zones = session.tiles(Space::Aboard(gull)).unwrap().air_zones_in([Default::default()], None).unwrap();
    assert!(zones.len() == 1 && zones[0].is_sealed() && zones[0].cells.iter().any(|spot| spot.floor == floor(2)));
}

#[test]
fn a_vessel_lands_on_the_ground_beneath_and_takes_its_changes_and_people_up_again() {
    let bundle = bundled(&scripted(&paved(), AIRSHIP));
    let mut session = Session::new(&bundle).unwrap();
    let (player, gull) = aboard(&mut session);
    let Stance::OnFoot(on_deck) = session.stance(player).unwrap() else { panic!("not on foot") };
    let (space, cabin) = (Space::Aboard(gull), spot(10, 20, 1));
    let tile = |session: &Session, place: Place, layer| {
        let chunk = session.world(place.space).unwrap().chunk(place.spot.at.chunk()).unwrap();
        chunk.tile(place.spot.floor, layer, place.spot.at.local()).map(|tile| tile.key.to_string()).unwrap_or_default()
    };
    session.set_tile(Place { space, spot: cabin }, "object", cell("statue")).unwrap();
    assert_eq!(tile(&session, Place { space, spot: spot(0, 0, 0) }, "ground"), "sky");

    let corner = session.land(gull).unwrap() - TilePos::new(10, 20);
    assert_eq!(after(&mut session, 30.0), [Event::Sky(SkyEvent::Landed(gull))]);
    let landed = |x, y, number| Place::on_planet(spot(corner.x + x, corner.y + y, number));
    assert_eq!(session.stance(player), Ok(Stance::OnFoot(landed(on_deck.spot.at.x, on_deck.spot.at.y, 0))));
    for session in [&session, &Session::load(&bundle, "save", &session.save()).unwrap()] {
        assert_eq!(
            [
                tile(session, landed(0, 0, 0), "ground"),
                tile(session, landed(0, 0, 1), "ground"),
                tile(session, landed(10, 20, 1), "object")
            ],
            ["pavement", "", "statue"]
        );
    }

    session.set_tile(landed(10, 20, 1), "object", Cell::Clear).unwrap();
    session.take_off(gull).unwrap();
    assert_eq!(after(&mut session, 1.0), [Event::Sky(SkyEvent::TookOff(gull))]);
    assert_eq!(session.stance(player), Ok(Stance::OnFoot(on_deck)));
    assert_eq!(
        [tile(&session, Place { space, spot: cabin }, "object"), tile(&session, landed(10, 20, 0), "ground")],
        ["", "pavement"]
    );
}

#[test]
fn whoever_steps_off_lands_on_the_overmap_tile_below_and_is_hurt_without_a_parachute() {
    for (has_parachute, damage) in [(false, 150.0), (true, 0.0)] {
        let (mut session, _) = playing(AIRSHIP, (0, 0));
        let (player, _) = aboard(&mut session);
        session.set_parachute(player, has_parachute).unwrap();
        let mut south = std::iter::repeat_with(|| session.step(player, (0, 1).into()).unwrap()).take(9);
        assert_eq!(south.find(|&step| step != Step::Moved), Some(Step::FellOut));
        assert_eq!(after(&mut session, 11.0), [Event::Fell { player, damage }]);
        assert_eq!(session.stance(player), Ok(Stance::OnFoot(super::place(112, 112))));
    }
}

#[test]
fn looking_up_gives_a_line_for_each_object_with_east_and_north_positive() {
    let edits = r#"Object(name: "Far", at: (3.5, 10.5, 60.0)), Object(name: "Near", at: (11.5, 0.5, 30.0)),
        Object(name: "Here", at: (0.5, 0.5, 100.0)), Object(name: "Parked", at: (1.5, 1.5, 0.0))"#;
    let (session, player) = playing(edits, (5, 5));
    assert_eq!(
        session.look_up(player).unwrap(),
        [
            "Here: overhead (dx +0, dy +0), 100 m above",
            "Near: close to the west (dx -1, dy +0), 30 m above",
            "Far: nearby to the north-east (dx +3, dy +2), 60 m above",
        ]
    );
}
