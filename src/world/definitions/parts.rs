//! The tiles and the entity types that the editor and the runtime need for themselves, which a project chooses.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::world::ids::Key;

/// A part that a tile or an entity type plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Part {
    /// The tile that shows the player in flight.
    Taxi,
    /// The tile that shows the player on foot.
    Walker,
    /// The entity type at which players arrive on a vessel.
    Spawn,
    /// The entity type of the pads that taxis fly to.
    Pad,
    /// The wall of a room that is given none.
    Wall,
    /// The ground of such a room.
    Flooring,
    /// The ground of such a balcony.
    Decking,
    /// What runs round balconies and atriums.
    Railing,
}

/// What plays each part that has been filled.
pub type Parts = BTreeMap<Part, Key>;

impl Part {
    /// Every part.
    pub const ALL: [Self; 8] =
        [Self::Taxi, Self::Walker, Self::Spawn, Self::Pad, Self::Wall, Self::Flooring, Self::Decking, Self::Railing];

    /// Whether an entity type plays it, and not a tile.
    pub fn is_entity_type(self) -> bool {
        matches!(self, Self::Spawn | Self::Pad)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
