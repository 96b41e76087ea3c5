//! Reading documents from a project folder.

use std::collections::BTreeMap;
use std::fs::{File, Metadata};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::git;
use crate::world::{DocumentKey, LoadError, MAX_FILE_BYTES, Source};

/// A file's length and time of change, which tell that it changed without reading it.
#[derive(Clone, Copy, PartialEq)]
pub struct FileStamp(u64, Option<SystemTime>);

impl From<Metadata> for FileStamp {
    fn from(metadata: Metadata) -> Self {
        Self(metadata.len(), metadata.modified().ok())
    }
}

pub type Listing = BTreeMap<DocumentKey, FileStamp>;

/// A project's files as they were at one moment.
pub struct Folder {
    pub path: PathBuf,
    pub listing: Listing,
}

/// Reads a whole file, with its length and date. It fails if the file is over the size limit.
pub fn read(path: &Path) -> Result<(Vec<u8>, FileStamp), LoadError> {
    let unreadable = |error| LoadError::unreadable(path.display(), error);
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(LoadError::invalid(path.display(), "it is not a file"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(LoadError::invalid(
            path.display(),
            format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20),
        ));
    }
    let file = File::open(path).map_err(unreadable)?;
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    (&file).take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok((bytes, file.metadata().map_err(unreadable)?.into()))
}

impl Source for Folder {
    /// A file that has changed since the listing is refused, so that a world is never half of each version.
    fn read(&self, key: &DocumentKey) -> Result<Vec<u8>, LoadError> {
        let (bytes, stamp) = read(&self.path.join(key.path()))?;
        if self.listing.get(key) != Some(&stamp) {
            return Err(LoadError::unreadable(
                self.describe(key),
                "it has changed on disk since the project was opened",
            ));
        }
        Ok(bytes)
    }

    fn describe(&self, key: &DocumentKey) -> String {
        self.path.join(key.path()).display().to_string()
    }

    fn read_deleted(&self, key: &DocumentKey) -> Option<Vec<u8>> {
        git::is_in_clone(&self.path).then(|| git::read_deleted(&self.path, &key.path()).ok())?
    }
}

/// The folder that a path to a project or to its `world.ron` refers to. It does not check that the folder holds a
/// project.
pub fn locate(path: &Path) -> Result<PathBuf, LoadError> {
    let header = DocumentKey::Header.path();
    if path.metadata().map_err(|error| LoadError::unreadable(path.display(), error))?.is_dir() {
        Ok(path.into())
    } else if path.ends_with(&header) {
        Ok(path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new(".")).into())
    } else {
        Err(LoadError::invalid(path.display(), format!("this is not a project: give a project folder or its {header}")))
    }
}

/// Lists every document of a project and every stray `.ron` file among them, and skips other files.
pub fn list(folder: &Path) -> Result<Listing, LoadError> {
    let header = DocumentKey::Header.path();
    let Ok(metadata) = folder.join(&header).metadata() else {
        return Err(LoadError::invalid(folder.display(), format!("this folder is not a project: it has no {header}")));
    };
    let mut listing = Listing::from([(DocumentKey::Header, metadata.into())]);
    for name in DocumentKey::folders() {
        list_inside(folder, name, &mut listing)
            .map_err(|error| LoadError::unreadable(folder.join(name).display(), error))?;
    }
    // Where letter case matters, a folder such as `POIs` is not `pois`, and its files are strays.
    let entries = folder.read_dir().into_iter().flatten().flatten();
    for name in entries.filter_map(|entry| entry.file_name().into_string().ok()) {
        if DocumentKey::folders().any(|known| known.eq_ignore_ascii_case(&name) && !folder.join(known).exists()) {
            _ = list_inside(folder, &name, &mut listing);
        }
    }
    Ok(listing)
}

/// Adds the files in one of a project's folders. Any in a subfolder are strays.
fn list_inside(project: &Path, folder: &str, listing: &mut Listing) -> std::io::Result<()> {
    let entries = match std::fs::read_dir(project.join(folder)) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        entries => entries?,
    };
    for entry in entries {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = format!("{folder}/{name}");
        match DocumentKey::of_file(&path) {
            // A stray is only a warning, so one that could never be read must not become an error.
            Some(key @ DocumentKey::Stray(_)) => {
                let file =
                    project.join(&path).metadata().ok().filter(|file| file.is_file() && file.len() <= MAX_FILE_BYTES);
                listing.extend(file.map(|file| (key, file.into())));
            }
            Some(key) => _ = listing.insert(key, entry.path().metadata().map_or(FileStamp(0, None), FileStamp::from)),
            // Links are not followed, so this ends. A subfolder is the user's own, and need not be readable.
            None if !name.starts_with('.') && entry.file_type().is_ok_and(|kind| kind.is_dir()) => {
                _ = list_inside(project, &path, listing)
            }
            None => {}
        }
    }
    Ok(())
}
