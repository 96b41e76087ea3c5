//! Setting up a whole set of auto-tiles at once.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::auto_tiles::{self, Source};
use crate::edit::primitives::definitions;
use crate::edit::primitives::templates::Template;
use crate::render::decode_sheet;
use crate::world::text::is_default;
use crate::world::{Key, Origin};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DropTemplate {
    pub tile: Key,
    pub template: Template,
    /// The template's top left pixel in the tile's sheet.
    pub at: Origin,
    /// The terrain that the art shows round the tile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub meets: Option<Key>,
}

impl Command for DropTemplate {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        let tile = keys::tile(world, &self.tile)?.clone();
        keys::optional_tile(world, self.meets.as_ref())?;
        if self.meets.as_ref() == Some(&self.tile) {
            return refuse(format!("{} cannot meet itself", tile.name));
        }
        let key = &definitions::tileset_of(world, &self.tile)?;
        let tileset = &keys::tileset(world, key)?.clone();
        let pixels = &decode_sheet(world.image(tileset)?).map_err(|error| world.unusable_image(tileset, error))?;
        let source = Source { key, tileset, pixels };
        auto_tiles::drop_template(world, &source, tile, (self.template, self.at), self.meets.as_ref())
    }
}
