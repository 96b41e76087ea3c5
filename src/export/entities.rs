//! Entities as other programs take them: with their types' defaults filled in, and their links resolved.

use std::collections::BTreeMap;

use crate::json::entities::properties;
pub use crate::json::values::{decimal, full_id, to_json, to_json_object};
use crate::render::piece_of;
use crate::scene::Piece;
use crate::world::{Chunk, Entity, Floor, TilePos, TileRect, Value, World};

/// An entity on an exported map.
pub struct MapEntity {
    /// Unique in the world, and the same in every export.
    pub id: String,
    pub floor: Floor,
    /// Its position is relative to the corner of its map.
    pub entity: Entity,
    /// The art that it is drawn with, if any.
    pub piece: Option<Piece>,
}

impl MapEntity {
    /// A chunk's entities that lie in `area`, when the chunk's corner is at `origin`.
    pub fn all_in(world: &World, chunk: &Chunk, origin: TilePos, area: TileRect) -> Vec<Self> {
        let entities = chunk.entities().iter().filter_map(|placed| {
            let at = origin + placed.entity.at.local();
            area.contains(at).then(|| Self {
                id: full_id(&placed.path, placed.id),
                floor: placed.floor,
                piece: piece_of(world.catalog(), placed),
                entity: Entity { at: at - area.min, properties: properties(world, placed), ..placed.entity.clone() },
            })
        });
        entities.collect()
    }
}

/// Custom properties, renamed where a format has given their names a meaning: a tile's own `key` is `custom_key`.
pub fn beside<'a>(reserved: &[&str], properties: &'a BTreeMap<String, Value>) -> Vec<(String, &'a Value)> {
    let renamed = |(name, value): (&String, &'a Value)| {
        let mut free = name.clone();
        while reserved.contains(&free.as_str()) || free != *name && properties.contains_key(&free) {
            free.insert_str(0, "custom_");
        }
        (free, value)
    };
    properties.iter().map(renamed).collect()
}
