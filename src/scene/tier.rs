//! Levels of detail.

use super::names::named;
use crate::world::Budget;

/// A level of detail (LOD): how much of a floor is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    /// Tiles, objects, entity sprites and effects.
    Full,
    /// Tiles, and entities as dots.
    Reduced,
    /// One flat colour for each building or zone.
    Minimal,
}

impl Tier {
    /// The estimated cost of drawing one floor in this tier.
    pub const fn budget_ms(self, budget: &Budget) -> f32 {
        match self {
            Self::Full => budget.full_ms,
            Self::Reduced => budget.reduced_ms,
            Self::Minimal => budget.minimal_ms,
        }
    }

    /// Its colour in the LOD overlay. Colour-blind viewers can tell the three apart.
    pub(crate) const fn colour(self) -> crate::world::Colour {
        crate::world::Colour(match self {
            Self::Full => [0x56, 0xb4, 0xe9],
            Self::Reduced => [0xf0, 0xe4, 0x42],
            Self::Minimal => [0xd5, 0x5e, 0x00],
        })
    }
}

named!(Tier { Full = "full", Reduced = "reduced", Minimal = "minimal" });
