//! The chunks that a session is about to load, which a [`Replica`](super::Replica) composes for it elsewhere.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::loaded::Loaded;
use crate::world::{ChunkPos, PackedChunk};

/// A chunk that a session will soon need, from [`Session::request_chunks`](super::Session::request_chunks).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChunkRequest {
    /// It is never used again, so an answer from before the chunk changed is known for that.
    pub(super) ticket: u64,
    pub(super) pos: ChunkPos,
}

/// The answer to a [`ChunkRequest`]. Any serde format can carry it, but only between two copies of one build.
#[derive(Serialize, Deserialize)]
pub struct PreparedChunk {
    pub(super) ticket: u64,
    pub(super) chunk: PackedChunk,
}

pub(super) enum Slot {
    Requested(u64),
    Ready(Loaded),
}

/// The planet's chunks that are loaded or nearly so. It is empty until a game requests chunks.
#[derive(Default)]
pub(super) struct Ahead {
    pub slots: BTreeMap<ChunkPos, Slot>,
    /// Whether nothing is left to request.
    pub is_planned: bool,
    pub last_ticket: u64,
    /// How many chunks were needed before they were ready.
    pub missed: u64,
}

impl Ahead {
    pub fn ready(&self, pos: ChunkPos) -> Option<&Loaded> {
        if let Slot::Ready(loaded) = self.slots.get(&pos)? { Some(loaded) } else { None }
    }

    pub fn all_ready(&self) -> impl Iterator<Item = &Loaded> {
        self.slots.keys().filter_map(|&pos| self.ready(pos))
    }

    /// Drops a wrapped chunk that has changed.
    pub fn forget(&mut self, pos: ChunkPos) {
        self.is_planned &= self.slots.remove(&pos).is_none();
    }

    /// The same counts, for a later export.
    pub fn emptied(&self) -> Self {
        Self { last_ticket: self.last_ticket, missed: self.missed, ..Self::default() }
    }
}
