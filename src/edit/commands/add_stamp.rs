//! Keeping a stamp that is given whole, as the clipboard holds one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::Thing;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::stamps;
use crate::world::Stamp;

#[derive(Clone, Serialize, Deserialize)]
pub struct AddStamp(pub Arc<Stamp>);

impl Command for AddStamp {
    fn run(&self, context: &mut Context) -> Outcome {
        let id = stamps::keep(&mut context.world, None, Stamp::clone(&self.0))?;
        context.effects.things.push(Thing::Stamp(id));
        Ok(())
    }
}
