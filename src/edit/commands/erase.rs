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
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "keys::layer_or_name")]
    pub layer: Option<Key>,
    /// Layers that are left as they are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub except: Vec<Key>,
    /// Erases roof tiles from the highest floor, not the current one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_above: bool,
}

impl Command for Erase {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        let surface = scope.paint_surface(!self.from_above);
        let layer = keys::optional_layer(&context.world, self.layer.as_ref())?;
        let kept: Vec<_> = self.except.iter().map(|key| keys::layer(&context.world, key)).collect::<Outcome<_>>()?;
        let is_erased = |other| layer.is_none_or(|only| only == other) && !kept.contains(&other);
        let runs =
            scope.runs(&context.world, &self.shape, surface, layer.or(Some(context.world.catalog().ground_layer())))?;
        let before = context.before();
        surface.erase_layers(&mut context.world, &before, &runs, is_erased)
    }

    fn absorb(&mut self, next: &Self) -> bool {
        let is_alike = self.layer == next.layer && self.except == next.except;
        is_alike && self.from_above == next.from_above && self.shape.extend(&next.shape)
    }
}
