//! The cells that a tile takes up: with its art, its footprint and its collision shapes.
//!
//! They are counted from its *pivot*, the cell that it is painted on.

use glam::{DVec2, IVec2, UVec2};

use super::collision::CollisionShape;
use super::tileset::TileDef;
use crate::world::error::in_range;
use crate::world::geometry::{Orientation, TilePos, TileRect};

/// How many cells an area reaches beyond the origin, on its furthest side.
pub(crate) fn reach_of(extent: TileRect) -> i32 {
    let last = extent.last();
    (-extent.min.x).max(-extent.min.y).max(last.x).max(last.y)
}

impl TileDef {
    /// The most cells along a side of large art, and the furthest that anything of a tile may lie from its pivot.
    pub const MAX_SIDE: i32 = 16;
    const MAX_SHAPES: usize = 256;

    /// How it is drawn when its cell has an orientation.
    pub fn shown_orientation(&self, stored: Orientation) -> Orientation {
        let has_pieces = self.auto_tile.as_ref().is_some_and(|auto_tile| !auto_tile.pieces.is_empty());
        if self.upright || self.joins.is_some() || has_pieces { Orientation::UPRIGHT } else { stored }
    }

    /// The cells that it blocks, counted from its pivot, before it is turned.
    pub fn blocked_cells(&self) -> &[TilePos] {
        match (self.solid, self.footprint.is_empty()) {
            (false, _) => &[],
            (true, true) => &[TilePos::ZERO],
            (true, false) => &self.footprint,
        }
    }

    /// The cells that its art touches, counted from its pivot, given its sheet's `tile_size`.
    pub fn art_cells(&self, tile_size: u32) -> TileRect {
        let corner = IVec2::from(self.offset).as_dvec2();
        let size = UVec2::from(self.size.unwrap_or((tile_size, tile_size))).as_dvec2();
        cells_under([corner, corner + size], tile_size)
    }

    /// The pixels that a variant takes up in its sheet, gaps included.
    pub(crate) fn size_in_sheet(&self, tile_size: u32) -> (u32, u32) {
        let (width, height) = self.size.unwrap_or((tile_size, tile_size));
        let along = |pixels: u32| pixels + pixels.saturating_sub(1) / tile_size * self.gap;
        (along(width), along(height))
    }

    /// Its collision shapes when it is painted with an orientation, in tiles from the top-left of its pivot.
    pub fn collision_in_tiles(&self, tile_size: u32, stored: Orientation) -> impl Iterator<Item = CollisionShape> {
        let orientation = self.shown_orientation(stored);
        let [east, south] = [TilePos::new(1, 0), TilePos::new(0, 1)].map(|step| orientation.apply(step).corner());
        let place = move |pixel: DVec2| {
            let from_centre = (pixel + IVec2::from(self.offset).as_dvec2()) / f64::from(tile_size) - 0.5;
            east * from_centre.x + south * from_centre.y + 0.5
        };
        self.collision.iter().map(move |shape| shape.mapped(place))
    }

    /// The cells that hold its pivot, its art, its footprint and its shapes.
    pub(crate) fn extent(&self, tile_size: u32) -> TileRect {
        let corner = IVec2::from(self.offset).as_dvec2();
        let shapes = self.collision.iter().map(|shape| cells_under(shape.bounds().map(|at| at + corner), tile_size));
        let cells = self.footprint.iter().chain([&TilePos::ZERO]).map(|&cell| TileRect::single(cell));
        shapes.chain(cells).fold(self.art_cells(tile_size), TileRect::union)
    }

    /// Whether it is *large art*: it has a footprint, or reaches further than [`Self::MAX_OVERHANG`].
    pub fn is_large(&self, tile_size: u32) -> bool {
        !self.footprint.is_empty() || reach_of(self.extent(tile_size)) > Self::MAX_OVERHANG
    }

    pub(super) fn validate_extent(&self, tile_size: u32) -> Result<(), String> {
        let most = Self::MAX_SIDE;
        let (width, height) = self.size.unwrap_or((tile_size, tile_size));
        if width.min(height) == 0 || width.max(height) > most as u32 * tile_size {
            return Err(format!("its art must have a size, of at most {most}×{most} tiles"));
        }
        in_range("the gap", self.gap, 0..=256)?;
        in_range("the number of collision shapes", self.collision.len(), 0..=Self::MAX_SHAPES)?;
        self.collision.iter().try_for_each(CollisionShape::validate)?;
        let allowed = TileRect::single(TilePos::ZERO).grown(most);
        if !self.footprint.iter().all(|&cell| allowed.contains(cell)) || !allowed.encloses(self.extent(tile_size)) {
            return Err(format!("its art, footprint and collision must reach at most {most} tiles beyond its own"));
        }
        in_range("the number of cells in the footprint", self.footprint.len(), 0..=allowed.tiles().count())
    }
}

/// The cells that a rectangle of pixels touches. Absurd numbers are cut down, so that validation can refuse them.
fn cells_under([min, max]: [DVec2; 2], tile_size: u32) -> TileRect {
    let cell = |at: DVec2| TilePos::under(at.clamp(DVec2::splat(-1e6), DVec2::splat(1e6)));
    TileRect { min: cell(min / f64::from(tile_size)), max: cell((max / f64::from(tile_size)).ceil()) }
}
