//! Lining buildings and entities up.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::members;
use crate::edit::command::things::Name;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::arrange::{self, Edge};
use crate::edit::primitives::group;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Align {
    pub things: Vec<Name>,
    pub edge: Edge,
}

impl Command for Align {
    fn run(&self, context: &mut Context) -> Outcome {
        members::change(context, &self.things, |world, open, members| {
            let steps = arrange::aligning(world, members, self.edge);
            group::shift_each(world, open, members, &steps)
        })
    }
}
