//! Removing the current floor.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::floors;

#[derive(Clone, Serialize, Deserialize)]
pub struct RemoveFloor;

impl Command for RemoveFloor {
    fn run(&self, context: &mut Context) -> Outcome {
        context.change_floors(|world, open, floor| floors::remove(world, open.placement.prefab, floor))
    }
}
