//! How many instances each prefab has, counted in the background and only while a panel asks.

use std::collections::BTreeMap;

use crate::edit::primitives::library;
use crate::ui::job::Derived;
use crate::world::{PrefabId, World};

#[derive(Default)]
pub struct InstanceCounts {
    counts: Derived<BTreeMap<PrefabId, u64>>,
    /// Whether a count that was given out in this frame was for an earlier world.
    gave_old_count: bool,
}

impl InstanceCounts {
    pub fn begin_frame(&mut self) {
        self.gave_old_count = false;
    }

    pub fn get(&mut self, context: &egui::Context, world: &World, prefab: PrefabId) -> u64 {
        let counts = self.counts.get(context, world, |world| library::instance_counts(world).unwrap_or_default());
        self.gave_old_count |= !self.counts.is_for(world);
        counts.and_then(|counts| counts.get(&prefab).copied()).unwrap_or(0)
    }

    pub fn is_settled(&self) -> bool {
        !self.gave_old_count
    }
}
