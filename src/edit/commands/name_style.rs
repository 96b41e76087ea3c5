//! Giving a style of any kind another name. Its key stays.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::store;
use crate::world::{Key, StyleKind};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NameStyle {
    pub kind: StyleKind,
    pub style: Key,
    pub to: String,
}

impl Command for NameStyle {
    fn run(&self, context: &mut Context) -> Outcome {
        let mut style = keys::any_style(&context.world, self.kind, &self.style)?.clone();
        if self.to.trim().is_empty() {
            return refuse("Type the new name");
        }
        style.name_style(self.to.trim());
        store::put(&mut context.world, self.kind.document_key(self.style.clone()), style)
    }
}
