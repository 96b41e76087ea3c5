//! Adding a road that stays an object.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::shape::RoadPoint;
use crate::edit::command::things::Thing;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::roads;
use crate::world::text::is_default;
use crate::world::{Key, Road, RoadProfile};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoadPath {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    pub points: Vec<RoadPoint>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub width: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub curved: bool,
    /// Makes a closed road a roundabout.
    #[serde(default, skip_serializing_if = "is_default")]
    pub island: bool,
    /// Leaves its ends where they are given, even on another road.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_snap: bool,
}

impl Command for RoadPath {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        scope.require_outdoors()?;
        let world = &mut context.world;
        let style = self.style.clone().map_or_else(|| roads::usual_style(world), Ok)?;
        let purpose = keys::style::<RoadProfile>(world, &style)?.purpose;
        let points = self.points.iter().map(|point| scope.frame.point(point.0)).collect();
        let mut road = Road::new(style, points);
        road.name.clone_from(&self.name);
        road.width = self.width;
        road.curved = self.curved;
        road.island = self.island;
        if self.island && !road.is_closed() {
            return refuse("Only a closed road has an island: end it on its first point");
        }
        if !self.no_snap {
            roads::snap_ends(world, &mut road.points, &[], purpose, None);
        }
        let id = roads::add(world, road)?;
        context.effects.things.push(Thing::Road(id));
        Ok(())
    }
}

/// A closed, curved road with an island. Roads that run into it end there.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roundabout {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    pub at: RoadPoint,
    /// To its centre line.
    pub radius: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub width: Option<i32>,
}

impl Roundabout {
    /// The points of its ring.
    pub fn points(&self) -> [RoadPoint; 5] {
        [DVec2::X, DVec2::NEG_Y, DVec2::NEG_X, DVec2::Y, DVec2::X].map(|way| RoadPoint(self.at.0 + way * self.radius))
    }
}

impl Command for Roundabout {
    fn run(&self, context: &mut Context) -> Outcome {
        if !(2.0..=100.0).contains(&self.radius) {
            return refuse(format!("the radius is {}, but must be from 2 to 100", self.radius));
        }
        let ring = RoadPath {
            name: self.name.clone(),
            points: self.points().into(),
            style: self.style.clone(),
            width: self.width,
            curved: true,
            island: true,
            no_snap: true,
        };
        ring.run(context)
    }
}
