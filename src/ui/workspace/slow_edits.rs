//! Edits that take longer than a frame. They run in the background, one after another, and Escape stops them.

use super::notices::Notices;
use crate::edit::command::batch::Batch;
use crate::edit::command::context::Context;
use crate::edit::editor::selection;
use crate::edit::history::log::Done;
use crate::edit::{Editor, Outcome};
use crate::progress::Progress;
use crate::ui::job::Job;
use crate::world::World;

/// An edit that has been started.
struct Running {
    label: String,
    /// The world that it began on.
    world: World,
    /// Where it began.
    batch: Batch,
    progress: Progress,
}

#[derive(Default)]
pub struct SlowEdits {
    job: Option<Job<Outcome<Done>>>,
    running: Option<Running>,
}

impl SlowEdits {
    pub fn is_busy(&self, editor: &Editor) -> bool {
        self.job.is_some() || editor.slow_edits.as_ref().is_some_and(|waiting| !waiting.is_empty())
    }

    pub fn cancel(&mut self, editor: &mut Editor, notices: &mut Notices) {
        if let Some(running) = std::mem::take(self).running {
            running.progress.cancel();
        }
        editor.slow_edits.iter_mut().for_each(|waiting| waiting.clear());
        notices.announce("Cancelled");
    }

    /// Records the edit that has ended, and starts the next. Neither happens in the middle of a drag or of some typing.
    pub fn advance(&mut self, context: &egui::Context, editor: &mut Editor, notices: &mut Notices) {
        // From now on, the editor leaves such edits to the window.
        editor.slow_edits.get_or_insert_default();
        if editor.is_dragging() || !editor.world().is_same(editor.history.committed()) {
            return;
        }
        if let Some(done) = Job::finish(&mut self.job)
            && let Some(running) = self.running.take()
        {
            notices.dismiss();
            context.request_repaint();
            let outcome = done.and_then(|done| running.record(done, editor, notices));
            notices.report(outcome);
        }
        let waiting = editor.slow_edits.as_mut().filter(|_| self.job.is_none());
        if let Some((label, batch)) = waiting.and_then(|waiting| waiting.pop_front()) {
            notices.announce(format!("{label}… Esc cancels"));
            let world = editor.world().clone();
            let start = Context::new(world.clone(), editor.cursor());
            let place = Batch { cursor: batch.cursor.clone(), ..Batch::default() };
            self.running = Some(Running { label, world, batch: place, progress: start.progress.clone() });
            self.job = Some(Job::start(context, move || Done::run(start, batch)));
        }
    }
}

impl Running {
    fn record(self, done: Done, editor: &mut Editor, notices: &mut Notices) -> Outcome {
        if editor.world().has_changed_since(&self.world) {
            // Its result lacks what was edited meanwhile, so it runs again.
            let commands = done.log.into_iter().map(|logged| logged.command).collect();
            editor.slow_edits.get_or_insert_default().push_front((self.label, Batch { commands, ..self.batch }));
            return Ok(());
        }
        let effects = editor.history.record(&self.label, done)?;
        if editor.selection.is_none() && !editor.is_drawing() && editor.opened().is_empty() {
            selection::select_things(editor, &effects.things);
        }
        if !effects.notes.is_empty() {
            notices.announce(effects.notes.join(". "));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edit::Refusal;
    use crate::edit::commands::DistrictShape;
    use crate::suite::support::paved;

    #[test]
    fn cancelling_stops_the_work_and_does_not_only_drop_its_result() {
        let context = egui::Context::default();
        let (mut edits, mut editor, mut notices) = (SlowEdits::default(), Editor::new(paved()), Notices::new(&context));
        let command: DistrictShape =
            ron::from_str("(outline: Some([(9, 9), (300, 9), (300, 300), (9, 300)]))").unwrap();
        editor.slow_edits = Some([("District".to_owned(), Batch::from(command))].into());
        edits.advance(&context, &mut editor, &mut notices);
        let mut job = edits.job.take();
        edits.cancel(&mut editor, &mut notices);
        let outcome = std::iter::repeat_with(|| Job::outcome(&mut job)).flatten().next().unwrap().unwrap();
        assert_eq!(outcome.err(), Some(Refusal("Cancelled".into())));
    }
}
