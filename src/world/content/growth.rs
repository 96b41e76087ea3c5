//! How far a prefab's edges have moved since it was made.
//!
//! Files count from the corner that a prefab began with, so growing it rewrites neither its tiles nor its instances.
//! That is what lets a growth merge with any other edit.

use serde::{Deserialize, Serialize};

use crate::world::error::in_range;
use crate::world::geometry::{MAX_GRID_SIDE, Orientation, TilePos, TileRect, TileSize};
use crate::world::merging::Versions;
use crate::world::text::is_default;

/// The tiles added beyond each original edge, before any turn. A POI that was made smaller has negative ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Growth {
    #[serde(skip_serializing_if = "is_default")]
    west: i32,
    #[serde(skip_serializing_if = "is_default")]
    north: i32,
    #[serde(skip_serializing_if = "is_default")]
    east: i32,
    #[serde(skip_serializing_if = "is_default")]
    south: i32,
}

impl Growth {
    /// The growth that turns one rectangle into another.
    pub fn between(original: TileRect, now: TileRect) -> Self {
        let before = original.min - now.min;
        let after = now.max - original.max;
        Self { west: before.x, north: before.y, east: after.x, south: after.y }
    }

    /// A rectangle after this growth.
    pub fn apply(self, rect: TileRect) -> TileRect {
        TileRect { min: rect.min.offset(-self.west, -self.north), max: rect.max.offset(self.east, self.south) }
    }

    /// A rectangle before this growth.
    pub fn undo(self, rect: TileRect) -> TileRect {
        TileRect { min: rect.min.offset(self.west, self.north), max: rect.max.offset(-self.east, -self.south) }
    }

    /// The original north-west corner, counted from the present one.
    pub fn origin(self) -> TilePos {
        TilePos::new(self.west, self.north)
    }

    /// The same growth, named by the edges of a turned instance.
    pub fn turned(self, orientation: Orientation) -> Self {
        let first = orientation.apply(TilePos::new(-self.west, -self.north));
        let last = orientation.apply(TilePos::new(self.east, self.south));
        let diagonal = orientation.apply(TilePos::new(1, 1));
        let (west, east) = if diagonal.x > 0 { (first.x, last.x) } else { (last.x, first.x) };
        let (north, south) = if diagonal.y > 0 { (first.y, last.y) } else { (last.y, first.y) };
        Self { west: -west, north: -north, east, south }
    }

    /// The size that something of `size` began with.
    pub fn original_size(self, size: TileSize) -> TileSize {
        self.undo(size.rect()).size()
    }

    /// Merges edge by edge. Where both sides moved an edge, the outer position holds the work of both.
    pub fn merged(versions: Versions<Self>) -> Self {
        let edge = |edge: fn(&Self) -> &i32| {
            let edges = versions.map(edge);
            *edges.uncontested_side().map_or(edges.ours.max(edges.theirs), |side| side.of(edges.ours, edges.theirs))
        };
        Self {
            west: edge(|growth| &growth.west),
            north: edge(|growth| &growth.north),
            east: edge(|growth| &growth.east),
            south: edge(|growth| &growth.south),
        }
    }

    pub fn validate(self) -> Result<(), String> {
        [self.west, self.north, self.east, self.south].into_iter().try_for_each(|tiles| {
            in_range("the distance that an edge has moved", tiles, -MAX_GRID_SIDE..=MAX_GRID_SIDE)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::geometry::Transform;

    #[test]
    fn growing_and_then_turning_is_turning_and_then_growing() {
        let growth = Growth { west: 1, north: -2, east: 3, south: 5 };
        let rect = TileSize::new(9, 7).rect();
        for orientation in (0..8).map(|bits| Orientation::new(bits, bits > 3)) {
            let turn = Transform::placing(rect.size(), orientation, TilePos::new(20, -4));
            assert_eq!(growth.turned(orientation).apply(turn.rect(rect)), turn.rect(growth.apply(rect)));
        }
    }
}
