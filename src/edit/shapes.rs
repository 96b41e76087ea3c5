//! The cells that a tool covers. A cell is a tile or an overmap tile alike.

use std::collections::HashSet;

use super::Outcome;
use crate::world::{TilePos, TileRect};

/// A round brush, `size` cells across, as one run of cells to a row.
pub fn dab(centre: TilePos, size: i32) -> impl Iterator<Item = TileRect> {
    let first = centre.offset(-(size - 1) / 2, -(size - 1) / 2);
    (0..size).map(move |row| {
        // In half cells, so that even sizes stay symmetric.
        let is_inside = |column: &i32| (2 * column + 1 - size).pow(2) + (2 * row + 1 - size).pow(2) <= size * size;
        let inset = (0..size).find(is_inside).unwrap_or(0);
        TileRect::spanning(first.offset(inset, row), first.offset(size - 1 - inset, row))
    })
}

/// Every cell from one to another. No step is diagonal, so walls and roads join up.
fn line(from: TilePos, to: TilePos) -> impl Iterator<Item = TilePos> {
    let span = to - from;
    let (across, down) = (i64::from(span.x.abs()), i64::from(span.y.abs()));
    let steps = std::iter::successors(Some((0, 0)), move |&(x, y)| {
        ((x, y) != (across, down))
            .then(|| if (2 * x + 1) * down < (2 * y + 1) * across { (x + 1, y) } else { (x, y + 1) })
    });
    steps.map(move |(x, y)| from.offset(x as i32 * span.x.signum(), y as i32 * span.y.signum()))
}

/// What a brush covers on its way from one cell to another, as one run to a row.
pub fn stroke(from: TilePos, to: TilePos, size: i32) -> Vec<TileRect> {
    let mut rows = std::collections::BTreeMap::<i32, TileRect>::new();
    for run in line(from, to).flat_map(|centre| dab(centre, size)) {
        rows.entry(run.min.y).and_modify(|row| *row = row.union(run)).or_insert(run);
    }
    rows.into_values().collect()
}

pub fn outline(rect: TileRect) -> Vec<TileRect> {
    let (first, last) = (rect.min, rect.last());
    let (north_east, south_west) = (TilePos::new(last.x, first.y), TilePos::new(first.x, last.y));
    [(first, north_east), (south_west, last), (first, south_west), (north_east, last)]
        .map(|(a, b)| TileRect::spanning(a, b))
        .into()
}

/// The cells joined to `start` that pass a test, or none if there are more than `limit`.
pub fn flood(
    start: TilePos,
    limit: usize,
    wrap: impl Fn(TilePos) -> TilePos,
    mut belongs: impl FnMut(TilePos) -> Outcome<bool>,
) -> Outcome<Option<Vec<TileRect>>> {
    let mut seen = HashSet::from([wrap(start)]);
    let (mut found, mut next) = (vec![wrap(start)], 0);
    while let Some(&cell) = found.get(next) {
        for near in [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(dx, dy)| wrap(cell.offset(dx, dy))) {
            if seen.insert(near) && belongs(near)? {
                found.push(near);
            }
        }
        if found.len() > limit {
            return Ok(None);
        }
        next += 1;
    }
    Ok(Some(found.into_iter().map(|cell| TileRect::spanning(cell, cell)).collect()))
}
