//! What a shape blocks for someone who walks from the middle of one cell to the middle of the next.
//!
//! Points are in tiles. A middle that lies on a west or a north edge is inside.

use glam::DVec2;

use crate::world::{TilePos, TileRect};

/// The first row or column whose middle is at or after a coordinate.
fn first_from(coordinate: f64) -> i32 {
    (coordinate - 0.5).ceil().clamp(-1e9, 1e9) as i32
}

/// Where a line crosses the middle of each of some rows: the row, and the first column after the crossing.
fn crossings(points: &[DVec2], is_closed: bool, [top, bottom]: [i32; 2]) -> Vec<(i32, i32)> {
    let ends = points.iter().skip(1).chain(points.first().filter(|_| is_closed));
    let of_side = |(&from, &to): (&DVec2, &DVec2)| {
        let (north, south) = if from.y < to.y { (from, to) } else { (to, from) };
        (first_from(north.y).max(top)..first_from(south.y).min(bottom)).map(move |row| {
            let along = (f64::from(row) + 0.5 - north.y) / (south.y - north.y);
            (row, first_from(north.x + (south.x - north.x) * along))
        })
    };
    points.iter().zip(ends).flat_map(of_side).collect()
}

/// The runs of cells in an area whose middles are inside a polygon.
pub fn covered(polygon: &[DVec2], area: TileRect) -> Vec<TileRect> {
    let mut found = crossings(polygon, true, [area.min.y, area.max.y]);
    found.sort_unstable();
    let runs = found.as_chunks().0.iter().map(|&[(row, from), (_, to)]| {
        TileRect { min: TilePos::new(from, row), max: TilePos::new(to, row + 1) }.intersection(area)
    });
    runs.filter(|run| !run.is_empty()).collect()
}

/// The pairs of neighbouring cells, at least one of them in an area, that a line runs between.
pub fn crossed(points: &[DVec2], is_closed: bool, area: TileRect) -> Vec<[TilePos; 2]> {
    let across = crossings(points, is_closed, [area.min.y, area.max.y]).into_iter();
    let swapped = Vec::from_iter(points.iter().map(|point| DVec2::new(point.y, point.x)));
    let down = crossings(&swapped, is_closed, [area.min.x, area.max.x]).into_iter();
    let across = across.map(|(y, x)| [TilePos::new(x - 1, y), TilePos::new(x, y)]);
    let pairs = across.chain(down.map(|(x, y)| [TilePos::new(x, y - 1), TilePos::new(x, y)]));
    pairs.filter(|pair| pair.iter().any(|&cell| area.contains(cell))).collect()
}
