//! Entity types, and the values that properties can have.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::colour::Colour;
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::ids::{EntityId, Key, PlacementId};
use crate::world::merging::{Walk, merge_fields};
use crate::world::text::is_default;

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

impl DocumentKind for EntityType {
    type Id = Key;

    const PATH: &str = "types/{}.ron";
    const TYPE_NAME: &str = "EntityType";
    const USED_BY: UsedBy = UsedBy::Catalog;
    const EXPANDED_DEPTH: usize = 2;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("Entity type {:?}", self.name)
    }
}

merge_fields!(EntityType { name, sprite, colour, flies, zone, choices: Walk::values, properties: Walk::values });
