//! Things that fly over the overmap.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::geometry::CHUNK;
use crate::world::ids::{PrefabId, random_id};
use crate::world::merging::merge_fields;
use crate::world::text::is_default;

random_id!(
    /// Identifies an overmap object.
    ObjectId
);

/// An airship, a station, or anything else that takes up a square of sky.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OvermapObject {
    /// The name that players and the editor see.
    pub name: String,
    /// Where it starts.
    pub at: SkyPoint,
    /// How many overmap tiles it covers in each direction, beyond the one that it is on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: u8,
    /// The prefab of its decks, with the bow to the north, if it can be boarded.
    #[serde(default, skip_serializing_if = "is_default")]
    pub vessel: Option<PrefabId>,
    /// The stops that it flies through before it returns to its start, in an endless loop.
    #[serde(default, skip_serializing_if = "is_default")]
    pub route: Vec<SkyPoint>,
    /// Metres a second, without boost.
    pub speed: f64,
    /// What holds it up.
    #[serde(default)]
    pub lift: Lift,
    /// Seconds for which its electricity lasts in flight. Without a number it never runs out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub charge: Option<f64>,
    /// Seconds for which it can burn gas.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gas: f64,
}

/// A point in the sky: x and y in overmap tiles, then metres above the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SkyPoint(pub f64, pub f64, pub f64);

/// What holds an object up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lift {
    /// Repulsors hold it up. Without power, it falls freely.
    Repulsors,
    /// It is lighter than air. Without power, it sinks slowly.
    #[default]
    Gas,
}

impl SkyPoint {
    pub(crate) const MAX_METRES: f64 = 1000.0;

    /// The point some metres above a position that is given in tiles.
    pub fn over(position: DVec2, metres: f64) -> Self {
        Self(position.x / f64::from(CHUNK), position.y / f64::from(CHUNK), metres)
    }

    /// The position under it, in tiles.
    pub fn position(self) -> DVec2 {
        DVec2::new(self.0, self.1) * f64::from(CHUNK)
    }

    pub(crate) fn validate(self) -> Result<(), String> {
        [self.0, self.1].into_iter().try_for_each(|value| in_range("a position", value, -1e4..=1e4))?;
        in_range("an altitude", self.2, 0.0..=Self::MAX_METRES)
    }
}

impl OvermapObject {
    /// The longest side of a vessel, in tiles.
    pub(crate) const MAX_VESSEL_SIDE: i32 = 96;
    pub(crate) const MAX_RADIUS: u8 = 16;
    pub(crate) const SPEEDS: std::ops::RangeInclusive<f64> = 0.0..=100.0;

    pub(crate) fn new(name: &str, at: SkyPoint) -> Self {
        Self {
            name: name.into(),
            at,
            radius: 0,
            vessel: None,
            route: Vec::new(),
            speed: 6.0,
            lift: Lift::default(),
            charge: None,
            gas: 120.0,
        }
    }

    /// Half the side of its square, in tiles.
    pub fn reach(&self) -> f64 {
        (f64::from(self.radius) + 0.5) * f64::from(CHUNK)
    }
}

impl DocumentKind for OvermapObject {
    type Id = ObjectId;

    const PATH: &str = "objects/{}.ron";
    const TYPE_NAME: &str = "OvermapObject";
    const USED_BY: UsedBy = UsedBy::Games;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("Overmap object {:?}", self.name)
    }

    fn validate(&self) -> Result<(), String> {
        in_range("radius", self.radius, 0..=Self::MAX_RADIUS)?;
        in_range("speed", self.speed, Self::SPEEDS)?;
        in_range("the number of stops", self.route.len(), 0..=1000)?;
        self.charge
            .into_iter()
            .chain([self.gas])
            .try_for_each(|seconds| in_range("a number of seconds", seconds, 0.0..=1e9))?;
        self.route.iter().chain([&self.at]).try_for_each(|point| point.validate())
    }
}

merge_fields!(OvermapObject { name, at, radius, vessel, route, speed, lift, charge, gas });
