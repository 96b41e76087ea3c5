//! The depth view: each lower floor smaller and dimmer, in the four modes and the fades between them.

mod actors;
mod backdrops;
mod floors;
mod overlays;
mod pick;
mod stage;
mod vessels;

pub(super) use backdrops::Backdrops;
pub use pick::Hit;
pub(super) use vessels::Hulls;

use self::stage::Stage;
use super::bake::Style;
use super::draw_list::{DrawList, Shade};
use super::plan_view::draw_flat;
use super::{Patience, Renderer, Target};
use crate::scene::{DepthRules, View};
use crate::world::{Floor, LoadError};

/// Floors above the ceiling between which flight fades into the map.
const MAP_FADE: std::ops::Range<f32> = 0.75..1.25;
/// Floors above the ceiling over which the map's dimming fades out.
const MAP_CLEARING: f32 = 4.0;
/// Floors below the top of map mode over which the map fades into the sky.
const SKY_FADE: f32 = 1.5;

/// Counts of what one floor put on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drew {
    /// Chunks whose tiles showed.
    pub tile_chunks: u32,
    /// Chunks whose objects showed.
    pub object_chunks: u32,
    /// Chunks that showed in flat colours.
    pub flat_chunks: u32,
    /// Straight runs of outer wall.
    pub walls: u32,
    /// Entities that were drawn as sprites.
    pub sprites: u32,
    /// Entities that were drawn as dots.
    pub dots: u32,
}

/// The result of drawing a frame. Until it is dropped, the renderer keeps the chunks and pictures that it used.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Frame {
    /// False while some of the view is still being prepared.
    pub is_complete: bool,
    /// A file that the view needed and could not read.
    pub error: Option<LoadError>,
    /// What each floor put on the screen.
    pub drew: Vec<(Floor, Drew)>,
    pub(super) _hold: Option<std::sync::Arc<dyn std::any::Any + Send + Sync>>,
}

impl Frame {
    /// What one floor put on the screen. The counts are 0 for a floor that was not drawn.
    pub fn drew_on(&self, floor: Floor) -> Drew {
        self.drew.iter().find(|&&(drawn, _)| drawn == floor).map(|&(_, drew)| drew).unwrap_or_default()
    }
}

impl Renderer {
    /// Draws the depth view into a target.
    pub fn draw(&mut self, view: &View, target: &Target, patience: Patience) -> Frame {
        self.scene_cache.begin_frame(patience);
        let world = self.world().clone();
        let rules = DepthRules(world.settings());
        let view = &View { position: world.size().wrap_point(view.position), ..view.clone() };
        let list = DrawList::new(target.size(), world.settings().depth.dim_colour.to_vec3() * view.time.light());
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
