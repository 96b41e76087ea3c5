//! Composed chunks as a bundle stores them, for runtimes that do not run the generator.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::world::{Cell, Chunk, ChunkPos, Entity, EntityId, Grid, Height, Key, PlacementId};

/// Everything in a chunk, generated or not. Positions of cells are relative to its corner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BakedChunk {
    /// The key of its overmap kind.
    pub kind: Key,
    /// The height of the ground on every tile.
    pub heights: Grid<Height>,
    /// Its cells by floor number, and then by the id of the layer. A roof lies on the floor above its room.
    pub floors: BTreeMap<i32, BTreeMap<Key, Grid<Cell>>>,
    /// The entities that start in it.
    pub entities: Vec<BakedEntity>,
}

/// An entity in world coordinates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BakedEntity {
    /// The placements that lead to the prefab that holds it. With `id`, it is unique in the world.
    pub path: Vec<PlacementId>,
    /// Its id within the prefab or region that holds it.
    pub id: EntityId,
    /// The number of the floor that it stands on.
    pub floor: i32,
    /// Its type, position and properties.
    pub entity: Entity,
}

fn grid<T: Clone + Eq>(value: impl Fn(crate::world::TilePos) -> Option<T>) -> Grid<T> {
    let mut grid = Grid::default();
    Chunk::TILES.tiles().for_each(|local| grid.set(local, value(local)));
    grid
}

impl BakedChunk {
    pub(crate) fn path(pos: ChunkPos) -> String {
        format!("chunks/{}_{}.ron", pos.x, pos.y)
    }

    pub(crate) fn of(chunk: &Chunk) -> Self {
        let catalog = chunk.catalog();
        let floors = chunk.floors().map(|(floor, tiles)| {
            let used = catalog.layers().iter().enumerate().filter(|&(index, _)| tiles.uses(index));
            let layers = used.map(|(index, layer)| {
                (layer.id.clone(), grid(|local| Some(tiles.tile(index, local)?.to_cell(catalog))))
            });
            (floor.number(), BTreeMap::from_iter(layers.filter(|(_, grid)| !grid.is_empty())))
        });
        let entities = chunk.entities().iter().cloned().map(|placed| BakedEntity {
            path: placed.path,
            id: placed.id,
            floor: placed.floor.number(),
            entity: placed.entity,
        });
        Self {
            kind: chunk.kind().clone(),
            heights: grid(|local| Some(chunk.height(local))),
            floors: floors.filter(|(_, layers)| !layers.is_empty()).collect(),
            entities: entities.collect(),
        }
    }
}
