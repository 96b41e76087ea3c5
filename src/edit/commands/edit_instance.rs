//! Changing what belongs to one POI or building alone.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::edit::command::changes::{given, overwrite};
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::Name;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::{buildings, pois};
use crate::world::text::is_default;
use crate::world::{Height, Value};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[derive(Default)]
pub struct EditInstance {
    pub instance: Name,
    /// The height that the ground under it is levelled to. `None` leaves the ground as it is.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "given")]
    pub ground: Option<Option<Height>>,
    /// Only for a POI.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dynamic: Option<bool>,
    /// Values that override its prefab's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
    /// Properties that go back to its prefab's values.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reset: Vec<String>,
}

impl Command for EditInstance {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        let instance = self.instance.instance(world)?;
        if let Some(dynamic) = self.dynamic {
            if !instance.is_poi() {
                return refuse(format!("only a POI can be dynamic, and {} is a building", instance.name()));
            }
            pois::change(world, instance.id(), |poi| poi.dynamic = dynamic)?;
        }
        buildings::change(world, &instance, |placement| {
            placement.base = self.ground.unwrap_or(placement.base);
            placement.properties.retain(|name, _| !self.reset.contains(name));
            placement.properties.extend(self.properties.clone());
        })
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.instance == next.instance && self.reset == next.reset && overwrite(self, next)
    }
}
