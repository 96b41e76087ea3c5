//! Ribbons: lines with a width. Roads are made of them, and both their cells and their smooth edges are measured here.
//!
//! It uses only arithmetic that gives the same result on every platform.

use glam::DVec2;

/// More than rounding can change a length by, in tiles.
const SLACK: f64 = 1e-9;

/// How a ribbon ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// In a half circle round its last point. Ribbons that continue each other need this to leave no gap.
    Round,
    /// Straight across its last point.
    Square,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Segment {
    from: DVec2,
    direction: DVec2,
    length: f64,
    /// How far along the ribbon it starts.
    start: f64,
}

impl Segment {
    /// How far along its line a point lies, from its start.
    fn along(&self, point: DVec2) -> f64 {
        (point - self.from).dot(self.direction)
    }

    fn leads_to(&self, next: &Self) -> bool {
        self.start + self.length == next.start
    }

    /// From the nearest point of the segment to another point.
    fn offset(&self, point: DVec2) -> DVec2 {
        point - self.from - self.direction * self.along(point).max(0.0).min(self.length)
    }
}

/// A line through some points, with a width. It is measured in tiles.
#[derive(Clone, Debug, PartialEq)]
pub struct Ribbon {
    segments: Vec<Segment>,
    length: f64,
    pub half_width: f64,
    /// At its first point and at its last.
    pub ends: [End; 2],
    /// At each end, a line that it is cut off along: a point on that, and the way out.
    pub cuts: [Option<(DVec2, DVec2)>; 2],
}

/// Where a point lies, seen from a ribbon.
#[derive(Clone, Copy, Debug)]
pub struct Foot {
    /// How far along the ribbon. It runs on past both ends.
    pub along: f64,
    /// How far to the right of its centre line.
    pub across: f64,
    /// The way that the ribbon runs there.
    pub direction: DVec2,
    /// How far outside its edge. It is negative inside.
    pub distance: f64,
    /// The way in which `distance` grows.
    outward: DVec2,
}

impl Ribbon {
    /// A ribbon through some points. One of no length is a disc, or with square ends covers nothing.
    pub fn new(points: &[DVec2], half_width: f64, ends: [End; 2]) -> Self {
        let mut segments = Vec::with_capacity(points.len());
        let mut start = 0.0;
        for pair in points.windows(2) {
            let length = pair[0].distance(pair[1]);
            if length > 0.0 {
                segments.push(Segment { from: pair[0], direction: (pair[1] - pair[0]) / length, length, start });
                start += length;
            }
        }
        if let (Some(&from), true) = (points.first(), segments.is_empty() && ends == [End::Round; 2]) {
            segments.push(Segment { from, direction: DVec2::X, length: 0.0, start });
        }
        Self { segments, length: start, half_width, ends, cuts: [None; 2] }
    }

    /// The length of its centre line.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// What is left when it is cut straight across, wherever a point of its centre line passes a test. Each part comes
    /// after the distance along at which it starts. No gap is shorter than a tile.
    pub fn parts_outside(&self, is_gap: impl Fn(DVec2) -> bool) -> Vec<(f64, Self)> {
        const STEP: f64 = 1.0 / 16.0;
        let mut gaps = Vec::<[f64; 2]>::new();
        for segment in &self.segments {
            let steps = (0..(segment.length / STEP).ceil() as u32).map(|step| f64::from(step) * STEP);
            for step in steps.filter(|step| is_gap(segment.from + segment.direction * (step + STEP / 2.0))) {
                let along = segment.start + step;
                match gaps.last_mut().filter(|[_, end]| *end + STEP > along) {
                    Some([_, end]) => *end = along + STEP,
                    None => gaps.push([along, along + STEP]),
                }
            }
        }
        let gaps = gaps
            .iter()
            .map(|&[from, to]| [from.min(from.midpoint(to) - 0.5) - STEP, to.max(from.midpoint(to) + 0.5) + STEP]);
        let edges = Vec::from_iter([0.0].into_iter().chain(gaps.flatten()).chain([self.length]));
        let kept = edges.as_chunks().0.iter().filter(|[from, to]| from < to);
        kept.map(|&[from, to]| (from, self.part(from, to))).collect()
    }

    fn part(&self, from: f64, to: f64) -> Self {
        let within = self.segments.iter().filter(|segment| segment.start < to && segment.start + segment.length > from);
        let clipped = within.flat_map(|segment| {
            [from, to]
                .map(|along| segment.from + segment.direction * (along - segment.start).clamp(0.0, segment.length))
        });
        let mut points = Vec::from_iter(clipped);
        points.dedup_by(|next, kept| next.distance(*kept) < SLACK);
        let end = |index: usize, is_own: bool| if is_own { self.ends[index] } else { End::Square };
        Self::new(&points, self.half_width, [end(0, from == 0.0), end(1, to == self.length)])
    }

    /// The part that decides [`Self::foot`] within `radius` of a point, if its edge or its inside comes within
    /// `reach` of there. Many points are measured faster against that part.
    pub fn near(&self, point: DVec2, radius: f64, reach: f64) -> Option<Self> {
        let nearest = self.nearest(point)?.0;
        let furthest = (nearest + 2.0 * radius).min(self.half_width + reach + radius);
        let is_needed = |&index: &usize| {
            let segment = &self.segments[index];
            let before = self.segments[..index].last().filter(|before| before.leads_to(segment));
            let after = self.segments.get(index + 1).filter(|after| segment.leads_to(after));
            // Where every point lies beyond one end of it, and short of its neighbour's end there, that neighbour is nearer.
            let is_behind = |of: &Segment, along: f64| of.along(point) + radius + SLACK < along;
            let is_past = |of: &Segment, along: f64| of.along(point) - radius - SLACK > along;
            segment.offset(point).length_squared() <= (furthest + SLACK).powi(2)
                && !before.is_some_and(|before| is_behind(segment, 0.0) && is_behind(before, before.length))
                && !after.is_some_and(|after| is_past(segment, segment.length) && is_past(after, 0.0))
        };
        let kept = || (0..self.segments.len()).filter(is_needed).map(|index| self.segments[index]).collect();
        (nearest <= furthest).then(|| Self { segments: kept(), ..*self })
    }

    /// Discs that together hold all that is within some distance of it. They are about `step` tiles apart.
    pub fn discs(&self, step: f64, distance: f64) -> impl Iterator<Item = (DVec2, f64)> {
        let mut middles = Vec::from_iter(self.segments.first().map(|first| first.from));
        let mut radius = 0.0_f64;
        for run in self.segments.chunk_by(|a, b| (a.start / step) as i32 == (b.start / step) as i32) {
            let last = run[run.len() - 1];
            let [from, to] = [run[0].from, last.from + last.direction * last.length];
            let chord =
                Segment { from, direction: (to - from).normalize_or(DVec2::X), length: from.distance(to), start: 0.0 };
            let bulge = run.iter().map(|segment| chord.offset(segment.from).length()).fold(0.0, f64::max);
            let count = (chord.length / step).round().max(1.0);
            radius = radius.max(DVec2::new(self.half_width + distance + bulge, chord.length / count / 2.0).length());
            middles.extend((1..=count as u32).map(|index| from.lerp(to, f64::from(index) / count)));
        }
        middles.into_iter().map(move |middle| (middle, radius))
    }

    /// The first of the segments that are nearest to a point, after its distance.
    fn nearest(&self, point: DVec2) -> Option<(f64, &Segment)> {
        let mut nearest = (f64::INFINITY, self.segments.first()?);
        for segment in &self.segments {
            let squared = segment.offset(point).length_squared();
            if squared < nearest.0 {
                nearest = (squared, segment);
            }
        }
        Some((nearest.0.sqrt(), nearest.1))
    }

    /// The distance of [`Self::foot_on`], for much less work away from an end that is square or cut.
    fn distance(&self, nearest @ (away, segment): (f64, &Segment), point: DVec2) -> f64 {
        let along = segment.start + segment.along(point);
        let is_shaped = |end: usize, from_end: f64| {
            self.cuts[end].is_some() && from_end < 3.0 * self.half_width
                || self.ends[end] == End::Square && from_end < self.half_width
        };
        match is_shaped(0, along) || is_shaped(1, self.length - along) {
            true => self.foot_on(nearest, point).distance,
            false => away - self.half_width,
        }
    }

    /// Measures a point from the nearest part of the centre line.
    pub fn foot(&self, point: DVec2) -> Option<Foot> {
        self.nearest(point).map(|nearest| self.foot_on(nearest, point))
    }

    fn foot_on(&self, nearest: (f64, &Segment), point: DVec2) -> Foot {
        let mut foot = self.uncut_foot(nearest, point);
        for (cut, from_end) in self.cuts.into_iter().zip([foot.along, self.length - foot.along]) {
            // Further on, a curve may come back across the line.
            let Some((on_line, outward)) = cut.filter(|_| from_end < 3.0 * self.half_width) else { continue };
            let distance = (point - on_line).dot(outward);
            if distance > foot.distance {
                foot = Foot { distance, outward, ..foot };
            }
        }
        foot
    }

    fn uncut_foot(&self, (away, segment): (f64, &Segment), point: DVec2) -> Foot {
        let direction = segment.direction;
        let along = segment.start + segment.along(point);
        let beside = direction.perp_dot(point - segment.from);
        let is_past_an_end = along < 0.0 || along > self.length;
        let across = if is_past_an_end { beside } else { away.copysign(beside) };
        let sideways = direction.perp() * 1f64.copysign(beside);
        let outward = if away > 0.0 { segment.offset(point) / away } else { sideways };
        let round = Foot { along, across, direction, distance: away - self.half_width, outward };

        let (end, past, onward) = match along < self.length - along {
            true => (self.ends[0], -along, -direction),
            false => (self.ends[1], along - self.length, direction),
        };
        let past_side = across.abs() - self.half_width;
        if end == End::Round || past <= 0.0 && past <= past_side {
            round
        } else if past > 0.0 && past_side > 0.0 {
            let distance = DVec2::new(past, past_side).length();
            Foot { distance, outward: (onward * past + sideways * past_side) / distance, ..round }
        } else {
            Foot { distance: past, outward: onward, ..round }
        }
    }
}

/// How far a point is outside the area that some ribbons cover together. It is negative inside, and infinite without any
/// ribbon. The corners between two ribbons are filled in, with a radius of at most `rounding`.
///
/// It is exact only `within` some distance of the edge. Further off, it is just known to be further.
pub fn distance(ribbons: &[Ribbon], rounding: f64, point: DVec2, within: f64) -> f64 {
    // Only the nearest few edges can make a corner that shows.
    let mut nearest = [(f64::INFINITY, None); 4];
    for ribbon in ribbons {
        let Some(segment) = ribbon.nearest(point) else { continue };
        let mut entry = (ribbon.distance(segment, point), Some((ribbon, segment)));
        if entry.0 < -within {
            return entry.0;
        }
        for place in &mut nearest {
            if entry.0 < place.0 {
                std::mem::swap(place, &mut entry);
            }
        }
    }
    let [(least, Some((ribbon, segment))), others @ ..] = nearest else { return f64::INFINITY };
    // Filling a corner moves the edge by less than its radius, and only near both ribbons.
    if least > rounding + SLACK || others[0].0 > within + 2.0 * rounding {
        return least;
    }
    let mut first = None;
    let corners = others.into_iter().filter_map(|(distance, other)| {
        let (other, its_segment) = other?;
        // A larger radius than half a ribbon's width would make a bulge where another ribbon continues it.
        let radius = rounding.min(ribbon.half_width).min(other.half_width);
        // No corner of any angle holds a point that is further from its second edge.
        if distance > radius + (-least).max(0.0) + SLACK {
            return None;
        }
        let first = first.get_or_insert_with(|| ribbon.foot_on(segment, point));
        fillet(first, &other.foot_on(its_segment, point), radius)
    });
    corners.fold(least, f64::min)
}

/// How far a point is outside the arc that rounds the corner between two edges, if it lies in that corner.
fn fillet(a: &Foot, b: &Foot, radius: f64) -> Option<f64> {
    let cosine = a.outward.dot(b.outward);
    let determinant = 1.0 - cosine * cosine;
    if determinant < 1e-6 {
        return None;
    }
    // A sharp corner gets a smaller radius, so that its arc starts no further away than a square corner's.
    let radius = radius * ((1.0 + cosine) / (1.0 - cosine)).sqrt().min(1.0);
    // The arc's centre is `radius` outside both edges. These are the steps to it along each edge's normal.
    let [short_of_a, short_of_b] = [radius - a.distance, radius - b.distance];
    let from_a = (short_of_a - cosine * short_of_b) / determinant;
    let from_b = (short_of_b - cosine * short_of_a) / determinant;
    (from_a > 0.0 && from_b > 0.0).then(|| radius - (a.outward * from_a + b.outward * from_b).length())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ribbon(from: (f64, f64), to: (f64, f64), end: End) -> Ribbon {
        Ribbon::new(&[from.into(), to.into()], 3.0, [end; 2])
    }

    #[test]
    fn a_junction_has_round_corners_and_a_straight_far_side() {
        let tee = [ribbon((-20.0, 0.0), (20.0, 0.0), End::Round), ribbon((0.0, 0.0), (0.0, 20.0), End::Round)];
        for degrees in [0.0, 20.0, 45.0, 70.0, 90.0] {
            let on_arc = DVec2::splat(5.0) - 2.0 * DVec2::from_angle(f64::to_radians(degrees));
            assert!(distance(&tee, 2.0, on_arc, 1.0).abs() < 1e-9, "at {degrees}°");
        }
        for step in -40..40 {
            assert!(distance(&tee, 2.0, DVec2::new(f64::from(step) / 4.0, -3.0), 1.0).abs() < 1e-9, "at {step}");
        }
    }

    #[test]
    fn the_part_near_a_place_measures_it_as_the_whole_does() {
        let spiral = (0..90).map(|step| DVec2::from_angle(f64::from(step) * 0.17) * (2.0 + f64::from(step) * 0.2));
        let zigzag = (0..40).map(|step| DVec2::new(f64::from(step) * 0.9 - 18.0, f64::from(step % 3) * 2.3));
        for points in [Vec::from_iter(spiral), Vec::from_iter(zigzag)] {
            let whole = Ribbon::new(&points, 2.0, [End::Round, End::Square]);
            for step in 0..400 {
                let middle = DVec2::new(f64::from(step % 20), f64::from(step / 20)) * 2.1 - 20.0;
                let part = whole.near(middle, 3.0, 100.0).unwrap();
                for turn in 0..12 {
                    let point = middle + DVec2::from_angle(f64::from(turn)) * f64::from(turn % 4);
                    let [ours, theirs] = [&part, &whole].map(|ribbon| ribbon.foot(point).unwrap());
                    assert_eq!((ours.distance, ours.along), (theirs.distance, theirs.along), "at {point}");
                }
            }
        }
    }

    #[test]
    fn its_discs_hold_all_that_is_near_it() {
        let zigzag = (0..30).map(|step| DVec2::new(f64::from(step * step) * 0.04 - 18.0, f64::from(step % 3) * 1.3));
        let whole = Ribbon::new(&Vec::from_iter(zigzag), 2.0, [End::Round; 2]);
        let discs = Vec::from_iter(whole.discs(3.0, 1.5));
        for point in (0..4000)
            .map(|step| DVec2::new(f64::from(step % 100), f64::from(step / 100)) * 0.45 - DVec2::new(22.0, 8.0))
        {
            let is_held = discs.iter().any(|&(middle, radius)| middle.distance(point) <= radius);
            let away = whole.foot(point).unwrap().distance;
            assert!(is_held || away > 1.5, "{point}");
            assert!(!is_held || away < 4.5, "{point}");
        }
    }

    #[test]
    fn a_square_end_stops_at_its_point() {
        let square = [ribbon((0.0, 0.0), (20.0, 0.0), End::Square)];
        let distances = [(-1.0, 0.0), (0.5, 1.0), (-3.0, 7.0), (10.0, -4.0), (22.0, 2.0)];
        assert_eq!(distances.map(|point| distance(&square, 0.0, point.into(), 9.0)), [1.0, -0.5, 5.0, 1.0, 2.0]);
    }
}
