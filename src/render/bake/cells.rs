//! Sets of a chunk's cells.

use crate::world::{CHUNK, TilePos, TileRect};

/// One bit for each cell of a chunk, and one number for each row.
pub type Cells = [u32; CHUNK as usize];

/// The cells of some rectangles that lie in the chunk.
pub fn covered(areas: &[TileRect]) -> Cells {
    let mut rows = Cells::default();
    for area in areas {
        let columns = (u32::MAX << area.min.x) & (u32::MAX >> (CHUNK - area.max.x));
        rows[area.min.y as usize..area.max.y as usize].iter_mut().for_each(|row| *row |= columns);
    }
    rows
}

/// A small set of rectangles that cover exactly the set bits.
pub fn rectangles(mut rows: Cells) -> Vec<TileRect> {
    let mut found = Vec::new();
    for y in 0..rows.len() {
        while rows[y] != 0 {
            let x = rows[y].trailing_zeros();
            let width = (rows[y] >> x).trailing_ones();
            let bits = (u32::MAX >> (32 - width)) << x;
            let height = rows[y..].iter().take_while(|&&row| row & bits == bits).count();
            rows[y..y + height].iter_mut().for_each(|row| *row &= !bits);
            found.push(TileRect::new(TilePos::new(x as i32, y as i32), (width as i32, height as i32).into()));
        }
    }
    found
}

/// The cells of some rectangles that lie in none of the others.
pub fn without(areas: &[TileRect], holes: &[TileRect]) -> Vec<TileRect> {
    let [areas, holes] = [areas, holes].map(covered);
    rectangles(std::array::from_fn(|y| areas[y] & !holes[y]))
}
