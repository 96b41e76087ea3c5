//! Making the gaps between buildings and entities equal.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::members;
use crate::edit::command::things::Name;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::arrange::{self, Axis};
use crate::edit::primitives::group;
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpaceOut {
    pub things: Vec<Name>,
    pub axis: Axis,
    /// In tiles. Without it, the first and the last stay where they are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gap: Option<u16>,
}

impl Command for SpaceOut {
    fn run(&self, context: &mut Context) -> Outcome {
        members::change(context, &self.things, |world, open, members| {
            let steps = arrange::spacing(world, members, self.axis, self.gap)?;
            group::shift_each(world, open, members, &steps)
        })
    }
}
