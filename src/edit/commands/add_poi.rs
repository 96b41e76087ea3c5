//! Placing an empty POI, and opening it.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::cursor::Opened;
use crate::edit::command::interface::Command;
use crate::edit::command::shape::Bounds;
use crate::edit::command::things::{Thing, require_unused_prefab_name};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::{pois, store};
use crate::world::Height;
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddPoi {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// Always in the world's tiles.
    pub area: Bounds,
    #[serde(default, skip_serializing_if = "is_default")]
    pub height: Option<Height>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub uneven: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dynamic: bool,
}

impl Command for AddPoi {
    fn run(&self, context: &mut Context) -> Outcome {
        context.open(Opened::World);
        let world = &mut context.world;
        require_unused_prefab_name(world, self.name.as_deref())?;
        let id = pois::place(world, self.area.0)?;
        pois::change(world, id, |poi| {
            poi.dynamic = self.dynamic;
            poi.placement.base = self.height.or(poi.placement.base).filter(|_| !self.uneven);
        })?;
        if let Some(name) = &self.name {
            store::edit_prefab(world, pois::get(world, id)?.placement.prefab, |prefab| prefab.name.clone_from(name))?;
        }
        context.open(Opened::Poi(id));
        context.effects.things.push(Thing::Instance(vec![id]));
        Ok(())
    }
}
