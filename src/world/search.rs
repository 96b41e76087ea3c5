//! Searching a world by name, by id or by prefab. The first search of a sort reads the files that it must. After that
//! the cost follows what is found and what has been edited, and not the size of the world.
//!
//! A holder is a prefab or a region: a document that holds placements and entities.

use std::collections::BTreeSet;

use super::content::{Poi, Prefab, Region};
use super::documents::{DocumentKey, DocumentVariant};
use super::error::LoadError;
use super::geometry::{ChunkPos, RegionPos, TileRect};
use super::ids::{PlacementId, PrefabId};
use super::index::{NumberedName, TermIndex};
use super::state::World;

fn ids_of<T: DocumentVariant>(keys: &[DocumentKey]) -> Vec<T::Id> {
    keys.iter().filter_map(T::id).cloned().collect()
}

impl World {
    /// The chunks in which anything is painted, sculpted or placed, roads apart. It reads every region, and passes over
    /// those that cannot be read.
    pub(crate) fn built_chunks(&self) -> BTreeSet<ChunkPos> {
        let mut areas: Vec<_> = self.pois().map(|(_, poi)| poi.rect()).collect();
        for pos in self.region_positions() {
            let Ok(Some(Region { content, .. })) = self.region(pos) else { continue };
            let grids = content.floors.values().flat_map(|storey| storey.layers.values());
            let painted = grids.flat_map(|grid| grid.blocks()).chain(content.heights.blocks()).map(ChunkPos::rect);
            let placed = content.placements().filter_map(|(_, _, placement)| {
                Some(self.prefab_or_placeholder(placement.prefab).ok()?.footprint(placement))
            });
            let standing = content.entities().map(|(_, _, entity)| TileRect::single(entity.at));
            areas.extend(painted.chain(placed).chain(standing).map(|area| area.moved(pos.rect().min)));
        }
        areas.into_iter().flat_map(|area| area.chunks()).map(|pos| self.size().wrap_chunk(pos)).collect()
    }

    /// Reads every prefab. If any cannot be read, it reads the rest and returns the first error.
    pub(crate) fn read_prefabs(&self) -> Result<(), LoadError> {
        self.indexes().prefab_names.read_all(self.documents(), self.source())
    }

    /// The prefabs that have a name, among those that have been read.
    pub(crate) fn loaded_prefabs_named(&self, name: &str) -> Vec<PrefabId> {
        ids_of::<Prefab>(&self.indexes().prefab_names.find(self.documents(), &name.into()))
    }

    /// A name made of `stem` and the first number from `lowest` that no prefab has, among those that have been read.
    pub(crate) fn unused_prefab_name(&self, stem: &str, lowest: u32) -> String {
        let first = NumberedName { stem: stem.into(), number: Some(lowest) };
        let number = self.indexes().prefab_names.scan(self.documents(), first, |names| {
            let mut free = lowest;
            for taken in names.map_while(|(name, _)| name.number.filter(|_| name.stem == stem)) {
                if taken > free {
                    break;
                }
                free = taken + 1;
            }
            free
        });
        format!("{stem} {number}")
    }

    /// The POIs that are instances of a prefab, in order of id. It reads no file.
    pub(crate) fn pois_of(&self, prefab: PrefabId) -> Vec<PlacementId> {
        ids_of::<Poi>(&self.indexes().poi_prefabs.find(self.documents(), &prefab))
    }

    /// The POIs that go by a name, in order of id. One that goes by the name of an unreadable prefab is left out.
    pub(crate) fn pois_named(&self, name: &str) -> Vec<PlacementId> {
        _ = self.read_prefabs();
        let mut ids = ids_of::<Poi>(&self.indexes().poi_names.find(self.documents(), &name.to_owned()));
        let has_no_name = |&id: &PlacementId| self.poi(id).is_some_and(|poi| poi.placement.name.is_none());
        ids.extend(self.loaded_prefabs_named(name).into_iter().flat_map(|id| self.pois_of(id)).filter(has_no_name));
        ids.sort_unstable();
        ids
    }

    fn holders<T: Ord + Clone>(&self, index: &TermIndex<T>, term: &T) -> Result<Vec<DocumentKey>, LoadError> {
        index.read_all(self.documents(), self.source())?;
        Ok(index.find(self.documents(), term))
    }

    /// The holders in which a prefab is placed.
    pub(crate) fn holders_of_prefab(&self, prefab: PrefabId) -> Result<Vec<DocumentKey>, LoadError> {
        self.holders(&self.indexes().placed_prefabs, &prefab)
    }

    /// The holders of an entity or a placement that was given some name.
    pub(crate) fn holders_of_name(&self, name: &str) -> Result<Vec<DocumentKey>, LoadError> {
        self.holders(&self.indexes().names, &name.to_owned())
    }

    /// The holders of an entity or a placement, given the bits of its id.
    pub(crate) fn holders_of_id(&self, id: u64) -> Result<Vec<DocumentKey>, LoadError> {
        self.holders(&self.indexes().ids, &id)
    }

    /// The holders of a link that leads to an entity, or through a placement, given the bits of its id.
    pub(crate) fn holders_of_links_to(&self, id: u64) -> Result<Vec<DocumentKey>, LoadError> {
        self.holders(&self.indexes().linked_ids, &id)
    }

    /// A prefab with those that hold it at any depth, and the regions in which any of them is placed. It passes over
    /// files that cannot be read.
    pub(super) fn readable_outer_holders(&self, prefab: PrefabId) -> (BTreeSet<PrefabId>, BTreeSet<RegionPos>) {
        let index = &self.indexes().placed_prefabs;
        _ = index.read_all(self.documents(), self.source());
        let mut prefabs = BTreeSet::from([prefab]);
        let mut regions = BTreeSet::new();
        let mut waiting = vec![prefab];
        while let Some(inner) = waiting.pop() {
            let holders = index.find(self.documents(), &inner);
            regions.extend(ids_of::<Region>(&holders));
            waiting.extend(ids_of::<Prefab>(&holders).into_iter().filter(|&outer| prefabs.insert(outer)));
        }
        (prefabs, regions)
    }

    /// Some prefabs, with every prefab that holds an instance of one at any depth.
    pub(crate) fn with_outer_prefabs(
        &self,
        prefabs: impl IntoIterator<Item = PrefabId>,
    ) -> Result<BTreeSet<PrefabId>, LoadError> {
        let mut found = BTreeSet::new();
        let mut waiting = Vec::from_iter(prefabs);
        while let Some(prefab) = waiting.pop() {
            if found.insert(prefab) {
                waiting.extend(ids_of::<Prefab>(&self.holders_of_prefab(prefab)?));
            }
        }
        Ok(found)
    }
}
