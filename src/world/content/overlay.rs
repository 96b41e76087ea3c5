//! What lies over a world's documents while it is played, or while a vessel is looked at from aboard.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::placement::Placement;
use super::prefab::Prefab;
use super::storey::Content;
use crate::world::geometry::TileRect;
use crate::world::ids::PlacementId;

/// A vessel where it stands.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlacedVessel {
    pub placement: Placement,
    /// Its prefab, less its sky tiles if it has landed.
    pub hull: Arc<Prefab>,
    /// What the game has changed, in its own tiles.
    pub changes: Content,
}

impl PlacedVessel {
    pub fn rect(&self) -> TileRect {
        self.placement.rect(self.hull.size)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GameOverlay {
    /// There is only sky round the berths, and no planet.
    pub is_vessel_only: bool,
    pub vessels: BTreeMap<PlacementId, PlacedVessel>,
    /// The dynamic POIs that the game has spawned. Outside a game there is no such set.
    pub spawned: Option<BTreeSet<PlacementId>>,
    /// What the game has changed on the planet, in wrapped tiles.
    pub changes: Content,
}
