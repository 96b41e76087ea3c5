//! The sky, and the cabin window that a passenger looks through.

use glam::{IVec2, Vec2, Vec3};

use super::stage::Stage;
use crate::render::backdrop_textures::{CLOUD_TEXELS, cabin, clouds};
use crate::render::draw_list::{Quad, Shade, Span};

const SKY: Vec3 = Vec3::new(0.33, 0.56, 0.85);

impl Stage<'_> {
    fn screen(&self) -> Span {
        Span { min: -self.list.reach, max: self.list.reach }
    }

    /// Draws the open sky with opacity `cover`, and clouds with opacity `clouds_shown`. Through a ground scope only
    /// thin clouds show.
    pub fn draw_sky(&mut self, clouds_shown: f32, cover: f32) {
        if clouds_shown <= 0.0 {
            return;
        }
        let daylight = Shade::PLAIN.times(self.view.time.light());
        let screen = self.screen();
        self.renderer.sprites.draw_block(&mut self.list, screen, 1.0, daylight.painted(SKY).faded(cover));
        let texture =
            self.renderer.backdrops.clouds.get_or_init(|| self.renderer.pipeline.uploader.upload_smooth(&clouds()));
        let world = self.world.size().tiles().rect().max.corner();
        let climbed = (self.view.altitude - self.rules.sky_from()).max(-2.0);
        for (pixels, laps, opacity) in [(900.0, 2.0, 0.55), (2100.0, 3.0, 0.95)] {
            let side = pixels * self.view.pixel_scale / (1.0 + climbed / 120.0);
            // The clouds repeat a whole number of times across the world, so that they do not jump at its edge.
            let repeats = (world / 2048.0).round().max(glam::DVec2::ONE) * laps;
            let shift = (self.view.position / world * repeats + self.view.clock * 0.002 * laps).fract_gl().as_vec2();
            let count = (self.list.reach / side).ceil().as_ivec2() + 1;
            let shade = daylight.faded(opacity * clouds_shown * (0.2 + 0.8 * cover));
            for repeat in (-count.y..=count.y).flat_map(|y| (-count.x..=count.x).map(move |x| IVec2::new(x, y))) {
                let texels = Span::new(Vec2::ONE, Vec2::splat(CLOUD_TEXELS as f32));
                let place = Span { min: repeat.as_vec2() - shift, max: (repeat + 1).as_vec2() - shift };
                self.list.push(Quad { texels, ..Quad::flat(texture, place, side, shade) });
            }
        }
    }

    pub fn draw_cabin(&mut self) {
        if self.view.passenger_frame {
            let texture =
                self.renderer.backdrops.cabin.get_or_init(|| self.renderer.pipeline.uploader.upload_smooth(&cabin()));
            let shade = Shade::PLAIN.times(self.view.time.light().lerp(Vec3::ONE, 0.4)).faded(1.0 - self.view.footing);
            let screen = self.screen();
            self.list.push(Quad::flat(texture, screen, 1.0, shade));
        }
    }
}
