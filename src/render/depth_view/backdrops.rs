//! The sky, and the cabin window that a passenger looks through.

use std::cell::OnceCell;
use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3};

use super::stage::Stage;
use crate::render::draw_list::{Quad, Shade, Span};
use crate::render::picture::{Picture, translucent};
use crate::render::pipeline::Texture;
use crate::world::{TilePos, hash};

const SKY: Vec3 = Vec3::new(0.33, 0.56, 0.85);
const CLOUD_TEXELS: i32 = 256;
const CABIN_TEXELS: IVec2 = IVec2::new(960, 600);

/// Textures that are generated when first needed.
#[derive(Default)]
pub struct Backdrops {
    clouds: OnceCell<Arc<Texture>>,
    cabin: OnceCell<Arc<Texture>>,
}

/// Smooth noise from 0 to 1 that repeats every [`CLOUD_TEXELS`].
fn cloudiness(at: IVec2) -> f32 {
    let octave = |cells: i32| {
        let point = at.as_vec2() * cells as f32 / CLOUD_TEXELS as f32;
        let cell = point.floor().as_ivec2();
        let share = point.fract_gl();
        let share = share * share * (3.0 - 2.0 * share);
        let value = |dx: i32, dy: i32| {
            hash::unit(hash::at(
                cells as u64,
                TilePos::new((cell.x + dx).rem_euclid(cells), (cell.y + dy).rem_euclid(cells)),
            )) as f32
        };
        let row = |dy| value(0, dy) + (value(1, dy) - value(0, dy)) * share.x;
        row(0) + (row(1) - row(0)) * share.y
    };
    [(4, 0.48), (8, 0.27), (16, 0.14), (32, 0.07), (64, 0.04)]
        .into_iter()
        .map(|(cells, weight)| octave(cells) * weight)
        .sum()
}

fn clouds() -> Picture {
    Picture::from_fn(IVec2::splat(CLOUD_TEXELS + 2), |at| {
        let here = cloudiness(at - 1);
        let sunward = cloudiness(at - 5);
        let light = (0.86 + (here - sunward) * 2.2).clamp(0.0, 1.0);
        translucent(Vec3::new(0.42, 0.52, 0.72).lerp(Vec3::ONE, light), ((here - 0.5) * 6.0).clamp(0.0, 1.0))
    })
}

fn cabin() -> Picture {
    Picture::from_fn(CABIN_TEXELS, |at| {
        let point = at.as_vec2() + 0.5 - CABIN_TEXELS.as_vec2() / 2.0;
        let corner = 110.0;
        let beyond = point.abs() - (CABIN_TEXELS.as_vec2() / 2.0 - 34.0 - corner);
        // Texels outside the glass, which is a rounded rectangle.
        let outside = beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - corner;
        let lit = -point.normalize_or_zero().dot(Vec2::splat(0.707));
        match outside {
            ..0.0 => translucent(
                Vec3::splat(0.02),
                (1.0 + outside / 26.0).max(0.0).powi(3) * 0.55 + (1.0 + outside).max(0.0) * 0.45,
            ),
            ..5.0 => translucent(Vec3::splat(0.06), 1.0),
            ..12.0 => translucent(Vec3::new(0.93, 0.72, 0.16) * (0.72 - 0.22 * lit), 1.0),
            _ => translucent(Vec3::new(0.17, 0.19, 0.24) * (1.15 - (outside - 12.0) / 130.0), 1.0),
        }
    })
}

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
