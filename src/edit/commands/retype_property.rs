//! Changing the type of a property of an entity type or a prefab, everywhere that it has a value.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::definition::Definition;
use crate::edit::command::interface::Command;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::definitions;
use crate::world::Value;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RetypeProperty {
    pub what: Definition,
    /// It also gives the property its new type.
    pub default: Value,
}

impl Command for RetypeProperty {
    fn run(&self, context: &mut Context) -> Outcome {
        let subject = self.what.existing(&context.world)?;
        definitions::retype(&mut context.world, &subject, &self.default)
    }
}
