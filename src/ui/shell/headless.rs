//! The whole window without a screen, for the benchmarks. The views are drawn, and egui's own shapes are not.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use eframe::egui_wgpu::RenderState;
use egui::{Event, Pos2, RawInput, Rect, ViewportId};
use glam::DVec2;

use super::app::{App, Startup};
use crate::diagnostics::logging::DivertedStderr;
use crate::edit::Editor;
use crate::project::Project;
use crate::ui::dialogs::path::save;
use crate::ui::graphics;
use crate::ui::panels::library::Library;
use crate::ui::panels::outline::Outline;

const SIZE: egui::Vec2 = egui::vec2(1600.0, 960.0);

pub struct Headless {
    app: App,
    context: egui::Context,
    seconds: f64,
    /// Whether the last frame asked for another, at once or later.
    pub wants_repaint: bool,
}

impl Headless {
    pub const FRAME: Duration = Duration::from_micros(16_667);

    pub fn device() -> Result<RenderState> {
        let _diverted = DivertedStderr::start();
        let configuration = graphics::configuration();
        let instance = pollster::block_on(configuration.wgpu_setup.new_instance());
        Ok(pollster::block_on(RenderState::create(&configuration, &instance, None, Default::default()))?)
    }

    pub fn open(device: &RenderState, project: &Path, recovery: &Path) -> Result<Self> {
        let startup =
            Startup { project: Some(Project::open(project)?), recovery: Some(recovery.into()), ..Startup::default() };
        let context = egui::Context::default();
        Ok(Self { app: App::on(&context, device, startup)?, context, seconds: 0.0, wants_repaint: true })
    }

    fn input(&self, events: Vec<Event>) -> RawInput {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, SIZE));
        RawInput { screen_rect, time: Some(self.seconds), events, focused: true, ..RawInput::default() }
    }

    /// Runs a frame, and says how long it held this thread. It then has the device draw it, which is not counted.
    pub fn frame(&mut self, events: Vec<Event>) -> Result<Duration> {
        self.seconds += Self::FRAME.as_secs_f64();
        let input = self.input(events);
        let started = Instant::now();
        let mut output = self.context.run_ui(input, |ui| self.app.frame(ui));
        std::hint::black_box(self.context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point));
        self.app.workspace.graphics.renderer.finish_recording();
        let held = started.elapsed();
        self.app.workspace.graphics.handover.start();
        output.textures_delta.clear();
        self.wants_repaint = output.viewport_output[&ViewportId::ROOT].repaint_delay < Duration::MAX;
        self.app.workspace.graphics.gpu.finish()?;
        Ok(held)
    }

    /// The same, at no more than 60 frames a second.
    pub fn paced_frame(&mut self, events: Vec<Event>) -> Result<Duration> {
        let started = Instant::now();
        let held = self.frame(events)?;
        std::thread::sleep(Self::FRAME.saturating_sub(started.elapsed()));
        Ok(held)
    }

    pub fn is_settled(&self) -> bool {
        self.app.is_settled()
    }

    /// Runs frames until nothing moves and no background work is left.
    pub fn settle(&mut self) -> Result<()> {
        let started = Instant::now();
        while self.paced_frame(Vec::new()).map(|_| !self.is_settled())? {
            ensure!(started.elapsed() < Duration::from_secs(300), "the window never came to rest");
        }
        Ok(())
    }

    pub fn editor(&mut self) -> &mut Editor {
        &mut self.app.workspace.editor
    }

    pub fn canvas_point(&self, point: DVec2) -> Pos2 {
        self.app.canvas_point(point)
    }

    /// Shows a point of the world on the canvas, at some points to a tile.
    pub fn show(&mut self, centre: DVec2, scale: f64) {
        self.app.workspace.canvas.camera.jump_to(centre, scale);
    }

    pub fn fly_to(&mut self, point: DVec2, altitude: f32) {
        self.app.workspace.preview.go_over(point);
        self.app.workspace.preview.set_altitude(altitude);
    }

    /// Shows the Outline, with the Library under it.
    pub fn open_lists(&mut self) {
        self.app.dock.show_both([Outline::ID, Library::ID], &mut self.app.workspace);
    }

    /// Runs a frame, and finds the middle of the control that a screen reader knows by some name.
    pub fn find(&mut self, name: &str) -> Result<Pos2> {
        self.context.enable_accesskit();
        let mut output = self.context.run_ui(self.input(Vec::new()), |ui| self.app.frame(ui));
        self.context.disable_accesskit();
        output.textures_delta.clear();
        let mut nodes = output.platform_output.accesskit_update.iter().flat_map(|update| &update.nodes);
        let bounds = nodes.find(|(_, node)| node.label() == Some(name)).and_then(|(_, node)| node.bounds());
        let bounds = bounds.with_context(|| format!("the window shows nothing named {name:?}"))?;
        Ok(egui::pos2((bounds.x0 + bounds.x1) as f32 / 2.0, (bounds.y0 + bounds.y1) as f32 / 2.0))
    }

    pub fn save(&mut self) {
        save(&mut self.app.workspace, None);
    }
}
