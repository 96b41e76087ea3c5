//! Setting the height of the ground.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::shape::Shape;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::paint;
use crate::world::Height;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub height: Height,
    pub shape: Shape,
}

impl Command for Level {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        let runs = scope.runs(&context.world, &self.shape, scope.surface(), None)?;
        scope.surface().rework(&mut context.world, &runs, |work| {
            paint::cells(&runs)?.for_each(|pos| work.content.heights.set(pos, Some(self.height)));
            Ok(())
        })
    }
}
