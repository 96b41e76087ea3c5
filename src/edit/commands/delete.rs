//! Deleting anything that has a name or an id.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::{Name, Thing};
use crate::edit::generators::district;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::{buildings, entities, library, references, roads, store};
use crate::world::DocumentKey;

#[derive(Clone, Serialize, Deserialize)]
pub struct Delete(pub Name);

impl Command for Delete {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        let document = match self.0.stored_thing(world)? {
            instance @ Thing::Instance(_) => return buildings::remove(world, &Name::from(instance).instance(world)?),
            Thing::Entity(entity) => return entities::remove(world, &entity),
            Thing::District(id) => return district::remove(world, id),
            Thing::Road(id) => return roads::remove(world, id),
            Thing::Prefab(id) => return library::delete(world, id),
            Thing::Object(id) => DocumentKey::Object(id),
            Thing::FlightPath(id) => DocumentKey::FlightPath(id),
            Thing::Bookmark(id) => {
                store::put_or_remove(world, DocumentKey::BookmarkImage(id), None)?;
                DocumentKey::Bookmark(id)
            }
            Thing::Stamp(id) => DocumentKey::Stamp(id),
            Thing::Preset(id) => DocumentKey::Preset(id),
            Thing::Waiver(id) => DocumentKey::Waiver(id),
            Thing::Note(id) => DocumentKey::Note(id),
            Thing::Reference(id) => return references::remove(world, id),
            Thing::Rule(id) => DocumentKey::Rule(id),
        };
        store::put_or_remove(world, document, None)
    }
}
