//! Exporting in the background: when asked, and after every save if the designer wishes.

use anyhow::Result;

use super::checks::SharedChecker;
use crate::export::{self, Progress, Request, Summary};
use crate::ui::job::Job;
use crate::world::World;

#[derive(Default)]
pub struct Exporting {
    job: Option<Job<Result<Summary>>>,
    progress: Progress,
    /// What was saved while the last save was still being exported.
    waiting: Option<(World, Request, SharedChecker)>,
}

impl Exporting {
    pub fn progress(&self) -> Option<&Progress> {
        self.job.as_ref().map(|_| &self.progress)
    }

    pub fn start(&mut self, context: &egui::Context, world: World, request: Request, errors: SharedChecker) {
        if self.job.is_some() {
            return self.waiting = Some((world, request, errors));
        }
        self.progress = Progress::default();
        let progress = self.progress.clone();
        self.job =
            Some(Job::start(context, move || export::run_checked(&world, &errors.check(&world), &request, &progress)));
    }

    pub fn finish(&mut self, context: &egui::Context) -> Option<Result<Summary>> {
        let result = Job::result(&mut self.job)?;
        if let Some((world, request, errors)) = self.waiting.take() {
            self.start(context, world, request, errors);
        }
        Some(result)
    }
}
