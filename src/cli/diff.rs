//! `skywright diff`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{output, source};
use crate::qa::{changes, png};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project or a bundle
    old: PathBuf,
    /// Another
    new: PathBuf,
    /// Also draw the places that changed, before and after
    #[arg(long, value_name = "PNG")]
    out: Option<PathBuf>,
    /// Exit 1 if they differ
    #[arg(long)]
    exit_code: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let worlds = [source::open(&arguments.old)?, source::open(&arguments.new)?];
    // A bundle has no stamps, waivers, presets or districts, which would otherwise all show as removed.
    let has_bundle = [&arguments.old, &arguments.new].into_iter().any(|path| source::is_bundle(path));
    let found = changes::between(&worlds, !has_bundle)?;
    let lines: Vec<_> = found.iter().map(ToString::to_string).collect();
    output::print(if found.is_empty() { "No differences".into() } else { lines.join("\n") })?;
    if let Some(out) = &arguments.out {
        png::save(&crate::qa::before_and_after(&worlds, &found)?, out)?;
    }
    ensure!(found.is_empty() || !arguments.exit_code, "they differ");
    Ok(())
}
