//! Raising, lowering and smoothing the ground.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::shape::{At, Shape};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::relief::Sculpt;
use crate::edit::primitives::roads;
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SculptGround {
    pub how: Sculpt,
    pub shape: Shape,
    #[serde(default, skip_serializing_if = "is_default")]
    pub times: Option<i32>,
    /// The tile whose height `Flatten` and `Ramp` start from. By default it is the shape's first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Option<At>,
    /// The tile whose height `Ramp` ends at. By default it is the shape's last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Option<At>,
}

impl Command for SculptGround {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        if scope.is_local {
            scope.require_outdoors()?;
        }
        let (first, last) = self.shape.ends()?;
        let span = (scope.tile(self.from.unwrap_or(first)), scope.tile(self.to.unwrap_or(last)));
        let runs = scope.runs(&context.world, &self.shape, scope.surface(), None)?;
        let mut before = context.before();
        for pass in 0..self.times.unwrap_or(1).clamp(1, 32) {
            if pass > 0 {
                // It reads the rivers, which must first follow the last pass.
                roads::follow_land(&mut context.world, &before)?;
                before = context.world.clone();
            }
            scope.surface().sculpt(&mut context.world, &before, &runs, self.how, span)?;
        }
        Ok(())
    }

    fn absorb(&mut self, next: &Self) -> bool {
        let is_alike = self.how == next.how && self.times == next.times && self.from == next.from && self.to == next.to;
        is_alike && self.shape.extend(&next.shape)
    }
}
