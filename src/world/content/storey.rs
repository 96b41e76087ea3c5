//! The floors of a prefab or a region, and what stands on them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cell::Cell;
use super::entity::Entity;
use super::placement::Placement;
use crate::world::definitions::Value;
use crate::world::error::in_range;
use crate::world::geometry::{Floor, Grid, Height, MAX_BLOCKS, MAX_GRID_SIDE, TilePos};
use crate::world::ids::{EntityId, Key, PlacementId, StoreyId};
use crate::world::text::{MAX_ENTRIES, is_default, unique_map};

/// The stored tiles, heights, entities and instances of a prefab or a region, in its own coordinates.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Content {
    /// The heights of the ground that were painted.
    #[serde(skip_serializing_if = "Grid::is_empty")]
    pub heights: Grid<Height>,
    /// Each floor that it has.
    #[serde(skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "unique_map")]
    pub floors: BTreeMap<Floor, Storey>,
}

/// One floor's tiles, and whatever stands on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Storey {
    /// Identifies the floor when a prefab's floors are reordered. In a region it is always the default.
    #[serde(skip_serializing_if = "is_default")]
    pub id: StoreyId,
    /// The floor's name, which may be empty.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// The painted cells, by the id of their layer.
    #[serde(skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "unique_map")]
    pub layers: BTreeMap<Key, Grid<Cell>>,
    /// The prefab instances that stand on this floor.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "unique_map")]
    pub placements: Arc<BTreeMap<PlacementId, Placement>>,
    /// The entities that stand on this floor.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "unique_map")]
    pub entities: Arc<BTreeMap<EntityId, Entity>>,
}

impl Content {
    /// Every entity with the floor that it stands on.
    pub fn entities(&self) -> impl Iterator<Item = (Floor, EntityId, &Entity)> {
        self.floors
            .iter()
            .flat_map(|(&floor, storey)| storey.entities.iter().map(move |(&id, entity)| (floor, id, entity)))
    }

    /// Every placement with the floor that it stands on.
    pub fn placements(&self) -> impl Iterator<Item = (Floor, PlacementId, &Placement)> {
        self.floors
            .iter()
            .flat_map(|(&floor, storey)| storey.placements.iter().map(move |(&id, placement)| (floor, id, placement)))
    }

    fn grids(&self) -> impl Iterator<Item = &Grid<Cell>> + Clone {
        self.floors.values().flat_map(|storey| storey.layers.values())
    }

    /// The tile of every cell, height, entity and instance.
    pub(crate) fn positions(&self) -> impl Iterator<Item = TilePos> {
        let cells = self.grids().flat_map(Grid::iter).map(|(pos, _)| pos);
        let heights = self.heights.iter().map(|(pos, _)| pos);
        let entities = self.entities().map(|(_, _, entity)| entity.at);
        cells.chain(heights).chain(entities).chain(self.placements().map(|(_, _, placement)| placement.at))
    }

    /// The same content, counted from another corner.
    pub(crate) fn shifted(mut self, by: TilePos) -> Self {
        if by == TilePos::ZERO {
            return self;
        }
        // A position read from a file is validated only afterwards.
        let shift = |at: &mut TilePos| *at = TilePos::new(at.x.saturating_add(by.x), at.y.saturating_add(by.y));
        self.heights = self.heights.shifted(by);
        for storey in self.floors.values_mut() {
            storey.layers.values_mut().for_each(|grid| *grid = grid.shifted(by));
            Arc::make_mut(&mut storey.placements).values_mut().for_each(|placement| shift(&mut placement.at));
            Arc::make_mut(&mut storey.entities).values_mut().for_each(|entity| shift(&mut entity.at));
        }
        self
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        let entities = self.floors.values().flat_map(|storey| storey.entities.values());
        let blocks = self.grids().map(Grid::block_count).sum();
        in_range("the number of painted 32×32 blocks", blocks, 0..=MAX_BLOCKS)?;
        in_range("the number of entities", entities.clone().count(), 0..=MAX_ENTRIES)?;
        in_range("the number of placements", self.placements().count(), 0..=MAX_ENTRIES)?;
        self.grids().try_for_each(Grid::validate).and(self.heights.validate())?;
        self.placements().try_for_each(|(_, _, placement)| placement.grown.validate())?;
        entities.clone().try_for_each(Entity::validate)?;
        self.placements().try_for_each(|(_, _, placement)| Value::validate_all(&placement.properties))?;
        let mut positions =
            self.placements().map(|(_, _, placement)| placement.at).chain(entities.map(|entity| entity.at));
        positions.try_for_each(validate_position)
    }

    /// Says why valid content would not stay valid with an entity stored under an id. It looks at no other entity.
    pub(crate) fn validate_entity(&self, floor: Floor, id: EntityId, entity: &Entity) -> Result<(), String> {
        let count: usize = self.floors.values().map(|storey| storey.entities.len()).sum();
        let is_new = !self.floors.get(&floor).is_some_and(|storey| storey.entities.contains_key(&id));
        in_range("the number of entities", count + usize::from(is_new), 0..=MAX_ENTRIES)?;
        entity.validate()?;
        validate_position(entity.at)
    }
}

fn validate_position(at: TilePos) -> Result<(), String> {
    let range = -MAX_GRID_SIDE..=MAX_GRID_SIDE;
    in_range("an x position", at.x, range.clone()).and(in_range("a y position", at.y, range))
}
