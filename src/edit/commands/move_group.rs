//! Moving, rotating or flipping several buildings and entities as one.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::members;
use crate::edit::command::shape::At;
use crate::edit::command::things::Name;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::group;
use crate::world::text::is_default;
use crate::world::{Orientation, TilePos};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveGroup {
    pub things: Vec<Name>,
    /// Tiles east and south.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Option<At>,
    /// About their common middle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: Orientation,
}

impl Command for MoveGroup {
    fn run(&self, context: &mut Context) -> Outcome {
        let frame = context.scope()?.frame.orientation;
        let step = frame.apply(self.by.map_or(TilePos::ZERO, |by| by.0));
        let turn = frame.inverse().then(self.turn).then(frame);
        members::change(context, &self.things, |world, open, members| {
            group::transform(world, open, members, step, turn)
        })
    }
}
