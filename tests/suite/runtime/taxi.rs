//! The taxi among buildings.

use glam::dvec2;

use super::{playing, spot};
use crate::runtime::{GameError, Place, PlayerId, Route, Session, Space, Stance, Step};

/// Four storeys with a pad on the roof, which lies across the edge of a chunk, and a terrace on floor 2 to the south.
pub const BLOCK: &str = r#"Prefab(name: "Block", size: (11, 15)), Room(area: (0, 0, 11, 15)), Repeat(1),
    Repeat(1), Room(area: (0, 11, 11, 4), kind: Setback), Repeat(1), Paint(tile: "roof_pad", shape: Cells([(5, 5)])),
    Floor(2), Room(area: (0, 11, 11, 4), kind: Balcony), Close, Place(prefab: "Block", at: (26, 10))"#;

fn in_the_taxi() -> (Session, PlayerId) {
    let (mut session, player) = playing(BLOCK, (20, 15));
    session.call_taxi(player).unwrap();
    (session, player)
}

#[test]
fn it_flies_over_a_building_and_never_through_it() {
    let (mut session, player) = in_the_taxi();
    for (x, y, altitude, step) in [
        (45.5, 15.5, 0.5, Step::Blocked),
        (25.9, 15.5, 0.5, Step::Blocked),
        (25.5, 15.5, 4.0, Step::Moved),
        (45.5, 15.5, 4.0, Step::Blocked),
        (25.5, 15.5, 4.1, Step::Moved),
        (45.5, 15.5, 4.1, Step::Moved),
        (31.5, 15.5, 4.1, Step::Moved),
        (31.5, 15.5, 0.5, Step::Blocked),
        (31.5, 22.5, 4.1, Step::Moved),
        (31.5, 22.5, 1.9, Step::Blocked),
        (31.5, 22.5, 2.1, Step::Moved),
    ] {
        assert_eq!(session.fly(player, dvec2(x, y), altitude), Ok(step), "{x}, {y}, {altitude}");
    }
}

#[test]
fn it_lands_on_a_pad_and_a_terrace_and_its_passenger_walks_in() {
    for (stand, room) in [(spot(33, 13, 4), spot(28, 12, 3)), (spot(30, 22, 2), spot(28, 12, 2))] {
        let (mut session, player) = in_the_taxi();
        session.fly(player, dvec2(20.5, 15.5), 8.0).unwrap();
        session.fly(player, stand.at.centre(), 8.0).unwrap();
        assert_eq!(session.taxi_stand(player), Ok(stand));
        assert!(matches!(session.set_down(player), Err(GameError::Refused(_))));
        session.fly(player, stand.at.centre(), stand.floor.number() as f32 + 0.5).unwrap();
        session.set_down(player).unwrap();

        let Ok(Route::Found(steps)) = session.route(Space::Planet, stand, room) else { panic!("no way in") };
        for pair in steps.windows(2) {
            let step = match pair[0].floor == pair[1].floor {
                true => session.step(player, pair[1].at - pair[0].at),
                false => session.climb(player, pair[1].floor > pair[0].floor),
            };
            assert_eq!(step, Ok(Step::Moved));
        }
        assert_eq!(session.stance(player), Ok(Stance::OnFoot(Place::on_planet(room))));
        assert!(matches!(session.route(Space::Planet, room, stand), Ok(Route::Found(_))));
        session.teleport(player, Place::on_planet(stand)).unwrap();
        session.call_taxi(player).unwrap();
    }
}

#[test]
fn a_plain_roof_is_neither_landed_on_nor_walked_on() {
    let (mut session, player) = in_the_taxi();
    for (x, y) in [(20.5, 15.5), (26.5, 10.5)] {
        session.fly(player, dvec2(x, y), 4.5).unwrap();
    }
    assert!(session.set_down(player).unwrap_err().to_string().contains("no landing pad"));
    session.teleport(player, Place::on_planet(spot(32, 15, 4))).unwrap();
    assert_eq!([(); 2].map(|()| session.step(player, (1, 0).into()).unwrap()), [Step::Moved, Step::Blocked]);
}
