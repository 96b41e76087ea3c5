//! The `.skyworld` bundle: every document of the project, and no generated tile.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use crate::project::staging;
use crate::runtime::container::{self, Block};
use crate::world::{LoadError, World};

/// The same world always gives the same bytes.
pub fn to_bytes(world: &World) -> Result<Vec<u8>, LoadError> {
    let keys: Vec<_> = world.document_keys().filter(|key| !key.is_for_designers()).collect();
    let block = |key| {
        let Some(document) = world.document(key)? else { return Ok(None) };

        Ok(Some(Block::new(key, &document.to_bytes())))
    };
    // Collected in order first, so that the error reported is always the same one.
    let blocks: Vec<Result<_, LoadError>> = keys.into_par_iter().map(block).collect();
    let blocks: Vec<_> = blocks.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;

    Ok(container::encode(&blocks))
}

/// Writes the bundle, and returns its size in bytes.
pub fn write(world: &World, target: &Path) -> Result<usize> {
    super::refuse_errors(world)?;
    let bytes = to_bytes(world)?;
    staging::replace_own(target, &bytes, container::MAGIC, "a Skywright bundle")?;
    Ok(bytes.len())
}
