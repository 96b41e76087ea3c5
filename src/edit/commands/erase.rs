//! Erasing tiles.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::shape::Shape;
use crate::edit::outcome::Outcome;
use crate::world::Key;
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Erase {
    pub shape: Shape,
    /// Without one, every layer is erased.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layer: Option<Key>,
    /// Erases roof tiles from the highest floor, not the current one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_above: bool,
}

impl Command for Erase {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        let surface = scope.paint_surface(!self.from_above);
        let layer = self.layer.as_ref().map(|layer| keys::layer(&context.world, layer)).transpose()?;
        let runs =
            scope.runs(&context.world, &self.shape, surface, layer.or(Some(context.world.catalog().ground_layer())))?;
        let before = context.before();
        surface.erase(&mut context.world, &before, &runs, layer)
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.layer == next.layer && self.from_above == next.from_above && self.shape.extend(&next.shape)
    }
}
