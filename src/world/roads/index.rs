//! The roads by place.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::placed::PlacedRoad;
use crate::world::documents::RoadId;
use crate::world::geometry::{RegionPos, TileRect, WorldSize};
use crate::world::index::regions_under;

/// A road, with its bounds.
type Entry = Arc<(TileRect, PlacedRoad)>;
type Roads = Arc<BTreeMap<RoadId, Entry>>;

/// Lists the roads that touch each region. Clones share the lists that neither has changed.
#[derive(Clone)]
pub(crate) struct RoadIndex {
    size: WorldSize,
    regions: Arc<BTreeMap<RegionPos, Roads>>,
    /// Every road, shared out by the first byte of its id, so that changing one copies few others.
    pages: Arc<BTreeMap<u8, Roads>>,
}

fn page_of(id: RoadId) -> u8 {
    (id.bits() >> 40) as u8
}

impl RoadIndex {
    pub fn new(size: WorldSize) -> Self {
        Self { size, regions: Arc::default(), pages: Arc::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    pub fn get(&self, id: RoadId) -> Option<&PlacedRoad> {
        Some(&self.pages.get(&page_of(id))?.get(&id)?.1)
    }

    /// In order of id.
    pub fn all(&self) -> impl Iterator<Item = &PlacedRoad> {
        self.pages.values().flat_map(|page| page.values()).map(|entry| &entry.1)
    }

    fn regions_of(&self, road: &PlacedRoad) -> BTreeSet<RegionPos> {
        road.areas().flat_map(|area| regions_under(self.size, area)).collect()
    }

    /// Adds, changes or removes a road.
    pub fn replace(&mut self, id: RoadId, new: Option<PlacedRoad>) {
        fn set<K: Ord + Clone>(lists: &mut Arc<BTreeMap<K, Roads>>, key: K, id: RoadId, entry: Option<&Entry>) {
            let lists = Arc::make_mut(lists);
            let mut list = lists.remove(&key).unwrap_or_default();
            match entry {
                Some(entry) => Arc::make_mut(&mut list).insert(id, entry.clone()),
                None => Arc::make_mut(&mut list).remove(&id),
            };
            lists.extend((!list.is_empty()).then_some((key, list)));
        }
        let [left, entered] = [self.get(id), new.as_ref()].map(|road| road.map(|road| self.regions_of(road)));
        let entry = new.map(|road| Arc::new((road.bounds(), road)));
        left.into_iter().flatten().for_each(|pos| set(&mut self.regions, pos, id, None));
        entered.into_iter().flatten().for_each(|pos| set(&mut self.regions, pos, id, entry.as_ref()));
        set(&mut self.pages, page_of(id), id, entry.as_ref());
    }

    /// The roads that reach an area, in order of id. Each is moved to the area's side of the world's edge, and one that
    /// reaches it from two sides comes up twice.
    pub fn touching(&self, area: TileRect) -> Vec<PlacedRoad> {
        if self.is_empty() {
            return Vec::new();
        }
        let near = regions_under(self.size, area).filter_map(|pos| self.regions.get(&pos)).flat_map(|list| list.iter());
        let near = BTreeMap::from_iter(near.filter(|(_, entry)| self.size.overlaps(entry.0, area)));
        let mut found = Vec::new();
        for (bounds, road) in near.into_values().map(|entry| &**entry) {
            let reaches = |shift: &_| road.areas().any(|part| part.moved(*shift).intersects(area));
            found.extend(self.size.shifts(*bounds, area).filter(reaches).map(|shift| road.moved(shift)));
        }
        found
    }
}
