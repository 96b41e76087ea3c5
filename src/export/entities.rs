//! Entities as other programs take them: with their types' defaults filled in, and their links resolved.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::edit::primitives::entities::follow;
use crate::world::{
    Chunk, Entity, EntityId, Floor, PlacedEntity, PlacementId, TilePos, TileRect, Value, Waypoint, World,
};

/// An entity on an exported map.
pub struct MapEntity {
    /// Unique in the world, and the same in every export.
    pub id: String,
    pub floor: Floor,
    /// Its position is relative to the corner of its map.
    pub entity: Entity,
}

/// The ids of the instances round an entity and then its own, with slashes between them.
pub fn full_id(path: &[PlacementId], id: EntityId) -> String {
    // A prefab that is exported by itself is composed as an instance with the id 0, which is left out.
    let path = path.iter().filter(|&&step| step != PlacementId::default());
    path.map(|step| format!("{step}/")).chain([id.to_string()]).collect()
}

impl MapEntity {
    /// A chunk's entities that lie in `area`, when the chunk's corner is at `origin`.
    pub fn all_in(world: &World, chunk: &Chunk, origin: TilePos, area: TileRect) -> Vec<Self> {
        let entities = chunk.entities().iter().filter_map(|placed| {
            let at = origin + placed.entity.at.local();
            area.contains(at).then(|| Self {
                id: full_id(&placed.path, placed.id),
                floor: placed.floor,
                entity: Entity { at: at - area.min, properties: properties(world, placed), ..placed.entity.clone() },
            })
        });
        entities.collect()
    }
}

/// An entity's own properties over its type's defaults. Each link holds the whole path from the world to its target.
pub fn properties(world: &World, placed: &PlacedEntity) -> BTreeMap<String, Value> {
    let mut properties = placed.entity.values(world.catalog());
    for value in properties.values_mut().flat_map(Value::items_mut).filter(|value| **value != Value::NO_LINK) {
        if let Value::Link(path, id) = &*value {
            let found = follow(world, &placed.path, value).map(|target| target.path);
            *value = Value::Link(found.unwrap_or_else(|| [&placed.path[..], path].concat()), *id);
        }
    }
    properties
}

/// A link is the full id of its target, and a route a list of `[x, y, floors]`.
pub fn to_json(value: &Value) -> Json {
    match value {
        Value::Bool(value) => json!(value),
        Value::Number(number) => json!(if number.is_nan() { 0.0 } else { number.clamp(f64::MIN, f64::MAX) }),
        Value::Int(number) => json!(number),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Text(text) | Value::Choice(text) => json!(text),
        Value::Colour(colour) => json!(colour),
        Value::Link(..) if *value == Value::NO_LINK => json!(""),
        Value::Link(path, id) => json!(full_id(path, *id)),
        Value::Route(stops) => stops.iter().map(|&Waypoint(x, y, floors)| json!([x, y, decimal(floors)])).collect(),
    }
}

/// Properties as one JSON object. Of two with the same name, the later one counts.
pub fn to_json_object<'a>(properties: impl IntoIterator<Item = (&'a String, &'a Value)>) -> Json {
    properties.into_iter().map(|(name, value)| (name, to_json(value))).collect()
}

/// The number as it was typed: a plain cast would turn 0.1 into 0.10000000149011612.
pub fn decimal(number: f32) -> f64 {
    number.to_string().parse().ok().filter(|wide: &f64| wide.is_finite()).unwrap_or_default()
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
