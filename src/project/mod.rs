//! The project folder: opening it, saving it, and starting a new one.

mod durable;
mod folder;
pub mod git;
pub mod git_setup;
mod lock;
pub mod recovery;
mod renames;
pub mod staging;
mod stock_styles;
pub mod template;
mod transaction;
pub mod turn;
pub mod unmerged;
pub mod upgrade;
pub mod watch;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use self::folder::{Folder, Listing};
use self::transaction::{Probe, Transaction};
use self::unmerged::Deletions;
use crate::merge;
use crate::world::{Document, DocumentKey, FORMAT_VERSION, LoadError, MAX_FILE_BYTES, Sides, World};

/// A save would overwrite something that this program has not seen.
#[derive(Debug, thiserror::Error)]
#[error("{} has changed on disk since it was read, so nothing was saved", .0.display())]
pub struct ChangedOnDisk(PathBuf);

/// A folder on disk, and the world as it was last read from it or written to it.
#[derive(Clone)]
pub struct Project {
    folder: PathBuf,
    /// Shared, because the window clones a project for every save.
    listing: Arc<Listing>,
    saved: World,
    /// Whether the files are in an earlier format than the world, which is upgraded as it is read.
    is_outdated: bool,
    /// The stock styles that a project from before styles was given as it was read. They have no files until it is saved.
    supplied: Vec<DocumentKey>,
    deletions: Deletions,
}

/// A whole file, unless it is past the limit on size.
pub fn read_file(path: &Path) -> Result<Vec<u8>, LoadError> {
    Ok(folder::read(path)?.0)
}

impl Project {
    /// Opens a project folder, or the `world.ron` in one.
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        let folder = folder::locate(path)?;
        let _lock = transaction::lock_for_reading(&folder)
            .map_err(|error| LoadError::unreadable(folder.display(), format!("{error:#}")))?;
        let listing = folder::list(&folder)?;
        log::debug!("opening {}, which has {} files", folder.display(), listing.len());
        let source = Arc::new(Folder { path: folder.clone(), listing: listing.clone() });
        let mut saved = World::open(source, listing.keys().cloned())?;
        let is_outdated = saved.header().format < FORMAT_VERSION;
        if is_outdated {
            let header = merge::sides(&saved, &DocumentKey::Header)?;
            saved.swap(DocumentKey::Header, header.map(|header| upgrade::sides(header).into()));
        }
        let supplied = if is_outdated { stock_styles::supply(&mut saved) } else { Vec::new() };
        let deletions = unmerged::find(&folder, &saved);
        unmerged::mark(&mut saved, &deletions);
        Ok(Self { saved, folder, listing: listing.into(), is_outdated, supplied, deletions })
    }

    /// Writes a whole world into a folder that is new, or holds only hidden files such as `.git`.
    pub fn create(folder: &Path, world: &World) -> Result<Self> {
        let missing: Vec<_> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
        drop(transaction::lock_for_reading(folder)?);
        ensure_empty(folder)?;
        let mut project = Self {
            folder: folder.into(),
            listing: Arc::default(),
            saved: world.clone(),
            is_outdated: false,
            supplied: Vec::new(),
            deletions: Deletions::new(),
        };
        // Git's files come first, so that nothing can fail once the project exists.
        let git_files = git_setup::missing_files(folder);
        let result = git_files
            .iter()
            .try_for_each(|(path, text)| staging::replace(path, text.as_bytes()))
            .and_then(|()| project.write(world, &Vec::from_iter(world.document_keys().cloned()), &mut || Ok(())));
        if result.is_err() {
            git_files.iter().for_each(|(path, _)| _ = std::fs::remove_file(path));
        }
        // Whether or not the write succeeded, remove the temporary files and any folders that stayed empty.
        if !folder.join(transaction::PRIVATE).join("save").exists() && !folder.join(transaction::PRIVATE).is_symlink() {
            _ = std::fs::remove_dir_all(folder.join(transaction::PRIVATE));
        }
        let inner = Vec::from_iter(DocumentKey::folders_and_subfolders().map(|name| folder.join(name)));
        inner.iter().map(PathBuf::as_path).chain(missing).for_each(|folder| _ = std::fs::remove_dir(folder));
        result.map(|()| project)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whether the next save upgrades the project's files to this release's format.
    pub fn is_outdated(&self) -> bool {
        self.is_outdated
    }

    /// The world as it stands on disk.
    pub fn world(&self) -> &World {
        &self.saved
    }

    /// The project after reading what has changed on disk. Files that `edited` has changed are read even if their dates
    /// look the same.
    pub fn refreshed(&self, edited: Option<&World>) -> Result<Self, LoadError> {
        let suspects = edited.map(|world| world.changes_since(&self.saved)).unwrap_or_default();
        if suspects.is_empty()
            && folder::list(&self.folder)? == *self.listing
            && unmerged::find(&self.folder, &self.saved).keys().eq(self.deletions.keys())
        {
            return Ok(self.clone());
        }
        let fresh = Self::open(&self.folder)?;
        let mut saved = self.saved.clone();
        let touched = self
            .listing
            .keys()
            .chain(fresh.listing.keys())
            .filter(|key| self.listing.get(key) != fresh.listing.get(key));
        let disputed = self.deletions.keys().chain(fresh.deletions.keys());
        let supplied = self.supplied.iter().chain(&fresh.supplied);
        for key in touched.chain(&suspects).chain(disputed).chain(supplied).collect::<BTreeSet<_>>() {
            let new = merge::sides(&fresh.saved, key)?;
            if saved.slot(key).map(merge::sides_of) != new.clone().map(Some) {
                saved.swap(key.clone(), new.map(Into::into));
            }
        }
        Ok(Self { saved, ..fresh })
    }

    /// Writes the documents that changed since the last save, all or nothing. Only an upgrade writes others.
    pub fn save(&mut self, world: &World) -> Result<()> {
        self.save_probed(world, &mut || Ok(()))
    }

    /// Like [`Self::save`], but calls `probe` before each step that writes, so that a test can make the step fail.
    pub fn save_probed(&mut self, world: &World, probe: Probe) -> Result<()> {
        if !self.folder.exists() {
            // The folder was moved or deleted under the editor; a few changed files would not be a project.
            *self = Self::create(&self.folder, world)?;
        }
        self.write(world, &world.changes_since(&self.saved), probe)?;
        self.saved = world.clone();
        unmerged::resolve(&self.folder, world, &mut self.deletions);
        Ok(())
    }

    /// Whether a file must be written or removed to match `bytes`. It is an error if another program has changed the
    /// file.
    fn needs(&self, key: &DocumentKey, bytes: Option<&[u8]>) -> Result<bool> {
        let path = self.folder.join(key.path());
        let held = path.exists().then(|| read_file(&path)).transpose()?;
        if held.as_deref() == bytes {
            return Ok(false);
        }
        let known = if self.listing.contains_key(key) { merge::sides(&self.saved, key)? } else { None };
        let stored = |sides| Sides { deleted_by: None, ..upgrade::sides(sides) };
        let is_known = match (held, known.or_else(|| self.emptied(key))) {
            (Some(held), Some(known)) => {
                held == known.to_bytes(key) || Sides::parse(key, "", &held).map(stored) == Ok(stored(known))
            }
            (held, known) => held.is_none() && known.is_none(),
        };
        ensure!(is_known, ChangedOnDisk(path));
        Ok(true)
    }

    /// What the file of a region holds once nothing is left in it. Deleting the file would let git take it for renamed.
    fn emptied(&self, key: &DocumentKey) -> Option<Sides> {
        let has_file = matches!(key, DocumentKey::Region(_)) && self.listing.contains_key(key);
        has_file.then(|| Document::Region(Default::default()).into())
    }

    /// The files that an upgrade rewrites, besides those that were edited. One that cannot be read is left as it is.
    fn upgraded_files(&self, edited: &[DocumentKey]) -> Vec<(DocumentKey, Option<Vec<u8>>)> {
        let others = self.listing.keys().filter(|key| self.is_outdated && edited.binary_search(key).is_err());
        let upgraded = |key: &DocumentKey| {
            // A document is read only from the file that the project opened with, so it must be read before that goes.
            self.saved.document(key).ok()?;
            let (bytes, stamp) = folder::read(&self.folder.join(key.path())).ok()?;
            Some((key.clone(), Some(upgrade::file(key, &bytes).filter(|_| stamp == self.listing[key])?)))
        };
        Vec::from_iter(others).into_par_iter().filter_map(upgraded).collect()
    }

    fn write(&mut self, world: &World, keys: &[DocumentKey], probe: Probe) -> Result<()> {
        if keys.is_empty() && !self.is_outdated {
            return Ok(());
        }
        let keys = &Vec::from_iter(BTreeSet::from_iter(keys.iter().chain(&self.supplied).cloned()));
        let file = |key: &DocumentKey| {
            let sides = merge::sides(world, key)?.or_else(|| self.emptied(key));
            let bytes = sides.map(|sides| upgrade::sides(sides).to_bytes(key));
            ensure!(
                bytes.as_ref().is_none_or(|bytes| bytes.len() as u64 <= MAX_FILE_BYTES),
                "{} would be larger than the limit of {} MiB",
                self.folder.join(key.path()).display(),
                MAX_FILE_BYTES >> 20
            );
            Ok((key.clone(), bytes))
        };
        let files: Vec<Result<_>> = keys.par_iter().map(file).collect();
        let mut files = files.into_iter().collect::<Result<Vec<_>>>()?;
        renames::keep_text(&mut files, &self.saved);
        let transaction = Transaction::begin(&self.folder)?;
        let changed_in_case = renames::changed_in_case(&self.folder, &self.listing, &files).map_err(ChangedOnDisk)?;
        let mut changes = self.upgraded_files(keys);
        for (key, bytes) in files {
            if changed_in_case.contains(&key) || self.needs(&key, bytes.as_deref())? {
                changes.push((key, bytes));
            }
        }
        // Removals come first, because a new file may need the name of one.
        changes.sort_by_key(|(_, bytes)| bytes.is_some());
        transaction.commit(&changes, probe)?;
        self.is_outdated = false;
        self.supplied.clear();
        let listing = Arc::make_mut(&mut self.listing);
        for key in keys.iter().chain(changes.iter().map(|(key, _)| key)) {
            listing.remove(key);
            listing.extend(self.folder.join(key.path()).metadata().map(|metadata| (key.clone(), metadata.into())));
        }
        Ok(())
    }
}

/// Fails unless a folder is empty. Hidden files are allowed, and so are empty folders that an interrupted `new` left.
fn ensure_empty(folder: &Path) -> Result<()> {
    if !folder.exists() {
        return Ok(());
    }
    let is_spare = |entry: std::fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        name.starts_with('.') || is_empty_folder_of_documents(folder, &name)
    };
    let entries =
        folder.read_dir().with_context(|| format!("{} cannot be used as a project folder", folder.display()))?;
    ensure!(
        entries.flatten().all(is_spare),
        "{} is not empty: choose a new or empty folder, so that nothing is overwritten",
        folder.display()
    );
    Ok(())
}

fn is_empty_folder_of_documents(project: &Path, name: &str) -> bool {
    let is_spare = |entry: std::fs::DirEntry| {
        is_empty_folder_of_documents(project, &format!("{name}/{}", entry.file_name().to_string_lossy()))
    };
    DocumentKey::folders_and_subfolders().any(|folder| folder == name)
        && project.join(name).read_dir().is_ok_and(|inner| inner.flatten().all(is_spare))
}
