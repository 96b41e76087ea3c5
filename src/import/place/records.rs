//! Finding and storing the records of what was imported.

use std::path::Path;

use anyhow::Result;

use super::identities::hashed;
use crate::edit::primitives::store;
use crate::world::{Document, DocumentKey, ImportId, ImportRecord, Imported, ImportedSheet, Key, World};

/// A file's name, with that of its folder.
pub fn short_name(path: &Path) -> String {
    let path = path.canonicalize().unwrap_or(path.into());
    let [folder, file] = [path.parent().and_then(Path::file_name), path.file_name()].map(Option::unwrap_or_default);
    format!("{}/{}", folder.display(), file.display())
}

/// A [`short_name`] without its folder.
pub fn file_name(short: &str) -> &str {
    short.split_once('/').map_or(short, |(_, name)| name)
}

/// It follows from the tileset's key, so that two branches that import one sheet write one file.
pub fn sheet_id(tileset: &Key) -> ImportId {
    ImportId::from_bits(hashed(0, &format!("sheet {tileset}")))
}

/// The record of a tileset, with the file that it came from.
pub fn sheet<'w>(world: &'w World, tileset: &Key) -> Result<Option<(&'w str, &'w ImportedSheet)>> {
    Ok(world.get::<ImportRecord>(sheet_id(tileset))?.and_then(|record| match &record.what {
        Imported::Sheet(sheet) => Some((record.file.as_str(), sheet)),
        _ => None,
    }))
}

pub fn put(world: &mut World, id: ImportId, file: &str, what: Imported) -> Result<()> {
    let record = ImportRecord { file: file.into(), what };
    if world.get::<ImportRecord>(id)?.is_none_or(|held| **held != record) {
        store::put(world, DocumentKey::Import(id), Document::Import(record.into()))?;
    }
    Ok(())
}
