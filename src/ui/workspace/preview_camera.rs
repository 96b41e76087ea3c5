//! The flight preview's camera. The canvas draws it, and paths, bookmarks and actions move it.

use egui::vec2;
use glam::{DVec2, DVec3};

use super::preview_walls::{footing_under, is_mid_air};
use crate::qa::estimate::Estimator;
use crate::render::{Patience, RenderError, Renderer, Target};
use crate::scene::{DepthRules, View};
use crate::ui::graphics::Graphics;
use crate::world::{BudgetTarget, Floor, LoadError, World};

const OPENING_ALTITUDE: f32 = 2.5;
/// How long the picture takes to fade between flying and walking.
const FOOTING_SECONDS: f32 = 0.25;
/// How long the camera takes to land or to take off, when it is switched.
const GLIDE_SECONDS: f32 = 0.5;

/// A short flight that the camera makes by itself. Its ends are positions, with altitudes in floors.
struct Glide {
    from: DVec3,
    to: DVec3,
    /// From 0 to 1.
    progress: f32,
    ends_on_foot: bool,
}

pub struct PreviewCamera {
    pub view: View,
    /// Whether the camera walks on the floor at its altitude. At altitude 0 it always walks.
    pub is_walking: bool,
    /// Whether the walker and the taxi go through whatever is in their way.
    pub passes_through: bool,
    glide: Option<Glide>,
    /// The clock runs, so entities follow their routes.
    pub is_playing: bool,
    /// Whether the flight keys go to the preview.
    pub has_keys: bool,
    /// Whether the designer moved the camera this frame, which takes it off any path being played.
    pub was_steered: bool,
    /// The longer side, in pixels, of the game screen that is scaled to fit the panel. With none, a pixel is a point.
    pub screen: Option<u32>,
    /// Tiles a second.
    pub velocity: DVec2,
    /// The picture's size, in points.
    pub size: egui::Vec2,
}

impl PreviewCamera {
    pub fn new(world: &World) -> Self {
        Self {
            view: View::new(world.header().start.centre(), OPENING_ALTITUDE),
            is_walking: false,
            passes_through: false,
            glide: None,
            is_playing: false,
            has_keys: false,
            was_steered: false,
            screen: Some(1920),

            velocity: DVec2::ZERO,
            size: vec2(640.0, 480.0),
        }
    }

    pub fn run_clock(&mut self, seconds: f32) {
        if self.is_playing {
            self.view.clock += f64::from(seconds);
        }
    }

    /// Lets the zoom, and the fade between flying and walking, catch up with the altitude.
    pub fn ease(&mut self, world: &World, seconds: f32) {
        self.glide_on(seconds);
        let view = &mut self.view;
        view.position = world.size().wrap_point(view.position);
        view.zoom_altitude = DepthRules(world.settings()).ease_zoom(view.zoom_altitude, view.altitude, seconds);
        let footing = f32::from(self.is_walking || view.altitude <= 0.0);
        view.footing += (footing - view.footing).clamp(-seconds / FOOTING_SECONDS, seconds / FOOTING_SECONDS);
        self.was_steered = false;
    }

    fn glide_on(&mut self, seconds: f32) {
        let Some(mut glide) = self.glide.take() else { return };
        glide.progress += seconds / GLIDE_SECONDS;
        let is_over = glide.progress >= 1.0;
        let eased = glide.progress.powi(2) * (3.0 - 2.0 * glide.progress);
        let here = if is_over { glide.to } else { glide.from.lerp(glide.to, eased.into()) };
        (self.view.position, self.velocity) = (here.truncate(), DVec2::ZERO);
        self.set_altitude(here.z as f32);
        self.is_walking = is_over && glide.ends_on_foot;
        self.glide = (!is_over).then_some(glide);
    }

    pub fn is_easing(&self) -> bool {
        self.velocity != DVec2::ZERO
            || self.glide.is_some()
            || self.view.zoom_altitude != self.view.altitude
            || self.view.footing.fract() != 0.0
    }

    /// Points of the panel to a pixel of the game's screen.
    pub fn shrink(&self) -> f32 {
        self.screen.map_or(1.0, |pixels| self.size.max_elem() / pixels as f32)
    }

    /// The size of the game's screen that it shows.
    pub fn screen_size(&self) -> [u32; 2] {
        [self.size.x, self.size.y].map(|side| ((side / self.shrink()).round() as u32).max(1))
    }

    /// Points of the panel to a tile of the ground, or of the walker's floor.
    pub fn points_per_tile(&self, world: &World) -> f64 {
        let level = if self.view.is_on_foot() { self.view.floor().number() as f32 } else { 0.0 };
        (DepthRules(world.settings()).pixels_per_tile(&self.view, level) / self.view.pixel_scale * self.shrink()).into()
    }

    /// Half of what it shows of the ground, in tiles.
    pub fn ground_reach(&self, world: &World) -> DVec2 {
        DVec2::new(self.size.x.into(), self.size.y.into()) / 2.0 / self.points_per_tile(world)
    }

    pub fn go_over(&mut self, point: DVec2) {
        self.view.position = point;
        self.glide = None;
        self.velocity = DVec2::ZERO;
        self.was_steered = true;
    }

    /// On foot, the altitude is rounded to a floor.
    pub fn set_altitude(&mut self, altitude: f32) {
        self.glide = None;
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

    /// Like [`Self::set_altitude`], but a walker who would be left in mid-air takes off.
    pub fn climb_to(&mut self, renderer: &Renderer, altitude: f32) {
        self.is_walking &= !is_mid_air(renderer, self.view.position, Floor::level(altitude.round() as i32));
        self.set_altitude(altitude);
    }

    /// From the air, it lands on what is below. On foot, it takes off by a floor. It says whether it could.
    pub fn toggle_walking(&mut self, world: &World) -> Result<bool, LoadError> {
        let View { position, altitude, .. } = self.view;
        let ends_on_foot = self.glide.as_ref().map_or(!self.is_walking && altitude > 0.0, |glide| !glide.ends_on_foot);
        let from = position.extend(altitude.max(0.0).into());
        let to = if ends_on_foot { footing_under(world, position, altitude)? } else { Some(from + DVec3::Z) };
        let Some(to) = to else { return Ok(false) };
        self.is_walking = false;
        self.glide = Some(Glide { from, to, progress: 0.0, ends_on_foot });
        self.was_steered = true;
        Ok(true)
    }

    /// Draws a view at the game screen's size, waiting for every chunk.
    pub fn picture(
        &self,
        graphics: &mut Graphics,
        world: &World,
        view: &View,
    ) -> Result<image::RgbaImage, RenderError> {
        let target = Target::new(&graphics.gpu, self.screen_size())?;
        let view = View { pixel_scale: 1.0, ..view.clone() };
        graphics.renderer.set_world(world);
        let frame = graphics.renderer.draw(&view, &target, Patience::Wait);
        let mut image = target.read(&graphics.gpu)?;
        let own = BudgetTarget { screen: self.screen_size().into(), limit_ms: world.settings().budget.limit_ms };
        let estimate = Estimator::default().estimate(world, &view, own)?;
        crate::qa::add_legend(&mut image, &view, &frame, &estimate, world.settings());
        Ok(image)
    }
}
