//! Cutting the lines of a pattern into streets that fit the outline, the water and the roads that are there.

use glam::DVec2;

use super::outline::Outline;
use super::patterns::Line;
use super::raster::{Mask, nearest_on};
use super::survey::{Survey, Use};
use crate::world::{CentreLine, TilePos, TileRect};

/// A street this near to a road or an edge that runs beside it would leave no room for a building between them.
const ROOM: i32 = 17;
/// The same for the street along the outline. It is also how far a street goes on to join a road.
const JOINING: i32 = 14;
const LONGEST_BRIDGE: usize = 34;
const SHORTEST_STREET: usize = 12;

/// A street that is yet to be made a road.
#[derive(Clone, PartialEq)]
pub struct Street {
    pub line: i32,
    pub points: Vec<DVec2>,
    pub is_main: bool,
    pub is_curved: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Good,
    Outside,
    /// Another road runs beside it.
    Crowded,
    Wet,
    BuiltOn,
}

/// A place on a line. They are about a tile apart.
#[derive(Clone, Copy)]
struct Station {
    at: DVec2,
    way: DVec2,
    /// The index of the line's point that it is, if it is one.
    point: Option<usize>,
    fit: Fit,
}

/// What streets must fit round.
pub struct Surroundings<'a> {
    pub survey: &'a Survey,
    pub buildings: &'a Mask,
    /// From a street's centre line to the outside of its pavement: that of an ordinary street, and of a main one.
    pub half_widths: [f64; 2],
}

fn stations(line: &Line) -> Vec<Station> {
    let Some(course) = CentreLine::through(&line.points, line.is_curved) else { return Vec::new() };
    let station = |along: f64, point: Option<usize>| Station {
        at: point.map_or_else(|| course.point_at(along), |point| line.points[point]),
        way: course.direction_at(along),
        point,
        fit: Fit::Good,
    };
    let mut stations = Vec::new();
    for (index, corners) in course.corners().windows(2).enumerate() {
        let [from, to] = [0, 1].map(|end| course.distances()[corners[end]]);
        let count = (to - from).round().max(1.0) as u32;
        let along = |step: u32| from + (to - from) * f64::from(step) / f64::from(count);
        stations.extend((0..count).map(|step| station(along(step), (step == 0).then_some(index))));
    }
    stations.push(station(course.length(), Some(line.points.len() - 1)));
    stations
}

/// Gives another fit to each short run of one fit that has good stations on both sides and passes a test.
fn mend(stations: &mut [Station], fit: Fit, longest: usize, test: impl Fn(&[Station]) -> bool) {
    let mut runs = Vec::from_iter(stations.chunk_by_mut(|a, b| a.fit == b.fit));
    for index in 1..runs.len().saturating_sub(1) {
        let is_between = [index - 1, index + 1].iter().all(|&near| runs[near][0].fit == Fit::Good);
        if is_between && runs[index][0].fit == fit && runs[index].len() <= longest && test(runs[index]) {
            runs[index].iter_mut().for_each(|station| station.fit = Fit::Good);
        }
    }
}

pub fn rounded(point: DVec2) -> DVec2 {
    (point * 100.0).round() / 100.0 + 0.0
}

impl Surroundings<'_> {
    /// The streets that some lines give, and the one along the outline if that is wanted.
    pub fn streets(&self, outline: &Outline, lines: &[Line], has_edge: bool) -> Vec<Street> {
        let outline = outline.on_centres();
        let mut edge = if has_edge { self.edge_streets(&outline) } else { Vec::new() };
        let mut streets = Vec::from_iter(lines.iter().flat_map(|line| self.inner_streets(&outline, line, &edge)));
        streets.extend(self.spurs(&outline, &edge));
        // With a point at each junction, dragging it moves every street that meets there.
        for end in streets.iter().flat_map(|street| [street.points[0], street.points[street.points.len() - 1]]) {
            for points in edge.iter_mut().map(|street| &mut street.points) {
                let is_on = |ends: &[DVec2]| nearest_on(ends[0], ends[1], end).distance(end) < 0.05;
                let span = points.windows(2).position(is_on);
                if let Some(span) = span.filter(|_| points.iter().all(|point| point.distance(end) > 1.0)) {
                    points.insert(span + 1, end);
                }
            }
        }
        edge.extend(streets);
        edge
    }

    pub(super) fn is_road(&self, point: DVec2) -> bool {
        self.survey.use_at(point) == Use::Carriageway
    }

    /// Whether a street could be taken on through a point.
    pub(super) fn is_passable(&self, point: DVec2) -> bool {
        self.survey.use_at(point) != Use::Water
            && !self.buildings.has_any(TileRect::single(TilePos::under(point)).grown(3))
    }

    /// Marks the stations that are in water or under a building, and lets main streets bridge what is narrow.
    fn keep_clear(&self, stations: &mut [Station], line: &Line) {
        let half_width = self.half_widths[usize::from(line.is_main)];
        let is_water = |point: DVec2| self.survey.use_at(point) == Use::Water;
        for station in stations.iter_mut().filter(|station| station.fit == Fit::Good) {
            let near = TileRect::single(TilePos::under(station.at)).grown(half_width as i32 + 1);
            let is_under =
                |pos: TilePos| self.buildings.has(pos) && pos.centre().distance(station.at) < half_width - 0.3;
            if near.intersection(self.buildings.rect()).tiles().any(is_under) {
                station.fit = Fit::BuiltOn;
            } else if [-1.0, 0.0, 1.0].iter().any(|side| is_water(station.at + station.way.perp() * side * half_width))
            {
                station.fit = Fit::Wet;
            }
        }
        let crosses = |run: &[Station]| run.iter().any(|station| is_water(station.at));
        let may_bridge = line.is_main || line.number == Line::EDGE;
        // Any street may pass over a brook, or brush a shore.
        mend(stations, Fit::Wet, LONGEST_BRIDGE, |run| run.len() <= 8 || may_bridge && crosses(run));
    }

    /// For each station, whether something that is within `room` tiles runs beside the line there.
    fn crowding(stations: &[Station], room: i32, is_hit: impl Fn(DVec2) -> bool) -> Vec<bool> {
        let gaps = Vec::from_iter(stations.iter().map(|station| {
            let gap =
                |side: f64| (0..room).find(|&step| is_hit(station.at + station.way.perp() * side * f64::from(step)));
            if station.fit == Fit::Outside { [None; 2] } else { [gap(-1.0), gap(1.0)] }
        }));
        let is_steady = |index: usize, other: usize| {
            let near = gaps.get(other).copied().unwrap_or_default();
            gaps[index]
                .into_iter()
                .zip(near)
                .any(|(ours, theirs)| ours.zip(theirs).is_some_and(|(a, b)| (a - b).abs() <= 2))
        };
        (0..gaps.len()).map(|index| is_steady(index, index + 4) || is_steady(index, index.wrapping_sub(4))).collect()
    }

    fn inner_streets(&self, outline: &Outline, line: &Line, edge: &[Street]) -> Vec<Street> {
        let bounds = outline.bounds();
        let is_inside = |point: DVec2| bounds.contains(TilePos::under(point)) && outline.contains(point);
        let mut stations = stations(line);
        stations.iter_mut().filter(|station| !is_inside(station.at)).for_each(|station| station.fit = Fit::Outside);
        let crowded = Self::crowding(&stations, ROOM, |point| self.is_road(point) || !is_inside(point));
        let is_junction = |station: &Station| station.point.is_some_and(|point| point % line.stride == 0);
        let junctions = Vec::from_iter((0..stations.len()).filter(|&index| is_junction(&stations[index])));
        for ends in junctions.windows(2) {
            let inside = Vec::from_iter((ends[0] + 1..ends[1]).filter(|&index| stations[index].fit == Fit::Good));
            if inside.iter().filter(|&&index| crowded[index]).count() * 5 > inside.len() * 3 {
                inside.into_iter().for_each(|index| stations[index].fit = Fit::Crowded);
            }
        }
        self.keep_clear(&mut stations, line);
        Self::runs(line, stations, |last, next| match next.filter(|next| next.fit == Fit::Outside) {
            Some(next) => {
                let halve = |(inside, outside): (DVec2, DVec2), _| match inside.midpoint(outside) {
                    middle if is_inside(middle) => (middle, outside),
                    middle => (inside, middle),
                };
                let end = (0..12).fold((last.at, next.at), halve).0;
                let mut spans = edge.iter().flat_map(|street| street.points.windows(2));
                let meets_edge = spans.any(|ends| nearest_on(ends[0], ends[1], end).distance(end) < 1.0);
                let way = (next.at - last.at).normalize_or_zero();
                Some(if meets_edge { end } else { self.road_ahead(end, way).unwrap_or(end) })
            }
            // It goes on to the road that crowds it out, and does not stop just short of that or just across it.
            None => {
                let way = (next?.at - last.at).normalize_or_zero();
                self.road_ahead(last.at, way).filter(|joint| joint.distance(last.at) <= f64::from(JOINING))
            }
        })
    }

    fn edge_streets(&self, outline: &Outline) -> Vec<Street> {
        let mut points = [outline.points(), &outline.points()[..1]].concat();
        points.dedup();
        let line = Line { number: Line::EDGE, points, stride: 1, is_main: false, is_curved: false };
        let mut stations = stations(&line);
        let crowded = Self::crowding(&stations, JOINING, |point| self.is_road(point));
        stations.iter_mut().zip(crowded).filter(|pair| pair.1).for_each(|(station, _)| station.fit = Fit::Crowded);
        // Those are only roads that cross it.
        mend(&mut stations, Fit::Crowded, 2 * JOINING as usize, |run| {
            run.first().zip(run.last()).is_some_and(|(first, last)| first.way.dot(last.way) > 0.9)
        });
        self.keep_clear(&mut stations, &line);
        Self::runs(&line, stations, |last, next| {
            let next = next.filter(|next| next.fit == Fit::Crowded)?;
            let way = (next.at - last.at).normalize_or_zero();
            [way, way.perp(), -way.perp()].into_iter().find_map(|way| self.road_ahead(last.at, way))
        })
    }

    /// A street for each run of good stations. `end_at` is given the run's last station and the one beyond, and says
    /// where it joins something. An end that joins nothing is cut back to a junction, if there is one near.
    fn runs(
        line: &Line,
        mut stations: Vec<Station>,
        end_at: impl Fn(&Station, Option<&Station>) -> Option<DVec2>,
    ) -> Vec<Street> {
        let street = |points| Street { line: line.number, points, is_main: line.is_main, is_curved: line.is_curved };
        if line.points.first() == line.points.last() {
            let Some(gap) = stations.iter().position(|station| station.fit != Fit::Good) else {
                return vec![street(line.points.clone())];
            };
            stations.pop();
            let count = stations.len();
            stations.rotate_left(gap % count);
            stations.push(stations[0]);
        }
        let mut streets = Vec::new();
        let mut first = 0;
        for run in stations.chunk_by(|a, b| (a.fit == Fit::Good) == (b.fit == Fit::Good)) {
            let beyond = [stations.get(usize::wrapping_sub(first, 1)), stations.get(first + run.len())];
            first += run.len();
            if run[0].fit != Fit::Good || run.len() < SHORTEST_STREET {
                continue;
            }
            let mut points =
                Vec::from_iter(run.iter().filter(|station| station.point.is_some()).map(|station| station.at));
            for (last, beyond) in [&run[0], &run[run.len() - 1]].into_iter().zip(beyond) {
                let joint = end_at(last, beyond);
                let end = rounded(joint.unwrap_or(last.at));
                let stub = points.first().map_or(f64::MAX, |point| point.distance(end));
                match joint {
                    Some(_) if stub < 3.0 => points[0] = end,
                    None if stub < SHORTEST_STREET as f64 => {}
                    _ => points.insert(0, end),
                }
                points.reverse();
            }
            if points.len() >= 2 && points.windows(2).all(|ends| ends[0].distance(ends[1]) >= 1.0) {
                streets.push(street(points));
            }
        }
        streets
    }

    /// The middle of the road that a point is on, or that lies a little way ahead of it.
    pub(super) fn road_ahead(&self, from: DVec2, way: DVec2) -> Option<DVec2> {
        let at = |step: i32| from + way * f64::from(step);
        let hit =
            (0..JOINING + 4).take_while(|&step| self.is_passable(at(step))).find(|&step| self.is_road(at(step)))?;
        let reach = |sign: i32| (1..=8).take_while(|step| self.is_road(at(hit + sign * step))).count() as f64;
        Some(self.onto_centre_line(at(hit) + way * (reach(1) - reach(-1)) / 2.0))
    }

    /// Moves a point that is on a road object to its centre line.
    fn onto_centre_line(&self, point: DVec2) -> DVec2 {
        let places = self.survey.roads.iter().map(|road| (road.line.nearest(point), road.half_width()));
        let on_road =
            places.filter(|(nearest, half_width)| nearest.distance <= half_width + 1.0).map(|(nearest, _)| nearest);
        on_road.min_by(|a, b| a.distance.total_cmp(&b.distance)).map_or(point, |nearest| nearest.point)
    }

    /// Short streets out to the roads that end just outside.
    fn spurs(&self, outline: &Outline, edge: &[Street]) -> Vec<Street> {
        let roads = &self.survey.roads;
        let ends = roads
            .iter()
            .filter(|road| !road.line.is_closed())
            .flat_map(|road| road.line.ends().map(|end| (road.id, end)));
        let spur = |(id, end): (_, DVec2)| {
            let is_junction =
                roads.iter().any(|other| other.id != id && other.line.nearest(end).distance < other.half_width());
            let places =
                edge.iter().flat_map(|street| street.points.windows(2)).map(|ends| nearest_on(ends[0], ends[1], end));
            let joint = places.min_by(|a, b| a.distance(end).total_cmp(&b.distance(end)))?;
            let is_near = (1.0..f64::from(JOINING + 4)).contains(&joint.distance(end));
            let is_clear =
                !self.buildings.has_any(TileRect::spanning(TilePos::under(end), TilePos::under(joint)).grown(5));
            (is_near && is_clear && !is_junction && !outline.contains(end)).then(|| Street {
                line: Line::EDGE,
                points: vec![end, rounded(joint)],
                is_main: false,
                is_curved: false,
            })
        };
        let mut spurs = Vec::from_iter(ends.filter_map(spur));
        spurs.sort_by_key(|spur| TilePos::under(spur.points[0]));
        spurs
    }
}
