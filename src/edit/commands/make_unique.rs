//! Giving an instance, or an overmap object's vessel, a prefab of its own.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::{Name, Thing};
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::{library, objects};

#[derive(Clone, Serialize, Deserialize)]
pub struct MakeUnique(pub Name);

impl Command for MakeUnique {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        match self.0.stored_thing(world)? {
            instance @ Thing::Instance(_) => library::make_unique(world, &Name::from(instance).instance(world)?),
            Thing::Object(id) => {
                let Some(vessel) = objects::get(world, id).and_then(|object| object.vessel) else {
                    return refuse("that overmap object has no vessel");
                };
                let own = library::duplicate(world, vessel, None)?;
                objects::change(world, id, |object| object.vessel = Some(own))
            }
            other => other.cannot_be("made unique"),
        }
    }
}
