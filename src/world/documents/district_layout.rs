//! What a district with an outline remembers of its streets.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::road::RoadId;
use crate::world::error::in_range;
use crate::world::ids::Key;
use crate::world::text::is_default;

/// How a district's streets run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum StreetPattern {
    /// Straight, and square to each other.
    #[default]
    Grid,
    /// Winding, with lanes between them.
    Organic,
    /// Rings round a square, and spokes out from it.
    Radial,
    /// It has none inside, and lines the roads that are there.
    None,
}

impl StreetPattern {
    /// Every pattern, with the name that the editor shows.
    pub const ALL: [(Self, &str); 4] =
        [(Self::Grid, "Grid"), (Self::Organic, "Organic"), (Self::Radial, "Radial"), (Self::None, "None")];
}

/// Where the lines of a pattern lie. It is fitted to the outline once, and stays when that is edited.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lattice {
    /// Where two lines cross, or the middle of the rings.
    pub origin: DVec2,
    /// The direction of the blocks' long sides, clockwise from east.
    pub degrees: f64,
    /// The tiles from one line to the next, along a block and across it.
    pub pitch: DVec2,
}

/// A street as it was laid, which shows whether it has been edited since.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LaidStreet {
    /// The number of the line that it follows.
    pub line: i32,
    /// Its road style.
    pub style: Key,
    /// A checksum of its name, points and width.
    pub checksum: u32,
}

/// A district's outline and streets. Its positions count as the district's do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    /// The polygon round it.
    pub outline: Vec<DVec2>,
    /// How its streets run.
    pub pattern: StreetPattern,
    /// Whether its edge is left without a street where no road runs along it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub open_edge: bool,
    /// The middle of radial streets, and where the buildings are tallest.
    pub centre: DVec2,
    /// How much the buildings' heights follow their distance from the centre, from 0 to 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub falloff: f64,
    /// Where its pattern lies.
    pub lattice: Lattice,
    /// The roads that it laid.
    #[serde(default, skip_serializing_if = "is_default")]
    pub streets: BTreeMap<RoadId, LaidStreet>,
    /// The roads that it laid in its parks. They follow no line, and divide no block.
    #[serde(default, skip_serializing_if = "is_default")]
    pub paths: BTreeMap<RoadId, LaidStreet>,
}

impl Layout {
    /// The most points that an outline can have.
    pub const MAX_POINTS: usize = 256;

    pub(super) fn validate(&self) -> Result<(), String> {
        let furthest = f64::from(1 << 21);
        in_range("the number of points", self.outline.len(), 3..=Self::MAX_POINTS)?;
        in_range("the falloff", self.falloff, 0.0..=1.0)?;
        in_range("the angle", self.lattice.degrees, -360.0..=360.0)?;
        let mut pitches = self.lattice.pitch.to_array().into_iter();
        pitches.try_for_each(|pitch| in_range("the distance between streets", pitch, 10.0..=4096.0))?;
        for point in self.outline.iter().chain([&self.centre, &self.lattice.origin]) {
            point.to_array().into_iter().try_for_each(|at| in_range("a position", at, -furthest..=furthest))?;
        }
        in_range("the distance to the pattern's origin", self.lattice.origin.distance(self.outline[0]), 0.0..=2048.0)
    }
}
