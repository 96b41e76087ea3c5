//! Flight paths: camera flights saved under a name, so that QA can repeat them.

use serde::{Deserialize, Serialize};

use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::ids::random_id;
use crate::world::merging::merge_fields;

random_id!(
    /// Identifies a flight path.
    PathId
);

/// A named flight. Its legs are straight, and take the short way round the world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FlightPath {
    /// The name that the editor shows.
    pub name: String,
    /// The speed in metres a second. A tile is one metre across.
    pub speed: f64,
    /// The points that it flies through, in order.
    pub points: Vec<PathPoint>,
}

/// A point of a flight path: x and y in tiles, then the altitude in floors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PathPoint(pub f64, pub f64, pub f32);

impl PathPoint {
    /// Its x and y, in tiles.
    pub fn position(self) -> glam::DVec2 {
        glam::DVec2::new(self.0, self.1)
    }
}

impl FlightPath {
    pub(crate) const SPEEDS: std::ops::RangeInclusive<f64> = 0.5..=500.0;

    /// A path without points, at 10 metres a second.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), speed: 10.0, points: Vec::new() }
    }
}

impl DocumentKind for FlightPath {
    type Id = PathId;

    const PATH: &str = "paths/{}.ron";
    const TYPE_NAME: &str = "FlightPath";
    const USED_BY: UsedBy = UsedBy::Games;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("Flight path {:?}", self.name)
    }

    fn validate(&self) -> Result<(), String> {
        in_range("speed", self.speed, Self::SPEEDS)?;
        in_range("the number of points", self.points.len(), 0..=10_000)?;
        self.points.iter().try_for_each(|&PathPoint(x, y, altitude)| {
            [x, y].into_iter().try_for_each(|value| in_range("a position", value, -1e9..=1e9))?;
            in_range("an altitude", altitude, 0.0..=400.0)
        })
    }
}

merge_fields!(FlightPath { name, speed, points });
