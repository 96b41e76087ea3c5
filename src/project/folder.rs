//! Reading documents from a project folder.

use std::collections::HashMap;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::world::{DocumentKey, LoadError, MAX_FILE_BYTES, Source, World};

/// A project's files, with a checksum of each as it was last read or written.
pub struct Folder {
    pub path: PathBuf,
    known: Mutex<HashMap<DocumentKey, u32>>,
}

impl Folder {
    pub fn new(path: &Path) -> Arc<Self> {
        Arc::new(Self { path: path.into(), known: Mutex::default() })
    }

    pub fn remember(&self, key: &DocumentKey, checksum: u32) {
        self.known.lock().unwrap_or_else(PoisonError::into_inner).insert(key.clone(), checksum);
    }

    /// Whether a file holds something that the editor has not seen, and that a save would destroy.
    pub fn has_changed(&self, key: &DocumentKey) -> bool {
        let known = self.known.lock().unwrap_or_else(PoisonError::into_inner).get(key).copied();
        std::fs::read(self.path.join(key.path())).is_ok_and(|bytes| Some(crc32fast::hash(&bytes)) != known)
    }
}

impl Source for Folder {
    fn read(&self, key: &DocumentKey) -> Result<Vec<u8>, LoadError> {
        let unreadable = |error| LoadError::unreadable(self.describe(key), error);
        let file = std::fs::File::open(self.path.join(key.path())).map_err(unreadable)?;
        if file.metadata().map_err(unreadable)?.len() > MAX_FILE_BYTES {
            return Err(LoadError::invalid(
                self.describe(key),
                format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20),
            ));
        }
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
        self.remember(key, crc32fast::hash(&bytes));
        Ok(bytes)
    }

    fn describe(&self, key: &DocumentKey) -> String {
        self.path.join(key.path()).display().to_string()
    }
}

/// The project folder that a path means.
pub fn locate(path: &Path) -> Result<PathBuf, LoadError> {
    let header = DocumentKey::Header.path();
    let metadata = path.metadata().map_err(|error| LoadError::unreadable(path.display(), error))?;
    if metadata.is_dir() && path.join(&header).exists() {
        Ok(path.into())
    } else if metadata.is_dir() {
        Err(LoadError::invalid(path.display(), format!("this folder is not a project: it has no {header}")))
    } else if path.ends_with(&header) {
        Ok(path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new(".")).into())
    } else {
        Err(LoadError::invalid(path.display(), format!("this is not a project: give a project folder or its {header}")))
    }
}

pub fn open(source: &Arc<Folder>) -> Result<World, LoadError> {
    let folder = &source.path;
    let mut keys = Vec::new();
    for name in DocumentKey::FOLDERS {
        let unreadable = |error| LoadError::unreadable(folder.join(name).display(), error);
        let entries = match std::fs::read_dir(folder.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            entries => entries.map_err(unreadable)?,
        };
        for entry in entries {
            keys.extend(DocumentKey::from_path(&format!(
                "{name}/{}",
                entry.map_err(unreadable)?.file_name().to_string_lossy()
            )));
        }
    }
    World::open(source.clone(), keys)
}
