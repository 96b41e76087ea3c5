//! How far the cells of a chunk lie inside or outside the bands of its roads.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::cells::near_each_cell;
use super::patch::{Field, corners_of};
use crate::world::road_art::Band;
use crate::world::{CELLS, Chunk, TilePos, cell_index, ribbon};

/// With its centre further than this from an edge, no part of a cell is within a tile of it.
const NEAR_EDGE: f64 = 1.75;
/// Every part of such a cell is within this distance of the edge.
const MEASURED: f64 = NEAR_EDGE + 0.75;

/// How far from a ribbon of a band it can change a cell's cover, by itself or by rounding a corner.
fn reach(band: &Band) -> f64 {
    MEASURED + band.rounding
}

/// Where a cell lies in one band.
#[derive(Clone, Copy)]
pub(super) enum Cover {
    Outside,
    Inside,
    NearEdge(Field),
}

impl Cover {
    /// How far outside the band a point is, given in tiles from the cell's corner.
    pub fn distance(&self, at: DVec2) -> f64 {
        match self {
            Self::Outside => 2.0 * NEAR_EDGE,
            Self::Inside => -2.0 * NEAR_EDGE,
            Self::NearEdge(field) => field.nearest(at),
        }
    }
}

/// Where each cell lies in each band. Few are near an edge, so the others hold no field.
#[derive(Clone)]
pub(super) struct Covers {
    bands: usize,
    /// An index into `distinct` for each cell, and within that for each band.
    cells: Vec<u32>,
    distinct: Vec<Cover>,
}

impl Covers {
    const OUTSIDE: u32 = 0;
    const INSIDE: u32 = 1;

    /// Given the bands and the covers of an earlier version of the chunk, it measures only round the ribbons that differ.
    pub fn of(bands: &[Band], earlier: Option<(&[Band], &Self)>) -> Self {
        let cells = vec![Self::OUTSIDE; CELLS * bands.len()];
        let mut covers = Self { bands: bands.len(), cells, distinct: vec![Cover::Outside, Cover::Inside] };
        for (index, band) in bands.iter().enumerate() {
            let is_alike = |old: &Band| (old.tile, old.rounding) == (band.tile, band.rounding);
            let known = earlier.and_then(|(old, covers)| Some((old.get(index).filter(|old| is_alike(old))?, covers)));
            let mut is_changed = vec![known.is_none(); CELLS];
            if let Some((old, old_covers)) = known {
                let only_in = |ours: &Band, theirs: &Band| {
                    Vec::from_iter(ours.ribbons.iter().filter(|ribbon| !theirs.ribbons.contains(ribbon)).cloned())
                };
                let moved = [only_in(old, band), only_in(band, old)].concat();
                near_each_cell(&moved, Chunk::WITH_APRON, reach(band), &mut |cell, _| {
                    is_changed[cell_index(cell).unwrap_or_default()] = true
                });
                for (cell, _) in Chunk::WITH_APRON.tiles().zip(&is_changed).filter(|(_, is_changed)| !**is_changed) {
                    covers.set(index, cell, *old_covers.get(index, cell));
                }
            }
            if is_changed.contains(&true) {
                covers.measure(index, band, &is_changed);
            }
        }
        covers
    }

    fn measure(&mut self, index: usize, band: &Band, is_wanted: &[bool]) {
        // Four cells share each corner.
        let mut corners = FxHashMap::default();
        near_each_cell(&band.ribbons, Chunk::WITH_APRON, reach(band), &mut |cell, ribbons| {
            if !is_wanted[cell_index(cell).unwrap_or_default()] {
                return;
            }
            let distance = |point| ribbon::distance(ribbons, band.rounding, point, MEASURED).min(2.0 * NEAR_EDGE);
            let centre = ribbon::distance(ribbons, band.rounding, cell.centre(), NEAR_EDGE);
            let mut at_corner = |corner: TilePos| *corners.entry(corner).or_insert_with(|| distance(corner.corner()));
            let cover = match centre {
                centre if centre > NEAR_EDGE => Cover::Outside,
                centre if centre < -NEAR_EDGE => Cover::Inside,
                _ => Cover::NearEdge(Field::measure(cell, (corners_of(cell).map(&mut at_corner), centre), distance)),
            };
            self.set(index, cell, cover);
        });
    }

    pub fn set(&mut self, band: usize, cell: TilePos, cover: Cover) {
        let Some(cell) = cell_index(cell) else { return };
        self.cells[cell * self.bands + band] = match cover {
            Cover::Outside => Self::OUTSIDE,
            Cover::Inside => Self::INSIDE,
            Cover::NearEdge(_) => {
                self.distinct.push(cover);
                self.distinct.len() as u32 - 1
            }
        };
    }

    pub fn get(&self, band: usize, cell: TilePos) -> &Cover {
        &self.distinct[cell_index(cell).map_or(Self::OUTSIDE, |cell| self.cells[cell * self.bands + band]) as usize]
    }

    /// A cell's cover in each band, from the bottom up. Beyond the apron it has none.
    pub fn at(&self, cell: TilePos) -> impl DoubleEndedIterator<Item = &Cover> + ExactSizeIterator {
        let held = cell_index(cell).map_or(&[][..], |cell| &self.cells[cell * self.bands..][..self.bands]);
        held.iter().map(|&index| &self.distinct[index as usize])
    }
}
