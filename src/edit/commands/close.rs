//! Going back to the world's street.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::cursor::Opened;
use crate::edit::command::interface::Command;
use crate::edit::outcome::Outcome;

#[derive(Clone, Serialize, Deserialize)]
pub struct Close;

impl Command for Close {
    fn run(&self, context: &mut Context) -> Outcome {
        context.open(Opened::World);
        Ok(())
    }
}
