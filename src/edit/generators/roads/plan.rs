//! A road's cross-section, and the straight legs that it is laid in.

use serde::{Deserialize, Serialize};

use crate::edit::outcome::{Outcome, refuse};
use crate::world::{TilePos, TileRect};

const LONGEST_LEG: i32 = 2048;

/// A road's cross-section, and what comes with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RoadPlan {
    /// Tiles of carriageway. An odd width from 5 up has a centre line.
    pub width: i32,
    /// Tiles on each side.
    pub pavement: i32,
    pub markings: bool,
    pub lamps: bool,
    pub trees: bool,
    pub grading: bool,
}

impl Default for RoadPlan {
    fn default() -> Self {
        Self { width: 7, pavement: 2, markings: true, lamps: true, trees: false, grading: true }
    }
}

impl RoadPlan {
    pub const WIDTHS: std::ops::RangeInclusive<i32> = 1..=15;
    pub const PAVEMENTS: std::ops::RangeInclusive<i32> = 0..=4;

    /// The tiles round a centre line that are carriageway.
    fn widened(self, line: TileRect) -> TileRect {
        let before = (self.width - 1) / 2;
        let after = self.width / 2;
        TileRect { min: line.min.offset(-before, -before), max: line.max.offset(after, after) }
    }
}

/// A straight piece of road.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    line: TileRect,
    /// East or south.
    pub(super) along: TilePos,
    pub carriageway: TileRect,
}

impl Leg {
    /// An end that meets a road stops at that road's centre, and any other is squared off.
    pub fn new(from: TilePos, to: TilePos, plan: RoadPlan, meets_road: impl Fn(TilePos) -> bool) -> Self {
        let line = TileRect::spanning(from, to);
        let along = if from.y == to.y { TilePos::new(1, 0) } else { TilePos::new(0, 1) };
        let mut carriageway = plan.widened(line);
        for (end, outward) in [(line.min, -1), (line.last(), 1)].into_iter().filter(|&(end, _)| meets_road(end)) {
            match (along.x, outward) {
                (1, -1) => carriageway.min.x = end.x,
                (1, _) => carriageway.max.x = end.x + 1,
                (_, -1) => carriageway.min.y = end.y,
                _ => carriageway.max.y = end.y + 1,
            }
        }
        Self { line, along, carriageway }
    }

    /// An area cut into strips across the road, from its west or north end.
    pub(super) fn slices(self, area: TileRect) -> impl Iterator<Item = TileRect> {
        let size = area.size();
        let along = self.along;
        let (count, slice) = if along.x == 1 { (size.width, (1, size.height)) } else { (size.height, (size.width, 1)) };
        (0..count).map(move |step| TileRect::new(area.min + along.scaled(step), slice.into()))
    }

    pub(super) fn centre_of(self, slice: TileRect) -> TilePos {
        if self.along.x == 1 {
            TilePos::new(slice.min.x, self.line.min.y)
        } else {
            TilePos::new(self.line.min.x, slice.min.y)
        }
    }
}

/// The legs through some corners. Two that are not in line are joined by way of the east or west.
pub fn legs(corners: &[TilePos], plan: RoadPlan, meets_road: impl Fn(TilePos) -> bool) -> Outcome<Vec<Leg>> {
    if !RoadPlan::WIDTHS.contains(&plan.width) || !RoadPlan::PAVEMENTS.contains(&plan.pavement) {
        return refuse("A road is 1 to 15 tiles wide, with 0 to 4 tiles of pavement");
    }
    let ends = corners.windows(2).flat_map(|pair| {
        let bend = TilePos::new(pair[1].x, pair[0].y);
        [(pair[0], bend), (bend, pair[1])]
    });
    let legs: Vec<_> =
        ends.filter(|(from, to)| from != to).map(|(from, to)| Leg::new(from, to, plan, &meets_road)).collect();
    if legs.is_empty() {
        refuse("A road goes from one place to another")
    } else if legs.iter().any(|leg| leg.line.size().longest_side() > LONGEST_LEG) {
        refuse(format!("One straight is at most {LONGEST_LEG} tiles. The overmap's Road kind suits longer ones"))
    } else {
        Ok(legs)
    }
}
