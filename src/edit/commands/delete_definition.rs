//! Deleting a definition, and replacing or removing its uses.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::definition::Definition;
use crate::edit::command::interface::Command;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::definitions;
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DeleteDefinition {
    pub what: Definition,
    /// What takes its place. Without one, its uses are removed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub replace_with: Option<String>,
}

impl Command for DeleteDefinition {
    fn run(&self, context: &mut Context) -> Outcome {
        let subject = self.what.existing(&context.world)?;
        let options = definitions::replacements(&context.world, &subject);
        if let Some(key) = self.replace_with.as_ref().filter(|&key| options.iter().all(|(option, _)| option != key)) {
            return refuse(format!("{key:?} is not another {} that can take its place", subject.in_words().0));
        }
        definitions::delete(&mut context.world, &subject, self.replace_with.as_deref())
    }
}
