//! Where someone on foot can go.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Chunk, Feature, Floor, Role, TilePos, WorldSize};

/// A tile on a floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Spot {
    pub at: TilePos,
    pub floor: Floor,
}

impl Spot {
    pub(crate) const fn wrapped(self, size: WorldSize) -> Self {
        Self { at: size.wrap(self.at), ..self }
    }

    pub const fn new(at: TilePos, floor: Floor) -> Self {
        Self { at, floor }
    }

    pub const fn on_street(at: TilePos) -> Self {
        Self::new(at, Floor::STREET)
    }

    /// North, east, south and west of it.
    pub fn beside(self) -> [Self; 4] {
        self.at.neighbours().map(|at| Self { at, ..self })
    }

    /// The same tile some floors up, if there can be such a floor.
    pub fn raised(self, floors: i32) -> Option<Self> {
        Some(Self { floor: self.floor.offset(floors)?, ..self })
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, floor {}", self.at, self.floor)
    }
}

impl Chunk {
    /// The feature of the uppermost tile with a role.
    pub fn feature(&self, floor: Floor, role: Role, local: TilePos) -> Option<Feature> {
        self.catalog.tile(self.top_tile(self.floor(floor)?, role, local)?.id).feature
    }

    /// Whether someone can stand on a tile: it has ground that is not sky, and nothing solid. Cliffs lie between tiles.
    pub fn is_walkable(&self, floor: Floor, local: TilePos) -> bool {
        let Some(tiles) = self.floor(floor) else { return false };
        let mut has_ground = false;
        for (index, layer) in self.catalog.layers().iter().enumerate().filter(|(_, layer)| layer.role != Role::Overhead)
        {
            let Some(tile) = tiles.tile(index, local).map(|tile| self.catalog.tile(tile.id)) else { continue };
            if tile.solid || tile.feature == Some(Feature::Sky) {
                return false;
            }
            has_ground |= layer.role == Role::Ground;
        }
        has_ground
    }

    /// Whether the street's height differs by more than a slope between two neighbours.
    pub fn is_cliff(&self, floor: Floor, from: TilePos, to: TilePos) -> bool {
        floor == Floor::STREET && self.height(from).steps().abs_diff(self.height(to).steps()) > 1
    }

    /// Whether a walker can go from a tile to its neighbour, which may be in the next chunk.
    pub fn can_step(&self, floor: Floor, from: TilePos, to: TilePos) -> bool {
        self.is_walkable(floor, to) && !self.is_cliff(floor, from, to)
    }

    /// Whether stairs or a lift on a tile join its floor to the next one up or down.
    pub fn can_climb(&self, floor: Floor, local: TilePos, to: Floor) -> bool {
        let shaft = |floor| {
            self.feature(floor, Role::Object, local)
                .filter(|feature| matches!(feature, Feature::Stairs | Feature::Lift))
        };
        floor.number().abs_diff(to.number()) == 1
            && shaft(floor).is_some()
            && shaft(floor) == shaft(to)
            && self.is_walkable(to, local)
    }
}
