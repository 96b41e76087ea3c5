//! Deleting a tileset whose tiles nothing uses.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::sheets;
use crate::world::Key;

#[derive(Clone, Serialize, Deserialize)]
pub struct DeleteTileset(pub Key);

impl Command for DeleteTileset {
    fn run(&self, context: &mut Context) -> Outcome {
        keys::tileset(&context.world, &self.0)?;
        sheets::remove(&mut context.world, &self.0)
    }
}
