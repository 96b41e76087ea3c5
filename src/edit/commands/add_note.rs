//! Pinning a note.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::shape::At;
use crate::edit::command::things::Thing;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::notes;
use crate::edit::primitives::store::random_bits;
use crate::world::text::is_default;
use crate::world::{Floor, Note, NoteId};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddNote {
    pub text: String,
    pub at: At,
    /// By default, the current floor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub floor: Option<Floor>,
}

impl Command for AddNote {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        if self.text.trim().is_empty() {
            return refuse("A note needs some text");
        }
        if let Some(open) = scope.open.as_ref().filter(|open| open.is_alone()) {
            return refuse(format!("A note is pinned on the world, and {} is open by itself: close it", open.name()));
        }
        let id = NoteId::from_bits(random_bits());
        let floor = self.floor.unwrap_or(scope.floor);
        let note = Note { text: self.text.clone(), at: scope.tile(self.at), floor, resolved: false };
        context.effects.things.push(Thing::Note(id));
        notes::put(&mut context.world, id, note)
    }
}
