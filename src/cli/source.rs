//! SOURCE on the command line: a project, or a bundle exported from one.

use std::path::Path;

use anyhow::{Result, bail};

use crate::project::Project;
use crate::runtime::Bundle;
use crate::world::World;

pub fn open(path: &Path) -> Result<World> {
    if path.is_file() && path.extension().is_none_or(|extension| extension != "ron") {
        let bundle = Bundle::open(path)?;
        // A build should learn of a damaged bundle whichever tiles it asks about.
        bundle.verify()?;
        Ok(bundle.world().clone())
    } else {
        Ok(Project::open(path)?.world().clone())
    }
}

/// The one thing that has a name, or that name as its id.
pub fn find<T>(what: &str, wanted: &str, mut candidates: Vec<(impl ToString, &str, T)>) -> Result<T> {
    let mut names: Vec<_> = candidates.iter().map(|(_, name, _)| format!("{name:?}")).collect();
    names.sort_unstable();
    candidates.retain(|(id, name, _)| *name == wanted || id.to_string() == wanted);
    match candidates.len() {
        1 => Ok(candidates.remove(0).2),
        0 if names.is_empty() => bail!("no {what} is named {wanted:?}: this world has none"),
        0 => bail!("no {what} is named {wanted:?}. The names are {}", names.join(", ")),
        _ => bail!(
            "more than one {what} is named {wanted:?}: give one of the ids {}",
            candidates.iter().map(|(id, ..)| id.to_string()).collect::<Vec<_>>().join(", ")
        ),
    }
}
