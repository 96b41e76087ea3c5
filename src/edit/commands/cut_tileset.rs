//! Changing how a sheet is cut into tiles.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::sheets::{self, Layout};
use crate::render::decode_sheet;
use crate::world::Key;
use crate::world::text::is_default;

/// Each number is in pixels, and stays as it is if it is left out.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CutTileset {
    pub tileset: Key,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tile_size: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub margin: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: Option<u32>,
}

impl Command for CutTileset {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        let tileset = keys::tileset(world, &self.tileset)?;
        let layout = Layout {
            tile_size: self.tile_size.unwrap_or(tileset.tile_size),
            margin: self.margin.unwrap_or(tileset.margin),
            spacing: self.spacing.unwrap_or(tileset.spacing),
        };
        let pixels = decode_sheet(world.image(tileset)?).map_err(|error| world.unusable_image(tileset, error))?;
        sheets::recut(world, &self.tileset, &pixels, layout.checked()?)
    }
}
