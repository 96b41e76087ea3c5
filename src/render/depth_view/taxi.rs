//! The taxi, which is always in the middle of the picture.

use glam::{DVec2, Vec2, Vec3};

use super::stage::Stage;
use crate::render::draw_list::Quad;
use crate::render::entities::Spot;
use crate::render::shade::Shade;
use crate::render::span::Span;
use crate::world::{Part, TilePos, TileRect};

const STAND_IN: Vec3 = Vec3::new(1.0, 0.8, 0.2);
/// Tiles from its middle between which a building comes to overlap it.
const OVERLAP: std::ops::Range<f32> = 3.0..2.0;

impl Stage<'_> {
    /// Pixels to a tile for the taxi. It keeps the size that it has at its own altitude, up to the ceiling.
    pub fn taxi_scale(&self) -> f32 {
        let zoom = self.rules.zoom(self.view.zoom_altitude.min(self.rules.ceiling()));
        zoom * self.world.settings().tile_size as f32 * self.view.pixel_scale
    }

    pub fn draw_taxi(&mut self) {
        let in_flight = 1.0 - self.lens.on_foot;
        let spot = Spot::new(DVec2::ZERO, self.taxi_scale(), self.view.heading);
        // A dot stands in for a taxi or a walker that the project has no art for.
        for (part, share) in [(Part::Taxi, in_flight), (Part::Walker, self.lens.on_foot)] {
            if self.view.avatar && share > 0.0 && self.avatar(part).is_none() {
                let shade = Shade::PLAIN.painted(STAND_IN).faded(share);
                self.renderer.sprites.draw_dot(&mut self.list, spot, shade);
            }
        }
        if self.avatar(Part::Taxi).is_some() {
            let glow = Shade::PLAIN.painted(Vec3::new(1.0, 0.9, 0.6)).faded(0.3 * self.lamps * in_flight);
            self.list.push(Quad::flat(&self.renderer.sprites.halo, Span::about(Vec2::ZERO, 3.5), spot.scale, glow));
        }
        self.draw_taxi_art(in_flight);
    }

    fn draw_taxi_art(&mut self, opacity: f32) {
        let Some(taxi) = self.avatar(Part::Taxi) else { return };
        let spot = Spot::new(DVec2::ZERO, self.taxi_scale(), self.view.heading);
        let lit = Shade::PLAIN.painted(self.sunlight.total().lerp(Vec3::ONE, 0.25 + 0.6 * self.lamps));
        // It is always in view, so it follows the view's own clock and asks for no frames. A window can then rest.
        let tiles = (std::mem::replace(&mut self.list.clock, self.view.clock), self.list.next_change);
        self.draw_sprite(taxi, spot, lit.faded(opacity));
        (self.list.clock, self.list.next_change) = tiles;
    }

    /// Draws it once more, over any building that reaches its altitude and would hide some of it. Its art is wider than the
    /// room that it keeps from a wall.
    pub fn draw_taxi_again(&mut self) {
        let point = self.view.position + DVec2::Y * f64::from(self.lift_at(self.view.position));
        let overlap = |pos: TilePos| {
            let top = self.chunk_at(pos).map_or(0, |near| near.massing.skyline(pos.local()).number());
            // It starts a little early, so that nothing changes at the moment that a roof passes.
            let reaches = ((top as f32 - self.lens.eye) * 4.0 + 1.0).clamp(0.0, 1.0) * f32::from(top > 0);
            let away = point.clamp(pos.corner(), pos.corner() + 1.0).distance(point) as f32;
            reaches * ((OVERLAP.start - away) / (OVERLAP.start - OVERLAP.end)).clamp(0.0, 1.0)
        };
        let near = TileRect::single(TilePos::under(point)).grown(OVERLAP.start as i32);
        self.draw_taxi_art(near.tiles().map(overlap).fold(0.0, f32::max) * (1.0 - self.lens.on_foot));
    }
}
