//! The depth view: each lower floor smaller and dimmer, in the four modes and the fades between them.

mod actors;
mod backdrops;
mod floors;
mod overlays;
mod pick;
mod stage;
mod vessels;

pub use pick::Hit;

use self::stage::Stage;
use super::bake::Style;
use super::draw_list::{DrawList, Shade};
use super::frame::Frame;
use super::gpu::Target;
use super::plan_view::draw_flat;
use super::renderer::Renderer;
use super::scene_cache::Patience;
use crate::scene::{DepthRules, View};

/// Floors above the ceiling between which flight fades into the map.
const MAP_FADE: std::ops::Range<f32> = 0.75..1.25;
/// Floors above the ceiling over which the map's dimming fades out.
const MAP_CLEARING: f32 = 4.0;
/// Floors below the top of map mode over which the map fades into the sky.
const SKY_FADE: f32 = 1.5;

impl Renderer {
    /// Draws the depth view into a target.
    pub fn draw(&mut self, view: &View, target: &Target, patience: Patience) -> Frame {
        self.scene_cache.begin_frame(patience);
        let world = self.world().clone();
        let rules = DepthRules(world.settings());
        let view = &View { position: world.size().wrap_point(view.position), ..view.clone() };
        let background = world.settings().depth.dim_colour.to_vec3() * view.time.light();
        let list = DrawList::new(target.size(), background, self.tile_clock.unwrap_or(view.clock));
        let mut stage = Stage::new(self, &world, view, list);

        let airborne = 1.0 - view.footing;
        let above_ceiling = view.altitude - rules.ceiling();
        let sky = ((view.altitude - rules.sky_from()) / SKY_FADE + 1.0).clamp(0.0, 1.0) * airborne;
        let ground = if view.ground_scope { 1.0 } else { 1.0 - sky };
        let map = ((above_ceiling - MAP_FADE.start) / (MAP_FADE.end - MAP_FADE.start)).clamp(0.0, 1.0) * airborne;

        if ground > 0.0 {
            if map < 1.0 {
                stage.draw_floors();
            }
            if map > 0.0 {
                let clearing = (above_ceiling / MAP_CLEARING).clamp(0.0, 1.0);
                let distance = rules.ceiling() + (1.0 - rules.ceiling()) * clearing;
                let shade = Shade { level: Shade::PLAIN.level, ..stage.shade(0.0, distance) }.faded(map);
                let scale = stage.scale(0.0);
                draw_flat(&mut stage.renderer.scene_cache, &mut stage.list, (view.position, scale), Style::Map, shade);
            }
            stage.draw_overlays(map);
        }
        stage.draw_sky(sky, 1.0 - ground);
        stage.draw_vessels(false);
        stage.draw_airborne();
        stage.draw_vessels(true);
        stage.draw_cabin();
        let Stage { list, drew, .. } = stage;
        self.finish_frame(&list, target, drew.into_iter().rev().collect())
    }
}
