//! Forgetting that an area is a district. Everything in it stays, as if it had been built by hand.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::Name;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::districts;

#[derive(Clone, Serialize, Deserialize)]
pub struct DetachDistrict(pub Name);

impl Command for DetachDistrict {
    fn run(&self, context: &mut Context) -> Outcome {
        let id = self.0.district(&context.world)?;
        districts::forget(&mut context.world, id)
    }
}
