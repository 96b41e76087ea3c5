//! The generated textures of the depth view: noise, clouds, and the cabin window.

use std::cell::OnceCell;
use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3};

use super::picture::{Picture, translucent};
use super::texture::{Texture, Uploader};
use crate::world::{TilePos, hash};

const NOISE_TEXELS: i32 = 128;
const CLOUD_TEXELS: IVec2 = IVec2::new(256, 176);
const CABIN_TEXELS: IVec2 = IVec2::new(960, 600);

/// Textures that are generated when first needed.
#[derive(Default)]
pub struct Backdrops {
    noise: OnceCell<Arc<Texture>>,
    clouds: [OnceCell<Arc<Texture>>; 5],
    pub cabin: OnceCell<Arc<Texture>>,
}

impl Backdrops {
    /// Noise that repeats: the shadows of clouds in red, and waves in green.
    pub fn noise(&self, uploader: &Uploader) -> &Arc<Texture> {
        self.noise.get_or_init(|| {
            uploader.upload_smooth(&Picture::from_fn(IVec2::splat(NOISE_TEXELS), |at| {
                let at = at.as_vec2() / NOISE_TEXELS as f32;
                let clouds = noise(1, at, &[(6, 0.56), (13, 0.29), (29, 0.15)]);
                // Bending the noise hides its grid.
                let bent = at + Vec2::from([8, 9].map(|seed| noise(seed, at, &[(9, 0.075)])));
                translucent(Vec3::new(clouds, noise(2, bent, &[(11, 0.45), (27, 0.55)]), 0.0), 1.0)
            }))
        })
    }

    /// The cloud that a number picks.
    pub fn cloud(&self, uploader: &Uploader, pick: u64) -> &Arc<Texture> {
        let which = pick % self.clouds.len() as u64;
        self.clouds[which as usize].get_or_init(|| uploader.upload_smooth(&cloud(which)))
    }
}

/// Smooth noise from 0 to 1 that repeats in every unit square. Each octave has some cells across, and a weight.
fn noise(seed: u64, at: Vec2, octaves: &[(i32, f32)]) -> f32 {
    let octave = |&(cells, weight): &(i32, f32)| {
        let point = at * cells as f32;
        let cell = point.floor().as_ivec2();
        let share = point.fract_gl();
        let share = share * share * (3.0 - 2.0 * share);
        let value = |dx: i32, dy: i32| {
            let corner = TilePos::new((cell.x + dx).rem_euclid(cells), (cell.y + dy).rem_euclid(cells));
            hash::unit(hash::at(seed << 8 | cells as u64, corner)) as f32
        };
        let row = |dy| value(0, dy) + (value(1, dy) - value(0, dy)) * share.x;
        (row(0) + (row(1) - row(0)) * share.y) * weight
    };
    octaves.iter().map(octave).sum()
}

/// A heap of billows, lit from the north-west.
fn cloud(seed: u64) -> Picture {
    let size = CLOUD_TEXELS.as_vec2();
    let thickness = Vec::from_iter((0..CLOUD_TEXELS.element_product()).map(|index| {
        let at = IVec2::new(index % CLOUD_TEXELS.x, index / CLOUD_TEXELS.x).as_vec2();
        let outward = (at / size * 2.0 - 1.0).length();
        let billows = noise(seed + 3, at / size.x, &[(4, 0.5), (9, 0.27), (19, 0.14), (41, 0.09)]);
        (billows * 1.5 - 0.28 - 0.62 * outward * outward).min(2.0 * (0.98 - outward))
    }));
    let at = |at: IVec2| {
        let at = at.clamp(IVec2::ZERO, CLOUD_TEXELS - 1);
        thickness[(at.y * CLOUD_TEXELS.x + at.x) as usize]
    };
    Picture::from_fn(CLOUD_TEXELS, |texel| {
        let rise = 2.0 * at(texel) - at(texel - IVec2::new(2, 3)) - at(texel - IVec2::new(6, 9));
        let cover = (at(texel) * 5.5).clamp(0.0, 1.0);
        let light = (0.84 + rise * 0.9).clamp(0.0, 1.0);
        translucent(Vec3::new(0.45, 0.55, 0.76).lerp(Vec3::ONE, light), cover * cover * (3.0 - 2.0 * cover))
    })
}

pub(super) fn cabin() -> Picture {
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
