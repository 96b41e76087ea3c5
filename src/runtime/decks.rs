//! A vessel's own map, which is kept whether the vessel flies or has landed.

use crate::world::{ObjectId, PlacedVessel, PlacementId, TilePos, World};

/// The first placement in the path of whatever is aboard.
pub(super) fn placement_of(id: ObjectId) -> PlacementId {
    PlacementId::from_bits(id.bits())
}

/// How a vessel lies on the planet.
#[derive(Clone, Copy)]
pub(super) struct Berth {
    /// Its north-west tile.
    pub at: TilePos,
    pub is_wreck: bool,
}

/// A vessel's decks, whether it flies or not.
#[derive(Clone)]
pub(super) struct Decks {
    /// A world that shows only the vessel, in the sky.
    pub airborne: World,
    /// It has one while it is on the ground.
    pub berth: Option<Berth>,
}

impl Decks {
    pub fn vessel(&self) -> &PlacedVessel {
        self.airborne.overlay().vessels.values().next().expect("a vessel's world holds that vessel")
    }
}
