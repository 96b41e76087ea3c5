//! The project folder: opening it, saving it, and starting a new one.

mod folder;
pub mod staging;
pub mod template;
pub mod watch;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use crate::world::{Document, DocumentKey, LoadError, MAX_FILE_BYTES, Source, World};
use folder::Folder;
use staging::Staging;

/// A folder on disk, and the world as it was last read from it or written to it.
pub struct Project {
    folder: Arc<Folder>,
    saved: World,
}

impl Project {
    /// Opens a project folder, or the `world.ron` in one.
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        let folder = Folder::new(&folder::locate(path)?);
        Ok(Self { saved: folder::open(&folder)?, folder })
    }

    /// Writes a whole world into a folder that is new, or holds only hidden files such as `.git`.
    pub fn create(folder: &Path, world: &World) -> Result<Self> {
        if folder.exists() {
            let entries = std::fs::read_dir(folder)
                .with_context(|| format!("{} cannot be used as a project folder", folder.display()))?;
            if entries.flatten().any(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
                bail!(
                    "{} is not empty: choose a new or empty folder, so that nothing is overwritten",
                    folder.display()
                );
            }
        }
        let folder = Folder::new(folder);
        write(&folder, world, &world.document_keys().cloned().collect::<Vec<_>>())?;
        Ok(Self { folder, saved: world.clone() })
    }

    pub fn folder(&self) -> &Path {
        &self.folder.path
    }

    /// The world as it stands on disk.
    pub fn world(&self) -> &World {
        &self.saved
    }

    /// Takes a file as it now stands on disk.
    pub fn reread(&mut self, key: &DocumentKey) -> Result<(), LoadError> {
        let document = Document::parse(key, &self.folder.describe(key), &self.folder.read(key)?)?;
        self.saved.put(key.clone(), document);
        Ok(())
    }

    /// Writes the documents that changed since the last save, and no others.
    pub fn save(&mut self, world: &World) -> Result<()> {
        if !self.folder().exists() {
            // The folder was moved or deleted under the editor; a few changed files would not be a project.
            *self = Self::create(self.folder(), world)?;
        }
        write(&self.folder, world, &world.changes_since(&self.saved))?;
        self.saved = world.clone();
        Ok(())
    }
}

fn write(folder: &Folder, world: &World, keys: &[DocumentKey]) -> Result<()> {
    let (mut staging, mut checksums) = (Staging::default(), Vec::new());
    for key in keys {
        let path = folder.path.join(key.path());
        if folder.has_changed(key) {
            bail!(
                "{} has changed on disk since it was opened, and saving would overwrite that. Save as another folder to keep both, or reload the project to drop your edits",
                path.display()
            );
        }
        let Some(document) = world.document(key)? else {
            staging.remove(path);
            continue;
        };
        let bytes = document.to_bytes();
        if bytes.len() as u64 > MAX_FILE_BYTES {
            bail!("{} would be larger than the limit of {} MiB", path.display(), MAX_FILE_BYTES >> 20);
        }
        staging.write(path, &bytes)?;
        checksums.push((key, crc32fast::hash(&bytes)));
    }
    staging.commit()?;
    checksums.into_iter().for_each(|(key, checksum)| folder.remember(key, checksum));
    Ok(())
}
