//! Deleting a selection of tiles.

use serde::{Deserialize, Serialize};

use super::selected_tiles::SelectedTiles;
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::outcome::Outcome;

#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DeleteTiles(pub SelectedTiles);

impl Command for DeleteTiles {
    fn run(&self, context: &mut Context) -> Outcome {
        self.0.with(context, |cutting, context| cutting.delete(&mut context.world))
    }
}
