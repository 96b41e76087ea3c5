//! Finding some of the placements of a crowded region or prefab, such as a POI that is a whole town, without going through all.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::world::content::{Content, Placement};
use crate::world::error::LoadError;
use crate::world::geometry::{ChunkPos, Floor, RegionPos, TileRect};
use crate::world::ids::{PlacementId, PrefabId};

/// Where a placement is stored in its region or prefab.
type Entry = (Floor, PlacementId);

/// The placements of one region or prefab, by the blocks of its tiles that they cover and by the prefab that they place.
#[derive(Default)]
pub(crate) struct PlacementIndex {
    by_block: FxHashMap<ChunkPos, Vec<Entry>>,
    by_prefab: FxHashMap<PrefabId, Vec<Entry>>,
    /// What it was made from.
    sources: Vec<(Floor, Placements)>,
}

type Placements = Arc<BTreeMap<PlacementId, Placement>>;

fn sources(content: &Content) -> impl Iterator<Item = (Floor, &Placements)> {
    content.floors.iter().map(|(&floor, storey)| (floor, &storey.placements))
}

impl PlacementIndex {
    /// The number of placements from which an index is worth making.
    pub const CROWDED: usize = 64;

    fn new(
        content: &Content,
        footprint: impl Fn(&Placement) -> Result<TileRect, LoadError>,
    ) -> Result<Self, LoadError> {
        let sources = sources(content).map(|(floor, placements)| (floor, placements.clone())).collect();
        let mut index = Self { sources, ..Self::default() };
        for (floor, id, placement) in content.placements() {
            for block in footprint(placement)?.chunks() {
                index.by_block.entry(block).or_default().push((floor, id));
            }
            index.by_prefab.entry(placement.prefab).or_default().push((floor, id));
        }
        Ok(index)
    }

    /// Whether some content has the very placements that it was made from. Paint and entities do not count.
    fn is_of(&self, content: &Content) -> bool {
        let address = |(floor, placements): (Floor, &Placements)| (floor, Arc::as_ptr(placements));
        self.sources.iter().map(|(floor, placements)| address((*floor, placements))).eq(sources(content).map(address))
    }

    /// The placements that touch an area, and some that are near it.
    pub fn near(&self, area: TileRect) -> BTreeSet<Entry> {
        area.chunks().filter_map(|block| self.by_block.get(&block)).flatten().copied().collect()
    }

    /// The placements of some prefabs.
    pub fn of(&self, prefabs: &BTreeSet<PrefabId>) -> BTreeSet<Entry> {
        prefabs.iter().filter_map(|prefab| self.by_prefab.get(prefab)).flatten().copied().collect()
    }
}

/// What holds placements.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Holder {
    Region(RegionPos),
    Prefab(PrefabId),
}

/// The indexes that have been made so far. A footprint depends on another prefab, so a change to any drops them all.
#[derive(Clone, Default)]
pub(crate) struct PlacementIndexes(Arc<Mutex<FxHashMap<Holder, Arc<PlacementIndex>>>>);

impl PlacementIndexes {
    /// The index of a holder's content. Two threads may both make it, which is better than one waiting while the other reads
    /// files.
    pub fn get_or_make(
        &self,
        (holder, content): (Holder, &Content),
        footprint: impl Fn(&Placement) -> Result<TileRect, LoadError>,
    ) -> Result<Arc<PlacementIndex>, LoadError> {
        let made = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = made().get(&holder).cloned();
        if let Some(index) = known.filter(|index| index.is_of(content)) {
            return Ok(index);
        }
        let index = Arc::new(PlacementIndex::new(content, footprint)?);
        made().insert(holder, index.clone());
        Ok(index)
    }
}
