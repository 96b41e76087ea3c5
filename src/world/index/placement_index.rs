//! Finding some of the placements of a crowded prefab, such as a POI that is a whole town, without going through all.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::world::content::{Placement, Prefab};
use crate::world::error::LoadError;
use crate::world::geometry::{ChunkPos, Floor, TileRect};
use crate::world::ids::{PlacementId, PrefabId};

/// Where a placement is stored in its prefab.
type Entry = (Floor, PlacementId);

/// The placements of one prefab, by the blocks of its tiles that they cover and by the prefab that they place.
#[derive(Default)]
pub(crate) struct PlacementIndex {
    by_block: FxHashMap<ChunkPos, Vec<Entry>>,
    by_prefab: FxHashMap<PrefabId, Vec<Entry>>,
}

impl PlacementIndex {
    /// The number of placements from which an index is worth making.
    pub const CROWDED: usize = 64;

    pub fn new(
        prefab: &Prefab,
        footprint: impl Fn(&Placement) -> Result<TileRect, LoadError>,
    ) -> Result<Self, LoadError> {
        let mut index = Self::default();
        for (floor, id, placement) in prefab.content.placements() {
            for block in footprint(placement)?.intersection(prefab.size.rect()).chunks() {
                index.by_block.entry(block).or_default().push((floor, id));
            }
            index.by_prefab.entry(placement.prefab).or_default().push((floor, id));
        }
        Ok(index)
    }

    /// The placements that touch an area of the prefab, and some that are near it.
    pub fn near(&self, area: TileRect) -> BTreeSet<Entry> {
        area.chunks().filter_map(|block| self.by_block.get(&block)).flatten().copied().collect()
    }

    /// The placements of some prefabs.
    pub fn of(&self, prefabs: &BTreeSet<PrefabId>) -> BTreeSet<Entry> {
        prefabs.iter().filter_map(|prefab| self.by_prefab.get(prefab)).flatten().copied().collect()
    }
}

/// The indexes that have been made so far. A footprint depends on another prefab, so a change to any drops them all.
#[derive(Clone, Default)]
pub(crate) struct PlacementIndexes(Arc<Mutex<FxHashMap<PrefabId, Arc<PlacementIndex>>>>);

impl PlacementIndexes {
    /// A prefab's index. Two threads may both make it, which is better than one waiting while the other reads files.
    pub fn get_or_make(
        &self,
        prefab: PrefabId,
        make: impl FnOnce() -> Result<PlacementIndex, LoadError>,
    ) -> Result<Arc<PlacementIndex>, LoadError> {
        let made = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = made().get(&prefab).cloned();
        if let Some(index) = known {
            return Ok(index);
        }
        let index = Arc::new(make()?);
        made().insert(prefab, index.clone());
        Ok(index)
    }
}
