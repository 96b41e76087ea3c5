//! The pointer, in the world's tiles.

use glam::DVec2;

use crate::edit::primitives::area::Combine;
use crate::world::{TilePos, TileRect};

#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    /// In tiles. It does not wrap during a drag, so shapes can cross the seam.
    pub at: DVec2,
    /// How many tiles away it still catches an edge or a point. It grows as the canvas zooms out.
    pub reach: f64,
    pub shift: bool,
    pub ctrl: bool,
}

impl Pointer {
    pub fn tile(self) -> TilePos {
        TilePos::under(self.at)
    }

    /// The cell that it is in, on a grid of cells that are `side` tiles wide.
    pub fn cell(self, side: i32) -> TilePos {
        TilePos::under(self.at / f64::from(side))
    }

    /// How its modifier keys combine a new selection with the old.
    pub fn combine(self) -> Combine {
        match (self.ctrl, self.shift) {
            (true, _) => Combine::Subtract,
            (_, true) => Combine::Add,
            _ => Combine::Replace,
        }
    }

    /// Whether it has moved far enough from where the button went down to count as a drag.
    pub fn has_left(self, from: Self) -> bool {
        self.at.distance(from.at) >= self.reach / 2.0
    }

    /// The whole tiles that it has been dragged.
    pub fn step_from(self, from: Self) -> TilePos {
        if self.has_left(from) { TilePos::under((self.at - from.at).round()) } else { TilePos::ZERO }
    }
}

/// The tiles that some cells of `side` tiles cover.
pub fn in_tiles(cells: TileRect, side: i32) -> TileRect {
    TileRect { min: cells.min.scaled(side), max: cells.max.scaled(side) }
}

/// The tiles that a drag spans, rounded out to whole cells of `side` tiles.
pub fn footprint(from: Pointer, to: Pointer, side: i32) -> TileRect {
    in_tiles(TileRect::spanning(from.cell(side), to.cell(side)), side)
}
