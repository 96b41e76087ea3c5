//! Polygons, whose points are in tiles and need not lie on the grid.

use glam::DVec2;

use super::coords::{TilePos, TileRect};

/// A point to seven decimals, which hold any pixel of a tile. Sums of typed numbers then stay short in a file.
pub fn rounded(point: DVec2) -> DVec2 {
    // Adding zero turns −0.0 into 0.0.
    (point * 1e7).round() / 1e7 + 0.0
}

/// Each side of a polygon, from one point to the next.
pub fn edges(points: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// The corners of a rectangle, clockwise from the north-west.
pub fn corners(rect: TileRect) -> [DVec2; 4] {
    let TileRect { min, max } = rect;
    [min, TilePos::new(max.x, min.y), max, TilePos::new(min.x, max.y)].map(TilePos::corner)
}

/// The fewest whole tiles, and at least one, that hold some points.
pub fn tiles_round(points: &[DVec2]) -> Option<TileRect> {
    // Far beyond any world, and near enough that sums of positions cannot overflow.
    let tile = |corner: DVec2| TilePos::under(corner.max(DVec2::splat(-1e8)).min(DVec2::splat(1e8)));
    let min = tile(points.iter().copied().reduce(DVec2::min)?);
    let max = TilePos::ZERO - tile(-points.iter().copied().reduce(DVec2::max)?.max(min.corner() + 1.0));
    Some(TileRect { min, max })
}

/// Whether a point is inside, by the even-odd rule. West and north edges count as inside.
pub fn contains(points: &[DVec2], point: DVec2) -> bool {
    let is_crossed = |&(from, to): &(DVec2, DVec2)| {
        // Two polygons run along a shared edge in opposite directions, and must round alike.
        let (north, south) = if from.y < to.y { (from, to) } else { (to, from) };
        (north.y..south.y).contains(&point.y) && (south - north).perp_dot(point - north) > 0.0
    };
    edges(points).filter(is_crossed).count() % 2 == 1
}
