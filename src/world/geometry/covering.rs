//! Covering the cells of an area with few rectangles.

use super::coords::{TilePos, TileRect, TileSize};

impl TileRect {
    /// Joins equal cells into rectangles, first along rows and then down. `cells` has its tiles' values, row by row.
    pub(crate) fn joined<T: Copy + PartialEq>(self, cells: &[Option<T>]) -> Vec<(Self, T)> {
        let mut found: Vec<(Self, T)> = Vec::new();
        let mut open: Vec<usize> = Vec::new();
        for (y, row) in (self.min.y..).zip(cells.chunks(self.size().width.max(1) as usize)) {
            let above = std::mem::take(&mut open);
            let mut x = self.min.x;
            for run in row.chunk_by(|a, b| a == b) {
                let rect = Self::new(TilePos::new(x, y), TileSize::new(run.len() as i32, 1));
                x = rect.max.x;
                let Some(value) = run[0] else { continue };
                let continues = |&index: &usize| {
                    let (old, held) = found[index];
                    (old.min.x, old.max.x, held) == (rect.min.x, rect.max.x, value)
                };
                if let Some(index) = above.iter().copied().find(continues) {
                    found[index].0.max.y += 1;
                    open.push(index);
                } else {
                    open.push(found.len());
                    found.push((rect, value));
                }
            }
        }
        found
    }
}
