//! The numbers that a project may tune. They are exported with it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::colour::Colour;
use super::costs::{BudgetTarget, UnitCosts};
use super::effects::Effects;
use crate::world::error::in_range;
use crate::world::geometry::Height;
use crate::world::merging::{Walk, merge_fields};
use crate::world::text::is_default;

/// Every setting of a project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The side of a tile, in pixels of art.
    pub tile_size: u32,
    /// Cycles of the height noise per tile, rounded so that the noise wraps.
    pub height_frequency: f64,
    /// The height of one z-level of the sky, in metres.
    pub band_metres: f32,
    /// Lamps are lit when ambient light is below this.
    pub lamp_threshold: f32,
    /// Whether the planet's air is breathable. If it is not, only sealed rooms have air.
    pub breathable_air: bool,
    /// Damage for each z-level fallen.
    pub fall_damage: f32,
    /// The checks report a pipe or cable network that would keep more chunks than this loaded.
    pub network_limit: u32,
    /// How overmap objects fly.
    pub aviation: Aviation,
    /// How the height of the ground is drawn.
    pub relief: Relief,
    /// How lower floors are drawn from the air.
    pub depth: Depth,
    /// Which effects the depth view draws.
    #[serde(default = "Effects::unstated")]
    pub effects: Effects,
    /// The estimated cost of drawing in flight.
    pub budget: Budget,
    /// What each thing that a view draws costs, for the estimate that follows the content.
    #[serde(skip_serializing_if = "is_default")]
    pub costs: UnitCosts,
    /// The machines that the game must run on, by name.
    #[serde(skip_serializing_if = "is_default")]
    pub targets: BTreeMap<String, BudgetTarget>,
}

/// How overmap objects fly. Speeds are in metres a second.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Aviation {
    /// Two objects that meet faster than this crash. At lower speeds they only block each other.
    pub crash_speed: f64,
    /// The factor by which burning gas multiplies speed.
    pub boost: f64,
    /// How fast an object with repulsors climbs or descends.
    pub repulsor_climb: f64,
    /// How fast an object that is lifted by gas climbs or descends.
    pub gas_climb: f64,
    /// How fast an object that is lifted by gas comes down without power.
    pub sink: f64,
}

impl Default for Aviation {
    fn default() -> Self {
        Self { crash_speed: 10.0, boost: 2.0, repulsor_climb: 8.0, gas_climb: 3.0, sink: 2.0 }
    }
}

/// How one step of height is drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Relief {
    /// Pixels of art by which a tile is drawn higher.
    pub lift: f32,
    /// The fraction by which a tile is enlarged about its own centre.
    pub growth: f32,
    /// How much each step below the highest darkens every colour channel, out of 255.
    pub shade: u8,
}

/// Settings of the depth view, which draws lower floors smaller and dimmer. Distances are in floors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Depth {
    /// The scale of a floor one below the camera.
    pub scale: f32,
    /// The highest altitude of flight mode.
    pub ceiling: u32,
    /// The zoom on the ground.
    pub ground_zoom: f32,
    /// The zoom at the ceiling.
    pub ceiling_zoom: f32,
    /// How long the zoom takes to cover most of a change.
    pub zoom_ease_seconds: f32,
    /// The fraction of its own colour that a floor one below the camera keeps.
    pub clarity: f32,
    /// The colour that distant floors fade toward, unless [`Effects::air`] is on.
    pub dim_colour: Colour,
    /// The distance below the camera at which the reduced LOD tier starts.
    pub reduced_from: f32,
    /// The distance below the camera at which the minimal LOD tier starts.
    pub minimal_from: f32,
}

/// A fixed estimate of what drawing in flight costs a game, in milliseconds a frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Budget {
    /// The cost of one floor in the full LOD tier.
    pub full_ms: f32,
    /// The cost of one floor in the reduced LOD tier.
    pub reduced_ms: f32,
    /// The cost of one floor in the minimal LOD tier.
    pub minimal_ms: f32,
    /// The fixed cost of combining the floors into one picture.
    pub compositing_ms: f32,
    /// The further cost of combining, for each floor.
    pub compositing_per_floor_ms: f32,
    /// The cost of the rest of the game's rendering.
    pub other_ms: f32,
    /// A view is over budget when its cost and `other_ms` together reach this.
    pub limit_ms: f32,
    /// The length of a whole frame.
    pub frame_ms: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            tile_size: 32,
            height_frequency: 0.05,
            band_metres: 25.0,
            lamp_threshold: 0.35,
            breathable_air: true,
            fall_damage: 50.0,
            network_limit: 64,
            aviation: Aviation::default(),
            relief: Relief::default(),
            depth: Depth::default(),
            effects: Effects::default(),
            budget: Budget::default(),
            costs: UnitCosts::default(),
            targets: BTreeMap::new(),
        }
    }
}

impl Default for Relief {
    fn default() -> Self {
        Self { lift: 4.0, growth: 0.02, shade: 0x11 }
    }
}

impl Default for Depth {
    fn default() -> Self {
        Self {
            scale: 0.97,
            ceiling: 10,
            ground_zoom: 2.0,
            ceiling_zoom: 0.8,
            zoom_ease_seconds: 0.3,
            clarity: 0.87,
            dim_colour: Colour([0x3a, 0x4b, 0x78]),
            reduced_from: 3.0,
            minimal_from: 6.0,
        }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            full_ms: 0.16,
            reduced_ms: 0.08,
            minimal_ms: 0.02,
            compositing_ms: 0.05,
            compositing_per_floor_ms: 0.01,
            other_ms: 2.0,
            limit_ms: 3.0,
            frame_ms: 16.0,
        }
    }
}

impl Relief {
    /// What every channel of a tile at this height is multiplied by, out of 255.
    pub fn tint(&self, height: Height) -> u8 {
        255u8.saturating_sub(self.shade.saturating_mul((Height::MAX.steps() - height.steps()) as u8))
    }
}

impl Settings {
    pub(crate) const TILE_SIZES: std::ops::RangeInclusive<u32> = 8..=128;

    /// Changes the tile size, and with it the lift, which is measured in pixels of art.
    pub(crate) fn set_tile_size(&mut self, pixels: u32) {
        self.relief.lift *= pixels as f32 / self.tile_size as f32;
        self.tile_size = pixels;
    }

    /// Tiles by which the ground at this height is drawn further north.
    pub fn lift(&self, height: Height) -> f32 {
        self.relief.lift * height.steps() as f32 / self.tile_size as f32
    }

    /// Names the first setting that is out of range.
    pub(crate) fn validate(&self) -> Result<(), String> {
        let Self { relief, depth, budget, .. } = self;
        let Aviation { crash_speed, boost, repulsor_climb, gas_climb, sink } = self.aviation;
        for (name, speed) in
            [("crash_speed", crash_speed), ("repulsor_climb", repulsor_climb), ("gas_climb", gas_climb), ("sink", sink)]
        {
            in_range(&format!("aviation.{name}"), speed, 0.1..=100.0)?;
        }
        in_range("aviation.boost", boost, 1.0..=3.0).and(in_range("network_limit", self.network_limit, 1..=4096))?;
        in_range("tile_size", self.tile_size, Self::TILE_SIZES)?;
        in_range("height_frequency", self.height_frequency, 0.001..=0.5)?;
        in_range("band_metres", self.band_metres, 15.0..=25.0)?;
        in_range("lamp_threshold", self.lamp_threshold, 0.0..=1.0)?;
        in_range("fall_damage", self.fall_damage, 0.0..=1e6)?;
        in_range("relief.lift", relief.lift, 0.0..=self.tile_size as f32 / 4.0)?;
        in_range("relief.growth", relief.growth, 0.0..=0.1)?;
        in_range("relief.shade", relief.shade, 0..=51)?;
        in_range("depth.scale", depth.scale, 0.9..=1.0)?;
        in_range("depth.ceiling", depth.ceiling, 1..=40)?;
        in_range("depth.ground_zoom", depth.ground_zoom, 0.25..=8.0)?;
        in_range("depth.ceiling_zoom", depth.ceiling_zoom, 0.25..=8.0)?;
        in_range("depth.zoom_ease_seconds", depth.zoom_ease_seconds, 0.0..=5.0)?;
        in_range("depth.clarity", depth.clarity, 0.5..=1.0)?;
        in_range("depth.reduced_from", depth.reduced_from, 0.0..=41.0)?;
        in_range("depth.minimal_from", depth.minimal_from, depth.reduced_from..=41.0)?;
        self.costs.validate()?;
        in_range("the number of targets", self.targets.len(), 0..=BudgetTarget::MAX_COUNT)?;
        self.targets.iter().try_for_each(|(name, target)| target.validate(name))?;
        [
            ("budget.full_ms", budget.full_ms),
            ("budget.reduced_ms", budget.reduced_ms),
            ("budget.minimal_ms", budget.minimal_ms),
            ("budget.compositing_ms", budget.compositing_ms),
            ("budget.compositing_per_floor_ms", budget.compositing_per_floor_ms),
            ("budget.other_ms", budget.other_ms),
            ("budget.limit_ms", budget.limit_ms),
            ("budget.frame_ms", budget.frame_ms),
        ]
        .into_iter()
        .try_for_each(|(name, value)| in_range(name, value, 0.0..=1000.0))
    }
}

merge_fields!(Settings {
    tile_size,
    height_frequency,
    band_metres,
    lamp_threshold,
    breathable_air,
    fall_damage,
    network_limit,
    aviation: Aviation::merge,
    relief: Relief::merge,
    depth: Depth::merge,
    effects: Effects::merge,
    budget: Budget::merge,
    costs: UnitCosts::merge,
    targets: Walk::values,
});
merge_fields!(Aviation { crash_speed, boost, repulsor_climb, gas_climb, sink });
merge_fields!(Relief { lift, growth, shade });
merge_fields!(Depth {
    scale,
    ceiling,
    ground_zoom,
    ceiling_zoom,
    zoom_ease_seconds,
    clarity,
    dim_colour,
    reduced_from,
    minimal_from,
});
merge_fields!(Budget {
    full_ms,
    reduced_ms,
    minimal_ms,
    compositing_ms,
    compositing_per_floor_ms,
    other_ms,
    limit_ms,
    frame_ms,
});
