//! The interface that every check has, and the survey of the world that they share.

use super::problem::{Problem, Rule};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::library;
use crate::edit::primitives::store::Holder;
use crate::world::{Instance, PlacedEntity, PlacementId, Spot, World};

pub struct Check {
    /// The rules that it reports. They are all errors, or all warnings.
    pub rules: &'static [Rule],
    pub run: fn(&Survey) -> Outcome<Vec<Problem>>,
}

/// Everything that stands in the world, with each instance expanded.
pub struct Survey<'a> {
    pub world: &'a World,
    pub instances: Vec<Instance>,
    pub entities: Vec<PlacedEntity>,
}

impl Survey<'_> {
    /// The instances on the world or directly in a POI. What stands inside one is part of it.
    pub fn buildings(&self) -> impl Iterator<Item = &Instance> {
        self.instances.iter().filter(|instance| library::is_building(self.world, &instance.path))
    }

    /// Where a tile of a prefab or a region shows: for a prefab, in its first instance.
    pub fn spot(&self, holder: Holder, local: Spot) -> Option<(Spot, &[PlacementId])> {
        match holder {
            Holder::Region(pos) => Some((Spot { at: pos.rect().min + local.at, ..local }, &[])),
            Holder::Prefab(id) => {
                let instance = self.instances.iter().find(|instance| instance.prefab_id == id)?;
                Some((
                    Spot { at: instance.transform.tile(local.at), floor: local.floor.offset(instance.floor.number())? },
                    &instance.path,
                ))
            }
        }
    }
}
