//! The generated textures of the depth view: clouds, and the cabin window.

use std::cell::OnceCell;
use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3};

use super::picture::{Picture, translucent};
use super::texture::Texture;
use crate::world::{TilePos, hash};

pub(super) const CLOUD_TEXELS: i32 = 256;
pub(super) const CABIN_TEXELS: IVec2 = IVec2::new(960, 600);

/// Textures that are generated when first needed.
#[derive(Default)]
pub struct Backdrops {
    pub clouds: OnceCell<Arc<Texture>>,
    pub cabin: OnceCell<Arc<Texture>>,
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

pub(super) fn clouds() -> Picture {
    Picture::from_fn(IVec2::splat(CLOUD_TEXELS + 2), |at| {
        let here = cloudiness(at - 1);
        let sunward = cloudiness(at - 5);
        let light = (0.86 + (here - sunward) * 2.2).clamp(0.0, 1.0);
        translucent(Vec3::new(0.42, 0.52, 0.72).lerp(Vec3::ONE, light), ((here - 0.5) * 6.0).clamp(0.0, 1.0))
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
