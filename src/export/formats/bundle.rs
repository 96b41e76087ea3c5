//! The `.skyworld` bundle: every document of the project, and no generated tile unless it is baked.

use std::collections::BTreeSet;

use anyhow::Result;
use rayon::prelude::*;

use crate::edit::primitives::entities;
use crate::export::exporter::{Covers, Exporter, FileOutput, Output};
use crate::export::scene::{Scene, refuse_errors};
use crate::runtime::BakedChunk;
use crate::runtime::container::{self, Block};
use crate::world::{Document, DocumentKey, Format, LoadError, World};

pub const EXPORTER: Exporter = Exporter {
    format: Format::BUNDLE,
    help: "One .skyworld file, for the Skywright runtime",
    label: "Skywright bundle",
    about: "One .skyworld file for the Skywright runtime. It holds the whole world.",
    covers: Covers::World,
    output: Output::File(FileOutput { extension: "skyworld", noun: "bundle", signature: container::MAGIC, write }),
};

fn documents(world: &World) -> Result<Vec<Block>> {
    let mut world = world.planet();
    // A game learns from this which chunks to keep loaded from the start, without reading the whole world.
    let running = entities::all(&world)?.into_iter().filter(|placed| placed.entity.is_running(world.catalog()));
    let chunks: BTreeSet<_> = running.map(|placed| world.size().wrap(placed.entity.at).chunk()).collect();
    world.put(DocumentKey::Machines, Document::Machines(chunks.into_iter().collect()));

    let keys: Vec<_> = world.document_keys().filter(|key| !key.is_for_designers()).collect();
    let emptied = Document::Region(Default::default());
    let block = |key: &DocumentKey| {
        let document = world.document(key)?.filter(|&document| *document != emptied);
        Ok(document.map(|document| Block::new(key.path(), &document.to_bytes())))
    };
    // Collected in order first, so that the error reported is always the same one.
    let blocks: Vec<Result<_, LoadError>> = keys.into_par_iter().map(block).collect();
    Ok(blocks.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?)
}

/// The same world always gives the same bytes.
pub fn to_bytes(world: &World) -> Result<Vec<u8>> {
    Ok(container::encode(&documents(world)?))
}

/// As [`to_bytes`], but a world with errors is refused.
pub fn checked_bytes(world: &World) -> Result<Vec<u8>> {
    refuse_errors(&crate::check::errors(world))?;
    to_bytes(world)
}

fn write(scene: &Scene) -> Result<Vec<u8>> {
    let mut blocks = documents(scene.world)?;
    blocks.extend(scene.progress.map(scene.areas, |area| {
        let chunk = scene.world.chunk(area.min.chunk())?;
        let text = ron::to_string(&BakedChunk::of(&chunk))?;
        Ok(Block::new(BakedChunk::path(chunk.pos()), text.as_bytes()))
    })?);
    Ok(container::encode(&blocks))
}
