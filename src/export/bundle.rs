//! The `.skyworld` bundle: every document of the project, and no generated tile.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use crate::edit::entities;
use crate::project::staging;
use crate::runtime::container::{self, Block};
use crate::world::{Document, DocumentKey, LoadError, World};

/// The same world always gives the same bytes.
pub fn to_bytes(world: &World) -> Result<Vec<u8>> {
    let mut world = world.ashore();
    // A game learns from this which chunks to keep loaded from the start, without reading the whole world.
    let running = entities::all(&world)?.into_iter().filter(|placed| placed.entity.is_running(world.catalog()));
    let chunks: BTreeSet<_> = running.map(|placed| world.size().wrap(placed.entity.at).chunk()).collect();
    world.put(DocumentKey::Machines, Document::Machines(chunks.into_iter().collect()));

    let keys: Vec<_> = world.document_keys().filter(|key| !key.is_for_designers()).collect();
    let block =
        |key: &DocumentKey| Ok(world.document(key)?.map(|document| Block::new(key.path(), &document.to_bytes())));
    // Collected in order first, so that the error reported is always the same one.
    let blocks: Vec<Result<_, LoadError>> = keys.into_par_iter().map(block).collect();
    let blocks: Vec<_> = blocks.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
    Ok(container::encode(&blocks))
}

/// The same, for a world without errors.
pub fn checked_bytes(world: &World) -> Result<Vec<u8>> {
    super::refuse_errors(world)?;
    to_bytes(world)
}

/// Writes the bundle, and returns its size in bytes.
pub fn write(world: &World, target: &Path) -> Result<usize> {
    let bytes = checked_bytes(world)?;
    staging::replace_own(target, &bytes, container::MAGIC, "a Skywright bundle")?;
    Ok(bytes.len())
}
