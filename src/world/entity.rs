//! Things that are not tiles: people, vehicles, spawns, machines and zones.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::document::is_default;
use super::{Colour, EntityId, Key, PlacementId, TilePos, TileSize};

/// An entity as a prefab or a region stores it, on one of its floors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Entity {
    #[serde(rename = "type")]
    pub type_key: Key,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    pub at: TilePos,
    /// Degrees clockwise from north.
    #[serde(default, skip_serializing_if = "is_default")]
    pub heading: f32,
    /// The extent of a zone, which is centred on `at`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<TileSize>,
    /// Values that differ from its type's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
}

/// A sort of entity that the project defines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct EntityType {
    pub name: String,
    /// The tile whose art it is drawn with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sprite: Option<Key>,
    /// Its dot in the reduced tier.
    pub colour: Colour,
    /// It is airborne, and needs no ground on its floor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flies: bool,
    /// Each property with its default, which also gives its type.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
}

/// The value of a property.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Value {
    Bool(bool),
    Number(f64),
    Text(String),
    Colour(Colour),
    /// One option of an enumeration.
    Choice(String),
    /// Another entity: the placements that lead to it, and its own id.
    Link(Vec<PlacementId>, EntityId),
    Route(Vec<Waypoint>),
}

/// A stop on a route: tiles east, tiles south and floors up from the entity that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waypoint(pub i32, pub i32, pub f32);
