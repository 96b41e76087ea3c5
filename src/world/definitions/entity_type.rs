//! Entity types.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::colour::Colour;
use super::value::Value;
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::ids::Key;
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
