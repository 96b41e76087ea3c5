//! Districts: what the district tool built, kept so that it can be generated again or removed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::district_layout::Layout;
use crate::world::content::Content;
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::geometry::{Grid, GridValue, TilePos, TileRect, TileSize};
use crate::world::ids::{DistrictId, Key, PlacementId, PrefabId};
use crate::world::text::is_default;

/// One of the four stock district styles.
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
    /// The key of its district style. Without one, it has the style that stands for its plan's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: Option<Key>,
    /// Its outline and roads. Without them, it is a rectangle with a painted grid of streets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layout: Option<Layout>,
    /// The seed of its streets. They are kept while any building that a designer edited stands beside them.
    pub street_seed: u64,
    /// A checksum of each prefab as it was generated, which shows whether it has been edited since.
    #[serde(default)]
    pub designs: BTreeMap<PrefabId, u32>,
    /// The generated prefabs, by a hash of what was asked for, so that a block that is laid again reuses them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub briefs: BTreeMap<u64, PrefabId>,
    /// The tiles of its blocks.
    #[serde(default, skip_serializing_if = "Grid::is_empty")]
    pub blocks: Grid<Parcel>,
    /// The land of each building: its north-west tile and its size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lots: Vec<(TilePos, TileSize)>,
    /// The tiles and heights that were stored there before it was generated.
    #[serde(default)]
    pub beneath: Content,
    /// The tiles, heights, buildings and entities that were generated.
    #[serde(default)]
    pub laid: Content,
}

/// A tile of one of a district's blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Parcel {
    /// It can be laid again.
    Open,
    /// It stays as it is.
    Locked,
}

impl GridValue for Parcel {
    fn to_text(&self) -> String {
        (if *self == Self::Open { "open" } else { "locked" }).into()
    }

    fn from_text(text: &str) -> Result<Self, String> {
        let found = [Self::Open, Self::Locked].into_iter().find(|parcel| parcel.to_text() == text);
        found.ok_or_else(|| format!("a tile of a block is open or locked, not {text:?}"))
    }

    fn symbol(&self) -> String {
        self.to_text()[..1].into()
    }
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
    /// The widths and heights that a rectangular district can have, in tiles. One with an outline may be narrower.
    pub const SIDES: std::ops::RangeInclusive<i32> = 32..=512;

    /// The tiles round its area that it may change. Its contents, blocks and lots count from the corner of those.
    pub const MARGIN: i32 = 24;

    /// A district on an area, with nothing laid.
    pub fn new(name: String, poi: Option<PlacementId>, area: TileRect) -> Self {
        Self {
            name,
            poi,
            at: area.min,
            size: area.size(),
            plan: DistrictPlan::default(),
            style: None,
            layout: None,
            street_seed: 0,
            designs: BTreeMap::new(),
            briefs: BTreeMap::new(),
            blocks: Grid::default(),
            lots: Vec::new(),
            beneath: Content::default(),
            laid: Content::default(),
        }
    }

    /// Names the first setting of its plan or its layout that is out of range.
    pub fn validate_settings(&self) -> Result<(), String> {
        self.plan.validate()?;
        self.layout.iter().try_for_each(Layout::validate)
    }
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
        let sides = if self.layout.is_some() { 1..=*Self::SIDES.end() } else { Self::SIDES };
        in_range("the width", self.size.width, sides.clone())?;
        in_range("the height", self.size.height, sides)?;
        self.blocks.validate()?;
        let reach = self.size.rect().grown(Self::MARGIN).size().rect();
        let is_inside = |&(at, size): &(TilePos, TileSize)| {
            reach.contains(at) && size.longest_side() <= *Self::SIDES.end() && !TileRect::new(at, size).is_empty()
        };
        if !self.lots.iter().all(is_inside) {
            return Err("a lot lies outside the district".into());
        }
        [self.at.x, self.at.y].into_iter().try_for_each(|at| in_range("a position", at, -(1 << 20)..=1 << 20))?;
        self.validate_settings().and(self.beneath.validate()).and(self.laid.validate())
    }
}
