//! Changing an entity's type, place, shape, look or properties.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::edit::command::changes::{given, overwrite};
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::shape::Point;
use crate::edit::command::things::{Name, Thing};
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::edit::primitives::entities;
use crate::world::text::is_default;
use crate::world::{Entity, Key, TileSize, Transform, Value, World};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[derive(Default)]
pub struct EditEntity {
    pub entity: Name,
    /// It loses those of the old type's properties that the new one does not have.
    #[serde(rename = "type", default, skip_serializing_if = "is_default")]
    pub type_key: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub heading: Option<f32>,
    /// Only a zone has one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<TileSize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub position: Option<Point>,
    /// From the middle of its tile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: Option<DVec2>,
    /// Only for a zone. With no points, it becomes a rectangle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub polygon: Option<Vec<Point>>,
    /// `None` goes back to its type's.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "given")]
    pub sprite: Option<Option<Key>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flipped: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scale: Option<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub opacity: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub layer: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
    /// Properties that its type does not have, however near their names are to ones that it has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub own: BTreeMap<String, Value>,
    /// Properties that go back to its type's values. Those that its type does not have are removed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reset: Vec<String>,
}

impl EditEntity {
    pub fn set(entity: impl Into<Name>, property: &str, value: Value) -> Self {
        Self { entity: entity.into(), properties: [(property.into(), value)].into(), ..Self::default() }
    }

    fn reshape(&self, world: &World, frame: Transform, entity: &mut Entity) -> Outcome {
        if (self.size.is_some() || self.polygon.is_some()) && entity.size.is_none() {
            let what = if self.size.is_some() { "size" } else { "polygon" };
            return refuse(format!("only a zone has a {what}, and {} is not one", entities::name(world, entity)));
        }
        self.size.into_iter().for_each(|size| entity.resize(size));
        entity.offset = self.offset.unwrap_or(entity.offset);
        entity.validate().map_err(Refusal)?;
        if let Some(points) = &self.polygon {
            entity.set_polygon(&Vec::from_iter(points.iter().map(|point| frame.point(point.0))));
        }
        self.position.into_iter().for_each(|point| entity.set_position(frame.point(point.0)));
        Ok(())
    }
}

impl Command for EditEntity {
    fn run(&self, context: &mut Context) -> Outcome {
        let frame = context.scope()?.frame;
        let world = &mut context.world;
        let found = self.entity.entity(world)?;
        let Some(mut entity) = entities::get(world, &found).map(|placed| placed.entity) else { return Ok(()) };
        let start = entity.at;
        if let Some(key) = &self.type_key {
            let new = &keys::entity_type(world, key)?.properties;
            let old = world.catalog().entity_type(entity.type_key.as_str());
            let is_own = |name: &String| old.is_some_and(|old| !old.properties.contains_key(name));
            entity.type_key = key.clone();
            entity.properties.retain(|name, _| new.contains_key(name) || is_own(name));
        }
        self.reshape(world, frame, &mut entity)?;
        keys::optional_tile(world, self.sprite.as_ref().and_then(Option::as_ref))?;
        keys::own_properties(world, &entity, &self.own)?;
        let properties = keys::entity_properties(world, &entity, &self.properties)?;
        entity.heading = self.heading.unwrap_or(entity.heading);
        entity.sprite = self.sprite.clone().unwrap_or(entity.sprite);
        entity.flipped = self.flipped.unwrap_or(entity.flipped);
        entity.scale = self.scale.unwrap_or(entity.scale);
        entity.opacity = self.opacity.unwrap_or(entity.opacity);
        entity.order = self.order.unwrap_or(entity.order);
        entity.layer = self.layer.clone().unwrap_or(entity.layer);
        entity.properties.retain(|name, _| !self.reset.contains(name));
        entity.properties.extend(properties.into_iter().chain(self.own.clone()));
        entity.validate().map_err(Refusal)?;
        // Another tile may belong to another file, so that part of the change is a move.
        let step = world.size().delta(start, entity.at);
        entities::change(world, &found, |stored| *stored = Entity { at: start, ..entity })?;
        let moved = if is_default(&step) { found } else { entities::shift(world, &found, step, 0)? };
        context.effects.things.push(Thing::Entity(moved));
        Ok(())
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.entity == next.entity && self.type_key.is_none() && self.reset == next.reset && overwrite(self, next)
    }
}
