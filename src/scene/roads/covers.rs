//! How far the cells of a chunk lie inside or outside the bands of its roads.

use glam::DVec2;
use rayon::prelude::*;

use super::cells::near_each_cell;
use super::patch::{Field, corners_of};
use crate::world::road_art::Band;
use crate::world::{CELLS, Chunk, TilePos, cell_index, ribbon};

/// With its centre further than this from an edge, no part of a cell is within a tile of it.
const NEAR_EDGE: f64 = 1.75;
/// A little more than the distance from a cell's centre to its corners.
const HALF_DIAGONAL: f64 = 0.75;
/// Every part of a cell that is near an edge is within this distance of it.
const MEASURED: f64 = NEAR_EDGE + HALF_DIAGONAL;

/// How far from a ribbon of a band it can change a cell's cover, by itself or by rounding a corner.
fn reach(band: &Band) -> f64 {
    MEASURED + band.rounding
}

/// Where a cell lies in one band.
#[derive(Clone, Copy, PartialEq)]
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

/// For each cell, whether a ribbon that only one of two versions of a band has can reach it.
fn changed_cells(old: &Band, new: &Band) -> Vec<bool> {
    let only_in = |ours: &Band, theirs: &Band| {
        Vec::from_iter(ours.ribbons.iter().filter(|ribbon| !theirs.ribbons.contains(ribbon)).cloned())
    };
    let moved = [only_in(old, new), only_in(new, old)].concat();
    let mut is_changed = vec![false; CELLS];
    near_each_cell(&moved, Chunk::WITH_APRON, reach(new), &mut |cell, near| {
        is_changed[cell_index(cell).unwrap_or_default()] =
            near.iter().any(|ribbon| ribbon.comes_within(cell.centre(), reach(new) + HALF_DIAGONAL))
    });
    is_changed
}

/// The wanted cells that are not outside a band.
fn measure(band: &Band, is_wanted: &[bool]) -> Vec<(TilePos, Cover)> {
    let mut found = Vec::new();
    if !is_wanted.contains(&true) {
        return found;
    }
    // Four cells share each corner.
    let side = Chunk::WITH_APRON.size().width + 1;
    let mut corners = vec![None; (side * side) as usize];
    near_each_cell(&band.ribbons, Chunk::WITH_APRON, reach(band), &mut |cell, ribbons| {
        if !is_wanted[cell_index(cell).unwrap_or_default()] {
            return;
        }
        let distance = |point| ribbon::distance(ribbons, band.rounding, point, MEASURED).min(2.0 * NEAR_EDGE);
        let centre = ribbon::distance(ribbons, band.rounding, cell.centre(), NEAR_EDGE);
        let mut at_corner = |corner: TilePos| {
            let within = corner - Chunk::WITH_APRON.min;
            *corners[(within.y * side + within.x) as usize].get_or_insert_with(|| distance(corner.corner()))
        };
        if centre < -NEAR_EDGE {
            found.push((cell, Cover::Inside));
        } else if centre <= NEAR_EDGE {
            let field = Field::measure(cell, (corners_of(cell).map(&mut at_corner), centre), distance);
            found.push((cell, Cover::NearEdge(field)));
        }
    });
    found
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
        if let Some((_, covers)) = earlier.filter(|&(old, _)| old == bands) {
            return covers.clone();
        }
        let cells = vec![Self::OUTSIDE; CELLS * bands.len()];
        let mut covers = Self { bands: bands.len(), cells, distinct: vec![Cover::Outside, Cover::Inside] };
        let known = |index: usize| {
            let (old, covers) = earlier?;
            let is_alike = |old: &&Band| (old.tile, old.rounding) == (bands[index].tile, bands[index].rounding);
            Some((old.get(index).filter(is_alike)?, covers))
        };
        let of_band = |index: usize| match known(index) {
            Some((old, covers)) => {
                let is_changed = changed_cells(old, &bands[index]);
                let kept = Chunk::WITH_APRON.tiles().zip(&is_changed).filter(|(_, is_changed)| !**is_changed);
                let kept = kept.map(|(cell, _)| (cell, *covers.get(index, cell)));
                let mut found = measure(&bands[index], &is_changed);
                found.extend(kept.filter(|(_, cover)| !matches!(cover, Cover::Outside)));
                found
            }
            None => measure(&bands[index], &[true; CELLS]),
        };
        // A frame waits for an edit. Otherwise a caller may hold a lock that a stolen job would want too.
        let measured: Vec<_> = match earlier {
            Some(_) => (0..bands.len()).into_par_iter().map(of_band).collect(),
            None => (0..bands.len()).map(of_band).collect(),
        };
        for (index, found) in measured.into_iter().enumerate() {
            found.into_iter().for_each(|(cell, cover)| covers.set(index, cell, cover));
        }
        covers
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
