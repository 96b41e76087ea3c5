//! How far the cells of a chunk lie inside or outside the bands of its roads.

use glam::DVec2;
use rayon::prelude::*;

use super::cells::{CellSet, near_each_cell};
use super::patch::{Field, corners_of};
use crate::world::road_art::Band;
use crate::world::{CELLS, Chunk, TilePos, TileRect, cell_index, ribbon};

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

/// The cells whose cover may have been changed by a ribbon that only one of two versions of a band has.
fn changed_cells([old, new]: [&Band; 2], was_outside: impl Fn(TilePos) -> bool) -> CellSet {
    /// The tiles between the discs that cover what is near a ribbon.
    const STEP: f64 = 3.0;
    let moved = [[old, new], [new, old]]
        .into_iter()
        .flat_map(|[ours, theirs]| ours.ribbons.iter().filter(|ribbon| !theirs.ribbons.contains(ribbon)));
    // A cell stays outside unless its centre comes near an edge, or lies in a rounded corner.
    let close = NEAR_EDGE.max(new.rounding);
    let further = (reach(new) + HALF_DIAGONAL - close).ceil() as i32;
    let mut changed = CellSet::NONE;
    let mut in_reach = CellSet::NONE;
    for (middle, radius) in moved.flat_map(|ribbon| ribbon.discs(STEP, close)) {
        let [first, last] = [-radius, radius].map(|out| TilePos::under(middle + out));
        if !TileRect::spanning(first, last).grown(further).intersects(Chunk::WITH_APRON) {
            continue;
        }
        for y in first.y..=last.y {
            let half = (radius.powi(2) - (f64::from(y) + 0.5 - middle.y).powi(2)).max(0.0).sqrt();
            // Counted from the first column, these are not negative, and a cast rounds them down.
            let [west, east] =
                [-half, half].map(|aside| first.x + (middle.x + aside + 0.5 - f64::from(first.x)) as i32);
            let row = TileRect { min: TilePos::new(west, y), max: TilePos::new(east, y + 1) };
            changed.insert(row);
            in_reach.insert(row.grown(further));
        }
    }
    let inside = in_reach.rows().unwrap_or_default().tiles();
    inside
        .filter(|&cell| in_reach.contains(cell) && !was_outside(cell))
        .for_each(|cell| changed.insert(TileRect::single(cell)));
    changed
}

/// The wanted cells that are not outside a band.
fn measure(band: &Band, wanted: &CellSet) -> Vec<(TilePos, Cover)> {
    let Some(area) = wanted.rows() else { return Vec::new() };
    let mut found = Vec::with_capacity(CELLS / 2);
    // Four cells share each corner.
    let side = Chunk::WITH_APRON.size().width + 1;
    let mut corners = vec![None; (side * side) as usize];
    near_each_cell(&band.ribbons, area, reach(band), &mut |cell, ribbons| {
        if !wanted.contains(cell) {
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
        let of_band = |index: usize| {
            let changed = known(index).map_or(CellSet::ALL, |(old, covers)| {
                changed_cells([old, &bands[index]], |cell| matches!(covers.get(index, cell), Cover::Outside))
            });
            (measure(&bands[index], &changed), changed)
        };
        // A frame waits for an edit. Otherwise a caller may hold a lock that a stolen job would want too.
        let measured: Vec<_> = match earlier {
            Some(_) => (0..bands.len()).into_par_iter().map(of_band).collect(),
            None => (0..bands.len()).map(of_band).collect(),
        };
        covers.distinct.reserve(earlier.map_or(0, |(_, old)| old.distinct.len() + CELLS / 8));
        for (index, (found, changed)) in measured.into_iter().enumerate() {
            found.into_iter().for_each(|(cell, cover)| covers.set(index, cell, cover));
            let Some((_, old)) = known(index) else { continue };
            for (cell, _) in Chunk::WITH_APRON.tiles().enumerate().filter(|&(_, cell)| !changed.contains(cell)) {
                covers.cells[cell * bands.len() + index] = match old.cells[cell * old.bands + index] {
                    plain @ (Self::OUTSIDE | Self::INSIDE) => plain,
                    held => covers.add(old.distinct[held as usize]),
                };
            }
        }
        covers
    }

    pub fn set(&mut self, band: usize, cell: TilePos, cover: Cover) {
        let Some(cell) = cell_index(cell) else { return };
        self.cells[cell * self.bands + band] = match cover {
            Cover::Outside => Self::OUTSIDE,
            Cover::Inside => Self::INSIDE,
            Cover::NearEdge(_) => self.add(cover),
        };
    }

    fn add(&mut self, cover: Cover) -> u32 {
        self.distinct.push(cover);
        self.distinct.len() as u32 - 1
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
