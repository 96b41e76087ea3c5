//! A replica composes the chunks that a session is about to load.

use super::{cell, place};
use crate::project::template::{Choices, Template};
use crate::runtime::{Bundle, Feed, PreparedChunk, Replica, Session, Space};
use crate::suite::support::{bundled, paved, rect, scripted};
use crate::world::{Chunk, ChunkPos, Floor};

struct Game {
    session: Session,
    replica: Replica,
    feed: Feed,
}

impl Game {
    fn of(bundle: &Bundle) -> Self {
        Self { session: Session::new(bundle).unwrap(), replica: Replica::new(bundle).unwrap(), feed: Feed::default() }
    }

    fn prepare(&mut self, most: usize) -> Vec<PreparedChunk> {
        let requests = self.session.request_chunks(most);
        assert!(requests.len() <= most);
        self.feed.update(&self.session).into_iter().for_each(|update| self.replica.follow(&update).unwrap());
        requests.into_iter().map(|request| self.replica.prepare(request).unwrap()).collect()
    }

    /// Gives how many chunks arrived.
    fn preload(&mut self) -> usize {
        let batch = self.prepare(4);
        let count = batch.len();
        batch.into_iter().for_each(|prepared| self.session.receive_chunk(prepared));
        if count == 0 { 0 } else { count + self.preload() }
    }
}

fn assert_alike(ours: &Chunk, theirs: &Chunk) {
    let heights = |chunk: &Chunk| Vec::from_iter(Chunk::TILES.grown(4).tiles().map(|local| chunk.height(local)));
    let instances = |chunk: &Chunk| {
        Vec::from_iter(chunk.instances().iter().map(|held| {
            let place = (&held.path, held.prefab_id, held.transform, held.rect, held.floor, held.base);
            format!("{place:?} {:?}", (held.name(), held.values(), held.roof, held.is_poi, &held.prefab.tags))
        }))
    };
    assert!(ours.floors().eq(theirs.floors()) && heights(ours) == heights(theirs), "{}", ours.pos());
    assert_eq!((ours.kind(), ours.entities(), instances(ours)), (theirs.kind(), theirs.entities(), instances(theirs)));
}

#[test]
fn a_prepared_chunk_is_the_chunk_that_the_session_would_compose() {
    for template in [Template::City, Template::Harbour] {
        let bundle = bundled(&template.make(Choices::default()).unwrap());
        let mut game = Game::of(&bundle);
        let start = bundle.world().header().start;
        let scope = game.session.add_scope(rect(start.x, start.y, 1, 1)).unwrap();
        game.preload();
        let (missed, loaded) = (game.session.missed_chunks(), game.session.loaded().count());
        game.session.aim_scope(scope, rect(start.x, start.y, 1, 1).grown(32)).unwrap();
        assert_eq!(game.session.missed_chunks(), missed);
        assert!(game.session.loaded().count() > loaded);
        for (space, pos) in game.session.loaded() {
            assert_alike(game.session.chunk(space, pos).unwrap(), &game.session.planet().chunk(pos).unwrap());
        }
    }
}

#[test]
fn a_walker_finds_every_chunk_ready_across_the_seam_and_into_a_poi_and_along_a_cable() {
    let edits =
        r#"Poi(name: "Fort", area: (256, 0, 64, 128)), Close, Paint(tile: "cable", shape: Rect(330, 10, 1, 140))"#;
    let mut game = Game::of(&bundled(&scripted(&paved(), edits)));
    let player = game.session.add_player(place(40, 10)).unwrap();
    assert_eq!((game.session.missed_chunks(), game.preload()), (9, 16));
    let mut seen = Vec::new();
    for x in (-120..40).rev().step_by(16) {
        game.session.teleport(player, place(x, 10)).unwrap();
        seen.extend(game.session.loaded().map(|(_, pos)| pos));
        game.preload();
    }
    assert!(seen.contains(&ChunkPos::new(8, 3)) && seen.contains(&ChunkPos::new(10, 4)), "{seen:?}");
    assert_eq!(game.session.missed_chunks(), 9);
}

#[test]
fn a_chunk_that_changes_on_its_way_or_while_it_waits_is_not_used() {
    let world = paved();
    let mut game = Game::of(&bundled(&world));
    let player = game.session.add_player(place(40, 40)).unwrap();
    let ground = |session: &Session, y: i32| {
        let chunk = session.chunk(Space::Planet, ChunkPos::new(3, y / 32)).unwrap();
        chunk.tile(Floor::STREET, "ground", (16, y % 32).into()).unwrap().key.to_string()
    };
    let from_the_old_export = game.prepare(99);
    let later = bundled(&scripted(&world, r#"Paint(tile: "sand", shape: Rect(112, 16, 1, 1))"#));
    game.session.reload(&later).unwrap();
    game.replica.reload(&later).unwrap();
    let on_their_way = game.prepare(99);
    game.session.set_tile(place(112, 48), "ground", cell("water")).unwrap();
    let again = game.prepare(99);
    assert_eq!(again.len(), 1);
    for prepared in from_the_old_export.into_iter().chain(on_their_way).chain(again) {
        game.session.receive_chunk(prepared);
    }
    game.session.set_tile(place(112, 80), "ground", cell("lawn")).unwrap();

    game.session.teleport(player, place(70, 40)).unwrap();
    assert_eq!([16, 48, 80].map(|y| ground(&game.session, y)), ["sand", "water", "lawn"]);
    assert_eq!(game.session.missed_chunks(), 9 + 1);
}
