//! Choosing what a view shows: floors, the map, the sky or the ground scope.

use super::lens::{Lens, eased};
use super::stage::{Settling, Stage};
use crate::render::draw_list::DrawList;
use crate::render::frame::{Drew, Frame};
use crate::render::gpu::Target;
use crate::render::renderer::Renderer;
use crate::render::scene_cache::Patience;
use crate::scene::{DepthRules, Tier, View};
use crate::world::Floor;

/// The radius of what fades round the taxi, in its own tiles.
const HOLE: f32 = 3.4;
/// Floors above the map over which the sky gains its glow.
const GLOW_FADE: f32 = 3.0;

impl Renderer {
    /// Draws the depth view into a target.
    pub fn draw(&mut self, view: &View, target: &Target, patience: Patience) -> Frame {
        self.scene_cache.begin_frame(patience);
        self.near_camera.may_lag = self.scene_cache.is_in_window();
        let (list, drew) = match self.decks.as_ref().map(|decks| decks.vessel) {
            Some(vessel) => self.draw_aboard(view, vessel, target),
            None => self.lay_out(view, self.start_list(view, target), Settling::NONE),
        };
        self.finish_frame(list, target, drew)
    }

    pub(super) fn start_list(&self, view: &View, target: &Target) -> DrawList {
        let mut list = DrawList::new(target.size(), glam::Vec3::ZERO, self.tile_clock.unwrap_or(view.clock));
        list.enlarged = self.enlarged_sampling();
        list
    }

    /// Lists the quads of a view, and counts them for each floor from the top down.
    pub(super) fn lay_out(
        &mut self,
        view: &View,
        list: DrawList,
        settling: Settling,
    ) -> (DrawList, Vec<(Floor, Drew)>) {
        let world = self.world().clone();
        let rules = DepthRules(world.settings());
        let view = &View { position: world.size().wrap_point(view.position), ..view.clone() };
        let lens = Lens::of(rules, view);
        let scope = Lens::scope(rules, view);
        let scoped = View { forced_tier: view.forced_tier.or(Some(Tier::Full)), avatar: false, ..view.clone() };
        let mut stage = Stage::new(self, &world, scope.map_or((view, lens), |scope| (&scoped, scope)), list);
        stage.settling = settling;
        stage.sunlight.shadow = glam::Vec2::from_angle(-settling.turn).rotate(stage.sunlight.shadow);
        stage.list.hole = HOLE * stage.taxi_scale();

        let has_floors = stage.draw_ground();
        (stage.view, stage.lens) = (view, lens);
        let in_sky = (1.0 - view.footing) * scope.map_or(1.0, |scope| scope.sky);
        stage.draw_sky(in_sky * eased((view.altitude - rules.sky_from()) / GLOW_FADE));
        stage.draw_clouds(view.altitude, in_sky);
        if !has_floors || scope.is_some() || lens.on_foot >= 1.0 {
            stage.draw_vessels(false);
            stage.draw_taxi();
        }
        stage.draw_over_walker();
        stage.draw_vessels(true);
        stage.draw_cabin();
        (stage.list, stage.drew.into_iter().rev().collect())
    }
}

impl Stage<'_> {
    /// Draws the floors or the map, unless only sky shows. Says whether it drew floors.
    pub fn draw_ground(&mut self) -> bool {
        let settings = self.world.settings();
        let is_in_sky = self.world.is_vessel_only();
        let void = settings.depth.dim_colour.to_vec3() * 0.6 * self.view.time.light();
        self.set_background(void.lerp(self.sunlight.open_sky, if is_in_sky { 1.0 } else { self.lens.sky }));
        if is_in_sky && self.list.background.is_some() {
            self.draw_stars(self.view.footing);
            self.draw_clouds(self.rules.sky_from() + 2.0, self.view.footing);
        }
        if self.lens.sky >= 1.0 {
            return false;
        }
        let has_floors = self.lens.standing > 0.0;
        if has_floors {
            self.draw_floors();
        } else {
            self.draw_map();
        }
        self.draw_overlays();
        has_floors
    }
}
