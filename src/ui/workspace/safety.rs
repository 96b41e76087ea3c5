//! Handing unsaved work to the recovery snapshots, and offering what a crash left.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use anyhow::Result;

use super::state::Workspace;
use crate::project::recovery::{Keeper, Orphan, Snapshot, Unsaved};
use crate::ui::dialogs::recover::Offer;
use crate::ui::job::Job;
use crate::world::World;

pub struct Safety {
    home: PathBuf,
    keeper: Keeper,
    failures: Receiver<anyhow::Error>,
    /// The world and the saved one that the keeper was last told of, unless nothing was unsaved.
    told: Option<(World, Option<World>)>,
    /// A look for what crashes have left, and whether to say so if it finds nothing.
    search: Option<Job<(Vec<Orphan>, bool)>>,
}

pub fn default_home() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "Skywright")?.data_local_dir().join("recovery"))
}

impl Safety {
    pub fn new(context: &egui::Context, home: &Path) -> Self {
        let ((sender, failures), waker) = (channel(), context.clone());
        let keeper = Keeper::new(home, move |error| _ = sender.send(error).map(|()| waker.request_repaint()));
        let mut safety = Self { home: home.into(), keeper, failures, told: None, search: None };
        safety.search(context, false);
        safety
    }

    pub fn search(&mut self, context: &egui::Context, was_asked_for: bool) {
        let home = self.home.clone();
        self.search = Some(Job::start(context, move || (Orphan::find(&home), was_asked_for)));
    }

    pub fn is_settled(&self) -> bool {
        self.search.is_none()
    }
}

impl Workspace {
    /// Runs when a frame's edits are done.
    pub fn keep_work_safe(&mut self) {
        let (world, folder) = (self.editor.world(), self.project_folder());
        let (Some(safety), saved) = (&mut self.safety, self.project.as_ref().map(|project| project.world())) else {
            return;
        };
        let is_told = |(edited, base): &(World, Option<World>)| {
            edited.is_same(world)
                && base.as_ref().map_or(saved.is_none(), |base| saved.is_some_and(|saved| base.is_same(saved)))
        };
        if self.may_quit || self.editor.history.is_saved() {
            safety.told.take().into_iter().for_each(|_| safety.keeper.keep(None));
        } else if !safety.told.as_ref().is_some_and(is_told) {
            safety.keeper.keep(Some(Unsaved { world: world.clone(), project: folder.zip(saved.cloned()) }));
            safety.told = Some((world.clone(), saved.cloned()));
        }
        let (failure, found) = (
            safety.failures.try_iter().last(),
            self.dialog.is_none().then(|| Job::finish(&mut safety.search)).flatten(),
        );
        failure
            .into_iter()
            .for_each(|error| self.warn(format!("Your unsaved work has no recovery snapshot: {error:#}")));
        match found {
            Some((orphans, _)) if !orphans.is_empty() => {
                self.open_dialog(Offer::new(orphans));
                self.context.request_repaint();
            }
            Some((_, true)) => self.announce("There is no unsaved work to recover"),
            _ => {}
        }
    }

    /// Opens a snapshot's work as unsaved edits, which one undo takes back.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        let (world, project) = snapshot.restore()?;
        let is_untitled = project.is_none();
        self.switch_to(project.as_ref().map_or(&world, |project| project.world()).clone(), project);
        self.editor.history.apply("Recover unsaved work", |edited| {
            *edited = world;
            Ok(())
        })?;
        if is_untitled {
            self.editor.history.mark_saved(None);
        }
        self.announce(if self.editor.history.is_saved() {
            "That work had all been saved"
        } else {
            "Recovered. Save to keep it"
        });
        Ok(())
    }

    pub fn adopt(&mut self, orphan: Orphan) {
        if let Some(safety) = &mut self.safety {
            safety.keeper.adopt(orphan);
            // Its snapshots are ours now, to replace or to discard.
            safety.told = Some((self.editor.world().planet(), None));
        }
    }
}
