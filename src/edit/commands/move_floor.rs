//! Moving the current floor to another place in the stack. The floors between close up.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::floors;
use crate::world::Floor;

#[derive(Clone, Serialize, Deserialize)]
pub struct MoveFloor(pub Floor);

impl Command for MoveFloor {
    fn run(&self, context: &mut Context) -> Outcome {
        context.change_floors(|world, open, from| {
            floors::reorder(world, open.placement.prefab, from, open.local_floor(self.0).unwrap_or(from))
        })
    }
}
