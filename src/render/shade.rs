//! How a quad's colours are changed.

use glam::Vec3;

/// The two halves of a frame's light texture. One point of the map can show twice, as street and as roof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Receiver {
    Street,
    /// The roofs, or on foot the walker's own floor.
    Upper,
}

/// A colour transform: a multiplication, then an addition. Dimming mixes colours this way, so that the quad stays
/// opaque.
#[derive(Clone, Copy, Debug)]
pub struct Shade {
    pub multiply: Vec3,
    pub add: Vec3,
    pub opacity: f32,
    /// Where in the frame's light texture it is lit from, if it is.
    pub receiver: Option<Receiver>,
    /// How fully it fades out round the middle of the picture, where it would hide the taxi.
    pub hole: f32,
}

impl Shade {
    pub const PLAIN: Self = Self { multiply: Vec3::ONE, add: Vec3::ZERO, opacity: 1.0, receiver: None, hole: 0.0 };

    pub fn times(self, colour: Vec3) -> Self {
        Self { multiply: self.multiply * colour, add: self.add * colour, ..self }
    }

    pub fn toward(self, colour: Vec3, amount: f32) -> Self {
        Self { multiply: self.multiply * (1.0 - amount), add: self.add.lerp(colour, amount), ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity: self.opacity * opacity, ..self }
    }

    /// Gives white art a colour before the rest of the shade applies.
    pub fn painted(self, colour: Vec3) -> Self {
        Self { multiply: self.multiply * colour, ..self }
    }
}
