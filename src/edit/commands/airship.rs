//! Generating a sealed vessel of three decks, as a prefab with this name.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::require_unused_prefab_name;
use crate::edit::generators::design;
use crate::edit::outcome::Outcome;

#[derive(Clone, Serialize, Deserialize)]
pub struct Airship(pub String);

impl Command for Airship {
    fn run(&self, context: &mut Context) -> Outcome {
        require_unused_prefab_name(&context.world, Some(&self.0))?;
        let (_, left_out) = design::airship(&mut context.world, Some(&self.0))?;
        context.effects.notes.extend(left_out);
        Ok(())
    }
}
