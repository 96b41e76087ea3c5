//! What it takes to tell whose picture the pointer is on. It is kept between frames.

use std::sync::Arc;

use crate::render::Art;
use crate::world::{Chunk, ChunkPos, DocumentKey, World};

/// The chunks that are kept: the pointer's, and the selection's.
const KEPT_CHUNKS: usize = 2;

#[derive(Default)]
pub struct PictureCache {
    world: Option<World>,
    chunks: Vec<Arc<Chunk>>,
    art: Option<Art>,
}

impl PictureCache {
    fn follow(&mut self, world: &World) {
        let Some(known) = self.world.replace(world.clone()).filter(|known| !known.is_same(world)) else { return };
        self.chunks.clear();
        if world.changes_since(&known).iter().any(|key| matches!(key, DocumentKey::Tileset(_) | DocumentKey::Image(_)))
        {
            self.art = None;
        }
    }

    /// None if it cannot be read, which the canvas reports.
    pub fn chunk(&mut self, world: &World, pos: ChunkPos) -> Option<Arc<Chunk>> {
        self.follow(world);
        let held = self.chunks.iter().position(|chunk| chunk.pos() == world.size().wrap_chunk(pos));
        let chunk = match held {
            Some(index) => self.chunks.remove(index),
            None => world.chunk_with_dynamic_pois(pos).ok()?.into(),
        };
        self.chunks.insert(0, chunk.clone());
        self.chunks.truncate(KEPT_CHUNKS);
        Some(chunk)
    }

    pub fn art(&mut self, world: &World) -> &Art {
        self.follow(world);
        self.art.get_or_insert_with(|| Art::load(world))
    }
}
