//! Giving a POI or a zone another footprint.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::shape::Bounds;
use crate::edit::command::things::{Name, Thing};
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::locate::{Located, locate};
use crate::edit::primitives::{entities, pois};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Resize {
    pub what: Name,
    pub area: Bounds,
}

impl Command for Resize {
    fn run(&self, context: &mut Context) -> Outcome {
        let rect = context.scope()?.frame.rect(self.area.0);
        let world = &mut context.world;
        let thing = self.what.anything(world)?;
        if let Thing::Instance(path) = &thing
            && let Some(poi) = locate(world, path).filter(Located::is_poi)
        {
            return pois::resize(world, poi.id(), poi.on_own_lap(world, rect));
        }
        if let Thing::Entity(entity) = &thing
            && let Some(zone) = entities::get(world, entity).filter(|placed| placed.entity.size.is_some())
        {
            let step = world.size().delta(zone.entity.rect().centre(), rect.centre());
            entities::change(world, entity, |zone| {
                zone.resize(rect.size());
                zone.offset = glam::DVec2::ZERO;
            })?;
            context.effects.things.push(Thing::Entity(entities::shift(world, entity, step, 0)?));
            return Ok(());
        }
        refuse("only a POI or a zone can be resized. A building grows when a Room is added to it")
    }
}
