//! Running commands, and taking them back.

use super::state::{Editor, Selection};
use crate::edit::command::batch::Batch;
use crate::edit::command::context::Effects;
use crate::edit::command::cursor::Cursor;
use crate::edit::history::History;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::{notes, references};

impl Editor {
    /// Where commands work unless they bring a cursor of their own: in what is open, on the current floor.
    pub fn cursor(&self) -> Cursor {
        Cursor::in_place(&self.opened, self.floor)
    }

    /// Runs commands as one step of the history.
    pub fn run(&mut self, label: &str, commands: impl Into<Batch>) -> Outcome<Effects> {
        self.history.commit();
        let effects = self.draft(label, commands)?;
        self.history.commit();
        Ok(effects)
    }

    /// Runs commands that may take longer than a frame. A window runs them in the background, and reports on them
    /// itself, so the effects are then empty.
    pub fn run_slowly(&mut self, label: &str, commands: impl Into<Batch>) -> Outcome<Effects> {
        let mut batch: Batch = commands.into();
        batch.cursor.get_or_insert_with(|| self.cursor());
        match &mut self.slow_edits {
            Some(waiting) => waiting.push_back((label.into(), batch)),
            None => return self.run(label, batch),
        }
        Ok(Effects::default())
    }

    /// Runs commands as part of a drag or of some typing. All that share a label become one step when it ends.
    pub fn draft(&mut self, label: &str, commands: impl Into<Batch>) -> Outcome<Effects> {
        self.history.draft(label, self.cursor(), commands.into())
    }

    /// Runs a command on the open prefab's floors, and shows the floor that it ends on.
    pub fn change_floors(&mut self, label: &str, command: impl Into<Batch>) -> Outcome {
        let Some(scope) = self.scope() else { return refuse("Open a building or a POI first: double-click it") };
        let effects = self.run(&format!("{label} in {}", scope.name()), command)?;
        self.show_floor(effects.floor);
        Ok(())
    }

    /// Moves through the history, and lets go of whatever no longer exists.
    pub fn travel(&mut self, step: impl FnOnce(&mut History)) {
        self.cancel_drag();
        step(&mut self.history);
        while !self.opened.is_empty() && self.scope().is_none() {
            self.close();
        }
        let is_gone = match self.selection {
            Some(Selection::Instance(_)) => self.selected().is_none(),
            Some(Selection::Entities(_)) => self.selected_entities().len() < self.selected_refs().len(),
            Some(Selection::Group { .. }) => {
                self.selected_members().len() < self.selected_paths().len() + self.selected_refs().len()
            }
            Some(Selection::Note(id)) => notes::get(self.world(), id).is_err(),
            Some(Selection::Reference(id)) => references::get(self.world(), id).is_err(),
            Some(Selection::Object(_)) => self.selected_object().is_none(),
            Some(Selection::Road(_)) => self.selected_road().is_none(),
            Some(Selection::District(_)) => self.selected_district().is_none(),
            _ => false,
        };
        if is_gone {
            self.selection = None;
        }
    }

    /// What Escape does: it ends the innermost thing that is going on.
    pub fn escape(&mut self) {
        if self.is_dragging() {
            self.cancel_drag();
        } else if self.area().is_some() {
            self.selection = None;
        } else if self.tool != self.tools[0] {
            self.put_tool_down();
        } else if self.opened.is_empty() || !self.selected_refs().is_empty() || self.has_group() {
            self.selection = None;
        } else {
            self.close();
        }
    }
}
