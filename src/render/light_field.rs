//! The light of one frame, which is worked out in a small texture that lies over the map. See `light.wgsl`.

use glam::{UVec2, Vec2, Vec3, Vec4};

use super::span::Span;
use crate::scene::Sunlight;

/// What the light passes need to know. Positions are in tiles from the camera.
pub struct LightField {
    /// Texels in each of the texture's two halves.
    pub size: UVec2,
    /// The tiles that each half covers.
    pub tiles: Span,
    pub sunlight: Sunlight,
    /// The light in rooms, without their lamps.
    pub room: Vec3,
    /// The colour that the brightest lamplight adds.
    pub glow: Vec3,
    /// The camera's level, for the visibility fog.
    pub eye: f32,
    /// How many tiles toward the sun to look for trees and cliffs.
    pub low_shadow_reach: f32,
    /// How much of the sun a cloud takes away.
    pub clouds: f32,
    /// From tiles to the cloud noise: a scale, then an offset.
    pub to_clouds: Vec4,
    /// How strongly waves show.
    pub waves: f32,
    /// Where two layers of waves lie in the noise.
    pub wave_offsets: Vec4,
    /// How far the surf is through its cycle, in radians.
    pub surf: f32,
}

impl LightField {
    /// Tiles to a texel.
    pub fn texel(&self) -> f32 {
        (self.tiles.max.x - self.tiles.min.x) / self.size.x as f32
    }

    /// The shaders' `Light`.
    pub fn uniforms(&self) -> [Vec4; 9] {
        let scale = (self.tiles.max - self.tiles.min).recip();
        let pair = |first: Vec2, second: Vec2| Vec4::from((first, second));
        [
            pair(scale, -self.tiles.min * scale),
            pair(self.size.as_vec2(), Vec2::new(self.texel(), self.eye)),
            pair(self.sunlight.shadow, Vec2::new(self.sunlight.shadow.length(), self.low_shadow_reach)),
            self.sunlight.direct.extend(0.0),
            self.sunlight.sky.extend(self.clouds),
            self.room.extend(self.waves),
            self.glow.extend(self.surf),
            self.to_clouds,
            self.wave_offsets,
        ]
    }
}
