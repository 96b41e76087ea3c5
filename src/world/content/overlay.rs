//! What a running game adds on top of a world's documents. The editor also uses it to show a vessel alone.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::placement::Placement;
use super::prefab::Prefab;
use super::storey::Content;
use crate::world::geometry::TileRect;
use crate::world::ids::PlacementId;

/// A vessel that has landed on the planet, or is shown alone in the sky.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlacedVessel {
    pub placement: Placement,
    /// Its prefab, less its sky tiles if it has landed, and broken if it has crashed.
    pub hull: Arc<Prefab>,
    /// What the game has changed, in its own tiles.
    pub changes: Content,
    /// The game's clock when it came down.
    pub since: f64,
    pub is_wreck: bool,
}

impl PlacedVessel {
    pub fn rect(&self) -> TileRect {
        self.hull.footprint(&self.placement)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GameOverlay {
    /// Whether the planet is left out, so that only sky surrounds the vessel.
    pub is_vessel_only: bool,
    pub vessels: BTreeMap<PlacementId, PlacedVessel>,
    /// The dynamic POIs that the game has spawned. It is none outside a game.
    pub spawned: Option<BTreeSet<PlacementId>>,
    /// What the game has changed on the planet, in wrapped tiles.
    pub changes: Content,
}
