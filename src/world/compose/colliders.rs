//! The collision shapes of a chunk's tiles, where they lie in the world.

use super::chunk::{Chunk, ChunkFloor};
use crate::world::definitions::{CollisionShape, TileDef, TileId};
use crate::world::geometry::{Floor, TilePos, TileRect};

/// One collision shape of a painted tile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider {
    /// The world's cell that the tile is painted on.
    pub at: TilePos,
    /// An index into [`crate::world::Catalog::layers`].
    pub layer: usize,
    /// Which tile it is.
    pub tile: TileId,
    /// The shape in the world, measured in tiles, and turned and mirrored with the tile.
    pub shape: CollisionShape,
}

impl Chunk {
    fn colliders_of(&self, tiles: &ChunkFloor, layer: usize, local: TilePos, at: TilePos) -> Vec<Collider> {
        let Some(tile) = tiles.tile(layer, local) else { return Vec::new() };
        let shapes =
            self.catalog.tile(tile.id).collision_in_tiles(self.catalog.tile_size_of(tile.id), tile.orientation);
        let placed = shapes.map(|shape| shape.mapped(|point| point + at.corner()));
        placed.map(|shape| Collider { at, layer, tile: tile.id, shape }).collect()
    }

    /// The collision shapes of the tiles that are painted on a cell, on every layer. They may reach beyond it.
    pub fn colliders_at(&self, floor: Floor, local: TilePos) -> Vec<Collider> {
        let Some(tiles) = self.floor(floor) else { return Vec::new() };
        let layers = 0..self.catalog.layers().len();
        layers.flat_map(|layer| self.colliders_of(tiles, layer, local, self.world_pos(local))).collect()
    }

    /// This chunk's share of the shapes whose bounds overlap an area of the world, when its corner is at `corner`. Of
    /// the chunks under the area, exactly one gives each shape.
    pub(crate) fn colliders_in(&self, floor: Floor, corner: TilePos, area: TileRect) -> Vec<Collider> {
        let Some(tiles) = self.floor(floor) else { return Vec::new() };
        let part = area.moved(TilePos::ZERO - corner).intersection(Self::TILES);
        let is_ours = |collider: &Collider| {
            let [min, max] = collider.shape.bounds();
            let first = min.max(area.min.corner());
            first.cmplt(max.min(area.max.corner())).all() && part.contains(TilePos::under(first) - corner)
        };
        let mut found = Vec::new();
        for layer in (0..self.catalog.layers().len()).filter(|&layer| tiles.uses(layer)) {
            let has_tile = |local| tiles.tile(layer, local).is_some();
            for local in self.cells_to_draw(tiles, layer, part.grown(TileDef::MAX_OVERHANG), has_tile) {
                found.extend(self.colliders_of(tiles, layer, local, corner + local).into_iter().filter(is_ours));
            }
        }
        found
    }
}
