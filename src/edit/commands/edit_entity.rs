//! Changing an entity's type, heading, size or properties.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::edit::command::changes::overwrite;
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::things::Name;
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::edit::primitives::entities;
use crate::world::text::is_default;
use crate::world::{Key, TileSize, Value};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[derive(Default)]
pub struct EditEntity {
    pub entity: Name,
    /// It loses the properties that the new type does not have.
    #[serde(rename = "type", default, skip_serializing_if = "is_default")]
    pub type_key: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub heading: Option<f32>,
    /// Only a zone has one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<TileSize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
    /// Properties that go back to its type's values.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reset: Vec<String>,
}

impl EditEntity {
    pub fn set(entity: impl Into<Name>, property: &str, value: Value) -> Self {
        Self { entity: entity.into(), properties: [(property.into(), value)].into(), ..Self::default() }
    }
}

impl Command for EditEntity {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        let found = self.entity.entity(world)?;
        let Some(mut entity) = entities::get(world, &found).map(|placed| placed.entity) else { return Ok(()) };
        if let Some(key) = &self.type_key {
            let declared = &keys::entity_type(world, key)?.properties;
            entity.type_key = key.clone();
            entity.properties.retain(|name, _| declared.contains_key(name));
        }
        if self.size.is_some() && entity.size.is_none() {
            return refuse(format!("only a zone has a size, and {} is not one", entities::name(world, &entity)));
        }
        keys::check_properties(world, &entity, &self.properties)?;
        entity.heading = self.heading.unwrap_or(entity.heading);
        entity.size = self.size.or(entity.size);
        entity.properties.retain(|name, _| !self.reset.contains(name));
        entity.properties.extend(self.properties.clone());
        entity.validate().map_err(Refusal)?;
        entities::change(world, &found, |stored| *stored = entity)
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.entity == next.entity && self.type_key.is_none() && self.reset == next.reset && overwrite(self, next)
    }
}
