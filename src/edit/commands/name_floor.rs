//! Naming the current floor.

use serde::{Deserialize, Serialize};

use crate::edit::command::changes::overwrite;
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::store;

#[derive(Clone, Serialize, Deserialize)]
pub struct NameFloor(pub String);

impl Command for NameFloor {
    fn run(&self, context: &mut Context) -> Outcome {
        context.change_floors(|world, open, floor| {
            store::change_prefab(world, open.placement.prefab, |prefab| {
                let Some(storey) = prefab.content.floors.get_mut(&floor) else {
                    return refuse(format!("There is no floor {floor} to name"));
                };
                storey.name.clone_from(&self.0);
                Ok(floor)
            })
        })
    }

    fn absorb(&mut self, next: &Self) -> bool {
        overwrite(self, next)
    }
}
