//! SOURCE on the command line: a project, or a bundle exported from one.

use std::path::Path;

use anyhow::Result;

use super::output;
use crate::project::turn::Turn;
use crate::project::{Project, upgrade};
use crate::runtime::Bundle;
use crate::world::World;

pub fn is_bundle(path: &Path) -> bool {
    path.is_file() && path.extension().is_none_or(|extension| extension != "ron")
}

/// Whether two paths lead to one folder that exists.
pub fn is_same_folder(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// The path as a word of a shell command.
pub fn quoted(path: &Path) -> String {
    shlex::try_quote(&path.to_string_lossy()).map_or("SOURCE".into(), |quoted| quoted.into_owned())
}

pub fn open(path: &Path) -> Result<World> {
    if is_bundle(path) {
        let bundle = Bundle::open(path)?;
        // Check every block, so that a build fails on a damaged bundle even if it asks about undamaged tiles.
        bundle.verify()?;
        Ok(bundle.world().clone())
    } else {
        Ok(Project::open(path)?.world().clone())
    }
}

/// Saves a project, and says so if that upgraded it.
pub fn save(project: &mut Project, world: &World) -> Result<()> {
    let was_outdated = project.is_outdated();
    project.save(world)?;
    if was_outdated {
        output::message(format_args!("note: {}", upgrade::notice()));
    }
    Ok(())
}

/// Waits until no other command is changing a project.
pub fn take_turn(project: &Path) -> Result<Turn> {
    Turn::take(project, || {
        output::message(format_args!("Waiting for another command to finish with {}", project.display()))
    })
}
