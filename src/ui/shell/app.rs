//! One frame of the window.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use egui::{Ui, ViewportCommand};
use egui_dock::{DockArea, DockState};

use super::dock::{self, Tab};
use crate::project::{Project, staging, template};
use crate::ui::dialogs::modal;
use crate::ui::graphics::Graphics;
use crate::ui::theme;
use crate::ui::workspace::files::Departure;
use crate::ui::workspace::preferences::Preferences;
use crate::ui::workspace::safety::Safety;
use crate::ui::workspace::{Dialog, Workspace};

#[derive(Default)]
pub struct Startup {
    /// Without one, the last project or the sample city opens.
    pub project: Option<Project>,
    /// Where the layout and the recent list are kept.
    pub preferences: Option<PathBuf>,
    /// Where recovery snapshots are kept.
    pub recovery: Option<PathBuf>,
    /// Is set to the reason if the graphics device is lost, and the window then closes.
    pub device_loss: Arc<OnceLock<String>>,
}

pub struct App {
    pub(super) workspace: Workspace,
    layout: DockState<Tab>,
    preferences_path: Option<PathBuf>,
    stored_preferences: String,
    device_loss: Arc<OnceLock<String>>,
    title: String,
    /// Whether a field or a menu had the keys when the last frame ended. Escape takes them from it before this one starts.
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
        theme::install(context);
        // Some window managers ignore the request that a window is created with.
        context.send_viewport_cmd(ViewportCommand::Maximized(true));
        let mut preferences = startup.preferences.as_deref().map(Preferences::load).unwrap_or_default();
        preferences.keymap.install(context);
        let layout = preferences
            .layout
            .take()
            .filter(|layout| layout.find_tab(&Tab::Canvas).is_some())
            .unwrap_or_else(dock::default_layout);
        let last = preferences.recent.first().filter(|folder| startup.project.is_none() && folder.exists()).cloned();
        let world =
            startup.project.as_ref().map_or_else(template::sample_city, |project| Ok(project.world().clone()))?;
        let graphics = Graphics::new(state, context, &world);
        let mut workspace = Workspace::new(context, graphics, preferences, world, startup.project);
        workspace.safety = startup.recovery.map(|home| Safety::new(context, &home));
        let (loss, waker) = (startup.device_loss.clone(), context.clone());
        state.device.set_device_lost_callback(move |reason, message| {
            _ = loss.set(format!("{reason:?} {message}").trim().into());
            waker.request_repaint();
        });
        if let Some(folder) = last {
            workspace.depart(Departure::Open(folder));
        }
        Ok(Self {
            workspace,
            layout,
            preferences_path: startup.preferences,
            stored_preferences: String::new(),
            device_loss: startup.device_loss,
            title: String::new(),
            keys_were_taken: false,
        })
    }

    /// Where a point of the world, in tiles, is on the canvas.
    pub fn canvas_point(&self, point: glam::DVec2) -> egui::Pos2 {
        let camera = &self.workspace.canvas.camera;
        camera.to_screen(camera.centre + self.world().size().point_delta(camera.centre, point))
    }

    pub fn world(&self) -> &crate::world::World {
        self.workspace.editor.world()
    }

    /// Does what a driver's reset does.
    pub fn lose_device(&self) {
        let device = &self.workspace.graphics.gpu.device;
        device.destroy();
        _ = device.poll(wgpu::PollType::wait_indefinitely());
    }

    /// Whether the views show everything, and nothing is moving or running in the background.
    pub fn is_settled(&self) -> bool {
        let workspace = &self.workspace;
        workspace.canvas.is_settled()
            && workspace.preview.is_settled()
            && workspace.playtest.is_settled()
            && workspace.panels.is_settled()
            && workspace.panels.problems.is_for(workspace.editor.history.committed())
            && workspace.exporting.progress().is_none()
            && !workspace.has_dialog_that(Dialog::is_busy)
            && workspace.disk.is_settled()
            && workspace.safety.as_ref().is_none_or(Safety::is_settled)
            && workspace.preload.is_none()
    }

    fn read_input(&mut self, context: &egui::Context) {
        let workspace = &mut self.workspace;
        if context.input(|input| input.viewport().close_requested()) && !workspace.may_quit {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            workspace.depart(Departure::Quit);
        }
        let dropped =
            context.input(|input| Vec::from_iter(input.raw.dropped_files.iter().map(|file| file.path().to_path_buf())));
        match (&dropped[..], &mut workspace.dialog) {
            ([], _) => {}
            ([path], None) => workspace.take_dropped(path.clone()),
            ([_, _, ..], _) => workspace.warn("Drop one file at a time"),
            ([path], Some(dialog)) => {
                if !dialog.accept_drop(path) {
                    workspace.warn("Close the dialog, and drop the file again");
                }
            }
        }
        for event in context.input(|input| input.events.clone()) {
            // In a slow frame, what is typed for a dialog arrives with the key that opens it.
            if workspace.dialog.is_none() && !self.keys_were_taken {
                workspace.take_keys(&event);
            }
        }
    }

    fn store_preferences(&mut self) {
        self.workspace.remember_place();
        self.workspace.preferences.layout = Some(self.layout.clone());
        let (Some(path), Ok(text)) = (&self.preferences_path, ron::to_string(&self.workspace.preferences)) else {
            return;
        };
        if text != self.stored_preferences {
            if let Err(error) = staging::replace(path, text.as_bytes()) {
                self.workspace
                    .report::<()>(Err(crate::edit::Refusal(format!("The layout will not be remembered: {error:#}"))));
            }
            self.stored_preferences = text;
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }
}

impl App {
    pub(super) fn frame(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        if self.device_loss.get().is_some() {
            // Nothing more can be drawn. Letting go of the snapshots' keeper writes the last one.
            self.workspace.safety = None;
            return context.send_viewport_cmd(ViewportCommand::Close);
        }
        let before = (
            self.workspace.editor.world().clone(),
            self.workspace.preferences.recent.first().cloned(),
            self.workspace.editor.history.committed().clone(),
        );
        self.workspace.graphics.renderer.begin_window_frame();
        self.workspace.finish_jobs();
        self.workspace.watch_art();
        self.workspace.follow_disk();
        self.read_input(&context);

        let workspace = &mut self.workspace;
        let bar = egui::Frame::new().fill(theme::BACKDROP).inner_margin(egui::vec2(theme::GAP, 2.0));
        egui::Panel::top("menu").frame(bar).show_separator_line(false).show(ui, |ui| workspace.menu_bar(ui));
        egui::Panel::bottom("status").frame(bar).show_separator_line(false).show(ui, |ui| workspace.status_bar(ui));
        (workspace.canvas.hovered, workspace.preview.has_keys, workspace.playtest.has_keys) = (None, false, false);
        workspace.editor.let_go_of_missing();
        workspace.follow_boarding();
        workspace.advance_preview();
        workspace.graphics.follow(workspace.editor.world());
        workspace.panels.is_waiting = false;
        workspace.panels.problems.follow(&context, workspace.editor.history.committed());
        egui::CentralPanel::no_frame().show(ui, |ui| {
            let dock = DockArea::new(&mut self.layout).style(theme::dock_style(ui.style())).show_close_buttons(false);
            dock.show_leaf_close_all_buttons(false).show_leaf_collapse_buttons(false).show_inside(ui, workspace);
        });
        modal::show(workspace);

        let requested = std::mem::take(&mut workspace.requested);
        requested.iter().for_each(|&action| workspace.perform(action));
        let layout_request = workspace.layout_request.take();
        let is_in_hand = context.input(|input| input.pointer.any_down())
            || context.text_edit_focused()
            || workspace.editor.is_dragging();
        if !is_in_hand && !workspace.has_dialog_that(Dialog::previews_draft) {
            workspace.editor.history.commit();
        }
        workspace.graphics.end_frame();
        workspace.keep_work_safe();
        // Panels drawn before a change have yet to show it.
        if !requested.is_empty()
            || layout_request.is_some()
            || !before.0.is_same(workspace.editor.world())
            || !before.2.is_same(workspace.editor.history.committed())
        {
            context.request_repaint();
        }
        self.keys_were_taken = context.text_edit_focused() || context.any_popup_open();

        let title = workspace.title();
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        let may_have_changed = layout_request.is_some()
            || workspace.has_dialog_that(Dialog::changes_preferences)
            || before.1.as_ref() != workspace.preferences.recent.first();
        layout_request.into_iter().for_each(|request| dock::apply(&mut self.layout, request));
        if may_have_changed || self.workspace.may_quit || context.input(|input| input.pointer.any_released()) {
            self.store_preferences();
        }
    }
}
