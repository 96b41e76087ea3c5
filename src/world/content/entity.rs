//! Things that are not tiles: people, vehicles, spawns, machines and zones.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::world::definitions::{Catalog, Value, Waypoint};
use crate::world::error::{finite, in_range};
use crate::world::geometry::{MAX_GRID_SIDE, TilePos, TileRect, TileSize, Transform};
use crate::world::ids::Key;
use crate::world::merging::{Walk, merge_fields};
use crate::world::text::is_default;

/// An entity as a prefab or a region stores it, on one of its floors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Entity {
    /// The key of its [`EntityType`](crate::world::EntityType).
    #[serde(rename = "type")]
    pub type_key: Key,
    /// Its own name, which may be empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// The tile that it stands on, or the middle of a zone.
    pub at: TilePos,
    /// Degrees clockwise from north.
    #[serde(default, skip_serializing_if = "is_default")]
    pub heading: f32,
    /// The extent of a zone, which is centred on `at`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<TileSize>,
    /// The properties whose values differ from its type's defaults.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
}

impl Entity {
    /// An entity of some type that faces north and has its type's default properties.
    pub fn new(type_key: Key, at: TilePos) -> Self {
        Self { type_key, name: String::new(), at, heading: 0.0, size: None, properties: BTreeMap::new() }
    }

    /// Its tile, or a zone's area.
    pub fn rect(&self) -> TileRect {
        let size = self.size.unwrap_or(TileSize::new(1, 1));
        TileRect::new(self.at - size.rect().centre(), size)
    }

    /// The entity moved, turned and mirrored by a transform, along with its routes.
    pub(crate) fn transformed(&self, transform: Transform) -> Self {
        let mut entity = self.clone();
        let rect = transform.rect(self.rect());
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

    /// The radius in tiles of the lamp that it carries, from its property `light`.
    pub fn lamp(&self, catalog: &Catalog) -> Option<u8> {
        self.value(catalog, "light")?.as_number().filter(|&radius| radius >= 1.0).map(|radius| radius as u8)
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        let sides = self.size.into_iter().flat_map(|size| [size.width, size.height]);
        sides.into_iter().try_for_each(|side| in_range("a zone's side", side, 1..=MAX_GRID_SIDE))?;
        finite("a heading", self.heading)?;
        Value::validate_all(&self.properties)
    }
}

merge_fields!(Entity { type_key, name, at, heading, size, properties: Walk::values => unnamed });
