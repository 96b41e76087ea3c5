//! Painting a brush of several tiles.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::shape::{At, Shape};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::pattern::{Pattern, Tiling};
use crate::world::text::is_default;
use crate::world::{Key, Orientation, TileRect};

/// Repeats a pattern over a shape.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PaintPattern {
    pub pattern: Arc<Pattern>,
    pub shape: Shape,
    /// The north-west corner of one repeat. By default it is the shape's, or where a fill starts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Option<At>,
    /// Puts the uppermost tile of each cell on this layer, in place of the pattern's own layers.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "keys::layer_or_name")]
    pub layer: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: Orientation,
    /// Keeps roof tiles on the current floor. Otherwise they go on the highest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_floor: bool,
}

impl Command for PaintPattern {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        let world = &mut context.world;
        self.pattern.tiles().try_for_each(|tile| keys::tile(world, tile).map(drop))?;
        self.pattern.named_layers().try_for_each(|layer| keys::layer(world, layer).map(drop))?;
        let layer = keys::optional_layer(world, self.layer.as_ref())?;
        let surface = scope.paint_surface(self.on_floor);
        let compared = layer.or_else(|| self.pattern.layers(world.catalog()).pop_last());
        let mut runs = scope.runs(world, &self.shape, surface, compared)?;
        let corner = if let Shape::Fill(start) = self.shape {
            // A fill's tiles are wrapped, which would break the pattern at the seam.
            runs.iter_mut().for_each(|run| *run = world.size().near(*run, scope.tile(start)));
            start.0
        } else {
            self.shape.runs()?.into_iter().reduce(TileRect::union).unwrap_or_default().min
        };
        let written = Tiling::new(&self.pattern, self.origin.map_or(corner, |origin| origin.0), self.turn);
        let tiling = Tiling { first: scope.frame.rect(written.first), turn: scope.turned(self.turn) };
        surface.paint_pattern(world, &runs, layer, &self.pattern, tiling)
    }

    fn absorb(&mut self, next: &Self) -> bool {
        let is_alike = self.pattern == next.pattern && self.layer == next.layer && self.turn == next.turn;
        let is_aligned = self.origin.is_some() && self.origin == next.origin;
        is_alike && is_aligned && self.on_floor == next.on_floor && self.shape.extend(&next.shape)
    }
}
