//! Placing an instance of a prefab.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::shape::At;
use crate::edit::command::things::{Name, Thing};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::buildings;
use crate::world::text::is_default;
use crate::world::{Orientation, Placement, TileRect, Value};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub prefab: Name,
    /// Its north-west tile.
    pub at: At,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: Orientation,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
}

impl Command for Place {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        let world = &mut context.world;
        let prefab = self.prefab.prefab(world)?;
        let rect = scope.frame.rect(TileRect::new(self.at.0, self.turn.size(world.prefab(prefab)?.size)));
        let site = buildings::Site { rect, floor: scope.floor, orientation: scope.turned(self.turn) };
        let placement = Placement {
            name: self.name.clone(),
            properties: self.properties.clone(),
            ..Placement::new(prefab, self.at.0)
        };
        let path = buildings::place_as(world, scope.open.as_ref(), placement, site)?;
        context.effects.things.push(Thing::Instance(path));
        Ok(())
    }
}
