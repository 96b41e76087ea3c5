//! Bringing back decorations that were erased.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::shape::Shape;
use crate::edit::outcome::Outcome;

#[derive(Clone, Serialize, Deserialize)]
pub struct RestoreDecorations(pub Shape);

impl Command for RestoreDecorations {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        let world = &mut context.world;
        let runs = scope.runs(world, &self.0, scope.surface(), Some(world.catalog().ground_layer()))?;
        scope.surface().restore_decorations(world, &runs)
    }
}
