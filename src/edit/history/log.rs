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
        context.is_rough = batch.is_rough;
        let mut done = Self { context, log: Vec::new() };
        for command in batch.commands {
            done.step(command, |command, context| command.execute(context))?;
        }
        done.context.effects.floor = done.context.cursor.floor;
        Ok(done)
    }

    /// Logs a command, and runs `work` in its place. That must change the world as the command would.
    pub fn run_with<T>(
        context: Context,
        command: Box<dyn AnyCommand>,
        work: impl FnOnce(&mut Context) -> Outcome<T>,
    ) -> Outcome<(Self, T)> {
        let mut done = Self { context, log: Vec::new() };
        let value = done.step(command, |_, context| {
            context.begin_command();
            work(context)
        })?;
        done.context.effects.floor = done.context.cursor.floor;
        Ok((done, value))
    }

    fn step<T>(
        &mut self,
        command: Box<dyn AnyCommand>,
        work: impl FnOnce(&dyn AnyCommand, &mut Context) -> Outcome<T>,
    ) -> Outcome<T> {
        let context = &mut self.context;
        let before = context.world.clone();
        let cursor = context.cursor.clone();
        ids::start_new_sequence();
        let (outcome, drawn) = Drawn::during(|| work(&*command, &mut *context));
        let value = outcome?;
        if !context.world.changes_since(&before).is_empty() {
            let vessel = before.shown_vessel();
            let end = (context.cursor != cursor).then(|| context.cursor.clone());
            let start = (context.was_cursor_used() || vessel.is_some()).then_some(cursor);
            self.log.push(Logged { command, vessel, start, end, drawn });
        }
        Ok(value)
    }
}
