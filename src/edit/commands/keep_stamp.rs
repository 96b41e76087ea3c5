//! Keeping an area as a stamp.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::selected_tiles::SelectedTiles;
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::shape::{Bounds, Shape};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::stamps;
use crate::world::text::is_default;
use crate::world::{Extent, Key};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeepStamp {
    pub name: String,
    pub area: Bounds,
    #[serde(default, skip_serializing_if = "is_default")]
    pub extent: Option<Extent>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub layer: Option<Key>,
}

impl Command for KeepStamp {
    fn run(&self, context: &mut Context) -> Outcome {
        let shape = Shape::figure(Shape::Rect, self.area.0);
        let tiles = SelectedTiles { shape, extent: self.extent, layer: self.layer.clone(), from_above: false };
        let mut stamp = tiles.with(context, |cutting, context| cutting.copy(&context.world))?;
        Arc::make_mut(&mut stamp.picture).name.clone_from(&self.name);
        stamps::keep(&mut context.world, None, stamp).map(drop)
    }
}
