//! Road styles: the tiles that a centre line is turned into.

use serde::{Deserialize, Serialize};

use super::style::{Named, References, Style};
use crate::world::definitions::Colour;
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::ids::Key;
use crate::world::merging::merge_fields;
use crate::world::text::is_default;

/// A road style: the cross-section of a street, a footpath, a river or a wall. All lengths are in tiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RoadProfile {
    /// The name that the editor shows.
    pub name: String,
    /// Whether a road gets this style when none is chosen.
    #[serde(skip_serializing_if = "is_default")]
    pub usual: bool,
    /// What it is for, which decides how it meets other roads.
    pub purpose: RoadPurpose,
    /// The width of its surface, unless a road has its own.
    pub width: i32,
    /// The ground between its edges. A fence has none.
    #[serde(skip_serializing_if = "is_default")]
    pub surface: Option<Key>,
    /// The pavements, verges or banks along each edge, from the edge outward.
    #[serde(skip_serializing_if = "is_default")]
    pub sides: Vec<RoadSide>,
    /// A median or a river's deep bed.
    #[serde(skip_serializing_if = "is_default")]
    pub middle: Option<RoadMiddle>,
    /// The radius of the corners at junctions.
    #[serde(skip_serializing_if = "is_default")]
    pub rounding: f64,
    /// The markings along it. They stop short of junctions.
    #[serde(skip_serializing_if = "is_default")]
    pub lines: Vec<RoadLine>,
    /// The marking that crosses it at a junction.
    #[serde(skip_serializing_if = "is_default")]
    pub crossing: Option<Key>,
    /// The marking at which traffic waits before a junction.
    #[serde(skip_serializing_if = "is_default")]
    pub stop_line: Option<Key>,
    /// The lamps, trees, posts, fences or walls along it.
    #[serde(skip_serializing_if = "is_default")]
    pub rows: Vec<RoadRow>,
    /// The ground beside its surface over water. Without one, it fills the water as a quay does.
    #[serde(skip_serializing_if = "is_default")]
    pub deck: Option<Key>,
    /// The wall along a bridge's deck.
    #[serde(skip_serializing_if = "is_default")]
    pub rail: Option<Key>,
    /// The ground in the middle of a roundabout.
    #[serde(skip_serializing_if = "is_default")]
    pub island: Option<Key>,
    /// The tree that the `Road` command plants when it is asked for trees.
    #[serde(skip_serializing_if = "is_default")]
    pub tree: Option<Key>,
    /// Whether the ground is smoothed under it. Water is always level.
    #[serde(skip_serializing_if = "is_default")]
    pub graded: bool,
}

/// What a road is for. Roads of one purpose form junctions, and each purpose is laid over those listed before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RoadPurpose {
    /// A wall, a fence or a row of trees. It opens where another road crosses it.
    Boundary,
    /// A river or a canal. It flows from its first point to its last, and never climbs.
    Water,
    /// A footpath or a quay.
    Walking,
    /// A street.
    #[default]
    Traffic,
}

/// A band of ground along both edges of a road.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoadSide {
    /// Its ground.
    pub tile: Key,
    /// Its width.
    pub width: i32,
}

/// A band of ground down the middle of a road. A road that is too narrow for it has none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoadMiddle {
    /// Its ground.
    pub tile: Key,
    /// How much of the road's surface is left on each side of it.
    pub inset: i32,
}

/// A marking along a road: a tile's art bent along it, or a line of plain colour.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RoadLine {
    /// The tile that its cells hold.
    #[serde(skip_serializing_if = "is_default")]
    pub tile: Option<Key>,
    /// The colour that it is drawn in, if it has no tile.
    #[serde(skip_serializing_if = "is_default")]
    pub colour: Option<Colour>,
    /// How far inside each edge it runs. With none, it is the centre line.
    #[serde(skip_serializing_if = "is_default")]
    pub inset: Option<f64>,
    /// The length of each dash, and of the gap after it. With none, it is unbroken.
    #[serde(skip_serializing_if = "is_default")]
    pub dashes: Option<(f64, f64)>,
    /// A narrower road goes without it.
    #[serde(skip_serializing_if = "is_default")]
    pub least_width: i32,
}

/// A tile that is repeated along a road.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoadRow {
    /// What stands there.
    pub tile: Key,
    /// Where across the road it stands.
    #[serde(default, skip_serializing_if = "is_default")]
    pub place: RowPlace,
    /// How far outside the surface's edge it stands. The first tile of a pavement is at 0.5.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: f64,
    /// The distance from one to the next. With none, they form an unbroken line, as a fence does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: Option<f64>,
    /// Moves them along by a part of the spacing, from 0 to 1, so that they stand between those of another row.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shift: f64,
}

/// Where a row stands. Left and right are as seen going from a road's first point to its last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RowPlace {
    /// On the centre line.
    #[default]
    Centre,
    /// On both sides, opposite each other.
    Both,
    /// On both sides, each halfway between two on the other.
    Staggered,
    /// On the left.
    Left,
    /// On the right.
    Right,
}

impl Default for RoadProfile {
    fn default() -> Self {
        Self {
            name: String::new(),
            usual: false,
            purpose: RoadPurpose::default(),
            width: 5,
            surface: None,
            sides: Vec::new(),
            middle: None,
            rounding: 0.0,
            lines: Vec::new(),
            crossing: None,
            stop_line: None,
            rows: Vec::new(),
            deck: None,
            rail: None,
            island: None,
            tree: None,
            graded: false,
        }
    }
}

impl RoadProfile {
    /// The widths that a road's surface can have.
    pub const WIDTHS: std::ops::RangeInclusive<i32> = 1..=48;
    /// How far beyond the surface's edge the sides and the rows can reach.
    pub const MAX_SIDES: i32 = 12;
    /// The largest radius of a junction's corners.
    pub const MAX_ROUNDING: f64 = 6.0;
    /// The distances that there can be between the tiles of a row.
    pub const SPACINGS: std::ops::RangeInclusive<f64> = 1.0..=64.0;

    /// Whether it has a surface or sides. A fence has neither, and stands on the ground that is there.
    pub fn lays_ground(&self) -> bool {
        self.surface.is_some() || !self.sides.is_empty()
    }

    /// The width of all the bands on one side.
    pub fn side_width(&self) -> i32 {
        self.sides.iter().map(|side| side.width).sum()
    }
}

impl Style for RoadProfile {
    fn references(&mut self, visit: &mut References) {
        let Self { surface, crossing, stop_line, deck, rail, island, tree, .. } = self;
        let lines = self.lines.iter_mut().map(|line| &mut line.tile);
        for tile in [surface, crossing, stop_line, deck, rail, island, tree].into_iter().chain(lines) {
            visit.optional(Named::Tile, tile);
        }
        let mut middle = Vec::from_iter(self.middle.take());
        visit.entries(Named::Tile, &mut middle, |middle| &mut middle.tile);
        self.middle = middle.pop();
        visit.entries(Named::Tile, &mut self.sides, |side| &mut side.tile);
        visit.entries(Named::Tile, &mut self.rows, |row| &mut row.tile);
    }
}

impl DocumentKind for RoadProfile {
    type Id = Key;

    const PATH: &str = "styles/roads/{}.ron";
    const TYPE_NAME: &str = "RoadProfile";
    const USED_BY: UsedBy = UsedBy::Catalog;
    const EXPANDED_DEPTH: usize = 2;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("Road style {:?}", self.name)
    }

    fn validate(&self) -> Result<(), String> {
        let widest = *Self::WIDTHS.end();
        in_range("the width", self.width, Self::WIDTHS)?;
        in_range("the rounding", self.rounding, 0.0..=Self::MAX_ROUNDING)?;
        self.sides.iter().try_for_each(|side| in_range("the width of a side", side.width, 1..=Self::MAX_SIDES))?;
        in_range("the width of all the sides", self.side_width(), 0..=Self::MAX_SIDES)?;
        self.middle.iter().try_for_each(|middle| in_range("the inset of the middle", middle.inset, 1..=widest / 2))?;
        in_range("the number of lines", self.lines.len(), 0..=16)?;
        in_range("the number of rows", self.rows.len(), 0..=16)?;
        for line in &self.lines {
            in_range("the inset of a line", line.inset.unwrap_or(0.0), 0.0..=f64::from(widest / 2))?;
            in_range("the least width for a line", line.least_width, 0..=widest)?;
            for length in line.dashes.into_iter().flat_map(<[f64; 2]>::from) {
                in_range("the length of a dash or a gap", length, 0.25..=32.0)?;
            }
        }
        for row in &self.rows {
            in_range("the offset of a row", row.offset, -f64::from(widest / 2)..=Self::MAX_SIDES.into())?;
            in_range("the spacing of a row", row.spacing.unwrap_or(1.0), Self::SPACINGS)?;
            in_range("the shift of a row", row.shift, 0.0..=1.0)?;
        }
        Ok(())
    }
}

merge_fields!(RoadProfile {
    name,
    usual,
    purpose,
    width,
    surface,
    sides,
    middle,
    rounding,
    lines,
    crossing,
    stop_line,
    rows,
    deck,
    rail,
    island,
    tree,
    graded,
});
