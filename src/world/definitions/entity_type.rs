//! Entity types, and the values that properties can have.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::colour::Colour;
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::{finite, in_range};
use crate::world::ids::{EntityId, Key, PlacementId};
use crate::world::merging::{Walk, merge_fields};
use crate::world::text::is_default;

/// A type of entity, such as a person or a spawn point, with the properties that its entities have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct EntityType {
    /// The name that the editor shows.
    pub name: String,
    /// The tile whose art it is drawn with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sprite: Option<Key>,
    /// The colour of its dot in the reduced LOD tier.
    pub colour: Colour,
    /// Whether it is airborne, and so needs no ground on its floor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flies: bool,
    /// Whether its entities are areas, each with a size.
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
    /// True or false.
    Bool(bool),
    /// A number, whole or not.
    Number(f64),
    /// Free text.
    Text(String),
    /// An opaque colour.
    Colour(Colour),
    /// One option of an enumeration.
    Choice(String),
    /// A reference to another entity: the placements that lead to it, and its id, which is 0 for none.
    ///
    /// The path starts at the instance that holds the link, or else at the nearest enclosing instance in which it
    /// exists. So a link between two entities of a prefab works in every instance of that prefab.
    Link(Vec<PlacementId>, EntityId),
    /// A loop of stops that the entity travels along.
    Route(Vec<Waypoint>),
}

/// A stop on a route, relative to the entity that follows it: tiles east, tiles south and floors up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waypoint(pub i32, pub i32, pub f32);

impl EntityType {
    pub(crate) fn new(name: &str, colour: Colour) -> Self {
        Self {
            name: name.into(),
            sprite: None,
            colour,
            flies: false,
            zone: false,
            choices: BTreeMap::new(),
            properties: BTreeMap::new(),
        }
    }
}

impl Value {
    /// A link that refers to no entity.
    pub const NO_LINK: Self = Self::Link(Vec::new(), EntityId::from_bits(0));

    fn validate(&self) -> Result<(), String> {
        match self {
            Self::Number(number) => finite("its value", *number),
            Self::Route(stops) => stops.iter().try_for_each(|&Waypoint(east, south, up)| {
                [east, south]
                    .into_iter()
                    .try_for_each(|step| in_range("a stop of a route", step, -(1 << 16)..=1 << 16))?;
                finite("the height of a stop", up)
            }),
            _ => Ok(()),
        }
    }

    /// Says which of some properties has a value that cannot be stored, if any.
    pub(crate) fn validate_all(properties: &BTreeMap<String, Self>) -> Result<(), String> {
        properties
            .iter()
            .try_for_each(|(name, value)| value.validate().map_err(|cause| format!("the property {name:?}: {cause}")))
    }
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

    fn validate(&self) -> Result<(), String> {
        Value::validate_all(&self.properties)
    }
}

merge_fields!(EntityType { name, sprite, colour, flies, zone, choices: Walk::values, properties: Walk::values });
