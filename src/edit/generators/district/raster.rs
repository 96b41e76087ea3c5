//! A value for every tile of a rectangle, and the shapes that can be read from a set of tiles.

use glam::DVec2;

use crate::world::{TilePos, TileRect};

#[derive(Clone, PartialEq)]
pub struct Raster<T> {
    rect: TileRect,
    cells: Vec<T>,
}

/// A set of tiles.
pub type Mask = Raster<bool>;

impl<T: Copy> Raster<T> {
    pub fn from_fn(rect: TileRect, value: impl FnMut(TilePos) -> T) -> Self {
        Self { rect, cells: rect.tiles().map(value).collect() }
    }

    pub fn rect(&self) -> TileRect {
        self.rect
    }

    fn index(&self, pos: TilePos) -> Option<usize> {
        let local = pos - self.rect.min;
        self.rect.contains(pos).then(|| (local.y * self.rect.size().width + local.x) as usize)
    }

    pub fn get(&self, pos: TilePos) -> Option<T> {
        Some(self.cells[self.index(pos)?])
    }

    /// A tile outside the rectangle is ignored.
    pub fn set(&mut self, pos: TilePos, value: T) {
        if let Some(index) = self.index(pos) {
            self.cells[index] = value;
        }
    }

    pub fn fill(&mut self, area: TileRect, value: T) {
        area.intersection(self.rect).tiles().for_each(|pos| self.set(pos, value));
    }
}

impl Mask {
    pub fn of(tiles: &[TilePos]) -> Self {
        let rect = tiles.iter().map(|&pos| TileRect::single(pos)).reduce(TileRect::union).unwrap_or_default();
        let mut mask = Self::from_fn(rect, |_| false);
        tiles.iter().for_each(|&pos| mask.set(pos, true));
        mask
    }

    pub fn has(&self, pos: TilePos) -> bool {
        self.get(pos) == Some(true)
    }

    pub fn has_all(&self, area: TileRect) -> bool {
        area.tiles().all(|pos| self.has(pos))
    }

    pub fn has_any(&self, area: TileRect) -> bool {
        area.intersection(self.rect).tiles().any(|pos| self.has(pos))
    }

    pub fn tiles(&self) -> impl Iterator<Item = TilePos> {
        self.rect.tiles().zip(&self.cells).filter_map(|(pos, &is_in)| is_in.then_some(pos))
    }

    /// Its tiles that pass a test.
    pub fn only(&self, test: impl Fn(TilePos) -> bool) -> Self {
        Self::from_fn(self.rect, |pos| self.has(pos) && test(pos))
    }

    /// The groups of tiles that are joined by their sides, from the north-west.
    pub fn parts(&self) -> Vec<Self> {
        let mut left = self.clone();
        let mut parts = Vec::new();
        for first in self.tiles() {
            let mut tiles = Vec::new();
            let mut waiting = vec![first];
            while let Some(pos) = waiting.pop() {
                if left.has(pos) {
                    left.set(pos, false);
                    tiles.push(pos);
                    waiting.extend(pos.neighbours());
                }
            }
            parts.extend((!tiles.is_empty()).then(|| Self::of(&tiles)));
        }
        parts
    }

    /// How far each tile within a margin is from the nearest of the set, to within a few percent.
    pub fn distances(&self, margin: i32) -> Raster<f32> {
        let rect = self.rect.grown(margin);
        let mut distances = Raster::from_fn(rect, |pos| if self.has(pos) { 0.0 } else { f32::MAX });
        let tiles = Vec::from_iter(rect.tiles());
        let mut relax = |pos: TilePos, way: i32| {
            let near = [(-1, 0, 1.0), (0, -1, 1.0), (-1, -1, 1.4), (1, -1, 1.4), (0, 0, 0.0)];
            let through = |(x, y, step): (i32, i32, f32)| Some(distances.get(pos.offset(x * way, y * way))? + step);
            let least = near.into_iter().filter_map(through).fold(f32::MAX, f32::min);
            distances.set(pos, least);
        };
        tiles.iter().for_each(|&pos| relax(pos, 1));
        tiles.iter().rev().for_each(|&pos| relax(pos, -1));
        distances
    }

    /// How far each of its tiles is from the nearest that it lacks.
    pub fn depths(&self) -> Raster<f32> {
        Self::from_fn(self.rect.grown(1), |pos| !self.has(pos)).distances(0)
    }

    /// The tiles along the outside of its first part, clockwise.
    pub fn contour(&self) -> Vec<TilePos> {
        let Some(first) = self.tiles().next() else { return Vec::new() };
        let mut contour = vec![first];
        // The outside is always on the left.
        let (mut pos, mut way) = (first, 1);
        loop {
            let ahead = pos + TilePos::STEPS[way];
            let left = (way + 3) % 4;
            (pos, way) = match (self.has(ahead), self.has(ahead + TilePos::STEPS[left])) {
                (false, _) => (pos, (way + 1) % 4),
                (true, true) => (ahead + TilePos::STEPS[left], left),
                (true, false) => (ahead, way),
            };
            if (pos, way) == (first, 1) {
                contour.dedup();
                contour.pop_if(|last| *last == first);
                return contour;
            }
            contour.push(pos);
        }
    }

    /// The rectangle of its tiles with the most room, no longer than `longest` on a side.
    pub fn largest_rect(&self, shortest: i32, longest: i32) -> Option<TileRect> {
        let mut heights = Raster::from_fn(self.rect, |_| 0);
        let mut best = None;
        let mut most = 0;
        for pos in self.tiles() {
            let mut height = longest.min(heights.get(pos.offset(0, -1)).unwrap_or(0) + 1);
            heights.set(pos, height);
            for width in 1..=longest {
                height = height.min(heights.get(pos.offset(1 - width, 0)).unwrap_or(0));
                if height < shortest {
                    break;
                }
                if width >= shortest && width * height > most {
                    most = width * height;
                    best = Some(TileRect::spanning(pos, pos.offset(1 - width, 1 - height)));
                }
            }
        }
        best
    }
}

impl Raster<f32> {
    /// The tiles whose value is at most a limit.
    pub fn within(&self, limit: f32) -> Mask {
        Raster { rect: self.rect, cells: self.cells.iter().map(|&value| value <= limit).collect() }
    }
}

/// The point of a segment that is nearest to another point.
pub fn nearest_on(from: DVec2, to: DVec2, point: DVec2) -> DVec2 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
    from.lerp(to, share.clamp(0.0, 1.0))
}

/// The fewest tiles of a path that keep it within a tolerance of its course (Douglas and Peucker's method).
pub fn simplified(path: &[TilePos], tolerance: f64) -> Vec<TilePos> {
    let [first, inner @ .., last] = path else { return path.into() };
    let stray = |pos: &TilePos| nearest_on(first.centre(), last.centre(), pos.centre()).distance(pos.centre());
    match inner.iter().map(stray).zip(1..).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((furthest, index)) if furthest > tolerance => {
            let mut kept = simplified(&path[..=index], tolerance);
            kept.pop();
            kept.extend(simplified(&path[index..], tolerance));
            kept
        }
        _ => vec![*first, *last],
    }
}

/// The same for a path that returns to its start.
pub fn simplified_ring(ring: &[TilePos], tolerance: f64) -> Vec<TilePos> {
    let mut kept = simplified(&[ring, &ring[..ring.len().min(1)]].concat(), tolerance);
    kept.pop();
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(rows: &[&str]) -> Mask {
        let rect = TileRect::new(TilePos::ZERO, (rows[0].len() as i32, rows.len() as i32).into());
        Mask::from_fn(rect, |pos| rows[pos.y as usize].as_bytes()[pos.x as usize] == b'#')
    }

    #[test]
    fn a_contour_goes_clockwise_round_one_part_and_ignores_its_holes() {
        let mask = drawn(&["#####.#", "#.###..", "#####..", "#####.."]);
        assert_eq!(Vec::from_iter(mask.parts().iter().map(|part| part.tiles().count())), [19, 1]);
        let corners = simplified_ring(&mask.contour(), 0.5);
        assert_eq!(corners, [(0, 0), (4, 0), (4, 3), (0, 3)].map(TilePos::from));
        assert_eq!(mask.largest_rect(2, 9), Some(TileRect::spanning((2, 0).into(), (4, 3).into())));
        assert_eq!(mask.largest_rect(4, 9), None);
    }
}
