//! Keeping a copy of a session's world where the session cannot be shared, such as in a web worker that draws it.

use serde::{Deserialize, Serialize};

use super::ahead::{ChunkRequest, PreparedChunk};
use super::bundle::Bundle;
use super::entities::{Changed, EntityKey};
use super::error::GameError;
use super::place::Space;
use super::save::Save;
use super::session::Session;
use crate::world::text::parse;
use crate::world::{PackedChunk, PlacedEntity, World};

#[derive(Serialize, Deserialize)]
enum Update {
    Everything(Box<Save>),
    /// Entities may move in every frame, so they can be sent without the tiles.
    Entities(Vec<(EntityKey, Option<Changed>)>),
}

/// Remembers what a [`Replica`] has been told of a session.
#[derive(Default)]
pub struct Feed {
    /// Holding a world makes the session copy its overlay before it changes it.
    worlds: Vec<World>,
    entities: u64,
}

impl Feed {
    /// Text for [`Replica::follow`], if the session's tiles, POIs, landed vessels or entities have changed since the last.
    pub fn update(&mut self, session: &Session) -> Option<String> {
        let worlds = || [&session.planet].into_iter().chain(session.decks.values().map(|decks| &decks.airborne));
        let overlay = |world: &World| std::ptr::from_ref(world.overlay());
        let update = if !worlds().map(overlay).eq(self.worlds.iter().map(overlay)) {
            Update::Everything(session.to_save().into())
        } else if self.entities != session.entities.revision {
            Update::Entities(session.entities.changed.clone().into_iter().collect())
        } else {
            return None;
        };
        *self = Self { worlds: worlds().cloned().collect(), entities: session.entities.revision };
        Some(ron::to_string(&update).expect("a save holds only what RON can write"))
    }
}

/// A session's world as the game has changed it. It has no players, and loads no chunks.
pub struct Replica {
    bundle: Bundle,
    session: Session,
}

impl Replica {
    /// It starts as the designer left the world.
    pub fn new(bundle: &Bundle) -> Result<Self, GameError> {
        let mut session = Session::without_chunks(bundle)?;
        session.sync_landed_vessels()?;
        Ok(Self { bundle: bundle.clone(), session })
    }

    /// Takes in what [`Feed::update`] gave.
    pub fn follow(&mut self, update: &str) -> Result<(), GameError> {
        match parse("an update from a session", update)? {
            Update::Everything(save) => self.session = self.session.renewed(&self.bundle, *save)?,
            Update::Entities(changed) => {
                self.session.entities = Default::default();
                changed.into_iter().for_each(|(key, changed)| self.session.entities.put(&key, changed));
            }
        }
        Ok(())
    }

    /// Goes on in a later export, as [`Session::reload`] does.
    pub fn reload(&mut self, bundle: &Bundle) -> Result<(), GameError> {
        *self = Self { session: self.session.renewed(bundle, self.session.to_save())?, bundle: bundle.clone() };
        Ok(())
    }

    /// Composes a chunk for [`Session::receive_chunk`].
    pub fn prepare(&self, ChunkRequest { ticket, pos }: ChunkRequest) -> Result<PreparedChunk, GameError> {
        Ok(PreparedChunk { ticket, chunk: PackedChunk::of(self.session.planet.chunk(pos)?) })
    }

    /// The world of a space, for a renderer.
    pub fn world(&mut self, space: Space) -> Result<World, GameError> {
        if let Space::Aboard(id) = space {
            self.session.open_decks(id)?;
        }
        self.session.world(space)
    }

    /// The entities that the game has added, changed or removed, each as it now is if it is in a space.
    pub fn changed_entities(&self, space: Space) -> impl Iterator<Item = (&EntityKey, Option<PlacedEntity>)> {
        self.session.entities.changed.iter().map(move |(key, changed)| {
            (key, changed.as_ref().filter(|changed| changed.space == space).map(|changed| changed.placed(key)))
        })
    }
}
