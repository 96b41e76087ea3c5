//! Putting a stamp down, with its north-west tile on a position.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::shape::At;
use crate::edit::command::things::Name;
use crate::edit::outcome::{Outcome, Refusal};
use crate::world::text::is_default;
use crate::world::{Document, Orientation, Stamp, TileRect};

/// Puts down a stamp that the project keeps.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PutStamp {
    pub stamp: Name,
    pub at: At,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: Orientation,
}

/// Puts down a stamp that is given whole, as the clipboard holds one.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Paste {
    pub at: At,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: Orientation,
    pub stamp: Arc<Stamp>,
}

fn put_down(context: &mut Context, stamp: &Stamp, At(at): At, turn: Orientation) -> Outcome {
    let scope = context.scope()?;
    let rect = scope.area(TileRect::new(at, turn.size(stamp.picture.size)))?;
    scope.surface().stamp(&mut context.world, stamp, rect.min, scope.turned(turn))
}

impl Command for PutStamp {
    fn run(&self, context: &mut Context) -> Outcome {
        let (_, stamp) = self.stamp.stamp(&context.world)?;
        put_down(context, &stamp, self.at, self.turn)
    }
}

impl Command for Paste {
    fn run(&self, context: &mut Context) -> Outcome {
        Document::Stamp(self.stamp.clone()).validate().map_err(Refusal)?;
        put_down(context, &self.stamp, self.at, self.turn)
    }
}
