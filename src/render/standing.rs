//! Art that is drawn by itself and not from a baked floor, so that it can sort against entities.

use glam::{DVec2, Vec2};

use super::entities::Spot;
use super::scene_cache::SceneCache;
use super::span::Span;
use crate::scene::{Piece, pieces};
use crate::world::{Catalog, Chunk, ChunkFloor, Floor, Height, LargeTile, Role, TilePos, TileRect};

/// A piece of art on its cell. Positions are the world's, and are not wrapped.
#[derive(Clone, Copy)]
pub struct Standing {
    pub at: TilePos,
    pub layer: usize,
    pub piece: Piece,
    pub height: Height,
    /// The cells that it takes up, if it is large art.
    pub extent: Option<TileRect>,
}

impl Standing {
    /// The pieces of large art that a chunk lists, given that chunk's corner.
    pub fn of_large(chunk: &Chunk, tiles: &ChunkFloor, corner: TilePos, large: &LargeTile, found: &mut Vec<Self>) {
        let &LargeTile { pivot, layer, height, extent, .. } = large;
        let extent = Some(extent.moved(corner));
        pieces(chunk, tiles, layer, pivot, |piece| {
            found.push(Self { at: corner + pivot, layer, piece, height, extent })
        });
    }
}

/// The tiles from the camera that a sprite can cover, however it is turned.
pub fn span_of(catalog: &Catalog, piece: Piece, spot: Spot) -> Span {
    let cells = catalog.tile(piece.tile).art_cells(catalog.tile_size_of(piece.tile));
    let furthest = (cells.min.corner() - 0.5).abs().max((cells.max.corner() - 0.5).abs()).as_vec2();
    let reach = Vec2::splat((furthest * spot.stretch).length() * spot.size);
    Span::new(spot.at - reach, 2.0 * reach)
}

/// The large objects that stand south of a point and could hide something there, from north to south.
///
/// A baked floor lies under every entity, so these are drawn again over the part of it that an entity covers.
pub fn in_front_of(
    scene_cache: &SceneCache,
    floor: Floor,
    point: DVec2,
    is_shown: impl Fn(&LargeTile) -> bool,
) -> Vec<Standing> {
    let mut found = Vec::new();
    let pos = TilePos::under(point);
    let catalog = scene_cache.world().catalog();
    let chunk = catalog.has_large_art().then(|| scene_cache.chunk(pos.chunk())).flatten().map(|near| &near.chunk);
    let Some((chunk, tiles)) = chunk.and_then(|chunk| Some((chunk, chunk.floor(floor)?))) else { return found };
    let is_in_front = |large: &&LargeTile| {
        large.pivot.y > pos.local().y
            && large.extent.distance(pos.local()) <= crate::world::APRON
            && chunk.catalog().layers()[large.layer].role == Role::Object
            && is_shown(large)
    };
    for large in tiles.large_tiles().iter().filter(is_in_front) {
        Standing::of_large(chunk, tiles, pos.chunk().origin(), large, &mut found);
    }
    found
}
