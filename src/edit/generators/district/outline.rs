//! The polygon round a district.

use glam::DVec2;

use super::raster::{Mask, nearest_on};
use crate::edit::outcome::{Outcome, refuse};
use crate::world::{District, Layout, TilePos, TileRect, Transform, polygon};

/// An outline that holds fewer tiles has no room for a block.
const LEAST_AREA: f64 = 400.0;

/// A polygon that does not cross itself, and is of a size that a district can have.
#[derive(Clone)]
pub struct Outline(Vec<DVec2>);

/// Where two segments cross or touch.
fn meeting((from, to): (DVec2, DVec2), (start, end): (DVec2, DVec2)) -> Option<DVec2> {
    let turn = (to - from).perp_dot(end - start);
    let shares = [end - start, to - from].map(|way| (start - from).perp_dot(way) / turn);
    let crossing = shares.iter().all(|share| (0.0..=1.0).contains(share)).then(|| from.lerp(to, shares[0]));
    let ends = [(start, from, to), (end, from, to), (from, start, end), (to, start, end)];
    crossing.or_else(|| Some(ends.into_iter().find(|&(point, a, b)| nearest_on(a, b, point).distance(point) < 1e-6)?.0))
}

impl Outline {
    /// A point that repeats the one before it is dropped, so the first may be given again at the end.
    pub fn new(points: &[DVec2]) -> Outcome<Self> {
        let mut points = Vec::from_iter(points.iter().copied().map(polygon::rounded));
        points.dedup();
        if points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        if !(3..=Layout::MAX_POINTS).contains(&points.len()) {
            return refuse(format!("An outline has 3 to {} points, not {}", Layout::MAX_POINTS, points.len()));
        }
        let edges = Vec::from_iter(polygon::edges(&points));
        for (index, &edge) in edges.iter().enumerate().skip(2) {
            // The last edge shares a point with the first.
            let apart = &edges[usize::from(index == edges.len() - 1)..index - 1];
            if let Some(at) = apart.iter().find_map(|&other| meeting(edge, other)) {
                let at = TilePos::under(at);
                return refuse(format!("The outline crosses itself at {at}. Put its points in order round the edge"));
            }
        }
        let outline = Self(points);
        let size = outline.bounds().size();
        if size.longest_side() > *District::SIDES.end() {
            return refuse(format!("A district is at most {} tiles across, not {size}", District::SIDES.end()));
        }
        let area = outline.signed_area().abs();
        if area < LEAST_AREA {
            return refuse(format!("The outline holds {area:.0} tiles, and a district needs at least {LEAST_AREA}"));
        }
        Ok(outline)
    }

    pub fn points(&self) -> &[DVec2] {
        &self.0
    }

    pub fn transformed(&self, transform: Transform) -> Self {
        Self(self.0.iter().map(|&point| polygon::rounded(transform.point(point))).collect())
    }

    /// The same with its points on the middles of their tiles, where a street of odd width is centred.
    pub fn on_centres(&self) -> Self {
        Self(self.0.iter().map(|&point| TilePos::under(point).centre()).collect())
    }

    pub fn bounds(&self) -> TileRect {
        polygon::tiles_round(&self.0).unwrap_or_default()
    }

    pub fn contains(&self, point: DVec2) -> bool {
        polygon::contains(&self.0, point)
    }

    fn signed_area(&self) -> f64 {
        polygon::edges(&self.0).map(|(from, to)| (from - self.0[0]).perp_dot(to - self.0[0]) / 2.0).sum()
    }

    /// The tiles whose middles are inside.
    pub fn tiles(&self) -> Mask {
        let bounds = self.bounds();
        let mut mask = Mask::from_fn(bounds, |_| false);
        for y in bounds.min.y..bounds.max.y {
            let level = f64::from(y) + 0.5;
            let crossed = polygon::edges(&self.0).filter(|(from, to)| (from.y <= level) != (to.y <= level));
            let column =
                |(from, to): (DVec2, DVec2)| from.lerp(to, (level - from.y) / (to.y - from.y)).x.round() as i32;
            let mut columns = Vec::from_iter(crossed.map(column));
            columns.sort_unstable();
            for &[west, east] in columns.as_chunks::<2>().0 {
                mask.fill(TileRect { min: TilePos::new(west, y), max: TilePos::new(east, y + 1) }, true);
            }
        }
        mask
    }

    /// Its centre of area. Where that is outside or near the edge, as in an L, it is the point furthest from the edge.
    pub fn middle(&self) -> DVec2 {
        let tiles = self.tiles();
        let depths = tiles.depths();
        let depth = |pos: TilePos| depths.get(pos).unwrap_or(0.0);
        let mean = TilePos::under(tiles.tiles().map(TilePos::centre).sum::<DVec2>() / tiles.tiles().count() as f64);
        let deepest = tiles.tiles().max_by(|&a, &b| depth(a).total_cmp(&depth(b))).unwrap_or(mean);
        (if depth(mean) >= depth(deepest) * 0.7 { mean } else { deepest }).centre()
    }

    /// The direction of its longest edge, in degrees clockwise from east, from -90 to 90.
    pub fn grain(&self) -> f64 {
        let ways = polygon::edges(&self.0).map(|(from, to)| to - from);
        let longest = ways.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(DVec2::X);
        // Rounding hides the last digits, in which platforms differ.
        (((longest.y / longest.x).atan().to_degrees()) * 100.0).round() / 100.0 + 0.0
    }
}
