//! Choosing the digit that recalls a stamp.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::{Name, Thing};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::stamps;
use crate::world::Stamp;
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StampKey {
    pub stamp: Name,
    /// Without one, no digit recalls it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub digit: Option<u8>,
}

impl Command for StampKey {
    fn run(&self, context: &mut Context) -> Outcome {
        let (id, stamp) = self.stamp.stamp(&context.world)?;
        stamps::keep(&mut context.world, Some(id), Stamp { digit: self.digit, ..Stamp::clone(&stamp) })?;
        context.effects.things.push(Thing::Stamp(id));
        Ok(())
    }
}
