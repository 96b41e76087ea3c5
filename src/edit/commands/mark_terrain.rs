//! Saying which terrains the cells of a sheet show at their corners and sides.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::auto_tiles::{self, MarkedCell, Source};
use crate::render::decode_sheet;
use crate::world::{Key, Matches};

/// It has the shape of a Wang set in Tiled.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MarkTerrain {
    pub tileset: Key,
    /// The tiles that the marks 1, 2 and so on stand for, from the lowest up. The mark 0 is any other tile.
    pub terrains: Vec<Key>,
    pub matches: Matches,
    pub pieces: Vec<MarkedCell>,
}

impl Command for MarkTerrain {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        let terrains = self.terrains.iter().map(|key| keys::tile(world, key).cloned()).collect::<Outcome<_>>()?;
        if let Some((_, key)) = self.terrains.iter().enumerate().find(|&(at, key)| self.terrains[..at].contains(key)) {
            return refuse(format!("the terrain {key} is listed twice"));
        }
        let tileset = &keys::tileset(world, &self.tileset)?.clone();
        let pixels = &decode_sheet(world.image(tileset)?).map_err(|error| world.unusable_image(tileset, error))?;
        let source = Source { key: &self.tileset, tileset, pixels };
        auto_tiles::mark(world, &source, terrains, self.matches, &self.pieces)
    }
}
