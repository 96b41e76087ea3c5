//! Where a street opens onto a painted or overmap road. That has no centre line, so one is measured from its tiles, and
//! the junction then gets round corners and crossings as any other does.

use std::ops::Range;

use super::course::Course;
use super::land::{Land, cell_at};
use super::stations::Surveyed;
use crate::world::definitions::TileId;
use crate::world::documents::RoadPurpose;
use crate::world::error::LoadError;
use crate::world::geometry::ribbon::{End, Ribbon};
use crate::world::geometry::{TilePos, TileRect};

/// Any more pavement than this is a square, and has no edge to join.
const WIDEST_VERGE: i32 = 4;

/// A straight piece of a painted road, round a street that opens onto it.
pub struct Mouth {
    /// The piece, in the street's style.
    pub course: Course,
    /// The part along which the street is open to it.
    pub opening: Range<f64>,
    /// The width of its verges, if they are even and are what the street has beside it. Otherwise 0.
    pub verge: i32,
    /// The tiles of that part.
    junction: TileRect,
    /// The carriageway of the whole piece.
    pub tiles: TileRect,
    /// The step along it.
    along: TilePos,
}

/// A length of painted road that holds one mouth, or several that overlap.
pub struct Stretch<'a> {
    /// One of them.
    pub mouth: &'a Mouth,
    carriageway: TileRect,
}

impl<'a> Stretch<'a> {
    /// Its bands are drawn as if they ran on this much further, so that no kerb crosses the road where it ends.
    pub const RUN_ON: i32 = 3;

    pub fn all(mouths: &'a [Mouth]) -> Vec<Self> {
        let mut all = Vec::<Self>::new();
        for mouth in mouths {
            let mut stretch = Self { mouth, carriageway: mouth.tiles };
            all.retain(|other| {
                let both = Self { mouth, carriageway: stretch.carriageway.union(other.carriageway) };
                let is_joined = (other.mouth.along, other.mouth.verge) == (mouth.along, mouth.verge)
                    && other.carriageway.grown(1).intersects(stretch.carriageway)
                    && [other.mouth, mouth].iter().all(|part| part.course.road.width() == both.width());
                if is_joined {
                    stretch = both;
                }
                !is_joined
            });
            all.push(stretch);
        }
        all
    }

    fn width(&self) -> i32 {
        let size = self.carriageway.size();
        size.width * self.mouth.along.y + size.height * self.mouth.along.x
    }

    /// Its carriageway, with some more tiles at each side and at each end.
    pub fn tiles(&self, beside: i32, past_ends: i32) -> TileRect {
        let along = self.mouth.along;
        let more = along.scaled(past_ends) + TilePos::new(along.y, along.x).scaled(beside);
        TileRect { min: self.carriageway.min - more, max: self.carriageway.max + more }
    }

    /// The ribbon that covers [`Self::tiles`].
    pub fn ribbon(&self, beside: i32, past_ends: i32) -> Ribbon {
        let [min, max] = [self.tiles(0, past_ends).min, self.tiles(0, past_ends).max].map(TilePos::corner);
        let half = (max - min) * self.mouth.along.corner() / 2.0;
        let half_width = f64::from(self.width()) / 2.0 + f64::from(beside);
        Ribbon::new(&[min.midpoint(max) - half, min.midpoint(max) + half], half_width, [End::Square; 2])
    }
}

impl Mouth {
    pub fn is_on_arm(&self, cell: TilePos) -> bool {
        self.tiles.grown(self.verge).contains(cell) && !self.junction.contains(cell)
    }
}

/// Measures a painted road from the first tile of it that a street's centre line is on.
struct Gauge<'a, 'w> {
    land: &'a Land<'w>,
    surface: TileId,
    entry: TilePos,
    /// The step along the painted road.
    along: TilePos,
    /// The most steps from the entry. It keeps a mouth within what the street can see, and can change.
    limit: i32,
}

impl Gauge<'_, '_> {
    fn cell(&self, along: i32, across: i32) -> TilePos {
        self.entry + self.along.scaled(along) + TilePos::new(self.along.y, self.along.x).scaled(across)
    }

    fn is_road(&self, along: i32, across: i32) -> Result<bool, LoadError> {
        Ok(self.land.ground(self.cell(along, across))? == self.surface)
    }

    /// The last step each way up to which a test passes.
    fn run(&self, test: impl Fn(i32) -> Result<bool, LoadError>) -> Result<[i32; 2], LoadError> {
        let mut ends = [0; 2];
        for (end, way) in ends.iter_mut().zip([-1, 1]) {
            while i32::abs(*end) < self.limit && test(*end + way)? {
                *end += way;
            }
        }
        Ok(ends)
    }

    /// The tiles of the street's own pavement that lie beyond a kerb, going one way across.
    fn verge(&self, street: &Course, along: i32, kerb: i32, way: i32) -> Result<i32, LoadError> {
        let side = street.road.style.sides.first().map(|side| self.land.catalog.tile_id(side.tile.as_str()));
        let mut width = 0;
        while (kerb + way * width).abs() < self.limit
            && Some(self.land.ground(self.cell(along, kerb + way * (width + 1)))?) == side
        {
            width += 1;
        }
        Ok(width)
    }

    /// The mouth, if the street comes in from `outside` through the side of a road. `arm` is the tiles that it takes up
    /// on each side of the opening.
    fn mouth(&self, street: &Course, outside: TilePos, all: &[Course], arm: i32) -> Result<Option<Mouth>, LoadError> {
        let [left, right] = self.run(|across| self.is_road(0, across))?;
        let width = right - left + 1;
        let side = (outside - self.entry).x * self.along.y + (outside - self.entry).y * self.along.x;
        if !(3..=self.limit).contains(&width) || (left..=right).contains(&side) {
            return Ok(None);
        }
        let [first, last] = self.run(|along| {
            let is_within = self.is_road(along, left)? && self.is_road(along, right)?;
            Ok(is_within && !self.is_road(along, left - 1)? && !self.is_road(along, right + 1)?)
        })?;
        if last - first < width {
            return Ok(None);
        }
        let is_met = |along: i32| {
            let mut streets = all.iter().filter(|other| other.purpose() == RoadPurpose::Traffic);
            let points = [left - 1, (left + right) / 2, right + 1].map(|across| self.cell(along, across).centre());
            streets.any(|other| {
                points.iter().any(|&point| other.places_near(point, other.road.half_width() + 0.25).next().is_some())
            })
        };
        let [from, to] = self.run(|along| Ok((first..=last).contains(&along) && is_met(along)))?;
        // An arm that another street comes too near is left without a crossing.
        let length = |end: i32, way: i32| {
            let is_crowded =
                (1..=arm + 2).any(|step| (end + way * step).abs() <= self.limit && is_met(end + way * step));
            arm - i32::from(is_crowded)
        };
        let [start, stop] = [(from - length(from, -1)).max(first), (to + length(to, 1)).min(last)];
        let verges = [(start, left, -1), (start, right, 1), (stop, left, -1), (stop, right, 1)];
        let verges = verges.iter().map(|&(along, kerb, way)| self.verge(street, along, kerb, way));
        let verges = verges.collect::<Result<Vec<_>, _>>()?;
        let verge = if verges.iter().all(|&width| width == verges[0] && width <= WIDEST_VERGE) { verges[0] } else { 0 };
        let tiles = TileRect::spanning(self.cell(start, left), self.cell(stop, right));
        let middle = tiles.middle();
        let half = self.along.corner() * f64::from(stop - start + 1) / 2.0;
        Ok(street.straight_like([middle - half, middle + half], width).map(|course| Mouth {
            course,
            opening: f64::from(from - start)..f64::from(to + 1 - start),
            verge,
            junction: TileRect::spanning(self.cell(from, left), self.cell(to, right)),
            tiles,
            along: self.along,
        }))
    }
}

impl Surveyed<'_> {
    /// The mouths of a street that has the surface of painted roads. A road of another surface stops at their kerb.
    pub fn mouths(&self, all: &[Course], land: &Land, arm: i32) -> Result<Vec<Mouth>, LoadError> {
        let road = &self.course.road;
        let mut mouths = Vec::new();
        let surface = road.style.surface.as_ref().map(|key| land.catalog.tile_id(key.as_str()));
        let is_joined = |&surface: &TileId| road.style.purpose == RoadPurpose::Traffic && land.is_carriageway(surface);
        let Some(surface) = surface.filter(is_joined) else { return Ok(mouths) };
        let limit = (road.reach() + 7).min(road.width() / 2 + 13);
        for pair in self.stations.windows(2).filter(|pair| pair[1].along - pair[0].along < 2.0) {
            if pair.iter().all(|station| !station.is_junction) || pair.iter().any(|station| station.is_on_island) {
                continue;
            }
            let [here, next] = [&pair[0], &pair[1]].map(|station| cell_at(road.line.point_at(station.along)));
            let (entry, outside) = match [land.ground(here)? == surface, land.ground(next)? == surface] {
                [true, false] => (here, next),
                [false, true] => (next, here),
                _ => continue,
            };
            for along in [TilePos::new(1, 0), TilePos::new(0, 1)] {
                mouths.extend(Gauge { land, surface, entry, along, limit }.mouth(self.course, outside, all, arm)?);
            }
        }
        Ok(mouths)
    }
}
