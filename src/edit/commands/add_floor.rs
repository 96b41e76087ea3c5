//! Adding a floor next to the current one, and going to it.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::floors;

#[derive(Clone, Serialize, Deserialize)]
pub enum Beside {
    Above,
    Below,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AddFloor(pub Beside);

impl Command for AddFloor {
    fn run(&self, context: &mut Context) -> Outcome {
        context.change_floors(|world, open, floor| match self.0 {
            Beside::Above => floors::add_above(world, open.placement.prefab, floor),
            Beside::Below => floors::add_below(world, open.placement.prefab, floor),
        })
    }
}
