//! A road's centre line, as short straight segments.
//!
//! Cells follow from it, so it uses only `+ - * /` and square roots, which are the same on every platform. Its
//! vertices and lengths are multiples of 1/256, so moving it by whole tiles, or adding lengths, rounds nothing.

use std::ops::Range;

use glam::DVec2;

use super::coords::{TilePos, TileRect};
use super::polygon;

/// How far a segment may stray from the curve that it stands for, in tiles.
const TOLERANCE: f64 = 0.015;
/// Even a straight line is cut up, so that each segment's bounds stay small.
const LONGEST_SEGMENT: f64 = 16.0;
/// Patterns start afresh at each end of a span of this length, so that moving a point disturbs only those near it.
const LONG_SPAN: f64 = 20.0;

fn exact(point: DVec2) -> DVec2 {
    (point * 256.0 + 0.5).floor() / 256.0
}

/// `f64::round` for a number that is not negative, without a call into the maths library.
fn rounded(number: f64) -> f64 {
    let whole = number as i64 as f64;
    whole + f64::from(number - whole >= 0.5)
}

fn bounds_of_segments(vertices: &[DVec2]) -> Vec<TileRect> {
    vertices.windows(2).filter_map(polygon::tiles_round).collect()
}

/// The line through a road's points. A distance `along` it counts tiles from its first point.
#[derive(Clone, Debug, PartialEq)]
pub struct CentreLine {
    vertices: Vec<DVec2>,
    /// The distance along at each vertex.
    distances: Vec<f64>,
    /// The vertex at each of the road's points.
    corners: Vec<usize>,
    /// The vertices at which patterns start afresh, the first and the last among them.
    restarts: Vec<usize>,
    /// The tiles that hold each segment. Every search by place reads them.
    segment_bounds: Vec<TileRect>,
}

/// The place on a line that is nearest to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// Where it is.
    pub point: DVec2,
    /// How far along the line it is.
    pub along: f64,
    /// How far it is from the point.
    pub distance: f64,
}

/// The direction in which a curve passes each of its points. It depends only on that point's two neighbours.
fn tangents(points: &[DVec2], is_closed: bool) -> Vec<DVec2> {
    let last = points.len() - 1;
    let chord = |span: usize| points[span + 1] - points[span];
    let between = |before: DVec2, after: DVec2| {
        let weighted = |own: DVec2, other: DVec2| own.normalize_or_zero() * other.length().sqrt();
        (weighted(before, after) + weighted(after, before)).normalize_or(after.normalize_or_zero())
    };
    let mut tangents = Vec::from_iter((0..=last).map(|index| match index {
        _ if index % last != 0 => between(chord(index - 1), chord(index)),
        _ if is_closed => between(chord(last - 1), chord(0)),
        _ => chord(index.min(last - 1)).normalize_or_zero(),
    }));
    if !is_closed && last > 1 {
        // An end mirrors its neighbour, which makes its span an arc of a circle.
        for (end, neighbour) in [(0, 1), (last, last - 1)] {
            let straight = tangents[end];
            let cosine = straight.dot(tangents[neighbour]);
            if cosine > 0.0 {
                tangents[end] = straight * (2.0 * cosine) - tangents[neighbour];
            }
        }
    }
    tangents
}

/// Adds the vertices of a Bézier curve after its first. Its handles are those that come closest to a circle.
fn add_curve(vertices: &mut Vec<DVec2>, [from, to]: [DVec2; 2], tangents: [DVec2; 2]) {
    let chord = to - from;
    let length = chord.length();
    let handle = |tangent: DVec2| tangent * (2.0 * length / (3.0 * (1.0 + (tangent.dot(chord) / length).max(0.0))));
    let first = handle(tangents[0]);
    let second = chord - handle(tangents[1]);
    let bend = (second - first * 2.0).length().max((chord - second * 2.0 + first).length());
    let count = (0.75 * bend / TOLERANCE).sqrt().max(length / LONGEST_SEGMENT).min(length * 2.0).ceil().max(1.0);
    for step in 1..=count as u32 {
        let done = f64::from(step) / count;
        let left = 1.0 - done;
        let moved = (first * left + second * done) * (3.0 * left * done) + chord * (done * done * done);
        vertices.push(from + exact(moved));
    }
}

impl CentreLine {
    /// The line through some points: straight between them, or curved through them. If the last is the first, it is
    /// closed. It is `None` unless there are two points, and each differs from the one before.
    pub fn through(points: &[DVec2], curved: bool) -> Option<Self> {
        let points = Vec::from_iter(points.iter().copied().map(exact));
        if points.len() < 2 || points.windows(2).any(|pair| pair[0] == pair[1]) {
            return None;
        }
        let tangents = tangents(&points, points.len() > 3 && points.first() == points.last());
        let mut vertices = vec![points[0]];
        let mut corners = vec![0];
        for span in 0..points.len() - 1 {
            let ends = [points[span], points[span + 1]];
            let straight = (ends[1] - ends[0]).normalize();
            add_curve(&mut vertices, ends, if curved { [tangents[span], tangents[span + 1]] } else { [straight; 2] });
            vertices.dedup();
            corners.push(vertices.len() - 1);
        }
        let mut distances = vec![0.0];
        for (index, pair) in vertices.windows(2).enumerate() {
            distances.push(distances[index] + (pair[0].distance(pair[1]) * 256.0).round() / 256.0);
        }
        let is_long = |span: usize| distances[corners[span + 1]] - distances[corners[span]] >= LONG_SPAN;
        let is_restart = |&index: &usize| index % (corners.len() - 1) == 0 || is_long(index - 1) && is_long(index);
        let restarts = (0..corners.len()).filter(is_restart).map(|index| corners[index]).collect();
        Some(Self { segment_bounds: bounds_of_segments(&vertices), vertices, distances, corners, restarts })
    }

    /// The same line, with each vertex moved or turned by whole tiles and right angles.
    pub(crate) fn mapped(&self, place: impl Fn(DVec2) -> DVec2) -> Self {
        let vertices = Vec::from_iter(self.vertices.iter().copied().map(place));
        Self { segment_bounds: bounds_of_segments(&vertices), vertices, ..self.clone() }
    }

    /// The same line, moved by whole tiles.
    pub(crate) fn moved(&self, by: TilePos) -> Self {
        let mut moved = self.clone();
        moved.vertices.iter_mut().for_each(|vertex| *vertex += by.corner());
        moved.segment_bounds.iter_mut().for_each(|bounds| *bounds = bounds.moved(by));
        moved
    }

    /// The ends of its segments, in order. There are at least two.
    pub fn vertices(&self) -> &[DVec2] {
        &self.vertices
    }

    /// The distance along it at each vertex.
    pub fn distances(&self) -> &[f64] {
        &self.distances
    }

    /// The index of the vertex at each of the points that it was made from.
    pub fn corners(&self) -> &[usize] {
        &self.corners
    }

    /// Its length in tiles.
    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// Its first and last points.
    pub fn ends(&self) -> [DVec2; 2] {
        [self.vertices[0], self.vertices[self.vertices.len() - 1]]
    }

    /// Whether it ends where it begins.
    pub fn is_closed(&self) -> bool {
        self.corners.len() > 3 && self.vertices.first() == self.vertices.last()
    }

    /// The tiles that hold it.
    pub fn bounds(&self) -> TileRect {
        polygon::tiles_round(&self.vertices).unwrap_or_default()
    }

    /// The tiles that hold each segment, in order.
    pub fn segment_bounds(&self) -> impl Iterator<Item = TileRect> {
        self.segment_bounds.iter().copied()
    }

    /// The index of the segment that holds a distance along it.
    fn segment_at(&self, along: f64) -> usize {
        self.distances.partition_point(|&distance| distance <= along).clamp(1, self.vertices.len() - 1) - 1
    }

    /// The point at a distance along it. Past an end, the line runs straight on.
    pub fn point_at(&self, along: f64) -> DVec2 {
        let index = self.segment_at(along);
        let part = (along - self.distances[index]) / (self.distances[index + 1] - self.distances[index]);
        self.vertices[index] + (self.vertices[index + 1] - self.vertices[index]) * part
    }

    /// The direction in which it runs at a distance along it, as a step of one tile.
    pub fn direction_at(&self, along: f64) -> DVec2 {
        let index = self.segment_at(along);
        (self.vertices[index + 1] - self.vertices[index]).normalize()
    }

    /// The place on one segment that is nearest to a point.
    pub fn nearest_on(&self, segment: usize, point: DVec2) -> Nearest {
        let from = self.vertices[segment];
        let step = self.vertices[segment + 1] - from;
        let part = ((point - from).dot(step) / step.length_squared()).clamp(0.0, 1.0);
        let length = self.distances[segment + 1] - self.distances[segment];
        Nearest {
            point: from + step * part,
            along: self.distances[segment] + rounded(length * part * 256.0) / 256.0,
            distance: (point - from - step * part).length(),
        }
    }

    /// The place on it that is nearest to a point. Of several that are as near, it is the first.
    pub fn nearest(&self, point: DVec2) -> Nearest {
        let places = (1..self.vertices.len() - 1).map(|segment| self.nearest_on(segment, point));
        places.fold(self.nearest_on(0, point), |best, next| if next.distance < best.distance { next } else { best })
    }

    /// Visits the tiles of an area whose middles are within some distance of it. Each comes with its nearest place, and
    /// may come again with another that is further off.
    pub fn visit_near(&self, area: TileRect, distance: f64, mut visit: impl FnMut(TilePos, Nearest)) {
        let last = self.vertices.len() - 2;
        for (segment, bounds) in self.segment_bounds().enumerate() {
            let near = bounds.grown(distance.ceil() as i32).intersection(area);
            if near.is_empty() {
                continue;
            }
            let from = self.vertices[segment];
            let step = self.vertices[segment + 1] - from;
            let step_before = from - self.vertices[segment.max(1) - 1];
            let furthest_aside = distance * step.length() + 1e-6;
            let is_inner = segment > 0 && segment < last && step.x * step_before.x > 0.0;
            for y in near.min.y..near.max.y {
                let down = f64::from(y) + 0.5 - from.y;
                // Its tiles lie between the lines square to it at its ends, and the one square to the segment before.
                let crossings = [(step, 0.0), (step, step.length_squared()), (step_before, 0.0)]
                    .map(|(way, along)| from.x + (along - down * way.y) / way.x);
                let [west, east] = match is_inner {
                    true => [f64::min, f64::max].map(|pick| pick(pick(crossings[0], crossings[1]), crossings[2])),
                    false => [f64::MIN, f64::MAX],
                };
                for pos in (near.min.x.max((west - 2.0) as i32)..near.max.x.min((east + 2.0) as i32))
                    .map(|x| TilePos::new(x, y))
                {
                    let offset = pos.centre() - from;
                    let along = offset.dot(step);
                    // A tile beyond either end is left to the segment there, unless it lies outside the bend between them.
                    let is_left =
                        along > step.length_squared() && segment < last || along < 0.0 && offset.dot(step_before) < 0.0;
                    if is_left || step.perp_dot(offset).abs() > furthest_aside {
                        continue;
                    }
                    let nearest = self.nearest_on(segment, pos.centre());
                    if nearest.distance <= distance {
                        visit(pos, nearest);
                    }
                }
            }
        }
    }

    /// The part between two distances along it, as points, moved `offset` tiles to its right.
    pub fn part(&self, along: Range<f64>, offset: f64) -> Vec<DVec2> {
        let right = |segment: usize| (self.vertices[segment + 1] - self.vertices[segment]).normalize().perp();
        let first = self.segment_at(along.start);
        let last = self.segment_at(along.end - 1.0 / 512.0).max(first);
        let mut points = vec![self.point_at(along.start) + right(first) * offset];
        for vertex in first + 1..=last {
            let [before, after] = [right(vertex - 1), right(vertex)];
            // The two moved segments meet on the bisector. The limit keeps a hairpin from throwing that far out.
            let mitre = (before + after) / (1.0 + before.dot(after)).max(0.5);
            points.push(self.vertices[vertex] + mitre * offset);
        }
        points.push(self.point_at(along.end) + right(last) * offset);
        points.dedup_by(|next, kept| next.distance_squared(*kept) < 1e-12);
        points
    }

    /// The ranges of vertices between which patterns repeat evenly, each with both its ends.
    pub(crate) fn stretches(&self) -> impl Iterator<Item = std::ops::RangeInclusive<usize>> {
        self.restarts.windows(2).map(|pair| pair[0]..=pair[1])
    }

    /// Where something falls, within some distances along it, that repeats about every `spacing` tiles. The spacing is
    /// stretched to fit, and `shift`, from 0 to 1, is how far into it the first comes.
    pub fn repeats(&self, spacing: f64, shift: f64, within: Range<f64>) -> Vec<f64> {
        let mut found = Vec::new();
        for stretch in self.stretches() {
            let start = self.distances[*stretch.start()];
            let length = self.distances[*stretch.end()] - start;
            let count = (length / spacing).round().max(1.0);
            let index_at = |along: f64| ((along - start) / length * count - shift).clamp(0.0, count);
            for index in index_at(within.start).floor() as u32..(index_at(within.end) + 2.0).min(count) as u32 {
                let along = start + ((f64::from(index) + shift) * length / count * 256.0).floor() / 256.0;
                found.extend(within.contains(&along).then_some(along));
            }
        }
        found
    }

    /// The distances along it, and along another line, at which they cross or an end of one touches the other.
    pub fn meetings(&self, other: &Self) -> Vec<(f64, f64)> {
        let mut points = Vec::new();
        for (ours, theirs) in [(self, other), (other, self)] {
            points.extend(ours.ends().into_iter().filter(|&end| theirs.nearest(end).distance <= Self::TOUCHING));
        }
        for (ours, theirs) in self.vertices.windows(2).flat_map(|a| other.vertices.windows(2).map(move |b| (a, b))) {
            let [step, across] = [ours, theirs].map(|ends| ends[1] - ends[0]);
            let gap = theirs[0] - ours[0];
            let parts = [gap.perp_dot(across), gap.perp_dot(step)].map(|area| area / step.perp_dot(across));
            if parts.iter().all(|part| (0.0..=1.0).contains(part)) {
                points.push(ours[0] + step * parts[0]);
            }
        }
        let mut found = Vec::from_iter(points.iter().map(|&at| (self.nearest(at).along, other.nearest(at).along)));
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.dedup_by(|next, kept| next.0 - kept.0 < 1.0);
        found
    }

    /// A point that is this near a line, in tiles, lies on it.
    pub const TOUCHING: f64 = 0.3;
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(points: &[(f64, f64)], curved: bool) -> CentreLine {
        CentreLine::through(&Vec::from_iter(points.iter().copied().map(DVec2::from)), curved).unwrap()
    }

    #[test]
    fn a_closed_curve_through_four_points_is_a_circle() {
        let ring = line(&[(10.0, 0.0), (0.0, 10.0), (-10.0, 0.0), (0.0, -10.0), (10.0, 0.0)], true);
        assert!(ring.is_closed() && (ring.length() - 62.83).abs() < 0.1, "{}", ring.length());
        assert!(ring.vertices().iter().all(|vertex| (vertex.length() - 10.0).abs() < 0.01));
    }

    #[test]
    fn moving_a_point_of_a_curve_changes_only_the_spans_near_it() {
        let mut points = Vec::from_iter((0..9).map(|step| (f64::from(step) * 30.0, f64::from(step % 2) * 11.0)));
        let before = line(&points, true);
        points[2].1 += 7.3;
        let after = line(&points, true);
        let lamps_after_fifth = |line: &CentreLine| {
            let along = line.repeats(16.0, 0.5, line.distances()[line.corners()[4]]..line.length());
            Vec::from_iter(along.into_iter().map(|along| line.point_at(along)))
        };
        assert_eq!(lamps_after_fifth(&before), lamps_after_fifth(&after));
        assert_eq!(lamps_after_fifth(&after).len(), 8);
    }

    #[test]
    fn every_tile_near_a_line_is_visited_with_its_nearest_place() {
        let area = TileRect::new(TilePos::new(-10, -10), (50, 50).into());
        for curved in [false, true] {
            let hook = line(&[(0.0, 0.0), (30.0, 3.5), (8.25, 9.0), (9.0, 30.0)], curved);
            let mut found = std::collections::BTreeMap::new();
            hook.visit_near(area, 6.0, |pos, place| {
                let held = found.entry(pos).or_insert(place.distance);
                *held = place.distance.min(*held);
            });
            for pos in area.tiles() {
                let wanted = Some(hook.nearest(pos.centre()).distance).filter(|&distance| distance <= 6.0);
                assert_eq!(found.get(&pos).copied(), wanted, "{pos}");
            }
        }
    }

    #[test]
    fn lines_meet_where_they_cross_or_end_on_each_other() {
        let main = line(&[(0.0, 0.0), (100.0, 0.0)], false);
        let hook = line(&[(20.0, -10.0), (20.0, 10.0), (60.0, 10.0), (60.0, 0.125)], false);
        assert_eq!(main.meetings(&hook), [(20.0, 10.0), (60.0, 69.875)]);
        assert_eq!(main.meetings(&line(&[(0.0, 2.0), (100.0, 2.0)], false)), []);
    }
}
