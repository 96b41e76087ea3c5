//! Choosing the floor that later commands work on.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::outcome::Outcome;
use crate::world::Floor;

#[derive(Clone, Serialize, Deserialize)]
pub struct GoToFloor(pub Floor);

impl Command for GoToFloor {
    fn run(&self, context: &mut Context) -> Outcome {
        context.cursor.floor = self.0;
        Ok(())
    }
}
