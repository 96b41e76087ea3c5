//! Contour lines, which the canvas can lay over the ground.

use glam::{Vec2, Vec3};

use super::painter::Painter;
use crate::render::picture::{over, translucent};
use crate::world::TilePos;

const LINE: Vec3 = Vec3::new(0.3, 0.16, 0.04);

impl Painter<'_> {
    /// A line wherever the ground, taken as sloping evenly between the middles of its cells, is halfway between two heights.
    pub(super) fn contours(&mut self) {
        let chunk = &self.composed.chunk;
        let scale = self.scale as f32;
        let half_width = (scale / 24.0).max(0.6);
        for local in self.overlapping().tiles() {
            let [a, b, c, d] =
                [(0, 0), (1, 0), (0, 1), (1, 1)].map(|step| chunk.height(local + TilePos::from(step)).steps() as f32);
            if [b, c, d] == [a; 3] {
                continue;
            }
            let mut square = self.cell(local);
            (square.min, square.max) = (square.min + self.scale / 2, square.max + self.scale / 2);
            self.picture.rows(square, |first, row| {
                for (x, pixel) in (first.x - square.min.x..).zip(row) {
                    let at = (Vec2::new(x as f32, (first.y - square.min.y) as f32) + 0.5) / scale;
                    let twist = a - b - c + d;
                    let rise = Vec2::new(b - a + twist * at.y, c - a + twist * at.x);
                    let height = a + (b - a) * at.x + rise.y * at.y;
                    let pixels_away = (height.fract() - 0.5).abs() / rise.length().max(0.3) * scale;
                    *pixel = over(translucent(LINE, 0.75 * (half_width + 0.5 - pixels_away).clamp(0.0, 1.0)), *pixel);
                }
            });
            self.touch(square, false);
        }
    }
}
