//! Building a room, a balcony, an atrium or a setback.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::shape::Bounds;
use crate::edit::command::things::Thing;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::construction;
use crate::edit::primitives::rooms::{RoomKind, RoomStyle};
use crate::world::text::is_default;
use crate::world::{Key, Role, World};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    pub area: Bounds,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: RoomKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wall: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flooring: Option<Key>,
}

impl Room {
    fn style(&self, world: &World) -> Outcome<RoomStyle> {
        let usual = RoomStyle::default();
        let usual_flooring = if self.kind == RoomKind::Balcony { usual.decking } else { usual.flooring };
        let flooring = self.flooring.clone().unwrap_or(usual_flooring);
        let wall = self.wall.clone().unwrap_or(usual.wall);
        // A project with its own art may lack the usual tiles, which matters only where they are laid.
        if self.flooring.is_some() || self.kind.adds() {
            keys::require_role(world, &flooring, Role::Ground)?;
        }
        if self.wall.is_some() || self.kind == RoomKind::Room {
            keys::require_role(world, &wall, Role::Wall)?;
        }
        Ok(RoomStyle { kind: self.kind, wall, decking: flooring.clone(), flooring })
    }
}

impl Command for Room {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        let rect = scope.area(self.area.0)?;
        let style = self.style(&context.world)?;
        let host = scope.host(&context.world, rect);
        let building = construction::room(&mut context.world, host.as_ref(), scope.floor, rect, &style)?;
        context.effects.things.extend(building.map(|building| Thing::Instance(building.path)));
        Ok(())
    }
}
