//! Pointing a link property of one entity at another.

use serde::{Deserialize, Serialize};

use super::edit_entity::EditEntity;
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::Name;
use crate::edit::outcome::Outcome;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub from: Name,
    pub property: String,
    pub to: Name,
}

impl Command for Link {
    fn run(&self, context: &mut Context) -> Outcome {
        let from = self.from.entity(&context.world)?;
        let to = self.to.entity(&context.world)?;
        EditEntity::set(&from, &self.property, to.link_from(&from.path)).run(context)
    }
}
