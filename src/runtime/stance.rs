//! The state of one player.

use glam::DVec2;

use super::place::{Place, Space};
use crate::world::{ChunkPos, TilePos};

/// Identifies a player within a session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub(super) u64);

/// Where a player is, and whether they are walking, flying or falling.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stance {
    /// Standing on a tile.
    OnFoot(Place),
    /// In a taxi or another small flyer.
    Flying {
        /// The position over the planet, in tiles.
        position: DVec2,
        /// The altitude in floors.
        altitude: f32,
    },
    /// Falling toward the planet.
    Falling {
        /// The position over the planet, in tiles.
        position: DVec2,
        /// The height above the ground.
        metres: f64,
        /// The downward speed, in metres a second.
        speed: f64,
        /// The z-level on which the fall began, which decides the damage.
        from_z_level: i32,
    },
}

impl Stance {
    pub(super) fn chunk(self) -> (Space, ChunkPos) {
        match self {
            Self::OnFoot(place) => place.chunk(),
            Self::Flying { position, .. } | Self::Falling { position, .. } => {
                (Space::Planet, TilePos::under(position).chunk())
            }
        }
    }
}

/// The result of trying to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// The player has moved.
    Moved,
    /// Something is in the way, and the player has not moved.
    Blocked,
    /// The player stepped off a vessel, and is falling.
    FellOut,
}

#[derive(Clone)]
pub(super) struct Player {
    pub stance: Stance,
    pub has_parachute: bool,
    /// The radius of a carried lamp, in tiles.
    pub lamp: Option<u8>,
}
