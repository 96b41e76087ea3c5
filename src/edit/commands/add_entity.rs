//! Placing an entity on each cell of a shape, on a point, or as a polygon.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::shape::{At, Point, Shape};
use crate::edit::command::things::Thing;
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::edit::primitives::{entities, paint};
use crate::world::text::{is_default, is_opaque, is_unscaled, opaque, unscaled};
use crate::world::{Entity, Key, TilePos, TileSize, Value};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddEntity {
    #[serde(rename = "type")]
    pub type_key: Key,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Shape>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub position: Option<Point>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub polygon: Option<Vec<Point>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub heading: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<TileSize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sprite: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flipped: bool,
    #[serde(default = "unscaled", skip_serializing_if = "is_unscaled")]
    pub scale: Vec2,
    #[serde(default = "opaque", skip_serializing_if = "is_opaque")]
    pub opacity: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub layer: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
    /// Properties that its type does not have, however near their names are to ones that it has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub own: BTreeMap<String, Value>,
}

impl AddEntity {
    /// Adds an entity as it is.
    pub fn of(entity: Entity) -> Self {
        let polygon = (!entity.polygon.is_empty()).then(|| entity.outline().into_iter().map(Point).collect());
        let position = Some(Point(entity.position())).filter(|_| polygon.is_none() && !is_default(&entity.offset));
        let at = (polygon.is_none() && position.is_none()).then(|| Shape::Cells(vec![At(entity.at)]));
        let size = entity.size.filter(|_| polygon.is_none());
        let Entity { type_key, name, heading, sprite, flipped, scale, opacity, order, layer, properties, .. } = entity;
        Self {
            type_key,
            at,
            position,
            polygon,
            name,
            heading,
            size,
            sprite,
            flipped,
            scale,
            opacity,
            order,
            layer,
            properties,
            own: BTreeMap::new(),
        }
    }

    /// Gives the entity its point or its polygon, and returns the tiles to put it on.
    fn tiles(&self, entity: &mut Entity) -> Outcome<Vec<TilePos>> {
        match (&self.at, self.position, &self.polygon) {
            (Some(shape), None, None) => return Ok(paint::cells(&shape.runs()?)?.collect()),
            (None, Some(Point(point)), None) => entity.set_position(point),
            (None, None, Some(_)) if self.size.is_some() => return refuse("a polygon takes its size from its points"),
            (None, None, Some(points)) if points.len() < 3 => return refuse("a polygon needs at least 3 points"),
            (None, None, Some(points)) => entity.set_polygon(&Vec::from_iter(points.iter().map(|point| point.0))),
            _ => return refuse("say where it goes, with just one of `at`, `position` and `polygon`"),
        }
        Ok(vec![entity.at])
    }
}

impl Command for AddEntity {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        let plain = Entity::new(self.type_key.clone(), TilePos::ZERO);
        keys::optional_tile(&context.world, self.sprite.as_ref())?;
        keys::own_properties(&context.world, &plain, &self.own)?;
        let mut entity = Entity {
            name: self.name.clone(),
            heading: self.heading,
            size: self.size,
            sprite: self.sprite.clone(),
            flipped: self.flipped,
            scale: self.scale,
            opacity: self.opacity,
            order: self.order,
            layer: self.layer.clone(),
            properties: keys::entity_properties(&context.world, &plain, &self.properties)?,
            ..plain
        };
        entity.properties.extend(self.own.clone());
        let tiles = self.tiles(&mut entity)?;
        entity.validate().map_err(Refusal)?;
        let frame = scope.frame;
        let placed = |at| Entity { at, ..entity.clone() }.transformed(frame);
        let mut sites = Vec::new();
        for at in tiles {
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
