//! Hearing of files that change.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

use notify::{RecursiveMode, Watcher};

/// It watches folders, because programs often save a file by replacing it.
pub struct Watch {
    folders: BTreeSet<PathBuf>,
    changes: Receiver<PathBuf>,
    _watcher: Option<notify::RecommendedWatcher>,
}

impl Watch {
    /// Calls `wake` from another thread at each change. A folder that cannot be watched does not stop the others.
    pub fn new(folders: BTreeSet<PathBuf>, wake: impl Fn() + Send + 'static) -> (Self, Option<notify::Error>) {
        let (sender, changes) = channel();
        let hear = move |event: notify::Result<notify::Event>| {
            for path in event.into_iter().filter(|event| !event.kind.is_access()).flat_map(|event| event.paths) {
                _ = sender.send(path);
                wake();
            }
        };
        let existing: Vec<_> = folders.iter().filter_map(|folder| folder.canonicalize().ok()).collect();
        let (mut watcher, mut failure) = (None, None);
        if !existing.is_empty() {
            (watcher, failure) = notify::recommended_watcher(hear)
                .map_or_else(|error| (None, Some(error)), |watcher| (Some(watcher), None));
        }
        if let Some(watcher) = &mut watcher {
            failure =
                existing.iter().filter_map(|folder| watcher.watch(folder, RecursiveMode::NonRecursive).err()).last();
        }
        (Self { folders, changes, _watcher: watcher }, failure)
    }

    pub fn folders(&self) -> &BTreeSet<PathBuf> {
        &self.folders
    }

    /// The canonical paths that changed since it was last asked.
    pub fn changes(&self) -> impl Iterator<Item = PathBuf> {
        self.changes.try_iter()
    }
}
