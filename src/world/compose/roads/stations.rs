//! What a road meets at each tile along it: junctions, water and roundabouts.

use glam::DVec2;

use super::course::{Course, Ranges, grown, without};
use super::land::{Land, cell_at};
use crate::world::documents::RoadPurpose;
use crate::world::error::LoadError;
use crate::world::geometry::{TilePos, TileRect};

/// The side to which each of a pair belongs: left, then right.
pub const SIDES: [f64; 2] = [-1.0, 1.0];

/// Roads meet at a slant when the sine of the angle between them is below this. The junction is then far longer than wide.
const SLANT: f64 = 0.72;
/// A road that ends within this many tiles of a junction is a side road there.
const SIDE_ROAD: f64 = 14.0;
/// The stations in each stretch of this many tiles share one search for the roads near them.
const GROUP: f64 = 8.0;

/// A place on a road's centre line.
#[derive(Clone, Debug, Default)]
pub struct Station {
    pub along: f64,
    /// Whether another road of its purpose opens onto it.
    pub is_junction: bool,
    /// Whether it has the right of way over all the roads that open onto it, and they come in at a slant.
    has_priority: bool,
    /// Whether it lies in another road's island.
    pub is_on_island: bool,
    /// The highest water under any of its width.
    pub water: Option<i32>,
    /// Whether there is water at each outer edge.
    is_wet: [bool; 2],
}

/// A course, with what it meets.
pub struct Surveyed<'a> {
    pub course: &'a Course,
    /// The parts of it that were surveyed.
    pub ranges: Ranges,
    pub stations: Vec<Station>,
}

impl Course {
    /// Whether a point beside a place on it lies on the surface of a road that makes a junction with it.
    fn is_met_at(&self, along: f64, point: DVec2, all: &[&Self]) -> bool {
        let length = self.line().length();
        // The inside of a bend is no junction.
        let bend = f64::from(self.road.width()) + 4.0;
        all.iter().filter(|other| other.purpose() == self.purpose()).any(|other| {
            let mut places = other.places_near(point, other.road.half_width() + 0.25);
            if std::ptr::eq(*other, self) {
                return places.any(|place| {
                    let apart = (place.along - along).abs();
                    (if self.line().is_closed() { apart.min(length - apart) } else { apart }) > 2.0 * bend
                });
            }
            let mut ends = self.ends.map(|end| end.next).into_iter().zip([along, length - along]);
            !ends.any(|(next, to_end)| next == Some(other.road.id) && to_end <= bend)
                && places.any(|place| !all.iter().any(|ring| other.ends_in(ring, place.point)))
        })
    }

    /// What decides the right of way at a place: its width, whether it runs through, and how nearly it runs east and west.
    fn standing_at(&self, along: f64) -> (i32, bool, f64) {
        let runs_through = self.line().is_closed() || along.min(self.line().length() - along) > SIDE_ROAD;
        (self.road.width(), runs_through, self.line().direction_at(along).x.abs())
    }

    fn has_priority_at(&self, along: f64, points: [DVec2; 3], all: &[&Self]) -> bool {
        let others = all.iter().filter(|&&other| other.purpose() == self.purpose() && !std::ptr::eq(other, self));
        let mut gives_way = others.filter_map(|other| {
            let places = points.iter().flat_map(|&point| other.places_near(point, other.road.half_width() + 0.25));
            let there = places.min_by(|a, b| a.distance.total_cmp(&b.distance))?.along;
            let sine = other.line().direction_at(there).perp_dot(self.line().direction_at(along)).abs();
            Some(sine < SLANT && !other.road.has_island() && other.standing_at(there) < self.standing_at(along))
        });
        gives_way.next() == Some(true) && gives_way.all(|gives_way| gives_way)
    }

    /// Whether a point of it lies in the island of a roundabout, and so is left out.
    fn ends_in(&self, ring: &Self, point: DVec2) -> bool {
        !self.road.has_island() && ring.purpose() == self.purpose() && ring.is_on_island(point)
    }

    /// How far from its centre line a bridge's deck reaches.
    pub fn deck_half_width(&self) -> f64 {
        self.road.outer_half_width().max(self.road.half_width() + 1.0)
    }

    pub fn station(&self, along: f64, all: &[&Self], land: &Land) -> Result<Station, LoadError> {
        let centre = self.line().point_at(along);
        let right = self.line().direction_at(along).perp();
        let half = self.road.half_width();
        let mut station = Station { along, ..Station::default() };
        station.is_on_island = all.iter().any(|ring| self.ends_in(ring, centre));
        if self.purpose() < RoadPurpose::Walking {
            return Ok(station);
        }
        station.is_junction = station.is_on_island || self.is_met_at(along, centre, all);
        let kerbs = SIDES.map(|side| centre + right * (side * (half + 0.75)));
        for kerb in kerbs {
            station.is_junction = station.is_junction || self.is_met_at(along, kerb, all);
            // Further out, because a painted road that this one carries on may be a little wider.
            station.is_junction |= land.has_carriageway(cell_at(kerb + (kerb - centre) / (half + 0.75)))?;
        }
        station.has_priority = station.is_junction
            && !station.is_on_island
            && self.has_priority_at(along, [kerbs[0], centre, kerbs[1]], all);
        let edge = self.deck_half_width() - 0.5;
        for (offset, side) in [(-edge, Some(0)), (0.0, None), (edge, Some(1))] {
            let point = centre + right * offset;
            let rivers = all.iter().filter(|other| other.purpose() == RoadPurpose::Water);
            let levels = rivers.flat_map(|river| {
                river
                    .places_near(point, river.road.half_width() + 0.5)
                    .map(|place| river.road.level_at(place.along).steps())
            });
            let water = levels.min().map_or_else(|| land.water_level(cell_at(point)), |level| Ok(Some(level)))?;
            station.water = station.water.max(water);
            side.into_iter().for_each(|side| station.is_wet[side] = water.is_some());
        }
        Ok(station)
    }

    /// Surveys the part that can affect an area. `all` holds the roads that it may meet, and itself.
    ///
    /// `of_group` gives the stations at some places in a row, given the roads near them.
    pub fn survey(
        &self,
        area: TileRect,
        all: &[Self],
        mut of_group: impl FnMut(&[(f64, TilePos)], &[&Self]) -> Result<Vec<Station>, LoadError>,
    ) -> Result<Surveyed<'_>, LoadError> {
        let searched = area.grown(self.road.reach());
        let ranges = self.ranges_in(searched);
        let length = self.line().length();
        let places = ranges.iter().flat_map(|range| {
            self.line().repeats(1.0, 0.0, range.clone()).into_iter().chain((range.end == length).then_some(length))
        });
        let places = places.map(|along| (along, cell_at(self.line().point_at(along))));
        let places = Vec::from_iter(places.filter(|&(_, cell)| searched.contains(cell)));
        let mut stations = Vec::with_capacity(places.len());
        for group in places.chunk_by(|a, b| (a.0 / GROUP) as i32 == (b.0 / GROUP) as i32) {
            let cells = group.iter().map(|&(_, cell)| TileRect::single(cell)).reduce(TileRect::union);
            let seen = cells.unwrap_or_default().grown(self.deck_half_width() as i32 + 2);
            let near = Vec::from_iter(all.iter().filter(|other| other.can_be_met_in(seen)));
            stations.extend(of_group(group, &near)?);
        }
        Ok(Surveyed { course: self, ranges, stations })
    }
}

impl Surveyed<'_> {
    /// The runs of stations that pass a test. Each station stands for the half tile before and after it.
    fn runs(&self, test: impl Fn(&Station) -> bool) -> Ranges {
        let mut runs = Ranges::new();
        let mut is_running = false;
        for station in &self.stations {
            match runs.last_mut().filter(|run| is_running && station.along - run.end < 1.5) {
                _ if !test(station) => {}
                Some(run) => run.end = station.along + 0.5,
                None => runs.push(station.along - 0.5..station.along + 0.5),
            }
            is_running = test(station);
        }
        runs
    }

    /// The parts that are laid: all but those in roundabouts.
    pub fn body(&self) -> Ranges {
        without(&self.ranges, &self.runs(|station| station.is_on_island))
    }

    pub fn junctions(&self) -> Ranges {
        self.runs(|station| station.is_junction)
    }

    /// The parts of its junctions that its lines run on through, so that a long one is not all bare.
    pub fn rights_of_way(&self) -> Ranges {
        let shared = self.runs(|station| station.is_junction && !station.has_priority);
        without(&self.runs(|station| station.has_priority), &grown(&shared, 2.0))
    }

    fn over_water(&self, test: impl Fn(&Station) -> bool) -> Ranges {
        let has_deck = self.course.road.style.deck.is_some();
        let wet = grown(&self.runs(|station| has_deck && test(station)), 1.0);
        let body = self.body();
        without(&body, &without(&body, &wet))
    }

    /// The parts that are bridges. Each rests on a tile of land at both ends.
    pub fn bridges(&self) -> Ranges {
        self.over_water(|station| station.water.is_some())
    }

    /// The parts of its bridges that need a rail on one of the [`SIDES`].
    pub fn rails(&self, side: usize) -> Ranges {
        without(&self.over_water(|station| station.is_wet[side]), &self.junctions())
    }
}
