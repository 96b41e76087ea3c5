//! Making one tile of a rectangle of a sheet's cells.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::large_tiles;
use crate::render::decode_sheet;
use crate::world::text::is_default;
use crate::world::{Key, Origin, TileSize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddLargeTile {
    pub tileset: Key,
    /// The top left pixel of the first cell.
    pub cell: Origin,
    /// Columns and rows.
    pub size: TileSize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
}

impl Command for AddLargeTile {
    fn run(&self, context: &mut Context) -> Outcome {
        let before = context.world.clone();
        let tileset = keys::tileset(&before, &self.tileset)?;
        let pixels = decode_sheet(before.image(tileset)?).map_err(|error| before.unusable_image(tileset, error))?;
        let cells = (self.cell, self.size);
        let key = large_tiles::add(&mut context.world, (&self.tileset, tileset), &pixels, cells, self.name.as_deref())?;
        context.effects.key = Some(key);
        Ok(())
    }
}
