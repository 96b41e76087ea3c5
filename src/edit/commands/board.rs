//! Opening a vessel's decks in place of the planet, so that what stands on them can be named.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::cursor::Cursor;
use crate::edit::command::interface::Command;
use crate::edit::command::things::Name;
use crate::edit::outcome::Outcome;
use crate::world::{Floor, PlacementId};

#[derive(Clone, Serialize, Deserialize)]
pub struct Board(pub Name);

impl Command for Board {
    fn run(&self, context: &mut Context) -> Outcome {
        let id = PlacementId::default();
        context.world = context.world.only_vessel(id, self.0.prefab(&context.world)?)?;
        context.cursor = Cursor::in_place(&[id], Floor::STREET);
        Ok(())
    }
}
