//! Opening an exported world.

use std::io::{Read, Seek};
use std::path::Path;
use std::sync::Arc;

use super::baked::BakedChunk;
use super::container::Container;
use crate::world::{Chunk, ChunkPos, DocumentKey, LoadError, World};

/// An exported `.skyworld` file. It reads and verifies only the blocks that the chunks asked for need.
#[derive(Clone)]
pub struct Bundle {
    world: World,
    container: Arc<Container>,
}

impl Bundle {
    /// Opens a bundle file, and reads its header and definitions. The file stays open for later reads.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let name = path.as_ref().display().to_string();
        let file = std::fs::File::open(path).map_err(|error| LoadError::unreadable(&name, error))?;
        Self::from_reader(&name, file)
    }

    /// Opens a bundle from any bytes, such as a game's own archive. Errors call it `name`.
    pub fn from_reader(name: &str, reader: impl Read + Seek + Send + 'static) -> Result<Self, LoadError> {
        let container = Arc::new(Container::open(name.into(), reader)?);
        Ok(Self { world: World::open(container.clone(), container.keys())?, container })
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

    /// Reads and checks every block.
    pub fn verify(&self) -> Result<(), LoadError> {
        self.world.document_keys().try_for_each(|key| self.world.document(key).map(drop))?;
        let mut others = self.container.paths().filter(|path| DocumentKey::from_path(path).is_none());
        others.try_for_each(|path| self.container.block(path).map(drop))
    }
}
