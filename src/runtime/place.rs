//! Positions in a running game, which may be on the planet or aboard a vessel.

use serde::{Deserialize, Serialize};

use crate::world::{ChunkPos, ObjectId, Spot};

/// A map that chunks and people are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Space {
    /// The world's surface.
    Planet,
    /// A vessel in the air, with its north-west tile on the origin. One that has landed is part of the planet.
    Aboard(ObjectId),
}

/// A spot in a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    /// The planet, or the vessel that it is on.
    pub space: Space,
    /// The tile and the floor within that space.
    pub spot: Spot,
}

impl Place {
    /// A spot on the planet.
    pub const fn on_planet(spot: Spot) -> Self {
        Self { space: Space::Planet, spot }
    }

    pub(super) const fn chunk(self) -> (Space, ChunkPos) {
        (self.space, self.spot.at.chunk())
    }
}
