//! Painting one tile.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::shape::Shape;
use crate::edit::outcome::Outcome;
use crate::world::text::is_default;
use crate::world::{Key, Orientation};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Paint {
    pub tile: Key,
    pub shape: Shape,
    /// Without one, the tile goes on its default layer.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "keys::layer_or_name")]
    pub layer: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: Orientation,
    /// Pins one variant of its art, which position otherwise picks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub variant: Option<u8>,
    /// Keeps a roof tile on the current floor. Otherwise it goes on the highest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_floor: bool,
}

impl Command for Paint {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        let world = &mut context.world;
        let surface = scope.paint_surface(self.on_floor);
        let layer = keys::optional_layer(world, self.layer.as_ref())?;
        let runs = scope.runs(world, &self.shape, surface, layer.or(keys::layer_of(world, &self.tile)?))?;
        let variants = keys::tile(world, &self.tile)?.art.len();
        let pin = self.variant.map(|variant| (usize::from(variant) % variants) as u8);
        let surface = if pin.is_some() { scope.surface() } else { surface };
        surface.paint_on(world, &runs, layer, &self.tile, scope.turned(self.turn), pin)
    }

    fn absorb(&mut self, next: &Self) -> bool {
        let is_alike = self.tile == next.tile && self.turn == next.turn && self.variant == next.variant;
        is_alike && self.layer == next.layer && self.on_floor == next.on_floor && self.shape.extend(&next.shape)
    }
}
