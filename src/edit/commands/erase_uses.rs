//! Removing every use of something, which need not be defined any more.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::definition::Definition;
use crate::edit::command::interface::Command;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::uses;

#[derive(Clone, Serialize, Deserialize)]
pub struct EraseUses(pub Definition);

impl Command for EraseUses {
    fn run(&self, context: &mut Context) -> Outcome {
        let subject = self.0.subject(&context.world)?;
        uses::rewrite(&mut context.world, &subject, None)
    }
}
