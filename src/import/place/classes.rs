//! Keeping the entity types that imports made apart from what was changed in them here.
//!
//! Objects are compared with their class as the source has it. Otherwise a default that was changed here would come back
//! as a value of every entity.

use anyhow::Result;

use super::identities::hashed;
use super::update::KEPT;
use super::{records, types};
use crate::edit::primitives::store;
use crate::import::model::Map;
use crate::import::report::Notes;
use crate::world::merging::Walk;
use crate::world::{Document, DocumentKey, EntityType, ImportId, ImportRecord, Imported, Key, World};

fn record_id(key: &Key) -> ImportId {
    ImportId::from_bits(hashed(0, &format!("type {key}")))
}

fn recorded<'w>(world: &'w World, key: &Key) -> Result<Option<(&'w str, &'w EntityType)>> {
    Ok(world.get::<ImportRecord>(record_id(key))?.and_then(|record| match &record.what {
        Imported::Class(class) => Some((record.file.as_str(), class)),
        _ => None,
    }))
}

fn put(world: &mut World, key: &Key, new: EntityType) -> Result<()> {
    if world.catalog().entity_type(key.as_str()) != Some(&new) {
        store::put(world, DocumentKey::EntityType(key.clone()), Document::EntityType(new.into()))?;
    }
    Ok(())
}

/// The world with its imported types as they were imported.
pub fn as_imported(world: &World) -> Result<World> {
    let mut source = world.clone();
    for (key, _) in world.catalog().entity_types() {
        if let Some((_, class)) = recorded(world, key)? {
            put(&mut source, key, class.clone())?;
        }
    }
    Ok(source)
}

/// Gives the imported types of such a world the defaults that a map's classes now have.
pub fn refresh(source: &mut World, map: &Map) -> Result<()> {
    for (key, held) in source.catalog().clone().entity_types() {
        if let Some(class) = map.classes.get(&held.name)
            && recorded(source, key)?.is_some()
        {
            put(source, key, types::redefined(held, class))?;
        }
    }
    Ok(())
}

/// Brings into the project whatever a batch has added to such a world, or changed in it.
pub fn store(world: &mut World, source: &World, file: &str, notes: &mut Notes) -> Result<()> {
    let before = world.clone();
    for (key, new) in source.catalog().entity_types() {
        let Some(held) = before.catalog().entity_type(key.as_str()) else {
            put(world, key, new.clone())?;
            records::put(world, record_id(key), file, Imported::Class(new.clone()))?;
            continue;
        };
        let Some((file, old)) = recorded(&before, key)? else {
            put(world, key, new.clone())?;
            continue;
        };
        let (merged, conflicts) = Walk::favouring_ours(old, held, new);
        conflicts.iter().for_each(|conflict| notes.add(KEPT, format!("{} of the type {}", conflict.what, held.name)));
        put(world, key, merged)?;
        records::put(world, record_id(key), file, Imported::Class(new.clone()))?;
    }
    Ok(())
}
