//! The `.skyworld` bundle: every document of the project, and no generated tile.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use crate::project::staging;
use crate::runtime::container::{self, Block};
use crate::world::{Document, LoadError, World};

/// Refuses a document that refers to something a game would then fail to load.
fn check_references(world: &World, document: &Document) -> Result<(), LoadError> {
    let content = match document {
        Document::Tileset(tileset) => {
            let png = image::load_from_memory_with_format(world.image(tileset)?, image::ImageFormat::Png);
            return png.map(drop).map_err(|error| world.unusable_image(tileset, error));
        }
        Document::Poi(poi) => return world.prefab(poi.placement.prefab).map(drop),
        Document::Prefab(prefab) => &prefab.content,
        Document::Region(region) => &region.content,
        _ => return Ok(()),
    };
    content.placements().try_for_each(|(_, _, placement)| world.prefab(placement.prefab).map(drop))
}

/// The same world always gives the same bytes.
pub fn to_bytes(world: &World) -> Result<Vec<u8>, LoadError> {
    let keys: Vec<_> = world.document_keys().collect();
    let block = |key| {
        let Some(document) = world.document(key)? else { return Ok(None) };
        check_references(world, document)?;
        Ok(Some(Block::new(key, &document.to_bytes())))
    };
    // Collected in order first, so that the error reported is always the same one.
    let blocks: Vec<Result<_, LoadError>> = keys.into_par_iter().map(block).collect();
    let blocks: Vec<_> = blocks.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
    world.prefab_ids().try_for_each(|id| world.check_nesting(id))?;
    Ok(container::encode(&blocks))
}

/// Writes the bundle, and returns its size in bytes.
pub fn write(world: &World, target: &Path) -> Result<usize> {
    let bytes = to_bytes(world)?;
    staging::replace_own(target, &bytes, container::MAGIC, "a Skywright bundle")?;
    Ok(bytes.len())
}
