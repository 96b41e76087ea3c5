//! Adding a flight path.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::Thing;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::paths;
use crate::world::PathPoint;
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddFlightPath {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub speed: Option<f64>,
    pub points: Vec<PathPoint>,
}

impl Command for AddFlightPath {
    fn run(&self, context: &mut Context) -> Outcome {
        let id = paths::add(&mut context.world)?;
        paths::change(&mut context.world, id, |path| {
            self.name.iter().for_each(|name| path.name.clone_from(name));
            path.speed = self.speed.unwrap_or(path.speed);
            path.points.clone_from(&self.points);
        })?;
        context.effects.things.push(Thing::FlightPath(id));
        Ok(())
    }
}
