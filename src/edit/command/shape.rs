//! Positions, areas and shapes, as scripts write them.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::edit::primitives::{paint, shapes};
use crate::world::{TilePos, TileRect, TileSize};

const FURTHEST: i32 = 1 << 20;
const LONGEST: i32 = 1 << 15;

/// x and y.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "(i32, i32)", into = "(i32, i32)")]
pub struct At(pub TilePos);

/// x and y, which need not be whole. The middle of the tile (3, 4) is (3.5, 4.5).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "(f64, f64)", into = "(f64, f64)")]
pub struct Point(pub DVec2);

/// A point of a road, whose x and y need not be whole. Scripts write the middle of the tile (3, 4) as (3, 4), and
/// this holds it as (3.5, 4.5).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Point", into = "Point")]
pub struct RoadPoint(pub DVec2);

impl From<Point> for RoadPoint {
    fn from(Point(point): Point) -> Self {
        Self(point + 0.5)
    }
}

impl From<RoadPoint> for Point {
    fn from(RoadPoint(point): RoadPoint) -> Self {
        Self(point - 0.5)
    }
}

/// x, y, width and height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "(i32, i32, i32, i32)", into = "(i32, i32, i32, i32)")]
pub struct Bounds(pub TileRect);

impl TryFrom<(i32, i32)> for At {
    type Error = String;

    fn try_from((x, y): (i32, i32)) -> Result<Self, String> {
        let is_near = [x, y].iter().all(|value| (-FURTHEST..=FURTHEST).contains(value));
        is_near.then_some(Self(TilePos::new(x, y))).ok_or_else(|| format!("a position is at most {FURTHEST} from 0"))
    }
}

impl From<At> for (i32, i32) {
    fn from(At(at): At) -> Self {
        at.into()
    }
}

impl TryFrom<(f64, f64)> for Point {
    type Error = String;

    fn try_from((x, y): (f64, f64)) -> Result<Self, String> {
        let is_near = [x, y].iter().all(|value| value.abs() <= FURTHEST.into());
        is_near.then_some(Self(DVec2::new(x, y))).ok_or_else(|| format!("a point is at most {FURTHEST} from 0"))
    }
}

impl From<Point> for (f64, f64) {
    fn from(Point(point): Point) -> Self {
        point.into()
    }
}

impl TryFrom<(i32, i32, i32, i32)> for Bounds {
    type Error = String;

    fn try_from((x, y, width, height): (i32, i32, i32, i32)) -> Result<Self, String> {
        if [width, height].iter().all(|side| (1..=LONGEST).contains(side)) {
            Ok(Self(TileRect::new(At::try_from((x, y))?.0, TileSize::new(width, height))))
        } else {
            Err(format!("an area is x, y, width and height, and its sides are 1 to {LONGEST}"))
        }
    }
}

impl From<Bounds> for (i32, i32, i32, i32) {
    fn from(Bounds(rect): Bounds) -> Self {
        (rect.min.x, rect.min.y, rect.size().width, rect.size().height)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Rect(i32, i32, i32, i32),
    Outline(i32, i32, i32, i32),
    Ellipse(i32, i32, i32, i32),
    Ring(i32, i32, i32, i32),
    /// A round brush of some size, drawn through some cells.
    Line(i32, Vec<At>),
    Cells(Vec<At>),
    /// Every so many cells east and south within an area.
    Every(u16, u16, Bounds),
    /// Several rectangles.
    Areas(#[serde(serialize_with = "write_merged")] Vec<Bounds>),
    /// The cells that are joined to one and are like it, as the fill tool finds them.
    Fill(At),
}

/// A long stroke covers most cells many times, so its rectangles are merged before they are written.
fn write_merged<S: serde::Serializer>(areas: &[Bounds], serializer: S) -> Result<S::Ok, S::Error> {
    let runs: Vec<_> = areas.iter().map(|area| area.0).collect();
    serializer.collect_seq(shapes::merged(&runs).into_iter().map(Bounds))
}

impl Shape {
    /// The shape that covers some rectangles.
    pub fn of(runs: &[TileRect]) -> Self {
        match shapes::merged(runs)[..] {
            [only] => Self::figure(Self::Rect, only),
            ref several => Self::Areas(several.iter().copied().map(Bounds).collect()),
        }
    }

    /// A rectangle, outline, ellipse or ring that fits `bounds`.
    pub fn figure(figure: fn(i32, i32, i32, i32) -> Self, bounds: TileRect) -> Self {
        let (x, y, width, height) = Bounds(bounds).into();
        figure(x, y, width, height)
    }

    /// Its cells. A fill has none of its own, because they depend on the world.
    pub fn runs(&self) -> Outcome<Vec<TileRect>> {
        let rect = |x, y, width, height| Bounds::try_from((x, y, width, height)).map(|area| area.0).map_err(Refusal);
        Ok(match *self {
            Self::Rect(x, y, width, height) => vec![rect(x, y, width, height)?],
            Self::Outline(x, y, width, height) => shapes::outline(rect(x, y, width, height)?),
            Self::Ellipse(x, y, width, height) => shapes::ellipse(rect(x, y, width, height)?),
            Self::Ring(x, y, width, height) => shapes::ring(rect(x, y, width, height)?),
            Self::Line(size, ref through) => {
                let is_long = |pair: &[At]| TileRect::single(pair[0].0).distance(pair[1].0) > LONGEST;
                if !(1..=shapes::MAX_BRUSH).contains(&size) || through.len() < 2 || through.windows(2).any(is_long) {
                    return refuse(format!(
                        "A line has a brush of 1 to 64, and goes through two or more cells at most {LONGEST} apart"
                    ));
                }
                through.windows(2).flat_map(|pair| shapes::stroke(pair[0].0, pair[1].0, size, false)).collect()
            }
            Self::Cells(ref cells) => cells.iter().map(|at| TileRect::single(at.0)).collect(),
            Self::Every(east, south, Bounds(area)) => {
                let is_picked = |pos: &TilePos| {
                    (pos.x - area.min.x) % i32::from(east.max(1)) == 0
                        && (pos.y - area.min.y) % i32::from(south.max(1)) == 0
                };
                paint::cells(&[area])?.filter(is_picked).map(TileRect::single).collect()
            }
            Self::Areas(ref areas) => areas.iter().map(|area| area.0).collect(),
            Self::Fill(_) => return refuse("a Fill can only be painted, erased or sculpted"),
        })
    }

    /// Where a stroke of it starts and ends.
    pub fn ends(&self) -> Outcome<(At, At)> {
        if let &Self::Fill(start) = self {
            return Ok((start, start));
        }
        let runs = self.runs()?;
        if let Self::Line(_, through) = self {
            return Ok((through[0], through[through.len() - 1]));
        }
        let first = runs.first().map_or(TilePos::ZERO, |run| run.min);
        let last = runs.last().map_or(TilePos::ZERO, |run| run.last());
        Ok((At(first), At(last)))
    }

    /// Adds another shape's cells to this one, and says whether it could.
    pub fn extend(&mut self, other: &Self) -> bool {
        let Ok(more) = other.runs() else { return false };
        if !matches!(self, Self::Areas(_)) {
            let Ok(own) = self.runs() else { return false };
            *self = Self::Areas(own.into_iter().map(Bounds).collect());
        }
        if let Self::Areas(areas) = self {
            areas.extend(more.into_iter().map(Bounds));
        }
        true
    }
}
