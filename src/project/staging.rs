//! Replacing files without ever leaving half of one.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::durable::write_through;
use super::lock::open_lock;

/// How the name of everything that is staged starts. Six random letters and digits follow.
const PREFIX: &str = ".staged-";
const RANDOM_LETTERS: usize = 6;
const LOCK: &str = "lock";
/// After this long, a staging folder that holds nothing is not about to be used.
const LONG_UNUSED: Duration = Duration::from_secs(3600);

/// A hidden folder for new files, beside their targets. It is locked while its program lives.
struct StagingFolder {
    // Declared first, so that it is closed before the folder is removed.
    _lock: File,
    folder: TempDir,
    files: usize,
}

impl StagingFolder {
    fn create(parent: &Path) -> io::Result<Self> {
        sweep(parent);
        let folder = tempfile::Builder::new().prefix(PREFIX).rand_bytes(RANDOM_LETTERS).tempdir_in(parent)?;
        let lock = open_lock(&folder.path().join(LOCK))?;
        // Where locks do not work, a sweep cannot take this one either.
        _ = lock.lock();
        Ok(Self { _lock: lock, folder, files: 0 })
    }

    fn next_path(&mut self) -> PathBuf {
        self.files += 1;
        self.folder.path().join(format!("{PREFIX}{}", self.files))
    }
}

/// Whether a staging folder's program has died. It takes the lock before it stages a file, so one without files may
/// be just starting.
fn is_abandoned(folder: &Path) -> io::Result<bool> {
    let is_old = folder.metadata()?.modified()?.elapsed().is_ok_and(|age| age > LONG_UNUSED);
    let files = Vec::from_iter(folder.read_dir()?.flatten().map(|entry| entry.file_name()).filter(|name| name != LOCK));
    let is_ours = files.iter().all(|name| name.to_string_lossy().starts_with(PREFIX));
    Ok(is_ours && (is_old || !files.is_empty()) && open_lock(&folder.join(LOCK))?.try_lock().is_ok())
}

/// What a folder holds under names that staging gives.
fn staged_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_random =
        |name: &str| name.len() == RANDOM_LETTERS && name.bytes().all(|letter| letter.is_ascii_alphanumeric());
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries
        .filter(move |entry| entry.file_name().to_string_lossy().strip_prefix(PREFIX).is_some_and(is_random))
        .map(|entry| entry.path())
        .filter(|path| !path.is_symlink())
}

/// Removes the staging folders of killed programs. Whatever cannot be removed is left for the next time.
fn sweep(folder: &Path) {
    staged_in(folder).filter(|path| is_abandoned(path).unwrap_or(false)).for_each(|path| _ = fs::remove_dir_all(path));
}

/// Removes what killed exports left in a folder, including the loose files that the first release staged.
pub fn sweep_export(folder: &Path) {
    sweep(folder);
    staged_in(folder).filter(|path| path.is_file()).for_each(|path| _ = fs::remove_file(path));
}

#[derive(Default)]
struct Staged {
    /// One in each folder that gets a file, because a rename cannot leave its file system.
    folders: BTreeMap<PathBuf, StagingFolder>,
    /// Each new file and its target, in the order in which they were finished.
    written: Vec<(PathBuf, PathBuf)>,
    created_folders: Vec<PathBuf>,
}

/// Files written beside their targets. No target changes until all are whole, so a full disk harms none.
#[derive(Default)]
pub struct Staging(Mutex<Staged>);

impl Staging {
    /// Several threads may write at once.
    pub fn write(&self, target: PathBuf, bytes: &[u8]) -> Result<()> {
        let write = |path: PathBuf| write_through(File::create_new(&path)?, bytes).map(|()| path);
        let path =
            self.path_for(&target).and_then(write).with_context(|| format!("cannot write {}", target.display()))?;
        self.0.lock().unwrap_or_else(PoisonError::into_inner).written.push((path, target));
        Ok(())
    }

    fn path_for(&self, target: &Path) -> io::Result<PathBuf> {
        let target = std::path::absolute(target)?;
        let parent = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
        let staged = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = match staged.folders.entry(parent.into()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let missing = Vec::from_iter(parent.ancestors().take_while(|folder| !folder.exists()));
                staged.created_folders.extend(missing.into_iter().rev().map(Path::to_path_buf));
                fs::create_dir_all(parent)?;
                entry.insert(StagingFolder::create(parent)?)
            }
        };
        Ok(folder.next_path())
    }

    /// Moves every file into place, and says how many there were.
    pub fn commit(mut self) -> Result<usize> {
        let written = &self.0.get_mut().unwrap_or_else(PoisonError::into_inner).written;
        for (path, target) in written {
            // On Windows this replaces a file that a game has open, which tempfile's `persist` cannot.
            fs::rename(path, target).with_context(|| format!("cannot replace {}", target.display()))?;
        }
        Ok(written.len())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        self.folders.clear();
        // Remove the folders that were created and stayed empty, so that a failed first save can be tried again.
        for folder in self.created_folders.iter().rev() {
            _ = fs::remove_dir(folder);
        }
    }
}

/// Whether a file already has exactly these bytes.
pub fn holds(file: &Path, bytes: &[u8]) -> bool {
    file.metadata().is_ok_and(|held| held.is_file() && held.len() == bytes.len() as u64)
        && fs::read(file).is_ok_and(|held| held == bytes)
}

/// Writes one file, whole or not at all.
pub fn replace(target: &Path, bytes: &[u8]) -> Result<()> {
    let staging = Staging::default();
    staging.write(target.into(), bytes)?;
    staging.commit().map(drop)
}

/// Like [`replace`], but refuses to replace a file that does not start with `magic`. The error calls such a file
/// `what`.
pub fn replace_own(target: &Path, bytes: &[u8], magic: &[u8], what: &str) -> Result<()> {
    if let Ok(metadata) = target.metadata() {
        let mut start = Vec::new();
        if metadata.is_file() {
            let read = File::open(target)
                .and_then(|file| io::Read::read_to_end(&mut io::Read::take(file, magic.len() as u64), &mut start));
            read.with_context(|| format!("cannot read {}", target.display()))?;
        }
        anyhow::ensure!(
            metadata.is_file() && magic.starts_with(&start),
            "{} already exists and is not {what}, so it was left alone: choose another name",
            target.display()
        );
    }
    replace(target, bytes)
}
