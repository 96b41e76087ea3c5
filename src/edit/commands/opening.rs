//! Doors and windows. Each goes into the wall of whichever building is there.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::shape::At;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::paint::Surface;
use crate::world::{Feature, TileRect};

/// Makes a wall a door, or a door a wall again.
#[derive(Clone, Serialize, Deserialize)]
pub struct Door(pub At);

/// Makes a wall a window, or a window a wall again.
#[derive(Clone, Serialize, Deserialize)]
pub struct Window(pub At);

/// Puts a window in every other tile of a wall, from one tile to another.
#[derive(Clone, Serialize, Deserialize)]
pub struct Windows(pub At, pub At);

fn toggle(context: &mut Context, at: At, feature: Feature) -> Outcome {
    let scope = context.scope()?;
    let host = scope.host(&context.world, TileRect::single(scope.tile(at)));
    Surface::on(host.as_ref(), scope.floor).opening(&mut context.world, scope.tile(at), feature)
}

impl Command for Door {
    fn run(&self, context: &mut Context) -> Outcome {
        toggle(context, self.0, Feature::Door)
    }
}

impl Command for Window {
    fn run(&self, context: &mut Context) -> Outcome {
        toggle(context, self.0, Feature::Window)
    }
}

impl Command for Windows {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        let host = scope.host(&context.world, TileRect::single(scope.tile(self.0)));
        Surface::on(host.as_ref(), scope.floor).windows(&mut context.world, scope.tile(self.0), scope.tile(self.1))
    }
}
