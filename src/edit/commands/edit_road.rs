//! Changing a road's points, style or width.

use serde::{Deserialize, Serialize};

use crate::edit::command::changes::{given, overwrite};
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::shape::RoadPoint;
use crate::edit::command::things::Name;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::roads;
use crate::world::text::is_default;
use crate::world::{Key, RoadProfile};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EditRoad {
    pub road: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: Option<Vec<RoadPoint>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: Option<Key>,
    /// Set to none, it is the style's again.
    #[serde(default, skip_serializing_if = "is_default", with = "given")]
    pub width: Option<Option<i32>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub curved: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub island: Option<bool>,
    /// Leaves moved ends where they are given, even on another road.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_snap: bool,
    /// Leaves the roads that meet it where they are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub alone: bool,
}

impl Command for EditRoad {
    fn run(&self, context: &mut Context) -> Outcome {
        let id = self.road.road(&context.world)?;
        let mut road = roads::get(&context.world, id)?;
        if let Some(style) = &self.style {
            keys::style::<RoadProfile>(&context.world, style)?;
            road.style = style.clone();
        }
        if let Some(given) = &self.points {
            let frame = context.scope()?.frame;
            let mut points = Vec::from_iter(given.iter().map(|point| frame.point(point.0)));
            if let Some(placed) = context.world.road(id).filter(|_| !self.no_snap) {
                let kept = if self.alone { Vec::new() } else { road.points.clone() };
                roads::snap_ends(&context.world, &mut points, &kept, placed.style.purpose, Some(id));
            }
            road.points = points;
        }
        road.width = self.width.unwrap_or(road.width);
        road.curved = self.curved.unwrap_or(road.curved);
        road.island = self.island.unwrap_or(road.island);
        if self.island == Some(true) && !road.is_closed() {
            return refuse("Only a closed road has an island: end it on its first point");
        }
        if self.alone {
            roads::change(&mut context.world, id, |held| *held = road)
        } else {
            roads::reshape(&mut context.world, id, |held| *held = road)
        }
    }

    /// Two moves differ from one, because each takes along the roads that it meets by then.
    fn absorb(&mut self, next: &Self) -> bool {
        self.road == next.road && self.points.is_none() && self.curved.is_none() && overwrite(self, next)
    }
}
