//! Making a tile of one cell of a sheet.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::sheets;
use crate::render::decode_sheet;
use crate::world::{Key, Origin};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddTile {
    pub tileset: Key,
    /// The cell's top left pixel.
    pub cell: Origin,
}

impl Command for AddTile {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        let tileset = keys::tileset(world, &self.tileset)?;
        let pixels = decode_sheet(world.image(tileset)?).map_err(|error| world.unusable_image(tileset, error))?;
        context.effects.key = Some(sheets::add_tile(world, &self.tileset, &pixels, self.cell)?);
        Ok(())
    }
}
