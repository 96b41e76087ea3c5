//! Exporting in the background: when asked, and after every save if the designer wishes.

use anyhow::Result;

use crate::export::{self, Progress, Request, Summary};
use crate::ui::job::Job;
use crate::world::World;

#[derive(Default)]
pub struct Exporting {
    job: Option<Job<Result<Summary>>>,
    progress: Progress,
    /// What was saved while the last save was still being exported.
    waiting: Option<(World, Request)>,
}

impl Exporting {
    pub fn progress(&self) -> Option<&Progress> {
        self.job.as_ref().map(|_| &self.progress)
    }

    pub fn start(&mut self, context: &egui::Context, world: World, request: Request) {
        if self.job.is_some() {
            return self.waiting = Some((world, request));
        }
        self.progress = Progress::default();
        let progress = self.progress.clone();
        self.job = Some(Job::start(context, move || export::run(&world, &request, &progress)));
    }

    pub fn finish(&mut self, context: &egui::Context) -> Option<Result<Summary>> {
        let result = Job::result(&mut self.job)?;
        self.waiting.take().into_iter().for_each(|(world, request)| self.start(context, world, request));
        Some(result)
    }
}
