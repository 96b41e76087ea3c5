//! The results of checking the world, which the Problems panel lists and the canvas marks.

use std::sync::{Arc, Mutex, PoisonError};

use crate::check::{self, Checker, Problem, Problems, Severity};
use crate::ui::job::Derived;
use crate::world::{Spot, World};

/// A checker that background jobs take turns with.
#[derive(Clone)]
pub struct SharedChecker(Arc<Mutex<Checker>>);

impl SharedChecker {
    pub fn check(&self, world: &World) -> Problems {
        // A checker starts afresh after a panic.
        self.0.lock().unwrap_or_else(PoisonError::into_inner).check(world)
    }
}

/// The problems of one severity, kept up to date in the background.
struct Watch {
    checker: SharedChecker,
    checked: Derived<Problems>,
    found: Problems,
}

impl Watch {
    fn of(severity: Severity) -> Self {
        let checker = SharedChecker(Arc::new(Mutex::new(Checker::of(severity))));
        Self { checker, checked: Derived::default(), found: Problems::default() }
    }

    /// Whether the problems have changed.
    fn follow(&mut self, context: &egui::Context, world: &World) -> bool {
        let checker = self.checker.clone();
        let latest = self.checked.get(context, world, move |world| checker.check(world));
        let changed = latest.filter(|latest| !Arc::ptr_eq(&**latest, &self.found));
        changed.map(|latest| self.found = Problems::clone(&latest)).is_some()
    }
}

pub struct Checks {
    errors: Watch,
    warnings: Watch,
    found: Problems,
    unwaived: Problems,
    pub shows_waived: bool,
    /// Whether a first check has finished. On a large project that takes seconds.
    has_run: bool,
    /// The message and the place of the problem that the user last clicked.
    shown: Option<(String, Option<Spot>)>,
}

impl Default for Checks {
    fn default() -> Self {
        Self {
            errors: Watch::of(Severity::Error),
            warnings: Watch::of(Severity::Warning),
            found: Problems::default(),
            unwaived: Problems::default(),
            shows_waived: false,
            has_run: false,
            shown: None,
        }
    }
}

impl Checks {
    pub fn follow(&mut self, context: &egui::Context, world: &World) {
        if self.errors.follow(context, world) | self.warnings.follow(context, world) {
            self.found = check::joined(&self.errors.found, &self.warnings.found);
            self.unwaived = self.found.iter().filter(|problem| problem.waiver.is_none()).cloned().collect();
        }
        self.has_run |= self.is_for(world);
    }

    pub fn has_run(&self) -> bool {
        self.has_run
    }

    pub fn is_for(&self, world: &World) -> bool {
        self.errors.checked.is_for(world) && self.warnings.checked.is_for(world)
    }

    /// What the Problems panel lists.
    pub fn listed(&self) -> &Problems {
        if self.shows_waived { &self.found } else { &self.unwaived }
    }

    /// The numbers of errors and of warnings that are not waived.
    pub fn counts(&self) -> [usize; 2] {
        let errors = self.unwaived.partition_point(|problem| problem.severity() == Severity::Error);
        [errors, self.unwaived.len() - errors]
    }

    pub fn waived_count(&self) -> usize {
        self.found.len() - self.unwaived.len()
    }

    /// The checker of errors. It knows the project already, so an export checks only the latest edits.
    pub fn error_checker(&self) -> SharedChecker {
        self.errors.checker.clone()
    }

    /// Whether a world is known to have errors.
    pub fn has_errors(&self, world: &World) -> bool {
        self.errors.checked.is_for(world) && !self.errors.found.is_empty()
    }

    pub fn errors(&self) -> String {
        self.errors.found.iter().take(12).map(|error| error.message.as_str()).collect::<Vec<_>>().join("\n")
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
        self.shown.as_ref()?;
        self.listed().iter().find(|problem| self.is_shown(problem)).map(|problem| &**problem)
    }
}
