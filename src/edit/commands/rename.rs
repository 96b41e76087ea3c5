//! Renaming anything that has a name.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::edit::command::changes::overwrite;
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::{Name, Thing};
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::{buildings, entities, store};
use crate::world::{Document, DocumentKey, World};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rename {
    pub what: Name,
    /// A building with an empty name goes by its prefab's.
    pub to: String,
}

fn rename_document(world: &mut World, key: DocumentKey, name: String) -> Outcome {
    let Some(mut document) = world.document(&key)?.cloned() else { return Ok(()) };
    match &mut document {
        Document::District(district) => Arc::make_mut(district).name = name,
        Document::Road(road) => Arc::make_mut(road).name = name,
        Document::Object(object) => Arc::make_mut(object).name = name,
        Document::FlightPath(path) => Arc::make_mut(path).name = name,
        Document::Bookmark(bookmark) => Arc::make_mut(bookmark).name = name,
        Document::Note(note) => Arc::make_mut(note).text = name,
        Document::Reference(reference) => Arc::make_mut(reference).name = name,
        Document::Stamp(stamp) => Arc::make_mut(&mut Arc::make_mut(stamp).picture).name = name,
        Document::Preset(preset) => Arc::make_mut(preset).name = name,
        Document::Rule(rule) => Arc::make_mut(rule).name = name,
        Document::Prefab(prefab) => Arc::make_mut(prefab).name = name,
        _ => return refuse(format!("{} has no name", key.path())),
    }
    store::put(world, key, document)
}

impl Command for Rename {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        let name = self.to.clone();
        let document = match self.what.stored_thing(world)? {
            instance @ Thing::Instance(_) => {
                let instance = Name::from(instance).instance(world)?;
                // A POI goes by its prefab's name, unless it was given one of its own.
                if !instance.is_poi() || instance.placement.name.is_some() {
                    return buildings::change(world, &instance, |placement| {
                        placement.name = Some(name).filter(|name| !name.is_empty())
                    });
                }
                DocumentKey::Prefab(instance.placement.prefab)
            }
            Thing::Entity(entity) => return entities::change(world, &entity, |entity| entity.name = name),
            Thing::District(id) => DocumentKey::District(id),
            Thing::Road(id) => DocumentKey::Road(id),
            Thing::Object(id) => DocumentKey::Object(id),
            Thing::FlightPath(id) => DocumentKey::FlightPath(id),
            Thing::Bookmark(id) => DocumentKey::Bookmark(id),
            Thing::Stamp(id) => DocumentKey::Stamp(id),
            Thing::Preset(id) => DocumentKey::Preset(id),
            Thing::Waiver(id) => DocumentKey::Waiver(id),
            Thing::Note(id) => DocumentKey::Note(id),
            Thing::Reference(id) => DocumentKey::Reference(id),
            Thing::Rule(id) => DocumentKey::Rule(id),
            Thing::Prefab(id) => DocumentKey::Prefab(id),
        };
        rename_document(world, document, name)
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.what == next.what && overwrite(self, next)
    }
}
