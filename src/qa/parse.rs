//! Positions and sizes as people type them.

use glam::DVec2;

use crate::world::{Floor, TilePos, TileRect};

/// Far beyond any world, and small enough that sums of positions cannot overflow.
const FARTHEST: f64 = 1e9;
const LONGEST_SIDE: u32 = 32768;

fn numbers<T: std::str::FromStr, const N: usize>(
    text: &str,
    separators: &[char],
    example: &str,
) -> Result<[T; N], String> {
    let numbers: Option<Vec<T>> = text.split(separators).map(|part| part.trim().parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| format!("write it like {example}"))
}

/// Whole numbers give the centre of that tile, so `3.5` is the edge between tiles 3 and 4.
pub fn point(text: &str) -> Result<DVec2, String> {
    let point = DVec2::from_array(numbers(text, &[','], "3200,3200")?);
    if point.is_finite() && point.abs().max_element() <= FARTHEST {
        Ok(point + 0.5)
    } else {
        Err(format!("positions run from -{FARTHEST} to {FARTHEST}"))
    }
}

pub fn tile(text: &str) -> Result<TilePos, String> {
    numbers::<i64, 2>(text, &[','], "3200,3200")?;
    point(text).map(TilePos::under)
}

pub fn size(text: &str) -> Result<[u32; 2], String> {
    let size: [u32; 2] = numbers(text, &['x', 'X', '×'], "64x32")?;
    if size.iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
        Ok(size)
    } else {
        Err(format!("a side is at least 1, and nothing is larger than a world of {LONGEST_SIDE}"))
    }
}

pub fn region(text: &str) -> Result<TileRect, String> {
    let [x, y, width, height] = numbers::<i64, 4>(text, &[','], "3200,3200,64,32")?;
    let [width, height] = size(&format!("{width}x{height}"))?;
    Ok(TileRect::new(tile(&format!("{x},{y}"))?, (width as i32, height as i32).into()))
}

pub fn floor(text: &str) -> Result<Floor, String> {
    text.trim().parse::<i32>().map_err(|_| "a floor is a whole number".to_owned())?.try_into()
}

/// A finite number within a range.
pub fn number(text: &str, range: std::ops::RangeInclusive<f64>) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number| range.contains(number))
        .ok_or_else(|| format!("use a number from {} to {}", range.start(), range.end()))
}

/// `X,Y` on the street, or `X,Y,FLOOR`.
pub fn spot(text: &str) -> Result<crate::world::Spot, String> {
    let (at, floor) =
        if text.matches(',').count() == 2 { text.rsplit_once(',').unwrap_or_default() } else { (text, "0") };
    let floor: i32 = floor.trim().parse().map_err(|_| "use X,Y or X,Y,FLOOR, in whole numbers")?;
    Ok(crate::world::Spot::new(tile(at)?, floor.try_into()?))
}
