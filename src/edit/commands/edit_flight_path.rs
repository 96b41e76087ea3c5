//! Changing a flight path's speed or points.

use crate::edit::command::changes::{editing, overwrite};
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::Name;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::paths;
use crate::world::{FlightPath, PathId, PathPoint, World};

editing! {
    pub struct EditFlightPath { path: Name, }
    sets FlightPath { speed: f64, points: Vec<PathPoint>, }
    except { name }
}

impl EditFlightPath {
    /// The command that makes some change to a path as it is in a world.
    pub fn changing(world: &World, id: PathId, change: impl FnOnce(&mut FlightPath)) -> Self {
        let old = paths::get(world, id).cloned().unwrap_or_else(|| FlightPath::new(""));
        let mut new = old.clone();
        change(&mut new);
        Self::between(id.into(), &old, &new)
    }
}

impl Command for EditFlightPath {
    fn run(&self, context: &mut Context) -> Outcome {
        let id = self.path.flight_path(&context.world)?;
        paths::change(&mut context.world, id, |path| self.set_fields(path))
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.path == next.path && overwrite(self, next)
    }
}
