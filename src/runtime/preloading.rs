//! Asking for the chunks that lie just beyond those that are loaded, and taking them in.

use std::collections::{BTreeSet, VecDeque};

use super::ahead::{ChunkRequest, PreparedChunk, Slot};
use super::loaded::Loaded;
use super::place::Space;
use super::session::Session;
use super::streaming::MAX_CHUNKS;
use crate::world::CHUNK;

impl Session {
    /// Up to `most` chunks of the planet that would be loaded if a player or a scope moved one chunk further.
    ///
    /// Give each to [`Replica::prepare`](super::Replica::prepare) on another thread, after the latest update from its
    /// feed, and the answer to [`Self::receive_chunk`]. The session then composes only a chunk that it needs sooner.
    pub fn request_chunks(&mut self, most: usize) -> Vec<ChunkRequest> {
        let mut requests = Vec::new();
        if self.ahead.is_planned {
            return requests;
        }
        self.ahead.is_planned = true;
        let wanted = self.wanted().into_iter().filter(|((space, _), _)| *space == Space::Planet);
        let mut waiting = VecDeque::from_iter(wanted.flat_map(|((_, pos), _)| pos.rect().grown(CHUNK).chunks()));
        let mut near = BTreeSet::new();
        while let Some(pos) = waiting.pop_front().map(|pos| self.planet.size().wrap_chunk(pos)) {
            if !near.insert(pos) {
                continue;
            }
            if let Some(loaded) = self.loaded.get(&(Space::Planet, pos)).filter(|_| self.ahead.ready(pos).is_none()) {
                // So that it is still there for a player who turns back.
                self.ahead.slots.insert(pos, Slot::Ready(Loaded::new(loaded.chunk.clone())));
            }
            match self.ahead.slots.get(&pos) {
                Some(Slot::Ready(loaded)) => {
                    let pulled = self.pulled_in(Space::Planet, loaded, near.len() < MAX_CHUNKS);
                    waiting.extend(pulled.into_iter().map(|(pos, _)| pos));
                }
                Some(Slot::Requested(_)) => {}
                None if requests.len() < most => {
                    self.ahead.last_ticket += 1;
                    self.ahead.slots.insert(pos, Slot::Requested(self.ahead.last_ticket));
                    requests.push(ChunkRequest { ticket: self.ahead.last_ticket, pos });
                }
                None => self.ahead.is_planned = false,
            }
        }
        self.ahead.slots.retain(|pos, _| near.contains(pos));
        requests
    }

    /// Keeps a chunk until it is needed, unless it has changed or been left behind since it was requested.
    ///
    /// The prefabs of its [instances](crate::world::Chunk::instances) have no content: [`Self::planet`] has that.
    pub fn receive_chunk(&mut self, PreparedChunk { ticket, chunk }: PreparedChunk) {
        if let Some(slot) = self.ahead.slots.get_mut(&chunk.pos())
            && matches!(slot, Slot::Requested(awaited) if *awaited == ticket)
        {
            *slot = Slot::Ready(Loaded::new(chunk.unpack(&self.planet)));
            self.ahead.is_planned = false;
        }
    }

    /// How many chunks the session has had to compose in order to load them, because none had been received.
    pub fn missed_chunks(&self) -> u64 {
        self.ahead.missed
    }
}
