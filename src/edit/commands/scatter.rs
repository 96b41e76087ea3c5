//! Painting several tiles at random.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::shape::Shape;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::paint;
use crate::world::text::is_default;
use crate::world::{Key, Orientation, TilePos, TileRect, hash};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    /// Each with its weight.
    pub tiles: Vec<(Key, u32)>,
    pub shape: Shape,
    /// Without one, each tile goes on its default layer.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "keys::layer_or_name")]
    pub layer: Option<Key>,
    /// The share of the cells that are painted, from 0 to 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub share: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: Orientation,
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_floor: bool,
}

impl Command for Scatter {
    fn run(&self, context: &mut Context) -> Outcome {
        if let Some(share) = self.share.filter(|share| !(0.0..f64::INFINITY).contains(share)) {
            return refuse(format!("the share is {share}, but must be a finite number from 0 up"));
        }
        let scope = context.scope()?;
        let world = &mut context.world;
        let layers: Vec<_> = self.tiles.iter().map(|(tile, _)| keys::layer_of(world, tile)).collect::<Outcome<_>>()?;
        let surface = scope.paint_surface(self.on_floor);
        let layer = keys::optional_layer(world, self.layer.as_ref())?;
        let runs = scope.runs(world, &self.shape, surface, layer.or(layers.first().copied().flatten()))?;
        let is_picked =
            |&pos: &TilePos| hash::unit(hash::at(self.tiles.len() as u64 + 77, pos)) < self.share.unwrap_or(1.0);
        let picked: Vec<_> = paint::cells(&runs)?.filter(is_picked).map(TileRect::single).collect();
        surface.paint_mix(world, &picked, layer, &self.tiles, scope.turned(self.turn))
    }

    fn absorb(&mut self, next: &Self) -> bool {
        let is_alike = self.tiles == next.tiles && self.share == next.share && self.turn == next.turn;
        is_alike && self.layer == next.layer && self.on_floor == next.on_floor && self.shape.extend(&next.shape)
    }
}
