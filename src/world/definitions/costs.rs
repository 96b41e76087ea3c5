//! The settings of the estimate: what each thing costs to draw, and the machines that a game must run on.

use serde::{Deserialize, Serialize};

use crate::world::error::in_range;
use crate::world::merging::merge_fields;

/// What drawing one of each thing costs a game, in microseconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct UnitCosts {
    /// A tile on any layer but one of objects.
    pub tile_us: f32,
    /// A tile of flat colour, in the minimal LOD tier.
    pub flat_us: f32,
    /// A tile on a layer of objects.
    pub object_us: f32,
    /// One tile of a storey's outer wall.
    pub wall_us: f32,
    /// An entity that is drawn with its art.
    pub sprite_us: f32,
    /// An entity that is drawn as a dot.
    pub dot_us: f32,
    /// A lamp, while lamps are lit.
    pub light_us: f32,
}

impl Default for UnitCosts {
    /// With these, a busy street of the sample city costs about what the default budget gives a floor of its tier.
    fn default() -> Self {
        Self {
            tile_us: 0.04,
            flat_us: 0.003,
            object_us: 2.5,
            wall_us: 0.2,
            sprite_us: 10.0,
            dot_us: 1.0,
            light_us: 0.5,
        }
    }
}

impl UnitCosts {
    pub(crate) const RANGE: std::ops::RangeInclusive<f32> = 0.0..=10_000.0;

    pub(super) fn validate(&self) -> Result<(), String> {
        let Self { tile_us, flat_us, object_us, wall_us, sprite_us, dot_us, light_us } = *self;
        [
            ("costs.tile_us", tile_us),
            ("costs.flat_us", flat_us),
            ("costs.object_us", object_us),
            ("costs.wall_us", wall_us),
            ("costs.sprite_us", sprite_us),
            ("costs.dot_us", dot_us),
            ("costs.light_us", light_us),
        ]
        .into_iter()
        .try_for_each(|(name, value)| in_range(name, value, Self::RANGE))
    }
}

/// A machine that a game must run on, such as a handheld.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BudgetTarget {
    /// The width and the height of its screen, in pixels. A larger screen shows more of the world.
    pub screen: (u32, u32),
    /// A view is over budget there when its estimate and the game's other rendering together reach this.
    pub limit_ms: f32,
}

impl BudgetTarget {
    /// The screen of a project that names no target.
    pub(crate) const USUAL_SCREEN: (u32, u32) = (1920, 1080);
    pub(crate) const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;
    pub(crate) const MAX_COUNT: usize = 16;

    pub(super) fn validate(&self, name: &str) -> Result<(), String> {
        if name.trim().is_empty() {
            return Err("a target needs a name".into());
        }
        let side = |pixels| in_range(&format!("a side of the screen of {name:?}"), pixels, Self::SIDES);
        side(self.screen.0).and(side(self.screen.1))?;
        in_range(&format!("the limit of {name:?}"), self.limit_ms, 0.0..=1000.0)
    }
}

merge_fields!(UnitCosts { tile_us, flat_us, object_us, wall_us, sprite_us, dot_us, light_us });
