//! Adding a layer over the others.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::definitions;
use crate::world::Role;
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[derive(Default)]
pub struct AddLayer {
    /// Its key is made from this.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: Option<Role>,
}

impl Command for AddLayer {
    fn run(&self, context: &mut Context) -> Outcome {
        let role = self.role.unwrap_or(Role::Object);
        context.effects.key = Some(definitions::add_layer(&mut context.world, self.name.as_deref(), role)?);
        Ok(())
    }
}
