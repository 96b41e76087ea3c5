//! Finding the view that is over budget in a square of tiles, without looking from over each of them.

use crate::qa::estimate::{Estimate, Lens};
use crate::world::{TilePos, TileRect};

/// Once a view is over budget, the search goes on only for one that may be this many times as dear.
const DEARER: f32 = 1.2;

/// A lens, and those that bound it over ever larger squares.
pub struct Lenses(Vec<Lens>);

impl Lenses {
    /// `side` is that of the largest square, and a power of two.
    pub fn new(lens: &Lens, side: i32) -> Self {
        Self((0..=side.ilog2()).map(|level| lens.widened(((1 << level) - 1) as f32 / 2.0)).collect())
    }

    pub fn exact(&self) -> &Lens {
        &self.0[0]
    }

    /// The view from over a square's middle, unless another in it is over budget and dearer.
    pub fn dearest(&self, square: TileRect, estimate: &impl Fn(&Lens, glam::DVec2) -> Estimate) -> (TilePos, Estimate) {
        let mut best = (square.centre(), estimate(self.exact(), square.centre().centre()));
        let mut waiting = vec![square];
        while let Some(square) = waiting.pop() {
            let side = square.size().width;
            let bound = estimate(&self.0[side.ilog2() as usize], square.middle());
            if !bound.is_over() || best.1.is_over() && bound.ms() <= DEARER * best.1.ms() {
                continue;
            }
            if side == 1 {
                best = (square.min, bound);
                continue;
            }
            let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| square.min.offset(x * side / 2, y * side / 2));
            waiting.extend(corners.map(|corner| TileRect::new(corner, (side / 2, side / 2).into())));
        }
        best
    }
}
