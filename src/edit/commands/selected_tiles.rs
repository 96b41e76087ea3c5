//! Commands on a selection of tiles, with the buildings and entities that stand on them.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::shape::Shape;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::area::{Area, Combine};
use crate::edit::primitives::stamps::Cutting;
use crate::world::text::is_default;
use crate::world::{Extent, Key};

/// Which tiles, and how much of what is on them.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SelectedTiles {
    pub shape: Shape,
    /// By default, the current floor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extent: Option<Extent>,
    /// The layer of [`Extent::Layer`]. By default, the ground.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layer: Option<Key>,
    /// Roof tiles are taken from the highest floor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_above: bool,
}

impl SelectedTiles {
    /// Looks the tiles up, and hands them to `work`.
    pub fn with<T>(&self, context: &mut Context, work: impl FnOnce(Cutting, &mut Context) -> Outcome<T>) -> Outcome<T> {
        let scope = context.scope()?;
        let catalog = context.world.catalog();
        let runs: Vec<_> = self.shape.runs()?.into_iter().map(|run| scope.area(run)).collect::<Outcome<_>>()?;
        let Some(area) = Area::combined(context.world.size(), None, &runs, Combine::Replace)? else {
            return refuse("the shape has no tiles");
        };
        let layer = self.layer.clone().unwrap_or(catalog.layers()[catalog.ground_layer()].id.clone());
        let extent = self.extent.unwrap_or(Extent::Floor);
        work(Cutting { surface: scope.paint_surface(!self.from_above), area: &area, extent, layer: &layer }, context)
    }
}
