//! Giving a definition a new key or name, everywhere that it is used.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::definition::Definition;
use crate::edit::command::interface::Command;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::definitions;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RenameDefinition {
    pub what: Definition,
    pub to: String,
}

impl Command for RenameDefinition {
    fn run(&self, context: &mut Context) -> Outcome {
        let subject = self.what.existing(&context.world)?;
        definitions::rename(&mut context.world, &subject, &self.to)
    }
}
