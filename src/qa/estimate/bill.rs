//! An estimate, broken down by floor and by cause.

use serde_json::{Map, Value, json};

use crate::qa::rounding::{thousandths, tidy};
use crate::scene::Tier;
use crate::world::{Floor, UnitCosts};

/// A sort of thing that has a unit cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Tiles,
    Flat,
    Objects,
    Walls,
    Sprites,
    Dots,
    Lights,
}

/// A number for each cause.
pub type ByCause = [f32; Cause::ALL.len()];

impl Cause {
    pub const ALL: [Self; 7] =
        [Self::Tiles, Self::Flat, Self::Objects, Self::Walls, Self::Sprites, Self::Dots, Self::Lights];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tiles => "tiles",
            Self::Flat => "flat",
            Self::Objects => "objects",
            Self::Walls => "walls",
            Self::Sprites => "sprites",
            Self::Dots => "dots",
            Self::Lights => "lights",
        }
    }

    pub(super) fn unit_ms(self, costs: &UnitCosts) -> f32 {
        let microseconds = match self {
            Self::Tiles => costs.tile_us,
            Self::Flat => costs.flat_us,
            Self::Objects => costs.object_us,
            Self::Walls => costs.wall_us,
            Self::Sprites => costs.sprite_us,
            Self::Dots => costs.dot_us,
            Self::Lights => costs.light_us,
        };
        microseconds / 1000.0
    }
}

/// How many things one floor has on screen. What lies on the screen's edge counts in part.
#[derive(Clone, Debug, PartialEq)]
pub struct FloorCounts {
    pub floor: Floor,
    pub tier: Tier,
    pub counts: ByCause,
}

/// What a view would cost a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Estimate {
    /// From the street up: every floor below the camera, and then those of whatever rises past it.
    pub floors: Vec<FloorCounts>,
    pub(super) unit_ms: ByCause,
    pub compositing_ms: f32,
    /// The rest of the game's rendering, which is no part of the estimate, but counts toward the limit.
    pub other_ms: f32,
    pub limit_ms: f32,
}

impl Estimate {
    pub fn count_of(&self, cause: Cause) -> f32 {
        self.floors.iter().map(|floor| floor.counts[cause as usize]).sum()
    }

    pub fn ms_of(&self, cause: Cause) -> f32 {
        // An empty sum is −0, which would be printed with its sign.
        self.count_of(cause) * self.unit_ms[cause as usize] + 0.0
    }

    pub fn ms_on(&self, floor: Floor) -> f32 {
        let found = self.floors.iter().find(|held| held.floor == floor);
        found.map_or(0.0, |floor| floor.counts.iter().zip(self.unit_ms).map(|(count, unit)| count * unit).sum())
    }

    pub fn ms(&self) -> f32 {
        self.compositing_ms + Cause::ALL.map(|cause| self.ms_of(cause)).iter().sum::<f32>()
    }

    pub fn is_over(&self) -> bool {
        self.ms() + self.other_ms >= self.limit_ms
    }

    /// The causes that cost anything, the dearest first.
    pub fn causes(&self) -> Vec<(Cause, f32)> {
        let mut causes = Vec::from(Cause::ALL.map(|cause| (cause, self.ms_of(cause))));
        causes.retain(|&(_, ms)| ms > 0.0);
        causes.sort_by(|a, b| b.1.total_cmp(&a.1));
        causes
    }

    /// Its dearest causes, as in `sprites 0.91, objects 0.12`.
    pub fn causes_in_words(&self, most: usize) -> String {
        let words = self.causes().into_iter().take(most).map(|(cause, ms)| format!("{} {ms:.2}", cause.name()));
        Vec::from_iter(words).join(", ")
    }

    pub fn to_json(&self) -> Value {
        let causes = |counts: ByCause| {
            Map::from_iter(Cause::ALL.map(|cause| {
                let count = counts[cause as usize] + 0.0;
                let ms = tidy(count * self.unit_ms[cause as usize]);
                (cause.name().to_owned(), json!({"count": count.round() as u64, "ms": ms}))
            }))
        };
        let floors = self.floors.iter().rev().map(|floor| {
            json!({
                "floor": floor.floor.number(), "lod": floor.tier.name(), "ms": tidy(self.ms_on(floor.floor)),
                "causes": causes(floor.counts),
            })
        });
        json!({
            "limit_ms": thousandths(self.limit_ms), "over_budget": self.is_over(), "compositing_ms": tidy(self.compositing_ms),
            "causes": causes(Cause::ALL.map(|cause| self.count_of(cause))), "floors": Vec::from_iter(floors),
        })
    }
}
