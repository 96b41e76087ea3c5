//! Authored content: prefabs, regions, and the floors and placements in them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::in_range;
use super::grid_text::MAX_BLOCKS;
use super::text::{MAX_ENTRIES, is_default, unique_map};
use super::{
    CHUNK, Cell, Entity, EntityId, Floor, Grid, Height, Key, Orientation, PlacementId, PrefabId, StoreyId, TilePos,
    TileRect, TileSize, Transform, Value,
};

/// What a prefab and a region both hold, in their own coordinates.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Content {
    #[serde(skip_serializing_if = "Grid::is_empty")]
    pub heights: Grid<Height>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "unique_map")]
    pub floors: BTreeMap<Floor, Storey>,
}

/// One floor's tiles, and whatever stands on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Storey {
    /// Regions never reorder their floors, and leave this out.
    #[serde(skip_serializing_if = "is_default")]
    pub id: StoreyId,
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "unique_map")]
    pub layers: BTreeMap<Key, Grid<Cell>>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "unique_map")]
    pub placements: Arc<BTreeMap<PlacementId, Placement>>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "unique_map")]
    pub entities: Arc<BTreeMap<EntityId, Entity>>,
}

/// One copy of a prefab.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Placement {
    pub prefab: PrefabId,
    /// The north-west tile of the oriented copy.
    pub at: TilePos,
    #[serde(default, skip_serializing_if = "is_default")]
    pub orientation: Orientation,
    /// The height that the ground under it is levelled to, unless it opts out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub base: Option<Height>,
    /// A higher order covers its siblings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: i32,
    /// Replaces the prefab's name for this copy.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
}

/// A rectangle with a stack of floors, placed by reference.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Prefab {
    pub name: String,
    pub size: TileSize,
    /// The roof of its rooms. Without one it takes its parent's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub roof: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
    #[serde(default)]
    #[doc(hidden)]
    pub content: Content,
}

/// A prefab placed on the chunk grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Poi {
    /// The tiles that it claims, so that overlaps are known without loading its prefab.
    pub size: TileSize,
    /// It is exported for the game to spawn, and is not part of the world until then.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dynamic: bool,
    pub placement: Placement,
}

/// The hand work on 8×8 chunks, relative to their north-west corner.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Region {
    /// Painted kinds, one cell to a chunk.
    #[serde(skip_serializing_if = "Grid::is_empty")]
    pub overmap: Grid<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub content: Content,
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

    pub(super) fn validate(&self) -> Result<(), String> {
        let entities = self.floors.values().flat_map(|storey| storey.entities.values());
        let blocks = self.floors.values().flat_map(|storey| storey.layers.values()).map(Grid::block_count).sum();
        in_range("the number of painted 32×32 blocks", blocks, 0..=MAX_BLOCKS)?;
        in_range("the number of entities", entities.clone().count(), 0..=MAX_ENTRIES)?;
        in_range("the number of placements", self.placements().count(), 0..=MAX_ENTRIES)?;
        entities.clone().try_for_each(Entity::validate)?;
        let mut positions =
            self.placements().map(|(_, _, placement)| placement.at).chain(entities.map(|entity| entity.at));
        positions.try_for_each(|at| {
            let range = -Prefab::MAX_SIDE..=Prefab::MAX_SIDE;
            in_range("an x position", at.x, range.clone()).and(in_range("a y position", at.y, range))
        })
    }
}

impl Placement {
    #[doc(hidden)]
    pub fn new(prefab: PrefabId, at: TilePos) -> Self {
        Self {
            prefab,
            at,
            orientation: Orientation::UPRIGHT,
            base: None,
            order: 0,
            name: None,
            properties: BTreeMap::new(),
        }
    }

    /// From the tiles of a prefab of `size` to those of the parent.
    pub fn transform(&self, size: TileSize) -> Transform {
        Transform::placing(size, self.orientation, self.at)
    }

    pub fn rect(&self, size: TileSize) -> TileRect {
        TileRect::new(self.at, self.orientation.size(size))
    }
}

impl Prefab {
    /// How deep copies may stand inside each other.
    #[doc(hidden)]
    pub const MAX_DEPTH: usize = 12;
    /// The longest side of any prefab, in tiles.
    #[doc(hidden)]
    pub const MAX_SIDE: i32 = 1024;
    /// The longest side of a building that stands outside a POI. It bounds the regions that a chunk needs.
    #[doc(hidden)]
    pub const MAX_LOOSE_SIDE: i32 = 256;

    #[doc(hidden)]
    pub fn new(name: &str, size: TileSize) -> Self {
        Self {
            name: name.into(),
            size,
            roof: None,
            tags: Vec::new(),
            properties: BTreeMap::new(),
            content: Content::default(),
        }
    }

    pub(super) fn placeholder() -> Self {
        let (mut prefab, mut grid) = (Self::new("Missing prefab", TileSize::new(6, 6)), Grid::default());
        prefab.size.rect().tiles().for_each(|pos| grid.set(pos, Some(Cell::tile(Key::built_in("missing-prefab")))));
        prefab.content.floors.entry(Floor::STREET).or_default().layers.insert(Key::built_in("ground"), grid);
        prefab
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        in_range("the width", self.size.width, 1..=Self::MAX_SIDE)?;
        in_range("the height", self.size.height, 1..=Self::MAX_SIDE)?;
        self.content.validate()
    }
}

impl Poi {
    #[doc(hidden)]
    pub fn new(placement: Placement, size: TileSize) -> Self {
        Self { size, dynamic: false, placement }
    }

    /// Its footprint, which may reach across the seam.
    pub fn rect(&self) -> TileRect {
        TileRect::new(self.placement.at, self.size)
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        let (at, size) = (self.placement.at, self.size);
        in_range("the width", size.width, CHUNK..=Prefab::MAX_SIDE)?;
        in_range("the height", size.height, CHUNK..=Prefab::MAX_SIDE)?;
        [at.x, at.y].into_iter().try_for_each(|value| in_range("a position", value, -(1 << 20)..=1 << 20))?;
        if [at.x, at.y, size.width, size.height].iter().all(|value| value % CHUNK == 0) {
            Ok(())
        } else {
            Err(format!("a POI's position and size are multiples of {CHUNK}, not {at} and {size}"))
        }
    }
}
