//! The state that the window shares, and the trait of the dialog that it holds open.

use std::any::Any;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::auditing::Auditing;
use super::canvas_view::CanvasView;
use super::checks::Checks;
use super::disk::Disk;
use super::exporting::Exporting;
use super::focus::Focus;
use super::game::{Game, PlaytestState};
use super::notices::Notices;
use super::preferences::{Place, Preferences};
use super::preview_camera::PreviewCamera;
use super::requests::{PanelId, Requests};
use super::safety::Safety;
use super::slow_edits::SlowEdits;
use super::totals::{NamedPoi, Totals};
use crate::edit::Editor;
use crate::edit::command::batch::Batch;
use crate::export::Request;
use crate::project::Project;
use crate::scene::View;
use crate::ui::actions::Lesson;
use crate::ui::graphics::Graphics;
use crate::ui::job::Job;
use crate::world::{Key, PrefabId, World};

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

    /// Whether it has stepped aside, so that the canvas takes the pointer.
    fn picks_on_canvas(&self) -> bool {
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

/// What panels, dialogs and menus share. Whatever only one of them needs belongs to that one.
pub struct Workspace {
    pub context: egui::Context,
    pub editor: Editor,
    /// The editor of the scratch canvas, once that has been shown.
    pub scratch: Option<Editor>,
    /// None until an untitled world is first saved.
    pub project: Option<Project>,
    pub graphics: Graphics,
    pub preferences: Preferences,

    pub focus: Focus,
    /// Whether the welcome page covers the panels.
    pub shows_welcome: bool,
    /// Kept here because a tutorial begins with a new world, which resets every panel.
    pub lesson: Lesson,
    pub canvas: CanvasView,
    pub preview: PreviewCamera,
    /// While a vessel's decks are open, where the cameras were on the planet.
    pub planet_place: Option<Place>,
    pub playtest: PlaytestState,
    pub checks: Checks,
    pub auditing: Auditing,
    pub totals: Totals,
    /// The artist's file that each tileset was added from.
    pub art_sources: BTreeMap<Key, PathBuf>,

    pub notices: Notices,
    pub requests: Requests,
    pub dialog: Option<Box<dyn Dialog>>,
    /// Unsaved work has been dealt with, so the window may close.
    pub may_quit: bool,
    /// Whether a dialog has told of a panic in background work.
    pub has_shown_bug: bool,

    pub disk: Disk,
    /// None on a system that has no folder for recovery snapshots.
    pub safety: Option<Safety>,
    pub exporting: Exporting,
    pub slow_edits: SlowEdits,
    /// Reads the prefabs in the background, so that the Library fills without holding up a frame.
    pub preload: Option<Job<anyhow::Result<()>>>,
}

impl Workspace {
    pub fn new(
        context: &egui::Context,
        graphics: Graphics,
        preferences: Preferences,
        world: World,
        project: Option<Project>,
    ) -> Self {
        Self {
            context: context.clone(),
            focus: Focus::on(PanelId::CANVAS),
            shows_welcome: false,
            lesson: Lesson::default(),
            canvas: CanvasView::new(&world),
            preview: PreviewCamera::new(&world),
            editor: Editor::new(world),
            scratch: None,
            project,
            graphics,
            preferences,
            planet_place: None,
            playtest: PlaytestState::default(),
            checks: Checks::default(),
            auditing: Auditing::default(),
            totals: Totals::default(),
            art_sources: BTreeMap::new(),
            notices: Notices::new(context),
            requests: Requests::default(),
            dialog: None,
            may_quit: false,
            has_shown_bug: false,
            disk: Disk::default(),
            safety: None,
            exporting: Exporting::default(),
            slow_edits: SlowEdits::default(),
            preload: None,
        }
    }

    /// Whether no shared background work is left.
    pub fn is_settled(&self) -> bool {
        self.checks.is_for(self.editor.history.committed())
            && self.auditing.progress(self.editor.history.committed()).is_none()
            && self.totals.is_settled()
            && self.exporting.progress().is_none()
            && !self.has_dialog_that(Dialog::is_busy)
            && !self.slow_edits.is_busy(&self.editor)
            && self.disk.is_settled()
            && self.safety.as_ref().is_none_or(Safety::is_settled)
            && self.preload.is_none()
    }

    /// The editor that Undo and Redo are for: the scratch canvas's if that was clicked last.
    pub fn focused_editor(&self) -> &Editor {
        self.scratch.as_ref().filter(|_| self.focus.panel == PanelId::SCRATCH).unwrap_or(&self.editor)
    }

    /// Whether the flight keys go to a panel: it has the focus, or the layout is its own.
    pub fn is_steering(&self, panel: PanelId) -> bool {
        (self.focus.panel == panel || self.focus.main == panel)
            && self.dialog.is_none()
            && !self.context.text_edit_focused()
    }

    /// The view that a bookmark, a copied command or a saved picture is of: the player's while a playtest is in front,
    /// and otherwise the preview's.
    pub fn shown_view(&self) -> View {
        let is_in_front = [self.focus.panel, self.focus.main].contains(&PanelId::PLAYTEST);
        let game = self.playtest.game.as_ref().filter(|_| is_in_front);
        game.map_or_else(|| self.preview.view.clone(), Game::view_of_the_planet)
    }

    /// The time that this frame stands for. It is capped, so that nothing jumps after a stall.
    pub fn frame_seconds(&self) -> f32 {
        self.context.input(|input| input.stable_dt).min(0.1)
    }

    /// How many instances of a prefab stand in the world. It may lag an edit by a moment.
    pub fn instances_of(&mut self, prefab: PrefabId) -> u64 {
        self.totals.instances_of(&self.context, self.editor.history.committed(), prefab)
    }

    /// Every POI in order of name, or none until their prefabs have been read. It may lag an edit by a moment.
    pub fn pois(&mut self) -> Option<Arc<Vec<NamedPoi>>> {
        self.totals.pois(&self.context, self.editor.history.committed())
    }

    pub fn name(&self) -> &str {
        Some(self.editor.world().header().name.trim()).filter(|name| !name.is_empty()).unwrap_or("Untitled")
    }

    pub fn project_folder(&self) -> Option<PathBuf> {
        std::path::absolute(self.project.as_ref()?.folder()).ok()
    }

    /// This person's last export of the project. A project's own presets never run unasked.
    pub fn last_export(&self) -> Option<&Request> {
        self.preferences.last_exports.get(&self.project_folder()?)
    }

    pub fn open_dialog(&mut self, dialog: impl Dialog) {
        self.dialog = Some(Box::new(dialog));
    }

    /// Whether a dialog is open and passes a test.
    pub fn has_dialog_that(&self, test: fn(&dyn Dialog) -> bool) -> bool {
        self.dialog.as_deref().is_some_and(test)
    }

    /// Runs commands from a field or a slider. They become one step when the user lets go.
    pub fn adjust(&mut self, label: &str, commands: impl Into<Batch>) {
        let outcome = self.editor.draft(label, commands);
        self.notices.report(outcome);
    }
}
