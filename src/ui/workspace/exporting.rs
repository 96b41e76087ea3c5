//! Exporting in the background: when asked, and after every save if the designer wishes.

use anyhow::Result;

use super::state::{Dialog, Workspace};
use crate::export::{self, Cancelled, Progress, Request, Summary};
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
        let result = Job::finish(&mut self.job)?;
        self.waiting.take().into_iter().for_each(|(world, request)| self.start(context, world, request));
        Some(result)
    }
}

impl Workspace {
    /// This person's last export of the project. A project's own presets never run unasked.
    pub fn last_export(&self) -> Option<&Request> {
        self.preferences.last_exports.get(&self.project_folder()?)
    }

    pub fn start_export(&mut self, request: Request) {
        self.preferences.last_exports.extend(self.project_folder().map(|folder| (folder, request.clone())));
        self.exporting.start(&self.context, self.editor.world().clone(), request);
    }

    pub fn export_after_saving(&mut self, saved: &World) {
        match self.last_export().cloned() {
            _ if !self.preferences.exports_on_save => {}
            Some(request) => {
                self.exporting.start(&self.context, saved.clone(), request);
                self.add_to_notice("Exporting…");
            }
            None => self.add_to_notice("Export once, and every save will repeat that"),
        }
    }

    /// Reports an export that no dialog is waiting for.
    pub fn finish_export(&mut self) {
        if self.has_dialog_that(Dialog::awaits_export) {
            return;
        }
        match self.exporting.finish(&self.context) {
            Some(Ok(summary)) => self.announce(summary),
            Some(Err(error)) if error.is::<Cancelled>() => self.announce(error),
            Some(Err(error)) if self.dialog.is_some() => self.warn(format!("The export failed: {error:#}")),
            Some(Err(error)) => self.show_failure("The export failed", Err(error)),
            None => {}
        }
    }
}
