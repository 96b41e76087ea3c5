//! Leaving rooms open to the sky.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::shape::Shape;
use crate::edit::outcome::Outcome;

/// Takes the roof off the highest floor.
#[derive(Clone, Serialize, Deserialize)]
pub struct NoRoof(pub Shape);

/// Takes the roof off the current floor.
#[derive(Clone, Serialize, Deserialize)]
pub struct NoRoofOnFloor(pub Shape);

fn open_roof(context: &mut Context, shape: &Shape, on_floor: bool) -> Outcome {
    let scope = context.scope()?;
    let surface = scope.paint_surface(on_floor);
    let runs = scope.runs(&context.world, shape, surface, Some(context.world.catalog().roof_layer()))?;
    surface.open_roof(&mut context.world, &runs)
}

impl Command for NoRoof {
    fn run(&self, context: &mut Context) -> Outcome {
        open_roof(context, &self.0, false)
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.0.extend(&next.0)
    }
}

impl Command for NoRoofOnFloor {
    fn run(&self, context: &mut Context) -> Outcome {
        open_roof(context, &self.0, true)
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.0.extend(&next.0)
    }
}
