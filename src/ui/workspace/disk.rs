//! Keeping the window and the project folder in step, in the background and one job at a time.

use anyhow::Result;

use super::files::Departure;
use super::state::{Dialog, Workspace};
use crate::check::conflicts;
use crate::merge::Side;
use crate::project::watch::Watch;
use crate::project::{ChangedOnDisk, Project};
use crate::ui::dialogs::clash::Clash;
use crate::ui::job::Job;
use crate::ui::shell::dock::{LayoutRequest, Tab};
use crate::ui::widgets;
use crate::world::LoadError;

enum Done {
    Read(Box<Watch>, Option<notify::Error>, Result<Project, LoadError>),
    Saved(Result<Project>),
}

/// A save that was asked for.
struct Wish {
    then: Option<Departure>,
    /// Why the last try was refused, after which the folder is read again.
    refusal: Option<anyhow::Error>,
    /// One that comes during another save waits its turn.
    is_started: bool,
}

#[derive(Default)]
pub struct Disk {
    job: Option<Job<Done>>,
    watch: Option<Watch>,
    /// Whether the folder is known to be as the project has it.
    is_current: bool,
    wish: Option<Wish>,
    /// Why what is on disk cannot be read.
    pub trouble: Option<String>,
}

impl Disk {
    pub fn is_settled(&self) -> bool {
        self.job.is_none() && self.wish.is_none() && !self.watch.as_ref().is_some_and(Watch::is_waiting)
    }

    pub fn is_saving(&self) -> bool {
        self.wish.is_some()
    }

    pub fn save(&mut self, then: Option<Departure>) {
        self.wish = Some(Wish { then, refusal: None, is_started: false });
    }

    pub fn give_up_saving(&mut self) {
        self.wish = None;
    }
}

impl Workspace {
    pub fn follow_disk(&mut self) {
        if self.editor.is_dragging() || self.has_dialog_that(Dialog::pauses_disk) {
            return;
        }
        match Job::finish(&mut self.disk.job) {
            Some(Done::Read(watch, failure, read)) => {
                if let Some(error) = failure.filter(|_| self.disk.watch.is_none()) {
                    self.warn(format!("Changes on disk will show only when you come back to this window: {error}"));
                }
                (self.disk.watch, self.disk.trouble) = (Some(*watch), read.as_ref().err().map(ToString::to_string));
                match read {
                    Ok(project) => self.take_in(project, None),
                    Err(error) if self.disk.wish.as_ref().is_some_and(|wish| wish.refusal.is_some()) => {
                        self.fail_to_save(error.into())
                    }
                    Err(_) => {}
                }
            }
            Some(Done::Saved(Ok(project))) => {
                let then = self.disk.wish.take_if(|wish| wish.is_started).and_then(|wish| wish.then);
                self.saved(project, then);
            }
            Some(Done::Saved(Err(error))) => match &mut self.disk.wish {
                Some(wish) if error.is::<ChangedOnDisk>() && wish.refusal.is_none() => {
                    (wish.refusal, self.disk.is_current) = (Some(error), false)
                }
                _ => self.fail_to_save(error),
            },
            None => {}
        }
        if !self.has_dialog_that(Dialog::pauses_disk) {
            self.start_disk_job();
        }
    }

    fn fail_to_save(&mut self, error: anyhow::Error) {
        self.disk.wish = None;
        self.show_failure("The project was not saved, and your work is still here", Err(error));
    }

    fn start_disk_job(&mut self) {
        let (disk, context) = (&mut self.disk, self.context.clone());
        let Some(project) = self.project.as_ref().filter(|_| disk.job.is_none()) else {
            return;
        };
        // Network drives tell of no changes.
        let has_come_back = context.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        disk.is_current &= !has_come_back && disk.watch.as_mut().is_none_or(|watch| watch.changes().is_empty());
        if disk.watch.as_ref().is_some_and(Watch::is_waiting) {
            context.request_repaint_after(Watch::QUIET);
        }
        let world = self.editor.history.committed().planet();
        if !std::mem::replace(&mut disk.is_current, true) {
            let (project, was_refused) =
                (project.clone(), disk.wish.as_ref().is_some_and(|wish| wish.refusal.is_some()));
            disk.job = Some(Job::start(&self.context, move || {
                let (watch, failure) = Watch::project(project.folder(), move || context.request_repaint());
                Done::Read(watch.into(), failure, project.refreshed(was_refused.then_some(&world)))
            }));
        } else if let Some(wish) = &mut disk.wish {
            wish.is_started = true;
            let mut project = project.clone();
            disk.job = Some(Job::start(&self.context, move || Done::Saved(project.save(&world).map(|()| project))));
        }
    }

    /// Merges the project as it now is on disk into the window, or asks about what cannot be merged.
    pub fn take_in(&mut self, project: Project, on_clash: Option<Side>) {
        let (before, was_saved) = (self.editor.world().clone(), self.editor.history.is_saved());
        let changed = self.project.as_ref().map_or(0, |known| project.world().changes_since(known.world()).len());
        if changed == 0 {
            return self.project = Some(project);
        }
        let mut result = Ok(());
        self.editor.travel(|history| result = history.take_in(project.world(), on_clash));
        if let Err(files) = result {
            return self.open_dialog(Clash::new(project, &files));
        }
        self.project = Some(project);
        self.start_views_over(&before);
        let (files, disputed) = (widgets::counted(changed, "file"), conflicts::disputed(self.editor.world()));
        if disputed.iter().any(|key| !conflicts::disputed(&before).contains(key)) {
            self.disk.wish.iter_mut().for_each(|wish| wish.then = None);
            self.layout_request = Some(LayoutRequest::Show(Tab::Problems));
            self.warn(format!("{files} changed on disk, with conflicts: settle them in Problems"));
        } else if was_saved {
            self.announce(format!("Reloaded {files} that changed on disk"));
        } else {
            self.announce(format!("Merged {files} that changed on disk with your unsaved edits"));
        }
    }
}
