//! Where someone on foot can go.

use super::chunk::{Chunk, LargeTile};
use crate::world::definitions::{Feature, Role};
use crate::world::geometry::{Floor, TilePos};

impl Chunk {
    /// The feature of the uppermost tile with a role.
    pub fn feature(&self, floor: Floor, role: Role, local: TilePos) -> Option<Feature> {
        self.catalog.tile(self.top_tile(self.floor(floor)?, role, local)?.id).feature
    }

    /// Whether a tile of roof is part of a [landing pad](Feature::Pad).
    pub fn is_pad(&self, floor: Floor, local: TilePos) -> bool {
        self.floor(floor).is_some_and(|tiles| tiles.pads.at(local))
    }

    /// Whether someone can stand on a tile: it has ground that is not sky, or a landing pad, and nothing solid. Cliffs
    /// lie between tiles.
    pub fn is_walkable(&self, floor: Floor, local: TilePos) -> bool {
        let Some(tiles) = self.floor(floor).filter(|tiles| !tiles.blocked.at(local)) else { return false };
        let mut has_ground = false;
        for (index, layer) in self.catalog.layers().iter().enumerate().filter(|(_, layer)| layer.role != Role::Overhead)
        {
            let Some(tile) = tiles.tile(index, local).map(|tile| self.catalog.tile(tile.id)) else { continue };
            if tile.solid && tile.footprint.is_empty() || tile.feature == Some(Feature::Sky) {
                return false;
            }
            has_ground |= layer.role == Role::Ground;
        }
        has_ground || tiles.pads.at(local)
    }

    /// The large art whose footprint blocks a tile, if any does.
    pub fn blocker(&self, floor: Floor, local: TilePos) -> Option<&LargeTile> {
        let tiles = self.floor(floor).filter(|tiles| tiles.blocked.at(local))?;
        tiles.large.iter().find(|large| large.blocked_cells(&self.catalog).any(|cell| cell == local))
    }

    /// Whether the street's height differs by more than a slope between two neighbours.
    pub fn is_cliff(&self, floor: Floor, from: TilePos, to: TilePos) -> bool {
        floor == Floor::STREET && self.height(from).steps().abs_diff(self.height(to).steps()) > 1
    }

    /// Whether a tile on either of two neighbouring cells forbids the step from one to the other, with a
    /// [barrier](crate::world::TileDef::barriers) or a [one-way side](crate::world::TileDef::no_entry).
    pub fn bars_step(&self, floor: Floor, from: TilePos, to: TilePos) -> bool {
        let Some(tiles) = self.floor(floor).filter(|_| self.catalog.has_barriers()) else { return false };
        let bars = |layer, at: TilePos, toward: TilePos| {
            tiles.tile(layer, at).is_some_and(|tile| {
                let definition = self.catalog.tile(tile.id);
                let turn = definition.shown_orientation(tile.orientation);
                let one_way = if at == from { &definition.no_exit } else { &definition.no_entry };
                definition.barriers.iter().chain(one_way).any(|&side| at + turn.apply(side) == toward)
            })
        };
        let mut layers = self.catalog.layers().iter().enumerate().filter(|(_, layer)| layer.role != Role::Overhead);
        layers.any(|(layer, _)| bars(layer, from, to) || bars(layer, to, from))
    }

    /// Whether their tiles forbid the step between two neighbouring cells in both directions.
    pub fn is_barred(&self, floor: Floor, from: TilePos, to: TilePos) -> bool {
        self.bars_step(floor, from, to) && self.bars_step(floor, to, from)
    }

    /// Whether a walker can go from a tile to its neighbour, which may be in the next chunk.
    pub fn can_step(&self, floor: Floor, from: TilePos, to: TilePos) -> bool {
        self.is_walkable(floor, to) && !self.is_cliff(floor, from, to) && !self.bars_step(floor, from, to)
    }

    /// The stairs or the lift on a tile, on any layer of objects.
    pub(crate) fn shaft(&self, floor: Floor, local: TilePos) -> Option<Feature> {
        let tiles = self.floor(floor)?;
        let feature = |layer| self.catalog.tile(tiles.tile(layer, local)?.id).feature;
        let mut features = self.catalog.layers_with(Role::Object).rev().filter_map(feature);
        features.find(|feature| matches!(feature, Feature::Stairs | Feature::Lift))
    }

    /// Whether stairs, a lift or a landing pad on a tile join its floor to the next one up or down.
    pub fn can_climb(&self, floor: Floor, local: TilePos, to: Floor) -> bool {
        let shaft = |floor| self.shaft(floor, local);
        floor.number().abs_diff(to.number()) == 1
            && (shaft(floor).is_some() && shaft(floor) == shaft(to) || self.is_pad(floor.max(to), local))
            && self.is_walkable(to, local)
    }
}
