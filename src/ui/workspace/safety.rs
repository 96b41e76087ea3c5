//! Keeping recovery snapshots of unsaved work, and finding those that a crash left.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use crate::diagnostics::crash;
use crate::project::recovery::{Keeper, Orphan, Unsaved};
use crate::ui::job::Job;
use crate::world::World;

pub struct Safety {
    home: PathBuf,
    keeper: Keeper,
    failures: Receiver<anyhow::Error>,
    /// The unsaved world that the keeper was last given, with the saved one that it came from.
    told: Option<(World, Option<World>)>,
    /// A search for snapshots that crashes left, and whether the user asked for it.
    search: Option<Job<(Vec<Orphan>, bool)>>,
}

pub fn default_home() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "Skywright")?.data_local_dir().join("recovery"))
}

impl Safety {
    pub fn new(context: &egui::Context, home: &Path) -> Self {
        let (sender, failures) = channel();
        let waker = context.clone();
        let keeper = Keeper::new(home, move |error| _ = sender.send(error).map(|()| waker.request_repaint()));
        crash::rescue_with(keeper.flusher());
        let mut safety = Self { home: home.into(), keeper, failures, told: None, search: None };
        safety.search(context, false);
        safety
    }

    pub fn search(&mut self, context: &egui::Context, was_asked_for: bool) {
        let home = self.home.clone();
        self.search = Some(Job::start(context, move || (Orphan::find(&home), was_asked_for)));
    }

    /// Hands over the unsaved world, unless the keeper has it already. `project` is its folder and what is saved there.
    pub fn keep(&mut self, world: &World, project: Option<(PathBuf, World)>) {
        let saved = project.as_ref().map(|(_, saved)| saved);
        let is_same = |(edited, base): &(World, Option<World>)| {
            edited.is_same(world)
                && base.as_ref().map_or(saved.is_none(), |base| saved.is_some_and(|saved| base.is_same(saved)))
        };
        if !self.told.as_ref().is_some_and(is_same) {
            self.told = Some((world.clone(), saved.cloned()));
            self.keeper.keep(Some(Unsaved { world: world.clone(), project }));
        }
    }

    /// Removes the snapshots, once nothing is unsaved.
    pub fn clear(&mut self) {
        if self.told.take().is_some() {
            self.keeper.keep(None);
        }
    }

    /// Takes over a crashed window's snapshots, which this one then replaces or removes as its own.
    pub fn adopt(&mut self, orphan: Orphan, world: &World) {
        self.keeper.adopt(orphan);
        self.told = Some((world.planet(), None));
    }

    pub fn take_failure(&mut self) -> Option<anyhow::Error> {
        self.failures.try_iter().last()
    }

    /// What a finished search found, and whether the user asked for it.
    pub fn finish_search(&mut self) -> Option<(Vec<Orphan>, bool)> {
        Job::finish(&mut self.search)
    }

    pub fn is_settled(&self) -> bool {
        self.search.is_none()
    }
}
