//! Putting copies of buildings and entities beside them.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::members;
use crate::edit::command::shape::At;
use crate::edit::command::things::Name;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::group;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Duplicate {
    pub things: Vec<Name>,
    /// Tiles east and south.
    pub by: At,
}

impl Command for Duplicate {
    fn run(&self, context: &mut Context) -> Outcome {
        let step = context.scope()?.frame.orientation.apply(self.by.0);
        members::change(context, &self.things, |world, open, members| group::duplicate(world, open, members, step))
    }
}
