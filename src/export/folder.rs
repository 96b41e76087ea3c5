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
    /// The files of this export.
    names: Mutex<BTreeSet<String>>,
    /// Those that differ from what is there.
    staging: Staging,
    bytes: AtomicUsize,
    is_new: bool,
}

fn inner_folders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).filter(|path| path.is_dir())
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
        // This export may write nothing to a folder in which a killed one left files.
        inner_folders(path).chain([path.into()]).for_each(|folder| staging::sweep_export(&folder));
        Ok(Self {
            path: path.into(),
            heading,
            own,
            names: Mutex::default(),
            staging: Staging::default(),
            bytes: 0.into(),
            is_new: !path.exists(),
        })
    }

    /// The path of one of its files, for a message.
    pub fn show(&self, name: &str) -> String {
        self.path.join(name).display().to_string()
    }

    /// What an earlier export wrote under a name, if that is still there.
    pub fn earlier(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let is_there = self.own.contains(name) && self.path.join(name).is_file();
        let bytes = is_there.then(|| std::fs::read(self.path.join(name))).transpose();
        bytes.with_context(|| format!("cannot read {}", self.show(name)))
    }

    /// Stages a file. It appears in the folder only when the whole export has succeeded.
    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        let target = self.path.join(name);
        if !staging::holds(&target, bytes.as_ref()) {
            ensure!(
                self.own.contains(name) || target.symlink_metadata().is_err(),
                "{} already exists and is not from an export, so nothing was changed: choose another folder",
                target.display()
            );
            self.staging.write(target, bytes.as_ref())?;
        }
        self.bytes.fetch_add(bytes.as_ref().len(), Ordering::Relaxed);
        self.names.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into());
        Ok(())
    }

    fn write_list<'a>(&'a self, names: impl Iterator<Item = &'a String>) -> Result<()> {
        let file = self.path.join(LIST);
        let text = String::from_iter([&self.heading].into_iter().chain(names).map(|name| format!("{name}\n")));
        if staging::holds(&file, text.as_bytes()) { Ok(()) } else { staging::replace(&file, text.as_bytes()) }
    }

    /// Files appear in the order in which they were put, so a game that sees the new manifest finds every file that it names.
    pub(super) fn commit(mut self) -> Result<Tally> {
        let names = std::mem::take(self.names.get_mut().unwrap_or_else(PoisonError::into_inner));
        // The list is written first, so that the next export can still replace these files if this one is killed.
        self.write_list(names.union(&self.own))?;
        let written = std::mem::take(&mut self.staging).commit()?;
        let stale: Vec<_> = self.own.difference(&names).map(|name| self.path.join(name)).collect();
        for file in stale.iter().filter(|file| file.exists()) {
            std::fs::remove_file(file).with_context(|| format!("cannot remove {}", file.display()))?;
        }
        // The export is whole by now. A list that still names the removed files does no harm.
        _ = self.write_list(names.iter());
        Ok(Tally { files: names.len(), bytes: *self.bytes.get_mut(), written, removed: stale.len() })
    }
}

impl Drop for Folder {
    /// A first export that fails leaves no empty folders.
    fn drop(&mut self) {
        self.staging = Staging::default();
        if self.is_new {
            inner_folders(&self.path).chain([self.path.clone()]).for_each(|folder| _ = std::fs::remove_dir(folder));
        }
    }
}
