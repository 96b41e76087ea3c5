//! Opening an exported world.

use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::baked::BakedChunk;
use super::container::Container;
use crate::world::{Chunk, ChunkPos, DocumentKey, LoadError, World};

/// The file that a bundle was opened from, with its time and its length when it was last looked at.
#[derive(Clone)]
pub(super) struct BundleFile {
    path: PathBuf,
    stamp: Option<(SystemTime, u64)>,
}

impl BundleFile {
    fn at(path: &Path) -> Self {
        let stamp = path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
        Self { path: std::path::absolute(path).unwrap_or_else(|_| path.into()), stamp }
    }

    /// Its path, once each time that another file takes its place.
    pub fn take_change(&mut self) -> Option<PathBuf> {
        let now = Self::at(&self.path);
        (now.stamp.is_some() && now.stamp != self.stamp).then(|| std::mem::replace(self, now).path)
    }
}

/// An exported `.skyworld` file. It reads and verifies only the blocks that the chunks asked for need.
#[derive(Clone)]
pub struct Bundle {
    world: World,
    pub(super) container: Arc<Container>,
    pub(super) file: Option<BundleFile>,
}

impl Bundle {
    /// Opens a bundle file, and reads its header and definitions. The file stays open for later reads.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let name = path.as_ref().display().to_string();
        // It is looked at first, so that an export just after that counts as a change.
        let seen = BundleFile::at(path.as_ref());
        let file = std::fs::File::open(path).map_err(|error| LoadError::unreadable(&name, error))?;
        Ok(Self { file: Some(seen), ..Self::from_reader(&name, file)? })
    }

    /// Opens a bundle from any bytes, such as a game's own archive. Errors call it `name`.
    pub fn from_reader(name: &str, reader: impl Read + Seek + Send + 'static) -> Result<Self, LoadError> {
        let container = Arc::new(Container::open(name.into(), reader)?);
        Ok(Self { world: World::open(container.clone(), container.keys())?, container, file: None })
    }

    /// Its size, settings, tiles, POIs and art.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Composes a chunk. The position wraps.
    pub fn chunk(&self, pos: ChunkPos) -> Result<Chunk, LoadError> {
        self.world.chunk(pos)
    }

    /// A chunk as `export --bake` stored it, if it did. The position wraps.
    pub fn baked(&self, pos: ChunkPos) -> Result<Option<BakedChunk>, LoadError> {
        self.container.parse(&BakedChunk::path(self.world.size().wrap_chunk(pos)))
    }

    /// Checks every block against its checksum. That finds a damaged download, far more quickly than [`Self::verify`].
    pub fn verify_checksums(&self) -> Result<(), LoadError> {
        self.container.paths().try_for_each(|path| self.container.stored(path).map(drop))
    }

    /// Reads and checks every block.
    pub fn verify(&self) -> Result<(), LoadError> {
        self.world.document_keys().try_for_each(|key| self.world.document(key).map(drop))?;
        let mut others = self.container.paths().filter(|path| DocumentKey::from_path(path).is_none());
        others.try_for_each(|path| self.container.block(path).map(drop))
    }
}
