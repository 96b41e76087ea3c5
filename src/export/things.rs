//! Entities as other engines take them: whole, with their types' defaults filled in and their links followed.

use serde_json::{Value as Json, json};

use crate::edit::entities;
use crate::world::{
    Chunk, Entity, EntityId, Floor, PlacedEntity, PlacementId, TilePos, TileRect, Value, Waypoint, World,
};

pub struct Thing {
    /// Unique in the world, and the same in every export.
    pub id: String,
    pub floor: Floor,
    /// Its position is relative to the corner of its map.
    pub entity: Entity,
}

fn id_of(path: &[PlacementId], id: EntityId) -> String {
    // A prefab that is exported by itself stands under a placement without an id.
    let path = path.iter().filter(|&&step| step != PlacementId::default());
    path.map(|step| format!("{step}/")).chain([id.to_string()]).collect()
}

impl Thing {
    /// Those in an area, of the chunk whose corner is at `origin`.
    pub fn all_in(world: &World, chunk: &Chunk, origin: TilePos, area: TileRect) -> Vec<Self> {
        let things = chunk.entities().iter().filter_map(|placed| {
            let at = origin + placed.entity.at.local();
            area.contains(at).then(|| Self::of(world, placed, at - area.min))
        });
        things.collect()
    }

    fn of(world: &World, placed: &PlacedEntity, at: TilePos) -> Self {
        let defaults = world.catalog().entity_type(placed.entity.type_key.as_str()).map(|known| &known.properties);
        let mut properties = defaults.cloned().unwrap_or_default();
        properties.extend(placed.entity.properties.clone());
        for value in properties.values_mut().filter(|value| **value != Value::NO_LINK) {
            if let Value::Link(path, id) = &*value {
                let found = entities::follow(world, &placed.path, value).map(|target| target.path);
                *value = Value::Link(found.unwrap_or_else(|| [&placed.path[..], path].concat()), *id);
            }
        }
        Self {
            id: id_of(&placed.path, placed.id),
            floor: placed.floor,
            entity: Entity { at, properties, ..placed.entity.clone() },
        }
    }
}

/// A link is the id of its target, and a route a list of `[x, y, floors]`.
pub fn plain(value: &Value) -> Json {
    match value {
        Value::Bool(value) => json!(value),
        Value::Number(number) => json!(if number.is_nan() { 0.0 } else { number.clamp(f64::MIN, f64::MAX) }),
        Value::Text(text) | Value::Choice(text) => json!(text),
        Value::Colour(colour) => json!(colour),
        Value::Link(..) if *value == Value::NO_LINK => json!(""),
        Value::Link(path, id) => json!(id_of(path, *id)),
        Value::Route(stops) => stops.iter().map(|&Waypoint(x, y, floors)| json!([x, y, decimal(floors)])).collect(),
    }
}

/// The number as it was typed, without the digits that widening would add.
pub fn decimal(number: f32) -> f64 {
    number.to_string().parse().ok().filter(|wide: &f64| wide.is_finite()).unwrap_or_default()
}
