//! What a game changes outlives unloading, and a save.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::{cell, place, playing, spot};
use crate::runtime::{EntityKey, GameError, Place, Session, Space};
use crate::suite::support::{bundled, floor, key, paved, scripted, seeded, seeded_cases};
use crate::world::{Cell, Entity, LoadError, TilePos};

const WORLD: &str = r#"
    Prefab(name: "House", size: (7, 7)), Room(area: (0, 0, 7, 7)), Entity(type: "person", at: Cells([(2, 2)])), Close,
    Place(prefab: "House", at: (-3, -3)), Place(prefab: "House", at: (20, 4), turn: "r90"),
    Entity(type: "car", at: Cells([(10, 10), (-10, -10)]))"#;

type At = (i32, i32, i32);

#[derive(Clone, Debug)]
enum Step {
    Go(i32, i32),
    Set(At, &'static str, Option<&'static str>),
    Add(At),
    Move(usize, At),
    Remove(usize),
    SaveAndLoad,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let at = || prop_oneof![(-6..6, -6..6, -1..3), (0..384, 0..384, 0..1)];
    let tiles = [("ground", Some("sand")), ("wall", Some("wall_wood")), ("wall", None), ("object", Some("crate"))];
    let step = prop_oneof![
        4 => (0..384, 0..384).prop_map(|(x, y)| Step::Go(x, y)),
        4 => (at(), prop::sample::select(tiles.to_vec())).prop_map(|(at, (layer, tile))| Step::Set(at, layer, tile)),
        1 => at().prop_map(Step::Add),
        2 => (0..8usize, at()).prop_map(|(which, to)| Step::Move(which, to)),
        1 => (0..8usize).prop_map(Step::Remove),
        1 => Just(Step::SaveAndLoad),
    ];
    prop::collection::vec(step, 10..40)
}

fn wrapped((x, y, number): At) -> Place {
    Place::on_planet(spot(x.rem_euclid(384), y.rem_euclid(384), number))
}

fn all_entities(session: &Session) -> Vec<(EntityKey, Place)> {
    let placed = session.loaded().flat_map(|(space, pos)| session.entities(space, pos));
    let found = |placed: crate::world::PlacedEntity| {
        (EntityKey::of(&placed), wrapped((placed.entity.at.x, placed.entity.at.y, placed.floor.number())))
    };
    let mut all: Vec<_> = placed.map(found).collect();
    all.sort();
    all
}

proptest! {
    #![proptest_config(seeded_cases(24))]

    #[test]
    fn no_change_is_lost_over_any_walk(steps in steps()) {
        static BUNDLE: std::sync::OnceLock<crate::runtime::Bundle> = std::sync::OnceLock::new();
        let bundle = BUNDLE.get_or_init(|| bundled(&scripted(&paved(), WORLD)));
        let mut session = Session::new(bundle).unwrap();
        let mut player = session.add_player(place(0, 0)).unwrap();
        let (mut entities, mut tiles) = (all_entities(&session), BTreeMap::new());
        prop_assert_eq!(entities.len(), 4);
        for step in steps {
            match step {
                Step::Go(x, y) => session.teleport(player, place(x, y)).unwrap(),
                Step::Set(at, layer, tile) => {
                    session.set_tile(Place::on_planet(spot(at.0, at.1, at.2)), layer, tile.map_or(Cell::Clear, cell)).unwrap();
                    tiles.insert((wrapped(at).spot, layer), tile);
                }
                Step::Add(at) => {
                    entities.push((session.add_entity(wrapped(at), Entity::new(key("van"), TilePos::ZERO)).unwrap(), wrapped(at)))
                }
                Step::Move(which, to) if which < entities.len() => {
                    session.teleport(player, entities[which].1).unwrap();
                    session.move_entity(&entities[which].0, wrapped(to)).unwrap();
                    entities[which].1 = wrapped(to);
                }
                Step::Remove(which) if which < entities.len() => {
                    session.teleport(player, entities[which].1).unwrap();
                    session.remove_entity(&entities.remove(which).0).unwrap();
                }
                Step::Move(..) | Step::Remove(_) => {}
                Step::SaveAndLoad => {
                    let saved = session.save();
                    session = Session::load(bundle, "save", &saved).unwrap();
                    prop_assert!(session.save() == saved);
                    player = session.add_player(place(200, 200)).unwrap();
                }
            }
        }
        session.add_scope(crate::suite::support::rect(0, 0, 384, 384)).unwrap();
        entities.sort();
        prop_assert_eq!(all_entities(&session), entities);
        for ((spot, layer), tile) in tiles {
            let held = session.chunk(Space::Planet, spot.at.chunk()).unwrap().tile(spot.floor, layer, spot.at.local());
            prop_assert_eq!(held.map(|tile| tile.key.as_str()), tile);
        }
    }
}

#[test]
fn a_save_holds_only_what_changed() {
    let (mut session, player) = playing(WORLD, (0, 0));
    let untouched = session.save();
    (0..384).step_by(32).for_each(|x| session.teleport(player, place(x, x)).unwrap());
    session.set_tile(place(5, 5), "ground", cell("sand")).unwrap();
    assert!((untouched.len() + 1..300).contains(&session.save().len()));
    session.set_tiles(Space::Planet, "ground", [(spot(5, 5, 0), None)]).unwrap();
    assert!(session.save() == untouched);
}

#[test]
fn a_dynamic_poi_is_there_only_once_spawned_and_a_save_keeps_it() {
    let camp =
        r#"Poi(name: "Camp", area: (0, 0, 32, 32), dynamic: true), Paint(tile: "sand", shape: Rect(0, 0, 9, 9))"#;
    let bundle = bundled(&scripted(&paved(), camp));
    let (mut session, camp) = (Session::new(&bundle).unwrap(), bundle.world().pois().next().unwrap().0);
    let ground = |session: &mut Session| {
        session.add_player(place(0, 0)).unwrap();
        session
            .chunk(Space::Planet, Default::default())
            .unwrap()
            .tile(floor(0), "ground", TilePos::ZERO)
            .unwrap()
            .key
            .clone()
    };
    assert_eq!(ground(&mut session), key("pavement"));
    session.set_spawned(camp, true).unwrap();
    assert_eq!(ground(&mut session), key("sand"));
    assert_eq!(ground(&mut Session::load(&bundle, "save", &session.save()).unwrap()), key("sand"));
}

#[test]
fn a_save_that_is_damaged_newer_or_of_another_world_is_a_typed_error() {
    let (bundle, (mut session, _)) = (bundled(&paved()), playing("", (0, 0)));
    session.set_tile(place(5, 5), "ground", cell("sand")).unwrap();
    let (saved, error) = (session.save(), |bundle, bytes: &[u8]| match Session::load(bundle, "slot.skysave", bytes) {
        Err(GameError::Load(error)) if error.to_string().contains("slot.skysave") => error,
        other => panic!("{:?}", other.map(drop)),
    });
    for at in 0..saved.len() {
        let mut flipped = saved.clone();
        flipped[at] ^= 0x04;
        error(&bundle, &flipped);
        error(&bundle, &saved[..at]);
    }
    let newer = [&saved[..8], &[3, 0, 0, 0], &saved[12..]].concat();
    assert!(matches!(error(&bundle, &newer), LoadError::TooNew { found: 3, .. }));
    let bomb = miniz_oxide::deflate::compress_to_vec(&vec![b' '; 65 << 20], 1);
    let bomb = [&saved[..12], &crc32fast::hash(&bomb).to_le_bytes(), &bomb].concat();
    assert!(error(&bundle, &bomb).to_string().contains("64 MiB"));
    let other = bundled(&seeded(2, 12));
    assert!(error(&other, &saved).to_string().contains("another world"));
}
