//! Adding a style, blank or as a copy of another.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::styles;
use crate::world::text::is_default;
use crate::world::{Key, StyleKind};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddStyle {
    pub kind: StyleKind,
    /// Its key is made from this.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub like: Option<Key>,
}

impl Command for AddStyle {
    fn run(&self, context: &mut Context) -> Outcome {
        self.like.iter().try_for_each(|like| keys::any_style(&context.world, self.kind, like).map(drop))?;
        let key = styles::add(&mut context.world, self.kind, self.like.as_ref(), self.name.as_deref())?;
        context.effects.key = Some(key);
        Ok(())
    }
}
