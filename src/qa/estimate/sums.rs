//! A summed-area table of a chunk, which counts what lies in any rectangle without visiting its cells.

use glam::Vec2;

use crate::world::{CHUNK, TilePos};

/// The side of a block, in tiles. What a block holds is taken to be spread evenly over it.
const BLOCK: usize = 4;
/// The corners of blocks along one side of a chunk.
const SIDE: usize = CHUNK as usize / BLOCK + 1;

/// `N` counts for each block of a chunk.
pub struct Blocks<const N: usize>(Box<[[u16; N]; SIDE * SIDE]>);

impl<const N: usize> Default for Blocks<N> {
    fn default() -> Self {
        Self(Box::new([[0; N]; SIDE * SIDE]))
    }
}

impl<const N: usize> Blocks<N> {
    /// Adds one to a count, at a tile of the chunk.
    pub fn add(&mut self, local: TilePos, count: usize) {
        let held = &mut self.0[(local.y as usize / BLOCK + 1) * SIDE + local.x as usize / BLOCK + 1][count];
        *held = held.saturating_add(1);
    }

    pub fn summed(mut self) -> Sums<N> {
        for step in [1, SIDE] {
            for corner in (SIDE..SIDE * SIDE).filter(|corner| !corner.is_multiple_of(SIDE)) {
                let before = self.0[corner - step];
                self.0[corner].iter_mut().zip(before).for_each(|(sum, more)| *sum = sum.saturating_add(more));
            }
        }
        Sums(self.0)
    }
}

/// For each corner of a block, `N` counts of what lies north-west of it.
pub struct Sums<const N: usize>(Box<[[u16; N]; SIDE * SIDE]>);

impl<const N: usize> Sums<N> {
    fn up_to(&self, point: Vec2) -> [f32; N] {
        let blocks = point / BLOCK as f32;
        let first = blocks.floor().min(Vec2::splat(SIDE as f32 - 2.0));
        let share = blocks - first;
        let corner = first.y as usize * SIDE + first.x as usize;
        std::array::from_fn(|count| {
            let row = |start: usize| {
                f32::from(self.0[start][count]) * (1.0 - share.x) + f32::from(self.0[start + 1][count]) * share.x
            };
            row(corner) * (1.0 - share.y) + row(corner + SIDE) * share.y
        })
    }

    /// The counts within some reach of a point, which is given from the chunk's corner and may lie outside it.
    pub fn around(&self, centre: Vec2, reach: Vec2) -> [f32; N] {
        let whole = Vec2::splat(CHUNK as f32);
        let [min, max] = [centre - reach, centre + reach].map(|point| point.clamp(Vec2::ZERO, whole));
        if !min.cmplt(max).all() {
            return [0.0; N];
        }
        if (min, max) == (Vec2::ZERO, whole) {
            return self.0[SIDE * SIDE - 1].map(f32::from);
        }
        let [all, west, north, both] = [max, max.with_x(min.x), max.with_y(min.y), min].map(|point| self.up_to(point));
        std::array::from_fn(|count| (all[count] - west[count] - north[count] + both[count]).max(0.0))
    }
}
