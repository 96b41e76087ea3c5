//! `skywright new`

use std::path::PathBuf;

use anyhow::Result;

use super::{output, usage};
use crate::project::Project;
use crate::project::template::{Choices, Template};
use crate::qa::parse;
use crate::world::WorldSize;

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder that is new or empty
    dir: PathBuf,
    /// Decides the terrain [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// In overmap tiles, from 4x4 to 1024x1024 [default: 200x200]
    #[arg(long, value_name = "WxH", value_parser = world_size)]
    size: Option<WorldSize>,
    /// Pixels of art to a tile [default: 32, or 16 for the harbour]
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u32).range(8..=128))]
    tile_size: Option<u32>,
    #[arg(long, value_enum, default_value_t)]
    template: Template,
}

fn world_size(text: &str) -> Result<WorldSize, String> {
    let [width, height] = parse::size(text)?;
    (width as i32, height as i32).try_into()
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { seed, size, tile_size, template, .. } = arguments;
    let folder = std::path::absolute(&arguments.dir)?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let name = (!template.is_sample()).then_some(folder);
    let world = template.make(Choices { name, seed, size, tile_size })?;
    if size.is_some_and(|size| size != world.size()) {
        let own = format!("{}x{}", world.size().width(), world.size().height());
        return Err(usage::error(&format!("this sample is laid out on a {own} world, so it takes no other --size")));
    }
    Project::create(&arguments.dir, &world)?;
    let size = world.size();
    let seed = world.header().seed;
    output::confirm(format!(
        "Created {}: {}×{} overmap tiles, seed {seed}",
        arguments.dir.display(),
        size.width(),
        size.height()
    ))
}
