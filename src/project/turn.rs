//! Commands that change a project take turns, so that each works on the result of the one before.
//!
//! A save refuses only to overwrite a file that changed. Two scripts that each add a file, such as two POIs in one
//! place, would both pass that. Readers and the window never wait for a turn.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{Project, folder, transaction};

/// How often work is run when the window, or git, keeps changing the project under it.
const MOST_TRIES: usize = 3;

/// Until this is dropped, other commands that change the project wait.
pub struct Turn {
    folder: PathBuf,
    _lock: File,
}

impl Turn {
    /// Calls `on_wait` first if another command has the turn.
    pub fn take(project: &Path, on_wait: impl FnOnce()) -> Result<Self> {
        let folder = folder::locate(project)?;
        // Nothing is written into a folder that is not a project.
        folder::list(&folder)?;
        let lock = transaction::open_private_lock(&folder, "turn")?;
        let locked = match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                on_wait();
                lock.lock()
            }
            result => result.map_err(Into::into),
        };
        locked.with_context(|| format!("cannot lock {}", folder.display()))?;
        Ok(Self { folder, _lock: lock })
    }

    /// Opens the project and runs `work` on it, again if any of its files changed meanwhile. Save the result while the
    /// turn is still held.
    pub fn run<T>(&self, mut work: impl FnMut(&Project) -> Result<T>) -> Result<(Project, T)> {
        for _ in 0..MOST_TRIES {
            let project = Project::open(&self.folder)?;
            let result = work(&project);
            if folder::list(&self.folder)? == *project.listing {
                return Ok((project, result?));
            }
            log::info!("{} changed on disk, so the work starts again", self.folder.display());
        }
        bail!("{} changed on disk each time that this ran, so nothing was saved", self.folder.display())
    }
}
