//! The window, and the order of work in each of its frames.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use egui::{Ui, ViewportCommand};

use super::art_watch::ArtWatch;
use super::dock::Dock;
use super::menu::menu_bar;
use super::perform::{perform, take_keys};
use super::status_bar::status_bar;
use super::{background, closing};
use crate::import;
use crate::project::{Project, staging, template};
use crate::ui::dialogs::failure::show_failure;
use crate::ui::dialogs::import::ImportForm;
use crate::ui::dialogs::modal;
use crate::ui::dialogs::path::take_art;
use crate::ui::dialogs::unsaved::depart;
use crate::ui::graphics::Graphics;
use crate::ui::theme;
use crate::ui::workspace::preferences::Preferences;
use crate::ui::workspace::safety::Safety;
use crate::ui::workspace::{Departure, Dialog, PanelId, Workspace, files, places};
use crate::world::DocumentKey;

#[derive(Default)]
pub struct Startup {
    /// Without one, the last project or the sample city opens.
    pub project: Option<Project>,
    /// Whether the welcome page covers it at first, unless the preferences say otherwise.
    pub may_welcome: bool,
    /// Where the layout and the recent list are kept.
    pub preferences: Option<PathBuf>,
    /// Where recovery snapshots are kept.
    pub recovery: Option<PathBuf>,
    /// Receives the reason if the graphics device is lost. The window then closes.
    pub device_loss: Arc<OnceLock<String>>,
}

pub struct App {
    pub(super) workspace: Workspace,
    pub(super) dock: Dock,
    art_watch: ArtWatch,
    preferences_path: Option<PathBuf>,
    stored_preferences: String,
    device_loss: Arc<OnceLock<String>>,
    title: String,
    /// Whether a field or a menu had keyboard focus when the last frame ended. It is remembered because egui drops
    /// the focus on Escape before the frame starts, and that Escape must not reach the editor too.
    keys_were_taken: bool,
}

impl App {
    pub fn new(creation: &eframe::CreationContext, startup: Startup) -> Result<Self> {
        Self::on(
            &creation.egui_ctx,
            creation.wgpu_render_state.as_ref().context("no graphics adapter was found")?,
            startup,
        )
    }

    pub(super) fn on(
        context: &egui::Context,
        state: &eframe::egui_wgpu::RenderState,
        startup: Startup,
    ) -> Result<Self> {
        log::info!("drawing with {:?}", state.adapter.get_info());
        theme::install(context);
        // Some window managers ignore the request that a window is created with.
        context.send_viewport_cmd(ViewportCommand::Maximized(true));
        let preferences = startup.preferences.as_deref().map(Preferences::load).unwrap_or_default();
        preferences.keymap.install(context);
        let last = preferences.recent.first().filter(|folder| startup.project.is_none() && folder.exists()).cloned();
        let world =
            startup.project.as_ref().map_or_else(template::sample_city, |project| Ok(project.world().clone()))?;
        let graphics = Graphics::new(state, context, &world);
        let mut workspace = Workspace::new(context, graphics, preferences, world, startup.project);
        let dock = Dock::new(&mut workspace);
        files::resume(&mut workspace);
        workspace.safety = startup.recovery.map(|home| Safety::new(context, &home));
        let loss = startup.device_loss.clone();
        let waker = context.clone();
        state.device.set_device_lost_callback(move |reason, message| {
            _ = loss.set(format!("{reason:?} {message}").trim().into());
            waker.request_repaint();
        });
        if let Some(folder) = last {
            depart(&mut workspace, Departure::Open(folder));
        }
        workspace.shows_welcome = startup.may_welcome && workspace.preferences.welcomes;
        Ok(Self {
            workspace,
            dock,
            art_watch: ArtWatch::default(),
            preferences_path: startup.preferences,
            stored_preferences: String::new(),
            device_loss: startup.device_loss,
            title: String::new(),
            keys_were_taken: false,
        })
    }

    /// Where a point of the world, in tiles, is on the canvas.
    pub fn canvas_point(&self, point: glam::DVec2) -> egui::Pos2 {
        self.workspace.canvas.camera.nearest_on_screen(point)
    }

    #[cfg(test)]
    pub fn world(&self) -> &crate::world::World {
        self.workspace.editor.world()
    }

    #[cfg(test)]
    pub fn editor_mut(&mut self) -> &mut crate::edit::Editor {
        &mut self.workspace.editor
    }

    #[cfg(test)]
    pub fn playtest_view(&self) -> Option<&crate::scene::View> {
        self.workspace.playtest.game.as_ref().map(|game| &game.view)
    }

    /// Destroys the graphics device, as a driver reset would.
    #[cfg(test)]
    pub fn lose_device(&self) {
        let device = &self.workspace.graphics.gpu.device;
        device.destroy();
        _ = device.poll(wgpu::PollType::wait_indefinitely());
    }

    /// Makes all background work panic, as a bug would, or mends it again.
    #[cfg(test)]
    pub fn break_jobs(&self, are_broken: bool) {
        crate::ui::job::break_jobs(&self.workspace.context, are_broken);
    }

    /// Whether the views show everything, and nothing is moving or running in the background.
    pub fn is_settled(&self) -> bool {
        !self.is_camera_moving() && self.workspace.is_settled() && self.dock.is_settled()
    }

    pub(crate) fn is_camera_moving(&self) -> bool {
        let is_panning = self.dock.shows(PanelId::CANVAS) && self.workspace.canvas.camera.is_moving();
        is_panning || self.workspace.preview.is_easing()
    }

    fn read_input(&mut self, context: &egui::Context) {
        let workspace = &mut self.workspace;
        let dropped =
            context.input(|input| Vec::from_iter(input.raw.dropped_files.iter().map(|file| file.path().to_path_buf())));
        match (&dropped[..], &mut workspace.dialog) {
            ([], _) => {}
            ([path], None) => take_dropped(workspace, path.clone()),
            ([_, _, ..], None) => take_dropped_maps(workspace, &dropped),
            ([_, _, ..], Some(_)) => workspace.notices.warn("Close the dialog, and drop the files again"),
            ([path], Some(dialog)) => {
                if !dialog.accept_drop(path) {
                    workspace.notices.warn("Close the dialog, and drop the file again");
                }
            }
        }
        for event in context.input(|input| input.events.clone()) {
            // Checked for each event: in a slow frame, text meant for a dialog arrives with the key that opens it.
            if workspace.dialog.is_none() && !self.keys_were_taken {
                take_keys(workspace, &mut self.dock, &event);
            } else if closing::is_quit_shortcut(workspace, &event) {
                closing::quit(workspace);
            }
        }
    }

    fn store_preferences(&mut self) {
        places::remember_place(&mut self.workspace);
        self.dock.store(&mut self.workspace.preferences);
        let (Some(path), Ok(text)) = (&self.preferences_path, ron::to_string(&self.workspace.preferences)) else {
            return;
        };
        if text != self.stored_preferences {
            if let Err(error) = staging::replace(path, text.as_bytes()) {
                self.workspace.notices.warn(format!("The layout will not be remembered: {error:#}"));
            }
            self.stored_preferences = text;
        }
    }
}

impl eframe::App for App {
    /// Runs before each frame, and alone while the window is minimised or covered.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        if self.device_loss.get().is_some() {
            // Nothing more can be drawn. Dropping `safety` writes a last recovery snapshot.
            self.workspace.safety = None;
            return context.send_viewport_cmd(ViewportCommand::Close);
        }
        closing::answer_close_request(&mut self.workspace);
    }

    /// A hidden window closes without another frame. So does one that macOS ends, from the Dock or at logout: its
    /// unsaved work keeps its snapshot.
    fn on_exit(&mut self) {
        background::keep_work_safe(&mut self.workspace);
        self.store_preferences();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }
}

impl App {
    pub(super) fn frame(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        if self.device_loss.get().is_some() {
            return;
        }
        let draft_before = self.workspace.editor.world().clone();
        let committed_before = self.workspace.editor.history.committed().clone();
        let recent_before = self.workspace.preferences.recent.first().cloned();
        self.workspace.graphics.renderer.begin_window_frame();
        background::finish_jobs(&mut self.workspace);
        self.art_watch.follow(&mut self.workspace);
        background::follow_disk(&mut self.workspace);
        self.read_input(&context);

        let workspace = &mut self.workspace;
        workspace.graphics.clock = workspace.preferences.animates_tiles.then(|| context.input(|input| input.time));
        let bar = egui::Frame::new().fill(theme::BACKDROP).inner_margin(egui::vec2(theme::GAP, 2.0));
        egui::Panel::top("menu").frame(bar).show_separator_line(false).show(ui, |ui| menu_bar(ui, workspace));
        egui::Panel::bottom("status").frame(bar).show_separator_line(false).show(ui, |ui| status_bar(ui, workspace));
        workspace.canvas.hovered = None;
        workspace.preview.has_keys = false;
        workspace.playtest.has_keys = false;
        self.dock.deliver_events(workspace);
        workspace.editor.forget_missing();
        places::follow_boarding(workspace);
        // The Paths panel may fly the camera, which it does after the clock has run and before the zoom follows.
        workspace.preview.run_clock(workspace.frame_seconds());
        self.dock.update(workspace);
        workspace.preview.ease(workspace.editor.world(), workspace.frame_seconds());
        if workspace.preview.is_playing || workspace.preview.is_easing() {
            context.request_repaint();
        }
        workspace.graphics.follow(workspace.editor.world());
        workspace.totals.update();
        workspace.checks.follow(&context, workspace.editor.history.committed());
        egui::CentralPanel::no_frame().show(ui, |ui| self.dock.show(ui, workspace));
        modal::show(workspace);
        workspace.slow_edits.advance(&context, &mut workspace.editor, &mut workspace.notices);

        if let Some(departure) = workspace.requests.departure.take() {
            depart(workspace, departure);
            context.request_repaint();
        }
        let requested = std::mem::take(&mut workspace.requests.actions);
        requested.iter().for_each(|&action| perform(workspace, &mut self.dock, action));
        self.dock.deliver_events(workspace);
        let layout_requests = std::mem::take(&mut workspace.requests.layout);
        let is_editing = context.input(|input| input.pointer.any_down())
            || context.text_edit_focused()
            || workspace.editor.is_dragging();
        if !is_editing && !workspace.has_dialog_that(Dialog::previews_draft) {
            workspace.editor.history.commit();
        }
        workspace.graphics.end_frame();
        background::keep_work_safe(workspace);
        // Panels that were drawn before a change need another frame to show it.
        if !requested.is_empty()
            || !layout_requests.is_empty()
            || !draft_before.is_same(workspace.editor.world())
            || !committed_before.is_same(workspace.editor.history.committed())
        {
            context.request_repaint();
        }
        self.keys_were_taken = context.text_edit_focused() || context.any_popup_open();

        let title = window_title(workspace);
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        let may_have_changed = !layout_requests.is_empty()
            || workspace.has_dialog_that(Dialog::changes_preferences)
            || recent_before.as_ref() != workspace.preferences.recent.first();
        layout_requests.into_iter().for_each(|request| self.dock.rearrange(request, workspace));
        if may_have_changed || self.workspace.may_quit || context.input(|input| input.pointer.any_released()) {
            self.store_preferences();
        }
    }
}

fn window_title(workspace: &Workspace) -> String {
    let place =
        workspace.project.as_ref().map_or("not saved yet".into(), |project| project.folder().display().to_string());
    format!("{}{} ({place}) – Skywright", if workspace.editor.history.is_saved() { "" } else { "* " }, workspace.name())
}

/// Whether a file is one of maps, or a folder has maps in it and is not a project.
fn holds_maps(path: &Path) -> bool {
    if path.is_dir() {
        !path.join(DocumentKey::Header.path()).exists() && import::maps_in(path).is_ok_and(|maps| !maps.is_empty())
    } else {
        import::formats::find(path).is_ok_and(|importer| importer.holds_maps)
    }
}

/// The sheets and tilesets among the files come with the maps that use them.
fn take_dropped_maps(workspace: &mut Workspace, paths: &[PathBuf]) {
    match &Vec::from_iter(paths.iter().filter(|path| holds_maps(path)).cloned())[..] {
        [] => workspace.notices.warn("Drop one picture or project at a time"),
        maps => workspace.open_dialog(ImportForm::new(workspace, maps)),
    }
}

/// A picture is art to add, a map is to be imported, and anything else is a project to open.
fn take_dropped(workspace: &mut Workspace, path: PathBuf) {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
        || crate::aseprite::is_named(&path)
    {
        let result = take_art(workspace, &path, None);
        show_failure(workspace, "The art could not be added", result);
    } else if holds_maps(&path) {
        workspace.open_dialog(ImportForm::new(workspace, &[path]));
    } else {
        depart(workspace, Departure::Open(path));
    }
}
