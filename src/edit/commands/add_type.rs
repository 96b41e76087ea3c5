//! Adding an entity type.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::definitions;
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[derive(Default)]
pub struct AddType {
    /// Its key is made from this.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub zone: bool,
}

impl Command for AddType {
    fn run(&self, context: &mut Context) -> Outcome {
        context.effects.key = Some(definitions::add_type(&mut context.world, self.name.as_deref(), self.zone)?);
        Ok(())
    }
}
