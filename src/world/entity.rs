//! Things that are not tiles: people, vehicles, spawns, machines and zones.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::error::in_range;
use super::text::is_default;
use super::{Catalog, Colour, EntityId, Key, PlacementId, Prefab, TilePos, TileRect, TileSize, Transform};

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
    /// Its entities are areas, with a size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub zone: bool,
    /// The options of each property that is a [`Value::Choice`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub choices: BTreeMap<String, Vec<String>>,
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
    /// Another entity: the placements that lead to it, and its own id, which is 0 for none.
    ///
    /// They lead from the copy that holds the link, or from the nearest one round it in which they exist,
    /// so a link within a prefab holds in every copy.
    Link(Vec<PlacementId>, EntityId),
    Route(Vec<Waypoint>),
}

/// A stop on a route: tiles east, tiles south and floors up from the entity that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waypoint(pub i32, pub i32, pub f32);

impl Entity {
    pub fn new(type_key: Key, at: TilePos) -> Self {
        Self { type_key, name: String::new(), at, heading: 0.0, size: None, properties: BTreeMap::new() }
    }

    /// Its tile, or a zone's area.
    pub fn rect(&self) -> TileRect {
        let size = self.size.unwrap_or(TileSize::new(1, 1));
        TileRect::new(self.at - size.rect().centre(), size)
    }

    /// The same entity in other coordinates.
    #[doc(hidden)]
    pub fn transformed(&self, transform: Transform) -> Self {
        let (mut entity, rect) = (self.clone(), transform.rect(self.rect()));
        (entity.at, entity.size) = (rect.centre(), self.size.map(|_| rect.size()));
        entity.heading = transform.orientation.heading(self.heading);
        for value in entity.properties.values_mut() {
            let Value::Route(stops) = value else { continue };
            for Waypoint(x, y, _) in stops {
                (*x, *y) = transform.orientation.apply(TilePos::new(*x, *y)).into();
            }
        }
        entity
    }

    /// Its own value of a property, or else its type's.
    pub fn value<'a>(&'a self, catalog: &'a Catalog, name: &str) -> Option<&'a Value> {
        self.properties.get(name).or_else(|| catalog.entity_type(self.type_key.as_str())?.properties.get(name))
    }

    /// Whether it is a machine that keeps its chunk loaded.
    pub fn is_running(&self, catalog: &Catalog) -> bool {
        self.value(catalog, "running") == Some(&Value::Bool(true))
    }

    /// The radius of the lamp that it carries.
    pub fn lamp(&self, catalog: &Catalog) -> Option<u8> {
        if let Value::Number(radius @ 1.0..) = *self.value(catalog, "light")? { Some(radius as u8) } else { None }
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        let sides = self.size.into_iter().flat_map(|size| [size.width, size.height]);
        sides.into_iter().try_for_each(|side| in_range("a zone's side", side, 1..=Prefab::MAX_SIDE))?;
        let routes = self
            .properties
            .values()
            .filter_map(|value| if let Value::Route(stops) = value { Some(stops) } else { None });
        let mut steps = routes.flatten().flat_map(|stop| [stop.0, stop.1]);
        steps.try_for_each(|step| in_range("a stop of a route", step, -(1 << 16)..=1 << 16))
    }
}

impl EntityType {
    #[doc(hidden)]
    pub fn new(name: &str, colour: Colour) -> Self {
        let (choices, properties) = Default::default();
        Self { name: name.into(), sprite: None, colour, flies: false, zone: false, choices, properties }
    }
}

impl Value {
    pub const NO_LINK: Self = Self::Link(Vec::new(), EntityId::from_bits(0));
}
