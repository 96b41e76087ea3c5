//! The folder that an export fills. A hidden file there lists the export's files, and no other is ever replaced or removed.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};

use super::summary::Tally;
use crate::project::staging::{self, Staging};
use crate::world::{DocumentKey, Format};

const LIST: &str = ".skywright-export";

pub struct Folder {
    path: PathBuf,
    /// The format, which is the first line of the list.
    heading: String,
    /// The files that earlier exports wrote.
    own: BTreeSet<String>,
    /// Each file of this export, staged if it differs from what is there.
    files: Mutex<Vec<(String, Option<Staging>)>>,
    bytes: AtomicUsize,
    is_new: bool,
}

impl Folder {
    pub fn open(path: &Path, format: Format) -> Result<Self> {
        ensure!(!path.is_file(), "{} is a file, and this format writes a folder: choose another name", path.display());
        let whole = std::path::absolute(path)?;
        let header = DocumentKey::Header.path();
        let holds_sources = |folder: &Path| {
            DocumentKey::folders().any(|name| folder.ends_with(name)) && folder.with_file_name(&header).is_file()
        };
        ensure!(
            !whole.join(&header).is_file() && !whole.ancestors().any(holds_sources),
            "{} holds a project's own files: choose another folder",
            path.display()
        );
        let list = match std::fs::read_to_string(path.join(LIST)) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            list => list.with_context(|| format!("cannot read {}", path.join(LIST).display()))?,
        };
        let heading = format.flag();
        let mut lines = list.lines();
        if let Some(other) = lines.next().filter(|other| *other != heading) {
            bail!(
                "{} holds a {other} export, which a {heading} one would remove: choose another folder, or delete it",
                path.display()
            );
        }
        let is_inside = |name: &&str| {
            !name.is_empty() && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
        };
        let own = lines.filter(is_inside).map(str::to_owned).collect();
        Ok(Self { path: path.into(), heading, own, files: Mutex::default(), bytes: 0.into(), is_new: !path.exists() })
    }

    /// Stages a file. It appears in the folder only when the whole export has succeeded.
    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        let target = self.path.join(name);
        let mut staged = None;
        if !staging::holds(&target, bytes.as_ref()) {
            ensure!(
                self.own.contains(name) || target.symlink_metadata().is_err(),
                "{} already exists and is not from an export, so nothing was changed: choose another folder",
                target.display()
            );
            staged.insert(Staging::default()).write(target, bytes.as_ref())?;
        }
        self.bytes.fetch_add(bytes.as_ref().len(), Ordering::Relaxed);
        self.files.lock().unwrap_or_else(PoisonError::into_inner).push((name.into(), staged));
        Ok(())
    }

    fn write_list<'a>(&'a self, names: impl Iterator<Item = &'a String>) -> Result<()> {
        let file = self.path.join(LIST);
        let text = String::from_iter([&self.heading].into_iter().chain(names).map(|name| format!("{name}\n")));
        if staging::holds(&file, text.as_bytes()) { Ok(()) } else { staging::replace(&file, text.as_bytes()) }
    }

    /// Files appear in the order in which they were put, so a game that sees the new manifest finds every file that it names.
    pub(super) fn commit(mut self) -> Result<Tally> {
        let files = std::mem::take(self.files.get_mut().unwrap_or_else(PoisonError::into_inner));
        let names: BTreeSet<_> = files.iter().map(|(name, _)| name.clone()).collect();
        // The list is written first, so that the next export can still replace these files if this one is killed.
        self.write_list(names.union(&self.own))?;
        let staged: Vec<_> = files.into_iter().filter_map(|(_, staged)| staged).collect();
        let stale: Vec<_> = self.own.difference(&names).map(|name| self.path.join(name)).collect();
        let tally =
            Tally { files: names.len(), bytes: *self.bytes.get_mut(), written: staged.len(), removed: stale.len() };
        let mut removal = Staging::default();
        stale.into_iter().for_each(|file| removal.remove(file));
        staged.into_iter().chain([removal]).try_for_each(Staging::commit)?;
        self.write_list(names.iter())?;
        Ok(tally)
    }
}

impl Drop for Folder {
    /// A first export that fails leaves no empty folders.
    fn drop(&mut self) {
        self.files.get_mut().unwrap_or_else(PoisonError::into_inner).clear();
        if self.is_new {
            let inner = self.path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
            inner.chain([self.path.clone()]).for_each(|folder| _ = std::fs::remove_dir(folder));
        }
    }
}
