//! The ids of imported entities. They follow from those in the source, so an update keeps them, and links to them.

use std::collections::HashMap;

use crate::import::model::{LayerContent, Map};
use crate::world::{EntityId, Value, hash};

/// The same on every platform and in every release, because stored ids depend on it.
pub fn hashed(seed: u64, text: &str) -> u64 {
    text.bytes().fold(hash::mix(seed ^ 1), |state, byte| hash::mix(state ^ u64::from(byte)))
}

/// The entity that an object becomes. Each import of a map has its own `seed`.
pub fn entity_id(seed: u64, object: &str) -> EntityId {
    EntityId::from_bits(hashed(seed, object))
}

/// The ids of a map's objects.
pub fn objects_of(map: &Map) -> impl Iterator<Item = &str> {
    let objects = map.layers.iter().flat_map(|layer| match &layer.content {
        LayerContent::Objects(objects) => &objects[..],
        _ => &[],
    });
    objects.map(|object| object.id.as_str())
}

pub struct Identities<'a> {
    seed: u64,
    /// How many entities have been made for each id of this map. Old files give every object the same one.
    made: HashMap<&'a str, u64>,
    /// The links to the objects of the other levels in the same file.
    outside: &'a HashMap<&'a str, Value>,
}

impl<'a> Identities<'a> {
    pub fn new(map: &'a Map, seed: u64, outside: &'a HashMap<&'a str, Value>) -> Self {
        Self { seed, made: objects_of(map).map(|id| (id, 0)).collect(), outside }
    }

    /// The id for the entity that an object becomes. Ask once for each.
    pub fn entity(&mut self, object: &'a str) -> EntityId {
        let made = self.made.entry(object).or_default();
        *made += 1;
        entity_id(self.seed + *made - 1, object)
    }

    /// A link to an object, if there is one with that id.
    pub fn link(&self, object: &str) -> Option<Value> {
        let own = self.made.contains_key(object).then(|| Value::Link(Vec::new(), entity_id(self.seed, object)));
        own.or_else(|| self.outside.get(object).cloned())
    }
}
