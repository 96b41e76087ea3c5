//! Copying the current floor some number of times, and going to the last copy.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::floors;

#[derive(Clone, Serialize, Deserialize)]
pub struct Repeat(pub i32);

impl Command for Repeat {
    fn run(&self, context: &mut Context) -> Outcome {
        context.change_floors(|world, open, floor| floors::repeat(world, open.placement.prefab, floor, self.0))
    }
}
