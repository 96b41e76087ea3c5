//! Keeping the window and the project folder in step, in the background and one job at a time.

use anyhow::Result;

use super::notices::Notices;
use super::requests::Departure;
use crate::bug::Bug;
use crate::priority::lower_priority;
use crate::project::watch::Watch;
use crate::project::{ChangedOnDisk, Project};
use crate::ui::job::Job;
use crate::world::{LoadError, World};

enum Done {
    Read(Box<Watch>, Option<notify::Error>, Result<Project, LoadError>),
    Saved(Result<Project>),
}

/// What a finished job leaves for the window to do.
pub enum DiskResult {
    /// The folder was read again.
    Read(Project),
    Saved(Project, Option<Departure>),
    SaveFailed(anyhow::Error),
    ReadPanicked(Bug),
}

/// A save that was asked for.
struct PendingSave {
    then: Option<Departure>,
    /// The first try found changes on disk, so those are merged before the second.
    was_refused: bool,
    /// False while it waits for an earlier job.
    is_started: bool,
}

#[derive(Default)]
pub struct Disk {
    job: Option<Job<Done>>,
    watch: Option<Watch>,
    /// Whether the folder is known to be unchanged since it was last read.
    is_current: bool,
    pending_save: Option<PendingSave>,
    /// Why what is on disk cannot be read.
    pub read_error: Option<String>,
}

impl Disk {
    pub fn is_settled(&self) -> bool {
        self.job.is_none() && self.pending_save.is_none() && !self.watch.as_ref().is_some_and(Watch::is_waiting)
    }

    pub fn is_saving(&self) -> bool {
        self.pending_save.is_some()
    }

    pub fn save(&mut self, then: Option<Departure>) {
        self.pending_save = Some(PendingSave { then, was_refused: false, is_started: false });
    }

    pub fn give_up_saving(&mut self) {
        self.pending_save = None;
    }

    /// The save goes ahead, but the world stays open afterwards.
    pub fn cancel_departure(&mut self) {
        self.pending_save.iter_mut().for_each(|save| save.then = None);
    }

    pub fn finish_job(&mut self, notices: &mut Notices) -> Option<DiskResult> {
        let done = match Job::outcome(&mut self.job)? {
            Ok(done) => done,
            Err(bug) if self.pending_save.as_ref().is_some_and(|save| save.is_started) => Done::Saved(Err(bug.into())),
            Err(bug) => return Some(DiskResult::ReadPanicked(bug)),
        };
        match done {
            Done::Read(watch, failure, read) => {
                if let Some(error) = failure.filter(|_| self.watch.is_none()) {
                    notices.warn(format!("Changes on disk will show only when you come back to this window: {error}"));
                }
                self.watch = Some(*watch);
                self.read_error = read.as_ref().err().map(ToString::to_string);
                match read {
                    Ok(project) => Some(DiskResult::Read(project)),
                    Err(error) => self.was_save_refused().then(|| self.fail_to_save(error.into())),
                }
            }
            Done::Saved(Ok(project)) => {
                let then = self.pending_save.take_if(|save| save.is_started).and_then(|save| save.then);
                Some(DiskResult::Saved(project, then))
            }
            Done::Saved(Err(error)) => match &mut self.pending_save {
                Some(save) if error.is::<ChangedOnDisk>() && !save.was_refused => {
                    save.was_refused = true;
                    self.is_current = false;
                    None
                }
                _ => Some(self.fail_to_save(error)),
            },
        }
    }

    /// Reads the folder again if it may have changed, or else starts the save that is waiting.
    pub fn start_job(&mut self, context: &egui::Context, project: &Project, committed: &World) {
        if self.job.is_some() {
            return;
        }
        // Network drives report no changes, so coming back to the window reads the folder too.
        let has_come_back = context.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        self.is_current &= !has_come_back && self.watch.as_mut().is_none_or(|watch| watch.changes().is_empty());
        if self.watch.as_ref().is_some_and(Watch::is_waiting) {
            context.request_repaint_after(Watch::QUIET);
        }
        let world = committed.planet();
        if !std::mem::replace(&mut self.is_current, true) {
            let project = project.clone();
            let was_refused = self.was_save_refused();
            let waker = context.clone();
            self.job = Some(Job::start(context, move || {
                lower_priority();
                let (watch, failure) = Watch::project_and_git(project.folder(), move || waker.request_repaint());
                Done::Read(watch.into(), failure, project.refreshed(was_refused.then_some(&world)))
            }));
        } else if let Some(save) = &mut self.pending_save {
            save.is_started = true;
            let mut project = project.clone();
            self.job = Some(Job::start(context, move || {
                lower_priority();
                Done::Saved(project.save(&world).map(|()| project))
            }));
        }
    }

    fn was_save_refused(&self) -> bool {
        self.pending_save.as_ref().is_some_and(|save| save.was_refused)
    }

    fn fail_to_save(&mut self, error: anyhow::Error) -> DiskResult {
        self.pending_save = None;
        DiskResult::SaveFailed(error)
    }
}
