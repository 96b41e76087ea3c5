//! Vessels in the air, each as a picture of its hull from above.

use std::sync::Arc;

use glam::Vec2;

use super::stage::Stage;
use crate::render::draw_list::{Quad, Shade, Span};
use crate::render::picture::Picture;
use crate::render::still::Still;
use crate::render::texture::Texture;
use crate::scene::{VesselPose, vessels_at};
use crate::world::{Document, DocumentKey, PrefabId};

/// Texels to a tile.
const FINEST: u32 = 16;
/// Pixels to a tile for a vessel that is level with the camera in the open sky. At the taxi's own scale a vessel would
/// fill the screen.
const SKY_SCALE: f32 = 9.0;
/// Floors above the ceiling over which a vessel's scale eases to [`SKY_SCALE`].
const SKY_EASING: f32 = 5.0;
const SHADOW: f32 = 0.22;
/// Floors within which a vessel is level with the taxi, and does not hide it.
const LEVEL: f32 = 0.5;

impl Stage<'_> {
    fn hull(&mut self, id: PrefabId) -> Option<(Arc<Texture>, Span)> {
        let prefab = self.world.prefab(id).ok()?;
        let baker = &self.renderer.scene_cache.baker;
        if self.renderer.hulls.0.get(&id).is_none_or(|(drawn, _)| !Arc::ptr_eq(drawn, prefab)) {
            let mut world = self.world.clone();
            world.put(DocumentKey::Prefab(id), Document::Prefab(prefab.without_sky(world.catalog()).into()));
            let size = [prefab.size.width, prefab.size.height].map(|tiles| (tiles as u32 * FINEST).min(2048));
            let image = Still { area: prefab.size.rect(), prefab: Some(id), floor: None, size: Some(size), clock: 0.0 }
                .draw(&world, &baker.art, || {});
            let texture = image.ok().map(|image| baker.uploader.upload_smooth(&Picture::from_image(&image)));
            self.renderer.hulls.0.insert(id, (prefab.clone(), texture));
        }
        let size = prefab.size.rect().max.corner().as_vec2();
        Some((self.renderer.hulls.0[&id].1.clone()?, Span::new(-size / 2.0, size)))
    }

    /// Above the ceiling the ground is a map, so a vessel's scale lies between the map's and its own by how high it is.
    fn vessel_scale(&self, altitude: f32) -> f32 {
        let above_ceiling = (self.view.altitude - self.rules.ceiling()).max(0.0) * (1.0 - self.view.footing);
        if above_ceiling <= 0.0 {
            return self.scale(altitude);
        }
        let at_ceiling = self.rules.zoom(self.rules.ceiling()) * self.world.settings().tile_size as f32;
        let level =
            (at_ceiling + (SKY_SCALE - at_ceiling) * (above_ceiling / SKY_EASING).min(1.0)) * self.view.pixel_scale;
        let share = altitude / self.view.altitude;
        if share <= 1.0 {
            self.scale(0.0).powf(1.0 - share) * level.powf(share)
        } else {
            level * self.rules.scale(self.view.altitude - altitude)
        }
    }

    /// Draws the vessels below the camera, or with `above` those over it, which grow and fade out as flyers do.
    pub fn draw_vessels(&mut self, above: bool) {
        let is_under_a_roof = self.view.is_on_foot() && self.is_indoors(self.view.floor(), self.view.position);
        let mut poses = self.view.vessels.clone().unwrap_or_else(|| vessels_at(self.world, self.view.clock));
        poses.retain(|pose| {
            !is_under_a_roof && !self.world.is_vessel_only() && (pose.altitude > self.view.altitude + LEVEL) == above
        });
        poses.sort_by(|a, b| a.altitude.total_cmp(&b.altitude));
        for VesselPose { prefab, position, altitude, heading } in poses {
            let at = self.world.size().point_delta(self.view.position, position).as_vec2();
            let rise = altitude - self.view.altitude;
            let reach = self.list.reach.length() / self.scale(0.0).min(self.vessel_scale(altitude));
            let Some((texture, tiles)) = (at.length() < reach + 100.0).then(|| self.hull(prefab)).flatten() else {
                continue;
            };
            let lit = self
                .shade(Shade::PLAIN.level, (-rise / 4.0).clamp(0.0, 3.0))
                .faded((1.0 - rise.max(0.0) / self.rules.ceiling()).max(0.0).powi(2));
            let shadow = Shade::PLAIN
                .times(glam::Vec3::ZERO)
                .faded(SHADOW * (self.rules.sky_from() - self.view.altitude).clamp(0.0, 1.0));
            for (scale, shade) in [(self.scale(0.0), shadow), (self.vessel_scale(altitude), lit)] {
                let corners = tiles.corners().map(|corner| Vec2::from_angle(heading.to_radians()).rotate(corner) + at);
                self.list.push(Quad {
                    corners,
                    may_skip_filtering: false,
                    ..Quad::flat(&texture, tiles, scale, shade)
                });
            }
        }
    }
}
