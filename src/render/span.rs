//! Rectangles with fractional corners.

use glam::Vec2;

/// A rectangle of tiles or of texels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub min: Vec2,
    pub max: Vec2,
}

impl Span {
    pub fn new(min: Vec2, size: Vec2) -> Self {
        Self { min, max: min + size }
    }

    pub fn of(rect: crate::world::TileRect) -> Self {
        Self { min: rect.min.corner().as_vec2(), max: rect.max.corner().as_vec2() }
    }

    /// The smallest that holds four points.
    pub fn round([a, b, c, d]: [Vec2; 4]) -> Self {
        Self { min: a.min(b).min(c.min(d)), max: a.max(b).max(c.max(d)) }
    }

    /// A square that reaches some way from its middle.
    pub fn about(middle: Vec2, reach: f32) -> Self {
        Self { min: middle - reach, max: middle + reach }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    pub fn mapped(self, scale: impl Into<Vec2> + Copy, shift: Vec2) -> Self {
        Self { min: self.min * scale.into() + shift, max: self.max * scale.into() + shift }
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), Vec2::new(self.min.x, self.max.y), self.max]
    }

    pub fn to_array(self) -> [f32; 4] {
        [self.min.x, self.min.y, self.max.x, self.max.y]
    }
}
