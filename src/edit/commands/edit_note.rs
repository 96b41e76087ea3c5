//! Rewriting, resolving or reopening a note.

use crate::edit::command::changes::{editing, overwrite};
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::Name;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::notes;
use crate::world::{Floor, Note};

editing! {
    pub struct EditNote {
        note: Name,
    }
    sets Note {
        text: String,
        floor: Floor,
        resolved: bool,
    }
    except { at }
}

impl Command for EditNote {
    fn run(&self, context: &mut Context) -> Outcome {
        let id = self.note.note(&context.world)?;
        notes::change(&mut context.world, id, |note| self.set_fields(note))
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.note == next.note && overwrite(self, next)
    }
}
