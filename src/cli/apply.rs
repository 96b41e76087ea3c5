//! `skywright apply`

use std::path::PathBuf;

use anyhow::Result;

use super::output;
use crate::project::Project;
use crate::script;
use crate::world::World;

#[derive(clap::Args)]
pub struct Arguments {
    /// A project folder or its world.ron
    project: PathBuf,
    /// A RON list of operations. If one cannot be done, none is
    edits: PathBuf,
    /// Draw new ids from the project and the edits instead of at random, so that the same input gives the same files
    #[arg(long)]
    repeatable: bool,
    /// Run the operations, but save nothing
    #[arg(long)]
    dry_run: bool,
}

fn fingerprint(world: &World, edits: &[u8]) -> Result<u64> {
    let mut checksum = crc32fast::Hasher::new();
    for key in world.document_keys() {
        world.document(key)?.into_iter().for_each(|document| checksum.update(&document.to_bytes()));
    }
    Ok(u64::from(checksum.finalize()) << 32 | u64::from(crc32fast::hash(edits)))
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (mut project, file) = (Project::open(&arguments.project)?, arguments.edits.display().to_string());
    let edits = crate::project::read_file(&arguments.edits)?;
    if arguments.repeatable {
        fastrand::seed(fingerprint(project.world(), &edits)?);
    }
    let bar = output::progress(0);
    let (world, count) = script::apply(project.world(), &file, &edits, |done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    })?;
    drop(bar);
    let files = world.changes_since(project.world()).len();
    if !arguments.dry_run {
        project.save(&world)?;
    }
    output::print(format!(
        "Operations: {count}. Files {}: {files}",
        if arguments.dry_run { "that would change" } else { "changed" }
    ))
}
