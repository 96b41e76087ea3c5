//! The view from aboard a vessel in the air: the planet below, and then the decks over it.

use glam::DVec2;

use super::lens::{Lens, eased, grounded};
use super::stage::{Settling, Stage, street_exposure};
use crate::render::draw_list::DrawList;
use crate::render::frame::Drew;
use crate::render::gpu::Target;
use crate::render::renderer::Renderer;
use crate::render::scene_cache::Patience;
use crate::scene::{DepthRules, VesselPose, View};
use crate::world::{Floor, Height, TilePos};

/// Floors of climbing over which the decks stop taking the shade and the lift of the ground that they left.
const SETTLING: f32 = 1.5;

impl Renderer {
    /// A view of the decks, moved so that they meet the ground at the lift that they will have when landed.
    pub(super) fn settled(&self, view: &View, vessel: VesselPose) -> (View, Settling) {
        let settings = self.world().settings();
        let middle = TilePos::under(vessel.position);
        let ground =
            self.scene_cache.chunk(middle.chunk()).map_or(Height::MAX, |near| near.chunk.height(middle.local()));
        let near = 1.0 - eased(vessel.altitude / SETTLING);
        let sunk = (settings.lift(Height::MAX) - settings.lift(ground)) * near;
        let [exposure, tint] = [street_exposure(settings), f32::from(settings.relief.tint(ground).max(1)) / 255.0]
            .map(|landed| 1.0 + (landed - 1.0) * near);
        let settling = Settling { shade: exposure * tint, tint, sunk, turn: vessel.heading.to_radians() };
        (View { position: view.position - DVec2::Y * f64::from(sunk), ..view.clone() }, settling)
    }

    pub(super) fn draw_aboard(
        &mut self,
        view: &View,
        vessel: VesselPose,
        target: &Target,
    ) -> (DrawList, Vec<(Floor, Drew)>) {
        let world = self.world().clone();
        let rules = DepthRules(world.settings());
        let middle = world.prefab(vessel.prefab).map_or(DVec2::ZERO, |hull| hull.size.rect().max.corner() / 2.0);
        let turn = vessel.heading.to_radians();
        let on_deck = DVec2::from_angle(turn.into()).rotate(world.size().point_delta(middle, view.position));
        let altitude = view.floor().number().max(0) as f32 + vessel.altitude;
        let below = View {
            position: world.size().wrap_point(vessel.position + on_deck),
            altitude,
            footing: grounded(vessel.altitude),
            avatar: false,
            ..view.clone()
        };
        // A game's own entities are those on the decks.
        let given = (self.given.take(), std::mem::take(&mut self.game_actors));
        let list = self.start_list(view, target).turned(-turn);
        let mut stage = Stage::new(self, &world, (&below, Lens::from_deck(rules, &below, vessel.altitude)), list);
        stage.aboard = Some(vessel);
        let has_floors = stage.draw_ground();
        stage.draw_stars(stage.lens.sky.powi(4));
        if !has_floors {
            stage.draw_vessels(false);
        }
        stage.draw_vessels(true);
        stage.draw_clouds(vessel.altitude, stage.lens.sky);
        let list = stage.list;
        let next_change = list.next_change;
        self.recorder.push(list, target);
        (self.given, self.game_actors) = given;

        let (view, settling) = self.settled(view, vessel);
        let mut decks = self.start_list(&view, target);
        decks.background = None;
        decks.changes_at(next_change);
        self.on_decks(|renderer| {
            // A vessel is small, and would otherwise blink out as it takes off.
            renderer.scene_cache.begin_frame(Patience::Wait);
            let drawn = renderer.lay_out(&view, decks, settling);
            drop(renderer.scene_cache.end_frame());
            drawn
        })
    }
}
