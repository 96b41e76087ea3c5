//! Which chunks are loaded, against a brute-force reading of the rules.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::{cell, place, playing, spot};
use crate::runtime::{Event, GameError, Place, Reason, Session, Space};
use crate::suite::support::{bundled, key, paved, rect, scripted, seeded_cases};
use crate::world::{Cell, ChunkPos, Entity, TilePos, Value};

const TILES: i32 = 384;
const WORLD: &str = r#"
    Poi(name: "Fort", area: (352, 64, 64, 96)), Close,
    Poi(name: "Camp", area: (192, 192, 64, 32), dynamic: true),
    Entity(type: "machine", at: Cells([(40, 5)]), properties: {"running": Bool(true)}), Close,
    Paint(tile: "cable", shape: Rect(100, 300, 120, 1)),
    Entity(type: "machine", at: Cells([(300, 10)]))"#;

type Pair = (i32, i32);

#[derive(Clone, Debug)]
enum Step {
    Teleport(usize, Pair),
    Walk(usize, usize, i32),
    Scope(Option<(Pair, Pair)>),
    Lay(&'static str, i32, Pair, bool, i32),
    Cut(i32),
    AddMachine(Pair),
    SetMachine(usize, Pair, bool),
    Spawn(bool),
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let at = || (-40..TILES + 40, -40..TILES + 40);
    let step = prop_oneof![
        4 => (0..2usize, at()).prop_map(|(player, to)| Step::Teleport(player, to)),
        2 => (0..2usize, 0..4usize, 1..70).prop_map(|(player, way, tiles)| Step::Walk(player, way, tiles)),
        1 => prop::option::of((at(), (1..70, 1..70))).prop_map(Step::Scope),
        3 => (prop::sample::select(&["pipe", "cable"][..]), -1..1, at(), any::<bool>(), 1..150)
            .prop_map(|(layer, floor, from, is_east, length)| Step::Lay(layer, floor, from, is_east, length)),
        1 => prop::sample::select(&[127, 128, 150, 191][..]).prop_map(Step::Cut),
        1 => at().prop_map(Step::AddMachine),
        2 => (0..4usize, at(), any::<bool>()).prop_map(|(which, to, is_on)| Step::SetMachine(which, to, is_on)),
        1 => any::<bool>().prop_map(Step::Spawn),
    ];
    prop::collection::vec(step, 8..24)
}

fn wrapped((x, y): Pair) -> Pair {
    (x.rem_euclid(TILES), y.rem_euclid(TILES))
}

fn chunk_of(tile: Pair) -> Pair {
    (wrapped(tile).0 / 32, wrapped(tile).1 / 32)
}

#[derive(Default)]
struct Model {
    players: [Pair; 2],
    scope: Option<(Pair, Pair)>,
    conduits: BTreeSet<(&'static str, i32, Pair)>,
    machines: Vec<(Pair, bool)>,
    is_spawned: bool,
}

impl Model {
    fn loaded(&self) -> BTreeSet<Pair> {
        let mut loaded = BTreeSet::new();
        for (x, y) in self.players {
            loaded.extend(rect(-1, -1, 3, 3).tiles().map(|step| chunk_of((x + 32 * step.x, y + 32 * step.y))));
        }
        for ((x, y), (width, height)) in self.scope.into_iter() {
            loaded.extend(rect(x, y, width, height).tiles().map(|pos| chunk_of(pos.into())));
        }
        loaded.extend(self.machines.iter().filter(|(_, is_on)| *is_on).map(|&(at, _)| chunk_of(at)));
        loaded.extend(self.is_spawned.then_some(chunk_of((232, 197))));
        let fort: Vec<_> = rect(352, 64, 64, 96).chunks().map(|pos| chunk_of(pos.origin().into())).collect();
        loop {
            let before = loaded.len();
            if fort.iter().any(|pos| loaded.contains(pos)) {
                loaded.extend(&fort);
            }
            for &(layer, floor, at) in &self.conduits {
                for near in TilePos::from(at).neighbours().map(|near| wrapped(near.into())) {
                    if loaded.contains(&chunk_of(at)) && self.conduits.contains(&(layer, floor, near)) {
                        loaded.insert(chunk_of(near));
                    }
                }
            }
            if loaded.len() == before {
                return loaded;
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded_cases(40))]

    #[test]
    fn the_loaded_chunks_are_those_that_the_rules_give_and_the_events_tell_of_each(steps in steps()) {
        static BUNDLE: std::sync::OnceLock<crate::runtime::Bundle> = std::sync::OnceLock::new();
        let mut session = Session::new(BUNDLE.get_or_init(|| bundled(&scripted(&paved(), WORLD)))).unwrap();
        let camp = session.planet().pois().find(|(_, poi)| poi.dynamic).unwrap().0;
        let players = [0, 1].map(|_| session.add_player(place(0, 0)).unwrap());
        let mut model = Model { conduits: (100..220).map(|x| ("cable", 0, (x, 300))).collect(), ..Model::default() };
        let (mut scope, mut machines, mut heard) = (None, Vec::new(), BTreeSet::new());
        for step in steps {
            match step {
                Step::Teleport(player, to) => {
                    session.teleport(players[player], place(to.0, to.1)).unwrap();
                    model.players[player] = to;
                }
                Step::Walk(player, way, tiles) => {
                    (0..tiles).for_each(|_| _ = session.step(players[player], TilePos::STEPS[way]).unwrap());
                    model.players[player] = (TilePos::from(model.players[player]) + TilePos::STEPS[way].scaled(tiles)).into();
                }
                Step::Scope(area) => {
                    scope.take().into_iter().for_each(|scope| session.remove_scope(scope).unwrap());
                    scope = area.map(|((x, y), (width, height))| session.add_scope(rect(x, y, width, height)).unwrap());
                    model.scope = area;
                }
                Step::Lay(layer, floor, (x, y), is_east, length) => {
                    let line = if is_east { rect(x, y, length, 1) } else { rect(x, y, 1, length) };
                    let cells = line.tiles().map(|pos| (spot(pos.x, pos.y, floor), Some(cell(layer))));
                    session.set_tiles(Space::Planet, layer, cells).unwrap();
                    model.conduits.extend(line.tiles().map(|pos| (layer, floor, wrapped(pos.into()))));
                }
                Step::Cut(x) => {
                    session.set_tile(place(x, 300), "cable", Cell::Clear).unwrap();
                    model.conduits.remove(&("cable", 0, (x, 300)));
                }
                Step::AddMachine(at) => {
                    machines.push(session.add_entity(place(at.0, at.1), Entity::new(key("machine"), TilePos::ZERO)).unwrap());
                    model.machines.push((at, false));
                }
                Step::SetMachine(which, to, is_on) if !machines.is_empty() => {
                    let which = which % machines.len();
                    let switch = |entity: &mut Entity| _ = entity.properties.insert("running".into(), Value::Bool(is_on));
                    session.change_entity(&machines[which], switch).unwrap();
                    session.move_entity(&machines[which], place(to.0, to.1)).unwrap();
                    model.machines[which] = (to, is_on);
                }
                Step::SetMachine(..) => {}
                Step::Spawn(is_spawned) => {
                    session.set_spawned(camp, is_spawned).unwrap();
                    model.is_spawned = is_spawned;
                }
            }
            for event in session.take_events() {
                match event {
                    Event::Loaded(_, pos) => prop_assert!(heard.insert((pos.x, pos.y))),
                    Event::Unloaded(_, pos) => prop_assert!(heard.remove(&(pos.x, pos.y))),
                    _ => {}
                }
            }
            prop_assert_eq!(&session.loaded().map(|(_, pos)| (pos.x, pos.y)).collect::<BTreeSet<_>>(), &model.loaded());
            prop_assert_eq!(&heard, &model.loaded());
        }
    }
}

#[test]
fn each_loaded_chunk_says_why() {
    let (mut session, player) = playing(WORLD, (80, 300));
    let ids: BTreeMap<_, _> = session.planet().pois().map(|(id, poi)| (poi.dynamic, id)).collect();
    let scope = session.add_scope(rect(0, 64, 1, 1)).unwrap();
    session.set_spawned(ids[&true], true).unwrap();
    let why = |x, y| session.reasons(Space::Planet, ChunkPos::new(x, y));
    assert_eq!(why(1, 8), [Reason::Player(player)]);
    assert_eq!(why(6, 9), [Reason::Network(ChunkPos::new(5, 9))]);
    assert_eq!(why(0, 2), [Reason::Scope(scope), Reason::Poi(ids[&false])]);
    assert_eq!(why(-1, 4), [Reason::Poi(ids[&false])]);
    assert!(matches!(why(7, 6)[..], [Reason::Machine(_)]) && why(6, 6).is_empty() && why(9, 0).is_empty());
}

#[test]
fn a_machine_that_runs_from_the_start_is_loaded_without_any_player() {
    let running = r#"Entity(type: "machine", at: Cells([(300, 10)]), properties: {"running": Bool(true)})"#;
    let session = Session::new(&bundled(&scripted(&paved(), running))).unwrap();
    assert_eq!(session.loaded().collect::<Vec<_>>(), [(Space::Planet, ChunkPos::new(9, 0))]);
}

#[test]
fn a_refused_call_is_a_typed_error_and_changes_nothing() {
    let (mut session, player) = playing(WORLD, (0, 0));
    let (before, nowhere) = (session.save(), Space::Aboard(Default::default()));
    assert_eq!(session.set_tile(place(1, 1), "wall", cell("nonesuch")), Err(GameError::Undefined(key("nonesuch"))));
    assert_eq!(session.set_tile(place(1, 1), "nonesuch", cell("grass")), Err(GameError::NoSuch("layer")));
    assert_eq!(
        session.teleport(player, Place { space: nowhere, spot: spot(0, 0, 0) }),
        Err(GameError::NoSuch("vessel"))
    );
    assert!(matches!(session.add_scope(rect(0, 0, 5000, 1)), Err(GameError::Refused(_))));
    assert!(matches!(session.step(player, (2, 0).into()), Err(GameError::Refused(_))));
    assert!(matches!(session.advance(f64::NAN), Err(GameError::Refused(_))));
    assert!(session.add_entity(place(0, 0), Entity::new(key("nonesuch"), TilePos::ZERO)).is_err());
    assert!(session.save() == before && session.loaded().count() == 9);
}

#[test]
fn a_player_who_leaves_frees_what_only_they_kept() {
    let (mut session, first) = playing("", (40, 40));
    let second = session.add_player(place(72, 40)).unwrap();
    assert_eq!(session.loaded().count(), 12);
    session.remove_player(first).unwrap();
    assert!(session.loaded().count() == 9 && session.loaded().all(|(_, pos)| (1..=3).contains(&pos.x)));
    assert!(session.step(first, TilePos::new(1, 0)).is_err());
    session.remove_player(second).unwrap();
    assert_eq!(session.loaded().count(), 0);
}
