//! What a project keeps for its designers. A game never needs these, so a bundle leaves them out.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::in_range;
use super::text::is_default;
use super::{Content, PlacementId, Prefab, PrefabId, TilePos, TileSize};

/// Tiles, buildings and entities to put down again and again. Unlike a prefab's, its copies are not linked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stamp {
    /// The digit that recalls it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub digit: Option<u8>,
    pub extent: Extent,
    pub picture: Arc<Prefab>,
}

/// How much of what is on some tiles a selection or a stamp takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Extent {
    Layer,
    Floor,
    /// Every floor. Such a stamp keeps their numbers, where the others go on the current floor.
    Stack,
}

/// What the district tool builds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DistrictStyle {
    #[default]
    Residential,
    Commercial,
    Industrial,
    Park,
}

/// The choices that a district is laid from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DistrictPlan {
    pub style: DistrictStyle,
    /// From 0 to 1.
    pub density: f32,
    pub storeys: (i32, i32),
    pub seed: u64,
}

/// An area that the district tool laid, with enough to tell its work from a designer's and to take it back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct District {
    pub name: String,
    /// The POI that it lies in, and whose tiles `at` and the contents are then in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub poi: Option<PlacementId>,
    pub at: TilePos,
    pub size: TileSize,
    pub plan: DistrictPlan,
    /// The seed of its streets, which stay while anything edited stands on them.
    pub street_seed: u64,
    /// A checksum of each prefab as it was made.
    #[serde(default)]
    pub designs: BTreeMap<PrefabId, u32>,
    /// The tiles and heights stored there before it.
    #[serde(default)]
    pub beneath: Content,
    /// The tiles and heights that it left, with its own buildings and entities.
    #[serde(default)]
    pub laid: Content,
}

/// A warning that the team has accepted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waiver {
    pub rule: String,
    /// As `skywright check --json` gives it.
    pub object: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: String,
}

impl Stamp {
    pub(super) fn validate(&self) -> Result<(), String> {
        self.digit.iter().try_for_each(|&digit| in_range("digit", digit, 1..=9))?;
        self.picture.validate()
    }
}

impl DistrictStyle {
    pub const ALL: [Self; 4] = [Self::Residential, Self::Commercial, Self::Industrial, Self::Park];

    pub fn name(self) -> &'static str {
        match self {
            Self::Residential => "Residential",
            Self::Commercial => "Commercial",
            Self::Industrial => "Industrial",
            Self::Park => "Park",
        }
    }
}

impl Default for DistrictPlan {
    fn default() -> Self {
        Self { style: DistrictStyle::default(), density: 0.7, storeys: (1, 4), seed: 1 }
    }
}

impl DistrictPlan {
    pub const STOREYS: std::ops::RangeInclusive<i32> = 1..=60;

    pub fn validate(&self) -> Result<(), String> {
        in_range("the density", self.density, 0.0..=1.0)?;
        in_range("the fewest storeys", self.storeys.0, Self::STOREYS)?;
        in_range("the most storeys", self.storeys.1, self.storeys.0..=*Self::STOREYS.end())
    }
}

impl District {
    pub const SIDES: std::ops::RangeInclusive<i32> = 32..=512;

    pub(super) fn validate(&self) -> Result<(), String> {
        in_range("the width", self.size.width, Self::SIDES)?;
        in_range("the height", self.size.height, Self::SIDES)?;
        [self.at.x, self.at.y].into_iter().try_for_each(|at| in_range("a position", at, -(1 << 20)..=1 << 20))?;
        self.plan.validate().and(self.beneath.validate()).and(self.laid.validate())
    }
}
