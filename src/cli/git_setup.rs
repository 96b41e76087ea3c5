//! `skywright git-setup`

use std::path::PathBuf;

use anyhow::Result;

use super::output;
use crate::project::git_setup;

#[derive(clap::Args)]
pub struct Arguments {
    /// A project folder or its world.ron, inside a git clone
    #[arg(default_value = ".")]
    project: PathBuf,
}

pub fn run(arguments: Arguments) -> Result<()> {
    output::print(git_setup::set_up_merging(&arguments.project)?)
}
