//! Moving, rotating or flipping a selection of tiles.

use serde::{Deserialize, Serialize};

use super::selected_tiles::SelectedTiles;
use crate::edit::command::context::{Context, Floating};
use crate::edit::command::interface::Command;
use crate::edit::command::shape::At;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::pois;
use crate::world::text::is_default;
use crate::world::{Orientation, TilePos, Transform};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveTiles {
    pub tiles: SelectedTiles,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Option<At>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: Orientation,
    /// Carries on from the last `MoveTiles`, so that whatever that one covered comes back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub again: bool,
}

impl Command for MoveTiles {
    fn run(&self, context: &mut Context) -> Outcome {
        let frame = context.scope()?.frame.orientation;
        let step = frame.apply(self.by.map_or(TilePos::ZERO, |by| by.0));
        let turn = frame.inverse().then(self.turn).then(frame);
        self.tiles.with(context, |cutting, context| {
            let world = &context.world;
            let bounds = cutting.area.bounds();
            let to = pois::turned(bounds, turn, 1).moved(step);
            if let Some(open) = cutting.surface.scope.filter(|open| !open.rect_near(world, to.min).encloses(to)) {
                return refuse(format!("It must stay inside {}. Cut and paste it to take it out", open.name()));
            }
            let floor = cutting.surface.floor;
            let earlier = context
                .floating
                .take()
                .filter(|floating| self.again && floating.is_continued_by(world, cutting.area, floor, cutting.extent));
            let mut lifted = earlier.map_or_else(|| cutting.lift(world), |floating| Ok(floating.lifted))?;
            let movement =
                Transform::shifting(TilePos::ZERO - bounds.min).then(Transform::placing(bounds.size(), turn, to.min));
            lifted.transform = lifted.transform.then(movement);
            context.world = lifted.laid(cutting.surface)?;
            let moved = cutting.area.transformed(movement)?;
            context.floating = moved.map(|area| Floating {
                lifted,
                area,
                floor,
                extent: cutting.extent,
                world: context.world.clone(),
            });
            Ok(())
        })
    }
}
