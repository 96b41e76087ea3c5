//! Building a room, a balcony, an atrium or a setback.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::shape::Bounds;
use crate::edit::command::things::Thing;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::construction;
use crate::edit::primitives::rooms::{self, RoomKind, RoomStyle};
use crate::world::text::is_default;
use crate::world::{Key, Part, Role, World};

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
        // A project with its own art may have no tile for a part, which matters only where it is laid.
        let tile = |given: &Option<Key>, part, role, is_laid: bool| match given {
            Some(key) => keys::require_role(world, key, role).map(|()| key.clone()),
            None if is_laid => rooms::part(world.catalog(), part),
            None => Ok(rooms::part(world.catalog(), part).unwrap_or(Key::built_in(Key::NO_TILE))),
        };
        let ground = if self.kind == RoomKind::Balcony { Part::Decking } else { Part::Flooring };
        let flooring = tile(&self.flooring, ground, Role::Ground, self.kind.adds())?;
        let wall = tile(&self.wall, Part::Wall, Role::Wall, self.kind == RoomKind::Room)?;
        Ok(RoomStyle { kind: self.kind, wall, decking: flooring.clone(), flooring })
    }
}

impl Command for Room {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        let rect = scope.area(self.area.0)?;
        let style = self.style(&context.world)?;
        if matches!(self.kind, RoomKind::Balcony | RoomKind::Atrium) {
            context.effects.notes.extend(rooms::part(context.world.catalog(), Part::Railing).err().map(|why| why.0));
        }
        let host = scope.host(&context.world, rect);
        let building = construction::room(&mut context.world, host.as_ref(), scope.floor, rect, &style)?;
        context.effects.things.extend(building.map(|building| Thing::Instance(building.path)));
        Ok(())
    }
}
