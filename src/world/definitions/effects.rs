//! The switches for how the depth view looks.

use serde::{Deserialize, Serialize};

use crate::world::merging::merge_fields;

/// Which effects the depth view draws. None of them changes a scale, a tier or the budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Effects {
    /// Lower floors fade toward the colour of the air at that hour, instead of [the dim colour](super::Depth::dim_colour).
    pub air: bool,
    /// Buildings go on rising past the camera. Otherwise they end at its level.
    pub towers: bool,
    /// The sun follows the clock, lights walls and roofs by the way they face, and casts shadows.
    pub sun: bool,
    /// Slopes are lit by the way they face.
    pub hill_shading: bool,
    /// Roofs get slopes or parapets from their outlines.
    pub roofs: bool,
    /// Waves and surf move over water.
    pub waves: bool,
    /// Clouds pass above the ceiling, and their shadows drift over the ground.
    pub clouds: bool,
    /// At night lamps glow, vehicles have headlights and towers have beacons.
    pub night_lights: bool,
}

impl Effects {
    /// Every effect turned off.
    pub const NONE: Self = Self::all(false);

    const fn all(on: bool) -> Self {
        Self { air: on, towers: on, sun: on, hill_shading: on, roofs: on, waves: on, clouds: on, night_lights: on }
    }

    /// Those of a project that stores none. It chose a dim colour, and keeps it.
    pub(super) const fn unstated() -> Self {
        Self { air: false, ..Self::all(true) }
    }
}

impl Default for Effects {
    fn default() -> Self {
        Self::all(true)
    }
}

merge_fields!(Effects { air, towers, sun, hill_shading, roofs, waves, clouds, night_lights });
