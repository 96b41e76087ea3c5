//! Rotating or flipping a POI, a building or an entity about its middle.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::{Name, Thing};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::{buildings, entities, pois};
use crate::world::{CHUNK, Entity, Orientation, TilePos, Transform};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    pub what: Name,
    pub turn: Orientation,
}

impl Command for Turn {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        let world = &mut context.world;
        let turned = match self.what.anything(world)? {
            instance @ Thing::Instance(_) => {
                let instance = Name::from(instance).instance(world)?;
                let rect = pois::turned(instance.rect, self.turn, if instance.is_poi() { CHUNK } else { 1 });
                Thing::Instance(buildings::move_with_notes(world, scope.open.as_ref(), &instance, rect, self.turn)?)
            }
            Thing::Entity(entity) => {
                let turn = Transform::placing((1, 1).into(), self.turn, TilePos::ZERO);
                entities::change(world, &entity, |entity| {
                    *entity = Entity { at: entity.at, offset: entity.offset, ..entity.transformed(turn) }
                })?;
                Thing::Entity(entity)
            }
            other => return other.cannot_be("turned"),
        };
        context.effects.things.push(turned);
        Ok(())
    }
}
