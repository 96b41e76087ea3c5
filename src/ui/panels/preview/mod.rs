//! The flight preview: the live depth renderer, and a camera to fly through it.

mod controls;
mod lod;
mod ruler;
mod toolbar;

use std::collections::VecDeque;
use std::time::Instant;

use egui::emath::GuiRounding;
use egui::{Align2, Sense, Ui, vec2};
use glam::DVec2;

pub use controls::FLIGHT_KEYS;

use crate::edit::{Outcome, Refusal};
use crate::qa::ViewArguments;
use crate::render::{Patience, RenderError, Target};
use crate::scene::{DepthRules, Mode, View};
use crate::ui::graphics::{Graphics, Viewport};
use crate::ui::workspace::Workspace;
use crate::ui::{theme, widgets};
use crate::world::{Floor, TilePos, World};

const OPENING_ALTITUDE: f32 = 2.5;
pub(super) const FRAME_TIMES_KEPT: usize = 60;

pub struct Preview {
    pub view: View,
    /// On foot on the floor at its altitude. At altitude 0 it is on foot anyway.
    pub is_walking: bool,
    /// The clock runs, so entities follow their routes.
    pub is_playing: bool,
    /// The flight keys are its own: the pointer is over it, or it was clicked last.
    pub has_keys: bool,
    /// Whether the designer moved the camera this frame, which takes it off any path being played.
    pub was_steered: bool,
    /// The pixels of the game's screen that the panel's longer side stands for, or none for pixel to point.
    screen: Option<u32>,
    was_clicked: bool,
    velocity: DVec2,
    size: egui::Vec2,
    frame_times: VecDeque<f32>,
    viewport: Viewport<View>,
}

impl Preview {
    pub fn new(world: &World) -> Self {
        Self {
            view: View::new(world.header().start.centre(), OPENING_ALTITUDE),
            is_walking: false,
            is_playing: false,
            has_keys: false,
            was_steered: false,
            screen: Some(1920),
            was_clicked: false,
            velocity: DVec2::ZERO,
            size: vec2(640.0, 480.0),
            frame_times: VecDeque::new(),
            viewport: Viewport::default(),
        }
    }

    pub fn is_settled(&self) -> bool {
        (self.viewport.target().is_none() || self.viewport.frame.is_complete) && !self.is_easing()
    }

    fn is_easing(&self) -> bool {
        self.velocity != DVec2::ZERO
            || self.view.zoom_altitude != self.view.altitude
            || self.view.footing.fract() != 0.0
    }

    /// Points of the panel to a pixel of the game's screen.
    fn shrink(&self) -> f32 {
        self.screen.map_or(1.0, |pixels| self.size.max_elem() / pixels as f32)
    }

    /// The size of the game's screen that it shows.
    pub fn screen_size(&self) -> [u32; 2] {
        [self.size.x, self.size.y].map(|side| ((side / self.shrink()).round() as u32).max(1))
    }

    /// Points of the panel to a tile of the ground, or of the walker's floor.
    fn points_per_tile(&self, world: &World) -> f64 {
        let level = if self.view.is_on_foot() { self.view.floor().number() as f32 } else { 0.0 };
        (DepthRules(world.settings()).pixels_per_tile(&self.view, level) / self.view.pixel_scale * self.shrink()).into()
    }

    /// Half of what it shows of the ground, in tiles.
    pub fn ground_reach(&self, world: &World) -> DVec2 {
        DVec2::new(self.size.x.into(), self.size.y.into()) / 2.0 / self.points_per_tile(world)
    }

    pub fn go_over(&mut self, point: DVec2) {
        (self.view.position, self.velocity, self.was_steered) = (point, DVec2::ZERO, true);
    }

    /// On foot it goes to the nearest floor.
    pub fn set_altitude(&mut self, altitude: f32) {
        let was_grounded = self.view.altitude <= 0.0;
        self.view.altitude = if self.is_walking {
            Floor::level(altitude.round() as i32).number() as f32
        } else {
            altitude.clamp(0.0, View::MAX_ALTITUDE)
        };
        // The renderer fades take-off and landing by altitude, so they need no easing here.
        if !self.is_walking && (was_grounded || self.view.altitude <= 0.0) {
            self.view.footing = f32::from(self.view.altitude <= 0.0);
        }
        self.was_steered = true;
    }

    /// From the street or below it, it takes off.
    pub fn toggle_walking(&mut self) {
        let takes_off = self.view.altitude <= 0.0;
        self.is_walking = !self.is_walking && !takes_off;
        self.set_altitude(if takes_off { 1.0 } else { self.view.altitude });
    }

    /// The view as it is now, with every chunk waited for.
    pub fn picture(&self, graphics: &mut Graphics, world: &World) -> Result<image::RgbaImage, RenderError> {
        let target = Target::new(&graphics.gpu, self.screen_size())?;
        let view = View { pixel_scale: 1.0, ..self.view.clone() };
        graphics.renderer.set_world(world);
        let frame = graphics.renderer.draw(&view, &target, Patience::Wait);
        let mut image = target.read(&graphics.gpu)?;
        crate::qa::add_legend(&mut image, &view, &frame, world.settings());
        Ok(image)
    }
}

impl Workspace {
    /// Goes to the view that a `skywright render` command, or its flags, would draw.
    pub fn go_to_view(&mut self, command: &str) -> Outcome {
        let view = ViewArguments::read(command).map_err(|cause| Refusal(format!("That is not a view: {cause}")))?;
        let preview = &mut self.preview;
        (preview.is_walking, preview.is_playing) = (view.is_on_foot() && view.altitude != 0.0, false);
        preview.view = View { pixel_scale: preview.view.pixel_scale, ..view };
        preview.go_over(view.position);
        self.canvas.camera.look_at(view.position);
        Ok(())
    }

    pub fn preview_panel(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        self.preview_toolbar(ui);
        let (rect, ruler) = ui.available_rect_before_wrap().split_left_right_at_x(ui.max_rect().right() - ruler::WIDTH);
        let rect = rect.round_to_pixels(ui.pixels_per_point());
        if !rect.is_positive() {
            return;
        }
        let response = ui.allocate_rect(rect, Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Preview picture"));
        self.preview.size = rect.size();
        self.preview.view.pixel_scale = self.preview.shrink() * ui.pixels_per_point();
        let is_on_ruler = self.altitude_ruler(ui, ruler);
        self.fly(ui, &response, is_on_ruler);

        let Preview { view, viewport, frame_times, .. } = &mut self.preview;
        let (world, gpu) = (self.editor.world(), self.graphics.gpu.clone());
        viewport.show(ui, &mut self.graphics, rect, (view, world), |renderer, target| {
            // Timing needs the device idle before and after, which is worth a stall only while it is shown.
            let started = (view.overlays.lod && gpu.finish().is_ok()).then(Instant::now);
            let frame = renderer.draw(view, target, Patience::Live);
            if let Some(started) = started.inspect(|_| renderer.submit()).filter(|_| gpu.finish().is_ok()) {
                frame_times.push_back(started.elapsed().as_secs_f32() * 1000.0);
                frame_times.drain(..frame_times.len().saturating_sub(FRAME_TIMES_KEPT));
            }
            frame
        });

        let (painter, rules) = (ui.painter_at(rect), DepthRules(world.settings()));
        let plan = rules.plan(view);
        let caption = match plan.mode {
            Mode::Ground => format!("On foot  ·  floor {}", view.floor()),
            mode => format!(
                "{} mode  ·  {:.1} m  ·  z-level {}",
                widgets::capitalised(mode.name()),
                view.altitude * Floor::METRES,
                rules.z_level(view.altitude)
            ),
        };
        let forced = [
            view.forced_tier.map(|tier| format!("forced {tier}")),
            view.solo.map(|floor| format!("only floor {floor}")),
        ];
        let caption = [caption].into_iter().chain(forced.into_iter().flatten()).collect::<Vec<_>>().join("  ·  ");
        let tag = widgets::spoken_tag(ui, &painter, (rect.left_bottom(), Align2::LEFT_BOTTOM), &caption, theme::TEXT);
        let tile = TilePos::under(view.position);
        let collides = !view.is_on_foot()
            && self
                .graphics
                .renderer
                .cached_chunk(tile.chunk())
                .is_some_and(|(_, massing)| massing.is_obstacle(view.altitude, tile.local()));
        let notes = [
            (collides, "Collision: hatched buildings reach this altitude", theme::WARNING),
            (view.overlays.walkability, "Orange: cannot be walked on. Yellow: cliff", theme::TEXT),
            (view.overlays.obstacles, "Pink: obstacle at this altitude", theme::TEXT),
        ];
        notes.into_iter().filter(|&(is_shown, ..)| is_shown).fold(tag, |below, (_, note, colour)| {
            widgets::tag(&painter, below.left_top() - vec2(0.0, 2.0), Align2::LEFT_BOTTOM, note, colour)
        });
        if view.overlays.lod {
            lod::show(ui, rect, &plan, &viewport.frame, frame_times, world.settings());
        }
    }
}
