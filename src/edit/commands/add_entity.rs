//! Placing an entity on each cell of a shape.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::shape::Shape;
use crate::edit::command::things::Thing;
use crate::edit::outcome::{Outcome, Refusal};
use crate::edit::primitives::{entities, paint};
use crate::world::text::is_default;
use crate::world::{Entity, Key, TilePos, TileSize, Value};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddEntity {
    #[serde(rename = "type")]
    pub type_key: Key,
    pub at: Shape,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub heading: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<TileSize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
}

impl Command for AddEntity {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        let plain = Entity::new(self.type_key.clone(), TilePos::ZERO);
        keys::check_properties(&context.world, &plain, &self.properties)?;
        let entity = Entity {
            name: self.name.clone(),
            heading: self.heading,
            size: self.size,
            properties: self.properties.clone(),
            ..plain
        };
        entity.validate().map_err(Refusal)?;
        let frame = scope.frame;
        let placed = |at| Entity { at, ..entity.clone() }.transformed(frame);
        let mut sites = Vec::new();
        for at in paint::cells(&self.at.runs()?)? {
            sites.push((at, entities::site(&context.world, scope.surface(), placed(at).at)?));
        }
        // While the scope holds the open prefab, adding to it would copy all its entities.
        drop(scope);
        for (at, site) in sites {
            context.effects.things.push(Thing::Entity(entities::add(&mut context.world, site, &placed(at))?));
        }
        Ok(())
    }
}
