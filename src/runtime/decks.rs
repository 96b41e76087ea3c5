//! A vessel's own map, which is kept whether the vessel flies or has landed.

use crate::world::{PlacedVessel, TilePos, World};

/// A vessel's decks, whether it flies or not.
#[derive(Clone)]
pub(super) struct Decks {
    /// A world that shows only the vessel, in the sky.
    pub airborne: World,
    /// Where its north-west tile is on the planet, if it has landed.
    pub landed_at: Option<TilePos>,
}

impl Decks {
    pub fn vessel(&self) -> &PlacedVessel {
        self.airborne.overlay().vessels.values().next().expect("a vessel's world holds that vessel")
    }
}
