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

const SIDE: i32 = Chunk::WITH_APRON.max.x - Chunk::WITH_APRON.min.x;

/// Some cells of a chunk and its apron, as a bit for each.
#[derive(Clone, Copy)]
pub(super) struct CellSet([u64; SIDE as usize]);

impl CellSet {
    pub const NONE: Self = Self([0; _]);
    pub const ALL: Self = Self([u64::MAX; _]);

    pub fn insert(&mut self, cells: TileRect) {
        let TileRect { min, max } = cells.intersection(Chunk::WITH_APRON).moved(TilePos::ZERO - Chunk::WITH_APRON.min);
        if min.x < max.x && min.y < max.y {
            self.0[min.y as usize..max.y as usize].iter_mut().for_each(|row| *row |= (1 << max.x) - (1 << min.x));
        }
    }

    pub fn contains(&self, cell: TilePos) -> bool {
        let within = cell - Chunk::WITH_APRON.min;
        Chunk::WITH_APRON.contains(cell) && self.0[within.y as usize] >> within.x & 1 == 1
    }

    /// With every cell that is up to some steps away, diagonally too.
    pub fn grown(self, steps: i32) -> Self {
        (0..steps).fold(self, |Self(rows), _| {
            let near = |y: usize| rows[y.saturating_sub(1)] | rows[y] | rows.get(y + 1).unwrap_or(&0);
            Self(std::array::from_fn(|y| near(y) << 1 | near(y) | near(y) >> 1))
        })
    }

    /// The rows that hold any cell.
    pub fn rows(&self) -> Option<TileRect> {
        let [first, last] = [self.0.iter().position(|&row| row != 0)?, self.0.iter().rposition(|&row| row != 0)?];
        Some(TileRect::new(Chunk::WITH_APRON.min.offset(0, first as i32), (SIDE, (last + 1 - first) as i32).into()))
    }
}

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
