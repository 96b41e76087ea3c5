//! Reading a world across its chunks, loaded or not.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::world::{Chunk, ChunkFloor, ChunkPos, Collider, Floor, LoadError, Role, Spot, TilePos, TileRect, World};

const MAX_CHUNKS: usize = 1024;

/// A cache of composed chunks, for searches that cross them, such as [`Self::network`] and [`Self::air_zone`].
pub struct Tiles {
    pub(super) world: World,
    chunks: FxHashMap<ChunkPos, Arc<Chunk>>,
}

impl Tiles {
    /// An empty cache for a world.
    pub fn new(world: &World) -> Self {
        Self::knowing(world, [])
    }

    pub(super) fn knowing(world: &World, chunks: impl IntoIterator<Item = Arc<Chunk>>) -> Self {
        Self { world: world.clone(), chunks: chunks.into_iter().map(|chunk| (chunk.pos(), chunk)).collect() }
    }

    /// A wrapped chunk, if it has been composed.
    pub(super) fn known(&self, pos: ChunkPos) -> Option<&Chunk> {
        self.chunks.get(&pos).map(|chunk| &**chunk)
    }

    /// The chunk that holds a tile. The position wraps.
    pub fn chunk_at(&mut self, pos: TilePos) -> Result<&Arc<Chunk>, LoadError> {
        if self.chunks.len() > MAX_CHUNKS {
            self.chunks.clear();
        }
        Ok(match self.chunks.entry(self.world.size().wrap_chunk(pos.chunk())) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(self.world.chunk(pos.chunk())?.into()),
        })
    }

    /// The collision shapes on a floor whose bounds overlap an area, wherever their tiles are painted. Like the area,
    /// their positions are not wrapped.
    pub fn colliders_in(&mut self, floor: Floor, area: TileRect) -> Result<Vec<Collider>, LoadError> {
        let mut found = Vec::new();
        for pos in area.chunks() {
            found.extend(self.chunk_at(pos.origin())?.colliders_in(floor, pos.origin(), area));
        }
        Ok(found)
    }

    pub(super) fn wrap(&self, spot: Spot) -> Spot {
        spot.wrapped(self.world.size())
    }

    /// The nearest tile on a spot's floor, within some tiles of it, that can be stood on.
    pub fn nearest_walkable(&mut self, near: Spot, reach: i32) -> Result<Option<Spot>, LoadError> {
        self.nearest(near, reach, |chunk, local| chunk.is_walkable(near.floor, local))
    }

    /// The nearest outdoor tile on the street, within `reach` tiles, that can be stood on.
    pub fn nearest_outdoors(&mut self, near: TilePos, reach: i32) -> Result<Option<Spot>, LoadError> {
        self.nearest_in_the_open(Spot::on_street(near), reach)
    }

    /// The same, on a spot's floor.
    pub(super) fn nearest_in_the_open(&mut self, near: Spot, reach: i32) -> Result<Option<Spot>, LoadError> {
        self.nearest(near, reach, |chunk, local| {
            chunk.is_walkable(near.floor, local)
                && chunk.floor(near.floor).is_some_and(|tiles| !tiles.is_interior(local))
        })
    }

    /// The nearest tile of a room on a spot's floor, within `reach` tiles, that can be stood on. A doorway does not
    /// count.
    pub fn nearest_indoors(&mut self, near: Spot, reach: i32) -> Result<Option<Spot>, LoadError> {
        self.nearest(near, reach, |chunk, local| {
            let is_a_room =
                |tiles: &ChunkFloor| tiles.is_interior(local) && chunk.top_tile(tiles, Role::Wall, local).is_none();
            chunk.is_walkable(near.floor, local) && chunk.floor(near.floor).is_some_and(is_a_room)
        })
    }

    fn nearest(
        &mut self,
        near: Spot,
        reach: i32,
        fits: impl Fn(&Chunk, TilePos) -> bool,
    ) -> Result<Option<Spot>, LoadError> {
        for radius in 0..=reach {
            let mut ring: Vec<_> = TileRect::single(near.at).grown(radius).border().collect();
            ring.sort_by_key(|pos| (pos.x - near.at.x).abs() + (pos.y - near.at.y).abs());
            for at in ring {
                if fits(self.chunk_at(at)?, at.local()) {
                    return Ok(Some(self.wrap(Spot { at, ..near })));
                }
            }
        }
        Ok(None)
    }
}
