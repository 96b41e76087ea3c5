//! The cells that a tool covers. A cell may be a tile or an overmap tile.

use std::collections::{HashMap, HashSet};

use crate::edit::outcome::Outcome;
use crate::world::{Orientation, TilePos, TileRect};

/// The width of the largest brush, in cells.
pub const MAX_BRUSH: i32 = 64;

/// The ellipse that fits a rectangle, as one run of cells to a row.
pub fn ellipse(rect: TileRect) -> Vec<TileRect> {
    let (width, height) = (rect.size().width, rect.size().height);
    let row = |row: i32| {
        let from_middle = f64::from(2 * row + 1 - height) / f64::from(height);
        let reach = f64::from(width) * (1.0 - from_middle * from_middle).sqrt();
        let inset = (((f64::from(width - 1) - reach) / 2.0).ceil() as i32).clamp(0, (width - 1) / 2);
        TileRect::spanning(rect.min.offset(inset, row), rect.min.offset(width - 1 - inset, row))
    };
    (0..height).map(row).collect()
}

/// An ellipse's outline. It has no diagonal gaps, so a wall drawn with it encloses a room.
pub fn ring(rect: TileRect) -> Vec<TileRect> {
    let rows = ellipse(rect);
    let mut runs = vec![rows[0], rows[rows.len() - 1]];
    for three in rows.windows(3) {
        let row = three[1];
        let west = three.iter().map(|near| near.min.x).fold(row.min.x, i32::max);
        let east = three.iter().map(|near| near.last().x).fold(row.last().x, i32::min);
        runs.push(TileRect::spanning(row.min, TilePos::new(west, row.min.y)));
        runs.push(TileRect::spanning(TilePos::new(east, row.min.y), row.last()));
    }
    runs
}

/// Every cell from one to another. No step is diagonal, so walls and roads join up.
fn line(from: TilePos, to: TilePos) -> impl Iterator<Item = TilePos> {
    let span = to - from;
    let across = i64::from(span.x.abs());
    let down = i64::from(span.y.abs());
    let steps = std::iter::successors(Some((0, 0)), move |&(x, y)| {
        ((x, y) != (across, down))
            .then(|| if (2 * x + 1) * down < (2 * y + 1) * across { (x + 1, y) } else { (x, y + 1) })
    });
    steps.map(move |(x, y)| from.offset(x as i32 * span.x.signum(), y as i32 * span.y.signum()))
}

/// What a brush covers on its way from one cell to another, as one run to a row.
pub fn stroke(from: TilePos, to: TilePos, size: i32, is_square: bool) -> Vec<TileRect> {
    let bounds = TileRect::new(TilePos::new((1 - size) / 2, (1 - size) / 2), (size, size).into());
    let square_row = |y| TileRect::new(TilePos::new(bounds.min.x, y), (size, 1).into());
    let dab = if is_square { (bounds.min.y..bounds.max.y).map(square_row).collect() } else { ellipse(bounds) };
    let mut rows = std::collections::BTreeMap::<i32, TileRect>::new();
    for run in line(from, to).flat_map(|centre| dab.iter().map(move |run| run.moved(centre))) {
        rows.entry(run.min.y).and_modify(|row| *row = row.union(run)).or_insert(run);
    }
    rows.into_values().collect()
}

pub fn outline(rect: TileRect) -> Vec<TileRect> {
    let (first, last) = (rect.min, rect.last());
    let north_east = TilePos::new(last.x, first.y);
    let south_west = TilePos::new(first.x, last.y);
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
    let mut found = vec![wrap(start)];
    let mut next = 0;
    while let Some(&cell) = found.get(next) {
        for near in cell.neighbours().map(&wrap) {
            if seen.insert(near) && belongs(near)? {
                found.push(near);
            }
        }
        if found.len() > limit {
            return Ok(None);
        }
        next += 1;
    }
    Ok(Some(found.into_iter().map(TileRect::single).collect()))
}

/// Turns art whose top is to the north so that its top is along a step.
pub fn facing(step: TilePos) -> Orientation {
    Orientation::new(TilePos::STEPS.iter().position(|&other| other == step).unwrap_or(0) as u8, false)
}

/// The same cells as fewer rectangles that do not overlap, from north to south.
pub fn merged(runs: &[TileRect]) -> Vec<TileRect> {
    if runs.len() < 2 {
        return runs.into();
    }
    let mut rows: Vec<_> =
        runs.iter().flat_map(|run| (run.min.y..run.max.y).map(|y| (y, run.min.x, run.max.x))).collect();
    rows.sort_unstable();
    rows.dedup_by(|(y, west, east), kept| {
        let touches = *y == kept.0 && *west <= kept.2;
        kept.2 = if touches { kept.2.max(*east) } else { kept.2 };
        touches
    });
    let mut merged: Vec<TileRect> = Vec::new();
    let mut latest = HashMap::<_, usize>::new();
    for (y, west, east) in rows {
        match latest.get(&(west, east)).filter(|&&index| merged[index].max.y == y) {
            Some(&index) => merged[index].max.y += 1,
            None => {
                latest.insert((west, east), merged.len());
                merged.push(TileRect { min: TilePos::new(west, y), max: TilePos::new(east, y + 1) });
            }
        }
    }
    merged
}
