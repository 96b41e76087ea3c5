//! `skywright export`

use std::path::PathBuf;

use anyhow::Result;

use super::output;
use crate::export::bundle;
use crate::project::Project;

#[derive(clap::Args)]
pub struct Arguments {
    /// A project folder or its world.ron
    project: PathBuf,
    /// The file to write. It may replace an earlier bundle, and nothing else
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// One .skyworld file, for the Skywright runtime
    #[default]
    World,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let project = Project::open(&arguments.project)?;
    let bytes = match arguments.format {
        Format::World => bundle::write(project.world(), &arguments.out)?,
    };
    output::print(format!("Exported {} ({})", arguments.out.display(), indicatif::BinaryBytes(bytes as u64)))
}
