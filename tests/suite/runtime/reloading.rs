//! A running game takes in a later export, and a replica follows a running game.

use super::sky::{AIRSHIP, aboard};
use super::{cell, place, spot};
use crate::runtime::{Bundle, Event, Feed, GameError, Replica, Session, Space, Stance};
use crate::suite::support::{Shell, bundled, contents, floor, key, paved, rect, scripted, seeded, tile};
use crate::world::{ChunkPos, DirtyRegions, Entity, LoadError, Value, World};

const HOUSE: &str =
    r#"Prefab(name: "House", size: (7, 7)), Room(area: (0, 0, 7, 7)), Close, Place(prefab: "House", at: (40, 40))"#;
const SAND: &str = r#"Paint(tile: "sand", shape: Rect(12, 12, 2, 2))"#;

fn playing(world: &World) -> Session {
    let mut session = Session::new(&bundled(world)).unwrap();
    session.add_player(place(10, 10)).unwrap();
    session.take_events();
    session
}

#[test]
fn a_reload_keeps_the_game_and_changes_only_the_chunks_that_differ() {
    let world = scripted(&paved(), HOUSE);
    let mut session = playing(&world);
    let player = session.add_player(place(11, 10)).unwrap();
    session.call_taxi(player).unwrap();
    session.set_tile(place(13, 12), "ground", cell("water")).unwrap();
    let added = session.add_entity(place(3, 3), Entity::new(key("person"), (0, 0).into())).unwrap();
    let scope = session.add_scope(rect(200, 200, 1, 1)).unwrap();
    session.advance(5.0).unwrap();
    session.take_events();
    let (stance, before) = (session.stance(player).unwrap(), session.planet().clone());

    session.reload(&bundled(&scripted(&world, SAND))).unwrap();
    assert_eq!(session.take_events(), [Event::Changed(Space::Planet, ChunkPos::new(0, 0))]);
    assert_eq!([(12, 12), (13, 12)].map(|at| tile(session.planet(), 0, "ground", at)), ["sand", "water"]);
    assert_eq!((session.stance(player).unwrap(), session.clock()), (stance, 5.0));
    assert_eq!(session.entity(&added).unwrap().0, place(3, 3));
    for (space, pos) in session.loaded() {
        assert_eq!(contents(session.chunk(space, pos).unwrap()), contents(&session.planet().chunk(pos).unwrap()));
    }
    assert!(!DirtyRegions::between(&before, session.planet()).is_total(), "a renderer would bake everything again");
    session.remove_scope(scope).unwrap();
    assert_eq!(session.take_events(), [Event::Unloaded(Space::Planet, ChunkPos::new(6, 6))]);
}

#[test]
fn a_reload_brings_changes_that_do_not_show() {
    let world = scripted(&paved(), HOUSE);
    let mut session = playing(&world);
    let rented = scripted(&world, r#"EditPrefab(prefab: "House", properties: {"rent": Int(7)})"#);
    session.reload(&bundled(&rented)).unwrap();
    let chunk = session.chunk(Space::Planet, ChunkPos::new(1, 1)).unwrap();
    assert_eq!(chunk.instances()[0].value("rent"), Some(&Value::Int(7)));
}

#[test]
fn a_player_stays_aboard_through_a_reload_and_falls_if_the_vessel_is_deleted() {
    let world = scripted(&paved(), AIRSHIP);
    let mut session = playing(&world);
    let (player, ship) = aboard(&mut session);
    let stance = session.stance(player).unwrap();
    session.reload(&bundled(&scripted(&world, SAND))).unwrap();
    assert_eq!(session.stance(player).unwrap(), stance);

    session.reload(&bundled(&scripted(&world, &format!(r#"Delete("{ship}")"#)))).unwrap();
    assert!(matches!(session.stance(player).unwrap(), Stance::Falling { metres: 60.0, .. }));
    assert!(session.take_events().contains(&Event::Unloaded(Space::Aboard(ship), ChunkPos::new(0, 0))));
}

#[test]
fn a_game_follows_its_file_and_outlives_a_damaged_or_resized_one() {
    let shell = Shell::new();
    let path = shell.path("world.skyworld");
    let export = |bytes: &[u8]| {
        std::fs::write(shell.path("next"), bytes).unwrap();
        std::fs::rename(shell.path("next"), &path).unwrap();
    };
    let bytes_of = |world: &World| crate::export::bundle::to_bytes(world).unwrap();
    let world = paved();
    export(&bytes_of(&world));
    let mut session = Session::new(&Bundle::open(&path).unwrap()).unwrap();
    assert_eq!(session.reload_if_changed(), Ok(false));

    let mut damaged = bytes_of(&scripted(&world, HOUSE));
    *damaged.last_mut().unwrap() ^= 1;
    export(&damaged);
    assert!(matches!(session.reload_if_changed(), Err(GameError::Load(LoadError::Damaged { .. }))));
    assert_eq!(session.reload_if_changed(), Ok(false));
    export(&bytes_of(&seeded(1, 4)));
    assert!(matches!(session.reload_if_changed(), Err(GameError::Refused(_))));

    export(&bytes_of(&scripted(&world, SAND)));
    assert_eq!([(); 2].map(|()| session.reload_if_changed()), [Ok(true), Ok(false)]);
    assert_eq!(tile(session.planet(), 0, "ground", (12, 12)), "sand");
}

#[test]
fn a_replica_is_told_only_what_has_changed() {
    let bundle = bundled(&paved());
    let mut session = Session::new(&bundle).unwrap();
    let mut replica = Replica::new(&bundle).unwrap();
    let mut feed = Feed::default();
    replica.follow(&feed.update(&session).unwrap()).unwrap();
    session.advance(1.0).unwrap();
    assert_eq!(feed.update(&session), None);

    session.set_tile(place(1, 1), "ground", cell("water")).unwrap();
    replica.follow(&feed.update(&session).unwrap()).unwrap();
    session.add_entity(place(3, 3), Entity::new(key("person"), (0, 0).into())).unwrap();
    let update = feed.update(&session).unwrap();
    assert!(!update.contains("water"));
    replica.follow(&update).unwrap();
    assert_eq!(tile(&replica.world(Space::Planet).unwrap(), 0, "ground", (1, 1)), "water");
    let places = replica.changed_entities(Space::Planet).map(|(_, placed)| placed.unwrap().entity.at);
    assert_eq!(Vec::from_iter(places), [spot(3, 3, 0).at]);
}

#[test]
fn solids_stop_exactly_the_steps_that_a_session_refuses() {
    let edits = format!(
        r#"{HOUSE}, Level(height: 5, shape: Rect(50, 40, 3, 3)), Paint(tile: "water", shape: Rect(36, 36, 2, 2))"#
    );
    let session = playing(&scripted(&paved(), &edits));
    let mut tiles = session.tiles(Space::Planet).unwrap();
    let area = rect(30, 30, 30, 20);
    let solids = tiles.solids_in(floor(0), area.grown(1)).unwrap();
    let is_solid =
        |point: glam::DVec2| solids.iter().any(|&[min, max]| min.cmple(point).all() && point.cmple(max).all());
    let mut cliffs = 0;
    for at in area.tiles() {
        let chunk = tiles.chunk_at(at).unwrap();
        assert_eq!(is_solid(at.centre()), !chunk.is_walkable(floor(0), at.local()), "{at}");
        for to in at.neighbours().into_iter().filter(|_| !is_solid(at.centre())) {
            let can_step = chunk.can_step(floor(0), at.local(), at.local() + (to - at));
            assert_eq!(is_solid(at.centre().midpoint(to.centre())), !can_step, "{at} to {to}");
            cliffs += usize::from(!can_step && !is_solid(to.centre()));
        }
    }
    assert_eq!(cliffs, 24);
}
