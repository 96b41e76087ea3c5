//! Watching for files that change.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{RecursiveMode, Watcher};

/// Watches folders for changes. It does not watch single files, because programs often save a file by replacing it.
pub struct Watch {
    folders: BTreeSet<PathBuf>,
    changes: Receiver<(PathBuf, Instant)>,
    heard: BTreeSet<PathBuf>,
    last_heard: Instant,
    _watcher: Option<notify::RecommendedWatcher>,
}

fn project_folders(folder: &std::path::Path) -> impl Iterator<Item = PathBuf> {
    crate::world::DocumentKey::folders_and_subfolders().map(|name| folder.join(name)).chain([folder.into()])
}

impl Watch {
    /// How long files must stay unchanged before they are read, so that a change is never read half done.
    pub const QUIET: Duration = Duration::from_millis(250);

    /// Calls `wake` from another thread at each change. A folder that cannot be watched does not stop the others.
    pub fn new(folders: BTreeSet<PathBuf>, wake: impl Fn() + Send + 'static) -> (Self, Option<notify::Error>) {
        let (sender, changes) = channel();
        let hear = move |event: notify::Result<notify::Event>| {
            for path in event.into_iter().filter(|event| !event.kind.is_access()).flat_map(|event| event.paths) {
                _ = sender.send((path, Instant::now()));
                wake();
            }
        };
        let existing: Vec<_> = folders.iter().filter_map(|folder| folder.canonicalize().ok()).collect();
        let mut watcher = None;
        let mut failure = None;
        if !existing.is_empty() {
            (watcher, failure) = notify::recommended_watcher(hear)
                .map_or_else(|error| (None, Some(error)), |watcher| (Some(watcher), None));
        }
        if let Some(watcher) = &mut watcher {
            failure =
                existing.iter().filter_map(|folder| watcher.watch(folder, RecursiveMode::NonRecursive).err()).last();
        }
        (Self { folders, changes, heard: BTreeSet::new(), last_heard: Instant::now(), _watcher: watcher }, failure)
    }

    /// Watches the folders that a project has. A folder that is created later needs a new watch.
    pub fn project(folder: &std::path::Path, wake: impl Fn() + Send + 'static) -> (Self, Option<notify::Error>) {
        Self::new(project_folders(folder).collect(), wake)
    }

    /// Also watches git's own folder, because a merge can stop on a deleted file without changing any of the project's.
    pub fn project_and_git(
        folder: &std::path::Path,
        wake: impl Fn() + Send + 'static,
    ) -> (Self, Option<notify::Error>) {
        Self::new(project_folders(folder).chain(super::git::own_folder(folder)).collect(), wake)
    }

    pub fn folders(&self) -> &BTreeSet<PathBuf> {
        &self.folders
    }

    /// The canonical paths that have changed. It gives none until nothing has changed for [`Self::QUIET`].
    pub fn changes(&mut self) -> BTreeSet<PathBuf> {
        for (path, time) in self.changes.try_iter() {
            self.heard.insert(path);
            self.last_heard = time;
        }
        if self.last_heard.elapsed() < Self::QUIET { BTreeSet::new() } else { std::mem::take(&mut self.heard) }
    }

    /// Whether there are changes that [`Self::changes`] has not yet given.
    pub fn is_waiting(&self) -> bool {
        !self.heard.is_empty()
    }
}
