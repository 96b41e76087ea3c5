//! Laying a road along the grid.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::shape::At;
use crate::edit::generators::roads::{self, RoadPlan};
use crate::edit::outcome::Outcome;
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Road {
    pub through: Vec<At>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plan: RoadPlan,
}

impl Command for Road {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        scope.require_outdoors()?;
        let corners: Vec<_> = self.through.iter().map(|&at| scope.tile(at)).collect();
        roads::build(&mut context.world, &corners, self.plan)
    }
}
