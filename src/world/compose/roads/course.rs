//! The part of a road that is near a chunk.

use std::cmp::Ordering;
use std::ops::Range;

use glam::DVec2;

use super::ends::{Ending, end_of};
use super::land::{Land, cell_at};
use crate::world::documents::{Road, RoadPurpose};
use crate::world::error::LoadError;
use crate::world::geometry::ribbon::{End, Ribbon};
use crate::world::geometry::{CentreLine, Nearest, TilePos, TileRect, polygon};
use crate::world::roads::PlacedRoad;
use crate::world::state::World;

/// Distances along a road, in order, none overlapping.
pub type Ranges = Vec<Range<f64>>;

/// The parts of some ranges that lie in none of the others.
pub fn without(ranges: &[Range<f64>], holes: &[Range<f64>]) -> Ranges {
    let mut left = Vec::new();
    for range in ranges {
        let mut start = range.start;
        for hole in holes.iter().filter(|hole| hole.start < range.end) {
            left.extend((start < hole.start).then_some(start..hole.start));
            start = start.max(hole.end);
        }
        left.extend((start < range.end).then_some(start..range.end));
    }
    left
}

/// Ranges made longer at both ends, and joined where they then meet.
pub fn grown(ranges: &[Range<f64>], by: f64) -> Ranges {
    let mut joined = Ranges::new();
    for range in ranges {
        match joined.last_mut().filter(|last| last.end >= range.start - by) {
            Some(last) => last.end = range.end + by,
            None => joined.push(range.start - by..range.end + by),
        }
    }
    joined
}

/// How many segments a search passes over at once.
const RUN: usize = 6;

pub struct Course {
    /// Relative to the chunk's corner.
    pub road: PlacedRoad,
    /// The segments that are near, in order, each with its bounds.
    segments: Vec<(usize, TileRect)>,
    /// The bounds of each [`RUN`] of those.
    runs: Vec<TileRect>,
    /// The tiles round its island, if it has one.
    island: Option<TileRect>,
    /// At its first point and at its last.
    pub ends: [Ending; 2],
}

impl Course {
    /// The part of a road within an area. Both are in the world's tiles, and the result counts from the land's origin.
    pub fn new(world: &World, road: &PlacedRoad, area: TileRect, land: &Land) -> Result<Self, LoadError> {
        let mut ends = [Ending::plain(End::Round); 2];
        let within_sight = area.grown(road.reach());
        for (index, end) in road.line.ends().into_iter().enumerate() {
            if !road.line.is_closed() && within_sight.contains(cell_at(end)) {
                ends[index] = end_of(world, land, road, index)?;
            }
        }
        let to_local = TilePos::ZERO - land.origin;
        let searched = area.grown(road.reach());
        let near = road.line.segment_bounds().enumerate().filter(|(_, bounds)| bounds.intersects(searched));
        let segments = Vec::from_iter(near.map(|(index, bounds)| (index, bounds.moved(to_local))));
        let bounds = |run: &[(usize, TileRect)]| run.iter().map(|&(_, bounds)| bounds).reduce(TileRect::union);
        let runs = segments.chunks(RUN).filter_map(bounds).collect();
        let island = road.has_island().then(|| road.line.bounds().grown(1).moved(to_local));
        Ok(Self { road: road.moved(to_local), segments, runs, island, ends })
    }

    /// A straight piece in its style, with square ends, that no other road sees.
    pub fn straight_like(&self, points: [DVec2; 2], width: i32) -> Option<Self> {
        let road = Road { width: Some(width), ..Road::new(self.road.road.style.clone(), points.into()) };
        let road = PlacedRoad::new(self.road.id, road.into(), self.road.style.clone(), None)?;
        Some(Self { road, segments: Vec::new(), runs: Vec::new(), island: None, ends: [Ending::plain(End::Square); 2] })
    }

    /// Orders roads by what they are, so that a tie never falls by their ids.
    pub fn compare(&self, other: &Self) -> Ordering {
        let sort = |course: &Self| (course.purpose(), course.road.width(), course.road.style.name.clone());
        let [ours, theirs] = [self, other].map(|course| course.line().vertices().iter().map(DVec2::to_array));
        sort(self).cmp(&sort(other)).then_with(|| ours.partial_cmp(theirs).unwrap_or(Ordering::Equal))
    }

    pub fn line(&self) -> &CentreLine {
        &self.road.line
    }

    pub fn purpose(&self) -> RoadPurpose {
        self.road.style.purpose
    }

    /// The distances along it that pass through an area, and perhaps a little more.
    pub fn ranges_in(&self, area: TileRect) -> Ranges {
        let distances = self.line().distances();
        let inside = self.segments.iter().filter(|(_, bounds)| bounds.intersects(area));
        grown(&Vec::from_iter(inside.map(|&(index, _)| distances[index]..distances[index + 1])), 0.0)
    }

    /// The nearest place on each segment that comes within a distance of a point.
    pub fn places_near(&self, point: DVec2, distance: f64) -> impl Iterator<Item = Nearest> {
        let cell = cell_at(point);
        let around = TileRect::single(cell).grown(distance as i32 + 1);
        let runs = self.runs.iter().enumerate().filter(move |(_, bounds)| bounds.intersects(around));
        let segments = runs.flat_map(|(run, _)| self.segments[run * RUN..].iter().take(RUN));
        let near = segments.filter(move |(_, bounds)| bounds.intersects(around));
        near.map(move |&(index, _)| self.line().nearest_on(index, point))
            .filter(move |place| place.distance <= distance)
    }

    /// Whether [`Self::places_near`] or [`Self::is_on_island`] can find anything from an area, looking just past its surface.
    pub fn can_be_met_in(&self, area: TileRect) -> bool {
        let around = area.grown(self.road.width() / 2 + 2);
        self.island.is_some() || self.runs.iter().any(|bounds| bounds.intersects(around))
    }

    pub fn is_on_island(&self, point: DVec2) -> bool {
        self.island.is_some_and(|bounds| bounds.contains(cell_at(point)))
            && polygon::contains(self.line().vertices(), point)
    }

    /// The point some way to the right of its centre line.
    pub fn beside(&self, along: f64, offset: f64) -> DVec2 {
        self.line().point_at(along) + self.line().direction_at(along).perp() * offset
    }

    /// A range cut at each of the road's points, with the distance along at which each piece's span starts.
    pub fn spans(&self, range: Range<f64>) -> impl Iterator<Item = (f64, Range<f64>)> {
        self.line().corners().windows(2).filter_map(move |corners| {
            let [start, end] = [corners[0], corners[1]].map(|vertex| self.line().distances()[vertex]);
            let piece = range.start.max(start)..range.end.min(end);
            (piece.start < piece.end).then_some((start, piece))
        })
    }

    /// A ribbon for each span of a range, so that the inside of a bend is rounded as a junction is.
    pub fn ribbons(&self, range: Range<f64>, half_width: f64, ends: [End; 2]) -> impl Iterator<Item = Ribbon> {
        self.spans(range.clone()).map(move |(_, piece)| {
            let first = if piece.start <= range.start { ends[0] } else { End::Round };
            let last = if piece.end >= range.end { ends[1] } else { End::Round };
            Ribbon::new(&self.line().part(piece, 0.0), half_width, [first, last])
        })
    }
}
