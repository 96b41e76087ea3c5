//! Looking up the waiver of a warning.

use std::collections::BTreeMap;

use super::problem::{Rule, Severity};
use crate::world::{WaiverId, World};

/// For each object, its waivers in order of id, each with its rule.
#[derive(Default)]
pub struct Waivers(BTreeMap<String, Vec<(WaiverId, String)>>);

impl Waivers {
    pub fn of(world: &World) -> Self {
        let mut waivers = Self::default();
        for (id, waiver) in world.waivers() {
            waivers.0.entry(waiver.object.clone()).or_default().push((id, waiver.rule.clone()));
        }
        waivers
    }

    /// An error has none.
    pub fn find(&self, rule: Rule, object: &str) -> Option<WaiverId> {
        let waivers = self.0.get(object).filter(|_| rule.severity() == Severity::Warning)?;
        waivers.iter().find(|(_, name)| name == rule.name()).map(|&(id, _)| id)
    }
}
