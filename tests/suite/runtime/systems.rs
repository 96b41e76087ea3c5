//! Networks, air and light.

use super::{cell, place, playing, spot};
use crate::edit::primitives::store::change_header;
use crate::runtime::{Place, Session, Space, Tiles};
use crate::scene::TimeOfDay;
use crate::suite::support::{bundled, paved, scripted};
use crate::world::{Cell, Role};

const STATION: &str = r#"
    Prefab(name: "Station", size: (16, 7)), Room(area: (0, 0, 9, 7)), Room(area: (8, 0, 8, 7)), Door((8, 3)),
    Repeat(1), Stairs(at: (2, 2)), Floor(0), Paint(tile: "airlock", shape: Cells([(0, 3)])), Window((4, 6)), Close,
    Place(prefab: "Station", at: (-4, 0)),"#;

#[test]
fn a_network_crosses_chunks_floors_and_the_seam_and_pipes_do_not_join_cables() {
    let edits = r#"Paint(tile: "cable", shape: Rect(-10, 5, 50, 1)), Paint(tile: "pipe", shape: Rect(0, 0, 1, 9)),
        Floor(-1), Paint(tile: "cable", shape: Rect(39, 5, 1, 30))"#;
    let (mut session, _) = playing(edits, (0, 0));
    let network =
        |session: &Session, role| session.tiles(Space::Planet).unwrap().network(spot(0, 5, 0), role).unwrap().unwrap();
    let (cable, pipe) = (network(&session, Role::Cable), network(&session, Role::Pipe));
    assert_eq!((cable.cells.len(), cable.chunks().len(), pipe.cells.len()), (80, 4, 9));
    assert!(cable.is_complete && cable.cells.contains(&spot(39, 34, -1)) && cable.cells.contains(&spot(374, 5, 0)));
    session.set_tile(place(20, 5), "cable", Cell::Clear).unwrap();
    assert_eq!(network(&session, Role::Cable).cells.len(), 30);
    assert_eq!(session.tiles(Space::Planet).unwrap().network(spot(9, 9, 0), Role::Pipe), Ok(None));
}

#[test]
fn a_zone_is_sealed_until_it_has_a_way_out_that_is_not_an_airlock() {
    let mut world = scripted(&paved(), STATION);
    change_header(&mut world, |header| header.settings.breathable_air = false).unwrap();
    let mut session = Session::new(&bundled(&world)).unwrap();
    session.add_player(place(0, 0)).unwrap();
    let zone = |session: &Session| session.tiles(Space::Planet).unwrap().air_zone(spot(0, 3, 0)).unwrap().unwrap();
    let sealed = zone(&session);
    assert!(sealed.is_sealed() && sealed.cells.contains(&spot(9, 3, 1)) && session.airlocks_cycle());
    assert_eq!((sealed.cells.len(), sealed.airlocks), (2 * (35 + 1 + 30), [spot(380, 3, 0)].into()));
    assert_eq!([place(0, 3), place(0, 20)].map(|place| session.air(place).unwrap()), [1.0, 0.0]);
    assert_eq!(Tiles::new(&world).air_zone(spot(0, 20, 0)), Ok(None));

    session.set_tile(Place::on_planet(spot(11, 3, 1)), "wall", cell("door_brick")).unwrap();
    assert_eq!((zone(&session).leaks, session.air(place(0, 3))), ([spot(11, 3, 1)].into(), Ok(0.0)));
    session.disturb_air(place(0, 20), Some(0.5)).unwrap();
    assert_eq!(session.air(place(0, 20)), Ok(0.5));
}

#[test]
fn light_is_kept_by_the_tile_only_indoors_or_near_a_lamp_in_the_dark() {
    let (mut session, player) =
        playing(&format!(r#"{STATION} Paint(tile: "lamp", shape: Cells([(20, 20)]))"#), (10, 40));
    let light = |session: &mut Session, x, y| session.light(place(x, y)).unwrap();
    assert_eq!((light(&mut session, 21, 20), session.lit_floors()), (1.0, 0));
    let [by_the_window, further, shut_in] = [(0, 5), (0, 3), (9, 2)].map(|(x, y)| light(&mut session, x, y));
    assert!(1.0 > by_the_window && by_the_window > further && further > 0.0 && shut_in == 0.0);
    assert_eq!(session.lit_floors(), 1);

    session.set_time(TimeOfDay::from_minutes(0));
    let night = session.ambient();
    assert_eq!((light(&mut session, 10, 41), session.lit_floors()), (night, 0));
    assert!(night < 0.35 && light(&mut session, 21, 20) > 0.5);
    session.set_lamp(player, Some(4)).unwrap();
    assert_eq!(light(&mut session, 10, 41), 0.75);
    session.teleport(player, place(200, 200)).unwrap();
    assert_eq!((session.light(place(21, 20)), session.lit_floors()), (None, 0));
}
