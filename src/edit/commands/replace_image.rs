//! Replacing a tileset's picture, and keeping its tiles.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::art_file::ArtFile;
use crate::edit::primitives::sheets::Layout;
use crate::world::Key;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReplaceImage {
    pub tileset: Key,
    pub file: PathBuf,
}

impl Command for ReplaceImage {
    fn run(&self, context: &mut Context) -> Outcome {
        let tileset = keys::tileset(&context.world, &self.tileset)?.clone();
        ArtFile::read(&self.file, Layout::of(&tileset))?.replace(&mut context.world, &self.tileset, &tileset)
    }
}
