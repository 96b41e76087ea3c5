//! Everything that the panels share.

use std::any::Any;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::disk::Disk;
use super::exporting::Exporting;
use super::preferences::{Place, Preferences};
use super::safety::Safety;
use crate::edit::{Editor, Outcome};
use crate::project::Project;
use crate::project::watch::Watch;
use crate::ui::actions::Action;
use crate::ui::canvas::Canvas;
use crate::ui::graphics::Graphics;
use crate::ui::job::{self, Job};
use crate::ui::panels::PanelState;
use crate::ui::panels::playtest::Playtest;
use crate::ui::panels::preview::Preview;
use crate::ui::shell::dock::LayoutRequest;
use crate::world::{Key, World};

const NOTICE_SECONDS: f64 = 6.0;

/// A line in the status bar that goes away by itself.
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
    until: f64,
}

/// A modal dialog, which holds its own state. One is open at a time.
pub trait Dialog: Any {
    /// Draws the contents, and returns whether the dialog is done. Escape closes it too.
    fn show(&mut self, ui: &mut egui::Ui, workspace: &mut Workspace) -> bool;

    /// Whether it is waiting for background work.
    fn is_busy(&self) -> bool {
        false
    }

    /// Whether it shows a draft on the canvas. The draft is dropped on closing, unless the dialog has committed it.
    fn previews_draft(&self) -> bool {
        false
    }

    /// Whether saving, and merging changes on disk, must wait until it closes.
    fn pauses_disk(&self) -> bool {
        self.previews_draft()
    }

    /// Whether it will report the running export itself.
    fn awaits_export(&self) -> bool {
        false
    }

    /// Whether the preferences need storing while it is open.
    fn changes_preferences(&self) -> bool {
        false
    }

    /// Offers it a file that was dropped on the window. Returns whether it took the file.
    fn accept_drop(&mut self, _path: &Path) -> bool {
        false
    }
}

pub struct Workspace {
    pub context: egui::Context,
    pub editor: Editor,
    /// None until an untitled world is first saved.
    pub project: Option<Project>,
    pub graphics: Graphics,
    pub preferences: Preferences,
    pub canvas: Canvas,
    pub preview: Preview,
    pub playtest: Playtest,
    /// Where the views were on the planet, while they show a vessel's decks.
    shore: Option<Place>,
    pub panels: PanelState,
    pub dialog: Option<Box<dyn Dialog>>,
    /// The file that each tileset was added from.
    pub art_sources: BTreeMap<Key, PathBuf>,
    pub art_watch: Option<Watch>,
    pub disk: Disk,
    /// None on a system that has no folder for recovery snapshots.
    pub safety: Option<Safety>,
    pub exporting: Exporting,
    /// Reads the prefabs in the background, so that the library fills without holding up a frame.
    pub preload: Option<Job<anyhow::Result<()>>>,
    /// Actions asked for while drawing, which run when the frame is done.
    pub requested: Vec<Action>,
    pub layout_request: Option<LayoutRequest>,
    pub may_quit: bool,
    notice: Option<Notice>,
}

impl Workspace {
    pub fn new(
        context: &egui::Context,
        graphics: Graphics,
        preferences: Preferences,
        world: World,
        project: Option<Project>,
    ) -> Self {
        let mut workspace = Self {
            context: context.clone(),
            canvas: Canvas::new(&world),
            preview: Preview::new(&world),
            playtest: Playtest::default(),
            shore: None,
            panels: PanelState::default(),
            editor: Editor::new(world),
            project,
            graphics,
            preferences,
            dialog: None,
            art_sources: BTreeMap::new(),
            art_watch: None,
            disk: Disk::default(),
            safety: None,
            exporting: Exporting::default(),
            preload: None,
            requested: Vec::new(),
            layout_request: None,
            may_quit: false,
            notice: None,
        };
        workspace.settle_in();
        workspace
    }

    pub fn switch_to(&mut self, world: World, project: Option<Project>) {
        self.graphics.start_over(&world);
        self.remember_place();
        (self.canvas, self.preview, self.panels) = (Canvas::new(&world), Preview::new(&world), PanelState::default());
        (self.editor, self.project, self.notice) = (Editor::new(world), project, None);
        (self.art_sources, self.playtest, self.shore, self.disk) = Default::default();
        self.settle_in();
    }

    /// Redraws after a change that no edit could make: of the world's size, or of a prefab apart from its copies.
    pub fn start_views_over(&mut self, before: &World) {
        let world = self.editor.world();
        if world.size() != before.size() {
            (self.canvas, self.preview) = (Canvas::new(world), Preview::new(world));
        }
        let was_unread = |key| before.slot(&key).is_some_and(|slot| slot.peek().is_none());
        if world.size() != before.size()
            || !world.prefab_ids().eq(before.prefab_ids())
            || world.changes_since(before).into_iter().any(was_unread)
        {
            self.graphics.start_over(world);
        }
    }

    fn place(&self) -> Place {
        let (canvas, view) = (&self.canvas.camera, &self.preview.view);
        Place {
            canvas_centre: canvas.centre,
            canvas_scale: canvas.scale(),
            camera: view.position,
            altitude: view.altitude,
            art_sources: BTreeMap::new(),
        }
    }

    fn go_back_to(&mut self, place: &Place) {
        self.canvas.camera.jump_to(place.canvas_centre, place.canvas_scale);
        self.preview.go_over(place.camera);
        self.preview.set_altitude(place.altitude);
    }

    pub fn remember_place(&mut self) {
        let place =
            Place { art_sources: self.art_sources.clone(), ..self.shore.clone().unwrap_or_else(|| self.place()) };
        let folder = self.project_folder();
        self.preferences.places.extend(folder.map(|folder| (folder, place)));
    }

    /// Takes the views to a vessel's decks when those are opened, and back again.
    pub fn follow_boarding(&mut self) {
        let decks = self.editor.breadcrumb().into_iter().next().filter(|_| self.editor.world().is_vessel_only());
        match (decks, self.shore.take()) {
            (Some(decks), None) => {
                self.shore = Some(self.place());
                self.canvas.camera.open_on(decks.rect.grown(3));
                self.preview.go_over(decks.rect.centre().centre());
                self.preview.set_altitude(0.0);
            }
            (None, Some(shore)) if self.canvas.camera.is_moving() => self.preview.go_over(shore.camera),
            (None, Some(shore)) => self.go_back_to(&shore),
            (_, shore) => self.shore = shore,
        }
    }

    fn settle_in(&mut self) {
        if let Some(place) = self.project_folder().and_then(|folder| self.preferences.places.get(&folder)).cloned() {
            self.go_back_to(&place);
            self.art_sources = place.art_sources;
        }
        self.preferences.opened(self.project.as_ref().map(Project::folder));
        let world = self.editor.world().clone();
        self.preload = Some(Job::start(&self.context, move || {
            job::give_way();
            Ok(world.prefab_ids().map(|id| world.prefab(id).map(drop)).fold(Ok(()), Result::and)?)
        }));
    }

    pub fn open_dialog(&mut self, dialog: impl Dialog) {
        self.dialog = Some(Box::new(dialog));
    }

    /// Whether a dialog is open and passes a test.
    pub fn has_dialog_that(&self, test: fn(&dyn Dialog) -> bool) -> bool {
        self.dialog.as_deref().is_some_and(test)
    }

    pub fn announce(&mut self, text: impl ToString) {
        self.notify(text.to_string(), false);
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.notify(text.to_string(), true);
    }

    pub fn add_to_notice(&mut self, more: &str) {
        self.notice.iter_mut().for_each(|notice| notice.text += &format!(".  {more}"));
    }

    /// Says why an edit was refused.
    pub fn report<T>(&mut self, outcome: Outcome<T>) {
        if let Err(refusal) = outcome {
            self.notify(refusal.0, true);
        }
    }

    fn notify(&mut self, text: String, is_warning: bool) {
        self.notice = Some(Notice { text, is_warning, until: self.context.input(|input| input.time) + NOTICE_SECONDS });
        self.context.request_repaint();
    }

    pub fn notice(&self) -> Option<&Notice> {
        let left = self.notice.as_ref()?.until - self.context.input(|input| input.time);
        (left > 0.0)
            .then(|| self.context.request_repaint_after(Duration::from_secs_f64(left)))
            .and(self.notice.as_ref())
    }

    pub fn dismiss_notice(&mut self) {
        self.notice = None;
    }

    /// Changes the world from a field or a slider. It becomes one step when the designer lets go.
    pub fn adjust(&mut self, label: &str, change: impl FnOnce(&mut World) -> Outcome) {
        let outcome = self.editor.history.draft(label, change);
        self.report(outcome);
    }
}
