//! `skywright diff`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{output, source};
use crate::qa::{change_list, changes, png};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project or a bundle
    old: PathBuf,
    /// Another
    new: PathBuf,
    /// Also draw the places that changed, before and after
    #[arg(long, value_name = "PNG")]
    out: Option<PathBuf>,
    /// List every change by itself, instead of grouping like ones
    #[arg(long)]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Exit 1 if they differ
    #[arg(long)]
    exit_code: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let worlds = [source::open(&arguments.old)?, source::open(&arguments.new)?];
    // A bundle has no stamps, waivers, presets or districts, which would otherwise all show as removed.
    let has_bundle = [&arguments.old, &arguments.new].into_iter().any(|path| source::is_bundle(path));
    let found = changes::between(&worlds, !has_bundle)?;
    let groups = !arguments.all;
    output::print(match arguments.json {
        true => change_list::to_json(&found, groups).to_string(),
        false if found.is_empty() => "No differences".into(),
        false => change_list::in_words(&found, groups),
    })?;
    if let Some(out) = &arguments.out {
        png::save(&crate::qa::before_and_after(&worlds, &found)?, out)?;
    }
    ensure!(found.is_empty() || !arguments.exit_code, "they differ");
    Ok(())
}
