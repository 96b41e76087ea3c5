//! Giving an entity type a property.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::definitions;
use crate::world::{Key, Value};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddProperty {
    #[serde(rename = "type")]
    pub type_key: Key,
    pub name: String,
    /// It also gives the property its type.
    pub default: Value,
}

impl Command for AddProperty {
    fn run(&self, context: &mut Context) -> Outcome {
        keys::entity_type(&context.world, &self.type_key)?;
        definitions::add_property(&mut context.world, &self.type_key, &self.name, self.default.clone())
    }
}
