//! Adding a sheet of art, with a tile for each cell that is not blank.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::art_file::ArtFile;
use crate::edit::primitives::sheets;
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddTileset {
    /// A PNG or an Aseprite file, whose picture is copied into the project.
    pub file: PathBuf,
    /// By default, the file's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// By default, the project's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tile_size: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub margin: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: u32,
}

impl Command for AddTileset {
    fn run(&self, context: &mut Context) -> Outcome {
        let tile_size = self.tile_size.unwrap_or(context.world.settings().tile_size);
        let layout = sheets::Layout { tile_size, margin: self.margin, spacing: self.spacing }.checked()?;
        let file = ArtFile::read(&self.file, layout)?;
        let name =
            self.name.clone().unwrap_or_else(|| self.file.file_stem().unwrap_or_default().to_string_lossy().into());
        context.effects.key = Some(file.add(&mut context.world, &name, layout)?);
        Ok(())
    }
}
