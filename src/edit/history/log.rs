//! Running commands while noting where each one ran, so that they can be written as a script.

use crate::edit::command::batch::Batch;
use crate::edit::command::context::Context;
use crate::edit::command::cursor::Cursor;
use crate::edit::command::interface::AnyCommand;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::ids::{self, Drawn};
use crate::world::PrefabId;

/// A command that changed the world.
pub struct Logged {
    pub command: Box<dyn AnyCommand>,
    /// The vessel that was boarded.
    pub vessel: Option<PrefabId>,
    /// The cursor that it ran at, unless it makes no difference to it.
    pub start: Option<Cursor>,
    /// Where it moved the cursor, if it did.
    pub end: Option<Cursor>,
    pub drawn: Drawn,
}

impl Logged {
    pub fn absorb(&mut self, next: &Self) -> bool {
        self.start == next.start && self.end.is_none() && next.end.is_none() && self.command.absorb_any(&*next.command)
    }
}

/// A batch that has been run. Slow ones are run on another thread, and recorded in the history afterwards.
pub struct Done {
    pub context: Context,
    pub log: Vec<Logged>,
}

impl Done {
    pub fn run(mut context: Context, batch: Batch) -> Outcome<Self> {
        context.cursor = batch.cursor.unwrap_or(context.cursor);
        let mut log = Vec::new();
        for command in batch.commands {
            let before = context.world.clone();
            let cursor = context.cursor.clone();
            ids::start_new_sequence();
            let (outcome, drawn) = Drawn::during(|| command.execute(&mut context));
            outcome?;
            if !context.world.changes_since(&before).is_empty() {
                let vessel = before.shown_vessel();
                let end = (context.cursor != cursor).then(|| context.cursor.clone());
                let start = (context.was_cursor_used() || vessel.is_some()).then_some(cursor);
                log.push(Logged { command, vessel, start, end, drawn });
            }
        }
        context.effects.floor = context.cursor.floor;
        Ok(Self { context, log })
    }
}
