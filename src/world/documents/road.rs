//! Roads: centre lines with a style. Their cells are composed, and never stored.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::road_profile::RoadProfile;
use crate::world::content::{Content, merge_region_content};
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::geometry::{Height, TilePos};
use crate::world::ids::{DistrictId, Key, PlacementId, random_id};
use crate::world::merging::{Versions, Walk, merge_fields};
use crate::world::text::is_default;

random_id!(
    /// Identifies a road.
    RoadId
);

/// A street, a footpath, a river or a wall, stored as the points that its centre line runs through.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Road {
    /// The version of the rules that turn it into cells. See [`Self::VERSION`].
    pub version: u32,
    /// The name that the editor shows.
    pub name: String,
    /// The key of its [`RoadProfile`].
    pub style: Key,
    /// The width of its surface in tiles, if that is not its style's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub width: Option<i32>,
    /// Whether it curves through its points, instead of running straight between them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub curved: bool,
    /// For a closed road: whether it is a roundabout, so that other roads end at it and its middle is an island.
    #[serde(default, skip_serializing_if = "is_default")]
    pub island: bool,
    /// The POI that it moves with, if any. Its positions then count from the corner that the POI began with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub poi: Option<PlacementId>,
    /// The district that laid it, if one did.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) district: Option<DistrictId>,
    /// Its points in tiles, not wrapped. The middle of the tile (3, 4) is (3.5, 4.5). If the last is the first, it is
    /// closed.
    pub points: Vec<DVec2>,
    /// For water: each height that it takes, with the distance along it from which it does. They only fall.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) levels: Vec<(f64, Height)>,
    /// In order of position.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) covered: Vec<Covered>,
}

/// The paint that lay in one square of land before a road did. The road hides that, and lies under any other paint.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Covered {
    /// The square's north-west tile, counted as the road's points are.
    pub at: TilePos,
    pub paint: Content,
}

impl Covered {
    /// The corner of the square that holds a tile.
    pub fn corner_of(pos: TilePos) -> TilePos {
        pos.chunk().region().rect().min
    }
}

impl Road {
    /// The version that new roads get. A road and a version give the same cells for ever.
    pub const VERSION: u32 = 1;
    /// The most points that a road can have.
    pub const MAX_POINTS: usize = 1000;
    /// The most tiles that the straight lines between a road's points can add up to.
    pub const MAX_LENGTH: f64 = 8192.0;

    /// A straight road without a name, as wide as its style.
    pub fn new(style: Key, points: Vec<DVec2>) -> Self {
        Self {
            version: Self::VERSION,
            name: String::new(),
            style,
            width: None,
            curved: false,
            island: false,
            poi: None,
            district: None,
            points,
            levels: Vec::new(),
            covered: Vec::new(),
        }
    }

    /// Whether it ends where it begins.
    pub fn is_closed(&self) -> bool {
        self.points.len() > 3 && self.points.first() == self.points.last()
    }

    /// The levels of water that is never above any of some limits, each of which holds from its distance on.
    pub(crate) fn lowest_levels(mut limits: Vec<(f64, Height)>) -> Vec<(f64, Height)> {
        limits.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        limits.dedup_by(|next, kept| next.1 >= kept.1);
        limits
    }

    /// The height that some levels give water at a distance along it.
    pub(crate) fn level_in(levels: &[(f64, Height)], along: f64) -> Height {
        levels.iter().rfind(|&&(from, _)| from <= along).or(levels.first()).map(|&(_, level)| level).unwrap_or_default()
    }
}

impl DocumentKind for Road {
    type Id = RoadId;

    const PATH: &str = "roads/{}.ron";
    const TYPE_NAME: &str = "Road";
    const USED_BY: UsedBy = UsedBy::Chunks;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("Road {:?}", self.name)
    }

    fn validate(&self) -> Result<(), String> {
        let furthest = f64::from(1 << 20);
        in_range("the version", self.version, 1..=Self::VERSION)?;
        in_range("the width", self.width.unwrap_or(1), RoadProfile::WIDTHS)?;
        for value in self.points.iter().flat_map(DVec2::to_array) {
            in_range("a position", value, -furthest..=furthest)?;
        }
        let spans = || self.points.windows(2).map(|pair| pair[0].distance(pair[1]));
        if spans().sum::<f64>() < 1.0 {
            return Err("the road has no length: give it two points that are at least a tile apart".into());
        }
        in_range("the number of points", self.points.len(), 2..=Self::MAX_POINTS)?;
        if let Some(index) = spans().position(|length| length < 0.05) {
            return Err(format!("points {} and {} of the road are in the same place", index + 1, index + 2));
        }
        if spans().sum::<f64>() > Self::MAX_LENGTH {
            return Err(format!("a road is at most {} tiles long. Join several for a longer one", Self::MAX_LENGTH));
        }
        self.levels.iter().try_for_each(|&(along, _)| in_range("the place of a level", along, 0.0..=furthest))?;
        if self.levels.windows(2).any(|pair| pair[1].0 < pair[0].0 || pair[1].1 > pair[0].1) {
            return Err("the levels of a river must be in order, and must not climb".into());
        }
        self.covered.iter().try_for_each(|square| {
            [square.at.x, square.at.y]
                .into_iter()
                .try_for_each(|at| in_range("a position", at, -(1 << 21)..=1 << 21))?;
            square.paint.validate()
        })
    }
}

/// Nobody chooses a river's levels, so two branches that each dig beside it do not conflict: it takes the lower.
fn merge_levels(walk: &mut Walk, versions: Versions<Vec<(f64, Height)>>) -> Vec<(f64, Height)> {
    match versions.base {
        Some(_) => Road::lowest_levels([&versions.ours[..], &versions.theirs[..]].concat()),
        None => walk.value(versions),
    }
}

merge_fields!(Covered { at, paint: merge_region_content => unnamed });
merge_fields!(Road {
    version,
    name,
    style,
    width,
    curved,
    island,
    poi,
    district,
    points,
    levels: merge_levels,
    covered: |walk, squares| walk.list(squares, |square| &square.at, Covered::merge),
});
