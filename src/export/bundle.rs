//! The `.skyworld` bundle: every document of the project, and no generated tile unless it is baked.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::summary::Tally;
use super::{Progress, Request, coverage};
use crate::edit::entities;
use crate::project::staging;
use crate::runtime::BakedChunk;
use crate::runtime::container::{self, Block};
use crate::world::{Document, DocumentKey, LoadError, World};

fn documents(world: &World) -> Result<Vec<Block>> {
    let mut world = world.planet();
    // A game learns from this which chunks to keep loaded from the start, without reading the whole world.
    let running = entities::all(&world)?.into_iter().filter(|placed| placed.entity.is_running(world.catalog()));
    let chunks: BTreeSet<_> = running.map(|placed| world.size().wrap(placed.entity.at).chunk()).collect();
    world.put(DocumentKey::Machines, Document::Machines(chunks.into_iter().collect()));

    let keys: Vec<_> = world.document_keys().filter(|key| !key.is_for_designers()).collect();
    let block =
        |key: &DocumentKey| Ok(world.document(key)?.map(|document| Block::new(key.path(), &document.to_bytes())));
    // Collected in order first, so that the error reported is always the same one.
    let blocks: Vec<Result<_, LoadError>> = keys.into_par_iter().map(block).collect();
    Ok(blocks.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?)
}

/// The same world always gives the same bytes.
pub fn to_bytes(world: &World) -> Result<Vec<u8>> {
    Ok(container::encode(&documents(world)?))
}

/// The same, for a world without errors.
pub fn checked_bytes(world: &World) -> Result<Vec<u8>> {
    super::refuse_errors(world)?;
    to_bytes(world)
}

pub(super) fn write(world: &World, request: &Request, progress: &Progress) -> Result<Tally> {
    ensure!(
        request.bake || request.region.is_none(),
        "a bundle always holds the whole world: a region only limits what is baked into it"
    );
    let mut blocks = documents(world)?;
    if request.bake {
        blocks.extend(progress.map(&coverage::areas(world, request)?, |area| {
            let chunk = world.chunk(area.min.chunk())?;
            let text = ron::to_string(&BakedChunk::of(&chunk))?;
            Ok(Block::new(BakedChunk::path(chunk.pos()), text.as_bytes()))
        })?);
    }
    let bytes = container::encode(&blocks);
    progress.go_on()?;
    let is_new = !staging::holds(&request.out, &bytes);
    if is_new {
        staging::replace_own(&request.out, &bytes, container::MAGIC, "a Skywright bundle")?;
    }
    Ok(Tally { files: 1, bytes: bytes.len(), written: is_new.into(), removed: 0 })
}
