//! The results of checking the world, which the Problems panel lists and the canvas marks.

use std::sync::Arc;

use crate::check::{self, Problem, Severity};
use crate::ui::job::Derived;
use crate::world::Spot;
use crate::world::World;

#[derive(Default)]
pub struct Checks {
    checked: Derived<Vec<Problem>>,
    pub found: Arc<Vec<Problem>>,
    pub shows_waived: bool,
    /// The message and the place of the problem that the user last clicked.
    shown: Option<(String, Option<Spot>)>,
}

impl Checks {
    pub fn follow(&mut self, context: &egui::Context, world: &World) {
        self.found = self.checked.get(context, world, check::run).unwrap_or_default();
    }

    pub fn is_for(&self, world: &World) -> bool {
        self.checked.is_for(world)
    }

    /// The numbers of errors and of warnings that are not waived.
    pub fn counts(&self) -> [usize; 2] {
        [Severity::Error, Severity::Warning].map(|severity| {
            self.found.iter().filter(|found| found.severity() == severity && found.waiver.is_none()).count()
        })
    }

    pub fn errors(&self) -> String {
        let errors = self.found.iter().filter(|found| found.severity() == Severity::Error);
        errors.take(12).map(|error| error.message.as_str()).collect::<Vec<_>>().join("\n")
    }

    /// Marks a problem on the canvas, until `forget_shown`.
    pub fn show(&mut self, problem: &Problem) {
        self.shown = Some((problem.message.clone(), problem.spot));
    }

    pub fn forget_shown(&mut self) {
        self.shown = None;
    }

    pub fn is_shown(&self, problem: &Problem) -> bool {
        self.shown.as_ref().is_some_and(|(message, spot)| (message, *spot) == (&problem.message, problem.spot))
    }

    pub fn shown(&self) -> Option<&Problem> {
        self.found.iter().find(|problem| self.is_shown(problem) && (self.shows_waived || problem.waiver.is_none()))
    }
}
