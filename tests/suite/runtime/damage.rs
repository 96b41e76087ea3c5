//! Playing a bundle that has a damaged block.

use std::io::Cursor;

use super::{cell, place, spot};
use crate::edit::primitives::paint;
use crate::runtime::{Bundle, EntityKey, GameError, Session, Space};
use crate::suite::support::{key, rect, scripted, seeded};
use crate::world::LoadError;

/// The last region, from tile 1792 each way, cannot be read.
fn damaged() -> Bundle {
    let mut world = seeded(1, 64);
    paint::overmap(&mut world, &[rect(0, 0, 64, 64)], Some(&key("paved"))).unwrap();
    let edits = r#"Poi(name: "Camp", area: (1920, 1920, 32, 32), dynamic: true), Close,
        Entity(type: "machine", at: Cells([(1300, 1925)]), properties: {"running": Bool(true)})"#;
    let mut bytes = crate::export::bundle::to_bytes(&scripted(&world, edits)).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    Bundle::from_reader("city.skyworld", Cursor::new(bytes)).unwrap()
}

#[test]
fn a_call_that_needs_a_damaged_block_changes_nothing_and_play_goes_on() {
    let (bundle, beyond) = (damaged(), place(1930, 1930));
    let (mut session, camp) = (Session::new(&bundle).unwrap(), bundle.world().pois().next().unwrap().0);
    let player = session.add_player(place(1300, 1930)).unwrap();
    let scope = session.add_scope(rect(900, 900, 1, 1)).unwrap();
    let home = place(1300, 1925).spot.at.chunk();
    let machine = session.entities(Space::Planet, home).remove(0);

    let cable = || (1300..1900).map(|x| (spot(x, 1930, 0), Some(cell("cable"))));
    type Call<'a> = &'a dyn Fn(&mut Session) -> Result<(), GameError>;
    let calls: [(&str, Call); 8] = [
        ("add_player", &|session| session.add_player(beyond).map(drop)),
        ("teleport", &|session| session.teleport(player, beyond)),
        ("add_scope", &|session| session.add_scope(rect(1930, 1930, 1, 1)).map(drop)),
        ("aim_scope", &|session| session.aim_scope(scope, rect(1930, 1930, 1, 1))),
        ("set_spawned", &|session| session.set_spawned(camp, true)),
        ("add_entity", &|session| session.add_entity(beyond, machine.entity.clone()).map(drop)),
        ("move_entity", &|session| session.move_entity(&EntityKey::of(&machine), beyond)),
        ("set_tiles", &|session| session.set_tiles(Space::Planet, "cable", cable())),
    ];
    let state = |session: &Session| {
        let tiles = crate::suite::support::contents(session.chunk(Space::Planet, home).unwrap());
        (session.save(), Vec::from_iter(session.loaded()), session.entities(Space::Planet, home), tiles)
    };
    session.take_events();
    let before = state(&session);
    for (name, call) in calls {
        let outcome = call(&mut session);
        assert!(matches!(outcome, Err(GameError::Load(LoadError::Damaged { .. }))), "{name}: {outcome:?}");
        assert_eq!(session.advance(0.0), Ok(()), "after {name}");
        assert!(state(&session) == before, "{name} left a change");
        assert_eq!(session.take_events(), [], "after {name}");
    }
}
