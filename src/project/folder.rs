//! Reading documents from a project folder.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::world::{DocumentKey, LoadError, MAX_FILE_BYTES, Source, World};

struct Folder(PathBuf);

impl Source for Folder {
    fn read(&self, key: &DocumentKey) -> Result<Vec<u8>, LoadError> {
        let unreadable = |error| LoadError::unreadable(self.describe(key), error);
        let file = std::fs::File::open(self.0.join(key.path())).map_err(unreadable)?;
        if file.metadata().map_err(unreadable)?.len() > MAX_FILE_BYTES {
            return Err(LoadError::invalid(
                self.describe(key),
                format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20),
            ));
        }
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
        Ok(bytes)
    }

    fn describe(&self, key: &DocumentKey) -> String {
        self.0.join(key.path()).display().to_string()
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

pub fn open(folder: &Path) -> Result<World, LoadError> {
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
    World::open(Arc::new(Folder(folder.into())), keys)
}
