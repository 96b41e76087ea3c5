//! Adding an overmap kind that starts as a copy of another.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::definitions;
use crate::world::Key;
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddKind {
    pub like: Key,
    /// Its key is made from this.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
}

impl Command for AddKind {
    fn run(&self, context: &mut Context) -> Outcome {
        keys::kind(&context.world, &self.like)?;
        context.effects.key = Some(definitions::add_kind(&mut context.world, &self.like, self.name.as_deref())?);
        Ok(())
    }
}
