//! A position that includes its floor.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::coords::{TilePos, WorldSize};
use super::floor::Floor;

/// A tile on a floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Spot {
    /// The tile.
    pub at: TilePos,
    /// The floor.
    pub floor: Floor,
}

impl Spot {
    pub(crate) const fn wrapped(self, size: WorldSize) -> Self {
        Self { at: size.wrap(self.at), ..self }
    }

    /// A tile on some floor.
    pub const fn new(at: TilePos, floor: Floor) -> Self {
        Self { at, floor }
    }

    /// A tile on floor 0.
    pub const fn on_street(at: TilePos) -> Self {
        Self::new(at, Floor::STREET)
    }

    /// The spots north, east, south and west of it, on the same floor.
    pub fn beside(self) -> [Self; 4] {
        self.at.neighbours().map(|at| Self { at, ..self })
    }

    /// The same tile some floors up, if there can be such a floor.
    pub fn raised(self, floors: i32) -> Option<Self> {
        Some(Self { floor: self.floor.offset(floors)?, ..self })
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, floor {}", self.at, self.floor)
    }
}
