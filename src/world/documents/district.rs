//! Districts: what the district tool built, kept so that it can be generated again or removed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::world::content::Content;
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::geometry::{TilePos, TileSize};
use crate::world::ids::{PlacementId, PrefabId, random_id};
use crate::world::merging::{Walk, merge_fields};
use crate::world::text::is_default;

random_id!(
    /// Identifies a district.
    DistrictId
);

/// What the district tool builds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DistrictStyle {
    /// Houses and flats.
    #[default]
    Residential,
    /// Shops and offices.
    Commercial,
    /// Works and warehouses.
    Industrial,
    /// Open green space.
    Park,
}

/// The settings from which a district is generated.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DistrictPlan {
    /// What is built.
    pub style: DistrictStyle,
    /// How densely it is built, from 0 to 1.
    pub density: f32,
    /// The fewest and the most storeys of a building.
    pub storeys: (i32, i32),
    /// The seed of its random choices.
    pub seed: u64,
}

/// A generated district. It records what was generated and what lay there before, so that later edits can be told apart
/// and the district can be removed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct District {
    /// The name that the editor shows.
    pub name: String,
    /// The POI that it lies in, if any. Its positions then count from the corner that the POI began with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub poi: Option<PlacementId>,
    /// Its north-west tile.
    pub at: TilePos,
    /// Its width and height.
    pub size: TileSize,
    /// The settings that it was generated from.
    pub plan: DistrictPlan,
    /// The seed of its streets. They are kept while any building that a designer edited stands beside them.
    pub street_seed: u64,
    /// A checksum of each prefab as it was generated, which shows whether it has been edited since.
    #[serde(default)]
    pub designs: BTreeMap<PrefabId, u32>,
    /// The tiles and heights that were stored there before it was generated.
    #[serde(default)]
    pub beneath: Content,
    /// The tiles, heights, buildings and entities that were generated.
    #[serde(default)]
    pub laid: Content,
}

impl DistrictStyle {
    /// Every style.
    pub const ALL: [Self; 4] = [Self::Residential, Self::Commercial, Self::Industrial, Self::Park];

    /// The name that the editor shows.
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
    /// The numbers of storeys that a plan can ask for.
    pub const STOREYS: std::ops::RangeInclusive<i32> = 1..=60;

    /// Names the first setting that is out of range.
    pub fn validate(&self) -> Result<(), String> {
        in_range("the density", self.density, 0.0..=1.0)?;
        in_range("the fewest storeys", self.storeys.0, Self::STOREYS)?;
        in_range("the most storeys", self.storeys.1, self.storeys.0..=*Self::STOREYS.end())
    }
}

impl District {
    /// The widths and heights that a district can have, in tiles.
    pub const SIDES: std::ops::RangeInclusive<i32> = 32..=512;
}

impl DocumentKind for District {
    type Id = DistrictId;

    const PATH: &str = "districts/{}.ron";
    const TYPE_NAME: &str = "District";
    const USED_BY: UsedBy = UsedBy::Designers;
    const IS_LAZY: bool = true;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("District {:?}", self.name)
    }

    fn validate(&self) -> Result<(), String> {
        in_range("the width", self.size.width, Self::SIDES)?;
        in_range("the height", self.size.height, Self::SIDES)?;
        [self.at.x, self.at.y].into_iter().try_for_each(|at| in_range("a position", at, -(1 << 20)..=1 << 20))?;
        self.plan.validate().and(self.beneath.validate()).and(self.laid.validate())
    }
}

merge_fields!(District {
    name,
    poi,
    at,
    size,
    plan,
    street_seed,
    designs: Walk::values,
    beneath: Walk::whole,
    laid: Walk::whole,
});
