//! The cells that get patches, and finding those near a ribbon.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::patch::Patch;
use crate::world::ribbon::Ribbon;
use crate::world::{Chunk, TilePos, TileRect};

/// The cells that can show in a chunk's picture.
pub(super) const DRAWN: TileRect = Chunk::TILES.grown(1);

/// The cells of one layer that are drawn from patches. One with an empty list shows nothing.
pub type Patches = FxHashMap<TilePos, Arc<[Patch]>>;

/// Calls `visit` with each cell of an area that some ribbons come within `reach` of, and with their parts near it.
/// The area is halved again and again, so that most of it is passed over at once.
pub(super) fn near_each_cell(
    ribbons: &[Ribbon],
    area: TileRect,
    reach: f64,
    visit: &mut dyn FnMut(TilePos, &[Ribbon]),
) {
    let [min, max] = [area.min.corner(), area.max.corner()];
    let near = |ribbon: &Ribbon| ribbon.near(min.midpoint(max), min.distance(max) / 2.0, reach);
    let near = Vec::from_iter(ribbons.iter().filter_map(near));
    let size = area.size();
    if near.is_empty() {
        return;
    }
    if size.longest_side() <= 5 {
        return area.tiles().for_each(|cell| visit(cell, &near));
    }
    let middle = area.min.offset(size.width / 2, size.height / 2);
    for corner in [area.min, area.max, TilePos::new(area.min.x, area.max.y), TilePos::new(area.max.x, area.min.y)] {
        let min = TilePos::new(corner.x.min(middle.x), corner.y.min(middle.y));
        let max = TilePos::new(corner.x.max(middle.x), corner.y.max(middle.y));
        near_each_cell(&near, TileRect { min, max }, reach, visit);
    }
}
