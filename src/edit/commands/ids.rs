//! Fixing the ids of what the next command makes.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::ids;

/// How many ids from a seed are compared with the project's.
const COMPARED: usize = 4096;

/// New ids are random. A script copied from History fixes them wherever a later step names what an earlier one made.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ids(pub u64);

impl Command for Ids {
    fn run(&self, context: &mut Context) -> Outcome {
        for id in ids::from_seed(self.0).take(COMPARED) {
            if things::is_id_taken(&context.world, id)? {
                return refuse("this project already has what these steps make, so they have been run on it before");
            }
        }
        ids::use_seed(self.0);
        Ok(())
    }
}
