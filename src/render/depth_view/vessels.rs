//! Vessels, each as a picture of its hull from above.

use std::sync::Arc;

use glam::Vec2;

use super::actors::FLYER_LIGHTS;
use super::lens::{Lens, eased};
use super::stage::Stage;
use crate::render::bake::Caster;
use crate::render::draw_list::{Quad, Shader};
use crate::render::hull::Hull;
use crate::render::shade::Shade;
use crate::render::span::Span;
use crate::scene::{VesselPose, vessels_at};
use crate::world::PrefabId;

/// Pixels to a tile for a vessel that is level with the camera in the open sky. At the taxi's own scale a vessel would
/// fill the screen.
const SKY_SCALE: f32 = 9.0;
/// Floors above the ceiling over which a vessel's scale eases to [`SKY_SCALE`].
const SKY_EASING: f32 = 5.0;
/// A vessel's shadow falls as if it were no higher than this many floors, so that it stays in sight.
const HIGHEST_SHADOW: f32 = 12.0;
/// The share of the way up a hull at whose scale it is drawn, so that it keeps its size when it lands.
const WIDEST_DECK: f32 = 0.75;
/// Floors within which a vessel is level with the taxi, and does not hide it.
const LEVEL: f32 = 0.5;
/// Floors of climbing over which a hull's tiles are rounded off.
const ROUNDING: f32 = 1.0;

/// How far a hull is rounded off by its height, from 0 to 1.
fn roundness(pose: VesselPose) -> f32 {
    eased(pose.altitude / ROUNDING)
}

/// How strongly a hull's square form shows. It stays whole until the round one half covers it.
fn squareness(roundness: f32) -> f32 {
    (2.0 - 2.0 * roundness).min(1.0)
}

impl Stage<'_> {
    fn hull(&mut self, id: PrefabId) -> Option<Arc<Hull>> {
        let prefab = self.world.prefab(id).ok()?;
        if self.renderer.hulls.get(&id).is_none_or(|(drawn, _)| !Arc::ptr_eq(drawn, prefab)) {
            let hull = Hull::of(&self.renderer.scene_cache.baker, id, prefab);
            self.renderer.hulls.insert(id, (prefab.clone(), hull.map(Arc::new)));
        }
        self.renderer.hulls[&id].1.clone()
    }

    /// The vessels other than the walker's own, from the lowest up.
    fn vessels(&self) -> Vec<VesselPose> {
        let mut poses = self.view.vessels.clone().unwrap_or_else(|| vessels_at(self.world, self.view.clock));
        let is_own = |pose: &VesselPose| {
            self.aboard.is_some_and(|own| {
                own.prefab == pose.prefab && self.world.size().point_delta(own.position, pose.position).length() < 2.0
            })
        };
        poses.retain(|pose| !self.world.is_vessel_only() && !is_own(pose));
        poses.sort_by(|a, b| a.altitude.total_cmp(&b.altitude));
        poses
    }

    /// The whole vessels on the ground. They are part of the planet, so their tiles are drawn with it.
    fn landed_vessels(&self) -> Vec<VesselPose> {
        let landed =
            self.world.overlay().vessels.values().filter(|vessel| !vessel.is_wreck && !self.world.is_vessel_only());
        Vec::from_iter(landed.map(|vessel| VesselPose {
            prefab: vessel.placement.prefab,
            position: vessel.rect().middle(),
            altitude: 0.0,
            heading: 0.0,
        }))
    }

    /// A vessel's hull and its corners from the camera, if it is near enough to show at some pixels to a tile.
    fn placed_hull(&mut self, pose: VesselPose, scale: f32) -> Option<(Arc<Hull>, [Vec2; 4])> {
        let way = self.world.size().point_delta(self.view.position, pose.position);
        let lift = self.lift_at(self.view.position + way) * (1.0 - roundness(pose));
        let at = way.as_vec2() - Vec2::Y * lift;
        let hull = (at.length() < self.list.reach.length() / scale + 140.0).then(|| self.hull(pose.prefab))??;
        let corners =
            hull.tiles.corners().map(|corner| Vec2::from_angle(pose.heading.to_radians()).rotate(corner) + at);
        Some((hull, corners))
    }

    /// Adds the shadows of vessels to the frame's light. Near the ground they sharpen into those of landed ones.
    pub fn cast_vessel_shadows(&mut self, texel: f32) {
        for pose in self.vessels().into_iter().chain(self.aboard) {
            let Some((hull, corners)) = self.placed_hull(pose, self.scale(0.0)) else { continue };
            let drift = self.sunlight.shadow * (0.7 * (pose.altitude + hull.height - 1.0)).min(HIGHEST_SHADOW);
            let round = roundness(pose);
            let turn = Vec2::from_angle(pose.heading.to_radians());
            for &Caster { tiles, levels } in hull.casters.iter().filter(|_| round < 1.0) {
                let tiles = Span::round(tiles.corners().map(|corner| turn.rotate(corner)))
                    .moved(corners[0].midpoint(corners[3]));
                let caster = Caster { tiles, levels: levels.map(|level| level + pose.altitude) };
                self.cast_shadow(caster, texel, squareness(round));
            }
            let quad = Quad::flat(&hull.shadow, hull.tiles, 1.0, Shade::PLAIN.faded(0.85 * (2.0 * round).min(1.0)));
            self.list.push_to_light(Shader::Silhouette, Quad { corners: corners.map(|corner| corner + drift), ..quad });
        }
    }

    /// Above the ceiling the ground is a map, so a vessel's scale lies between the map's and its own by how high it is.
    fn vessel_scale(&self, altitude: f32) -> f32 {
        let above_ceiling = (self.view.altitude - self.rules.ceiling()).max(0.0) * (1.0 - self.view.footing);
        if above_ceiling <= 0.0 || self.aboard.is_some() {
            return self.scale(altitude);
        }
        let at_ceiling = self.rules.zoom(self.rules.ceiling()) * self.world.settings().tile_size as f32;
        let level =
            (at_ceiling + (SKY_SCALE - at_ceiling) * (above_ceiling / SKY_EASING).min(1.0)) * self.view.pixel_scale;
        let share = altitude / self.view.altitude;
        let over_map = match share <= 1.0 {
            true => self.scale(0.0).powf(1.0 - share) * level.powf(share),
            false => level * self.rules.scale(self.view.altitude - altitude),
        };
        over_map + (self.scale(altitude) - over_map) * self.lens.standing
    }

    /// Draws the vessels below the camera, or with `above` those over it, which grow and fade out as flyers do.
    pub fn draw_vessels(&mut self, above: bool) {
        let is_under_a_roof = self.view.is_on_foot() && self.is_indoors(self.view.floor(), self.view.position);
        // The ground scope looks past them. Over its picture they would look like toys.
        if is_under_a_roof || self.lens.dimming <= 0.0 {
            return;
        }
        let in_sight = Lens::scope(self.rules, self.view).map_or(1.0, |scope| scope.sky);
        let landed = self.landed_vessels().into_iter().map(|pose| (pose, true));
        for (pose, is_landed) in landed.chain(self.vessels().into_iter().map(|pose| (pose, false))) {
            let rise = pose.altitude - self.view.altitude;
            let scale = self.vessel_scale(pose.altitude);
            let Some((hull, corners)) = ((rise > LEVEL) == above).then(|| self.placed_hull(pose, scale)).flatten()
            else {
                continue;
            };
            let scale = scale * self.rules.scale(-hull.height * self.lens.standing * WIDEST_DECK);
            let light = self.sunlight.total() + FLYER_LIGHTS * 0.4 * self.lamps;
            let shade = Shade::PLAIN.painted(light).toward(self.sunlight.air, (-rise / 80.0).clamp(0.0, 0.25));
            let shade = shade.faded(in_sight * (1.0 - rise.max(0.0) / self.rules.ceiling()).max(0.0).powi(2));
            // From over its roof it is round even on the ground, so that it keeps its shape at touchdown.
            let from_above = eased(-rise - hull.height) * (1.0 - self.lens.on_foot) * (1.0 - self.lens.sky);
            let round = roundness(pose).max(from_above);
            let leeward = Vec2::from_angle(pose.heading.to_radians()).dot(self.sunlight.shadow.normalize());
            let sunny = self.sunlight.direct.element_sum() / self.sunlight.total().element_sum();
            let layers = [
                (&hull.square, if is_landed { 0.0 } else { squareness(round) }),
                (&hull.picture, round),
                (&hull.flanks[usize::from(leeward > 0.0)], round * leeward.abs() * (2.5 * sunny).min(1.0)),
            ];
            for (texture, opacity) in layers {
                self.list.push(Quad { corners, ..Quad::flat(texture, hull.tiles, scale, shade.faded(opacity)) });
            }
        }
    }
}
