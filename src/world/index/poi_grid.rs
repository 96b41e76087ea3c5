//! The POIs by place.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::world::geometry::{RegionPos, TileRect, WorldSize};
use crate::world::ids::PlacementId;

type Footprint = (PlacementId, TileRect);

/// Lists the POIs that touch each region. Clones share the lists that neither has changed.
#[derive(Clone)]
pub(crate) struct PoiGrid {
    size: WorldSize,
    regions: Arc<BTreeMap<RegionPos, Arc<Vec<Footprint>>>>,
}

/// The regions that an area touches once it is wrapped. One may come up more than once.
pub fn regions_under(size: WorldSize, area: TileRect) -> impl Iterator<Item = RegionPos> {
    let whole = size.tiles().rect();
    let one_lap = area.intersection(whole.moved(area.min));
    size.shifts(one_lap, whole).flat_map(move |shift| {
        let part = one_lap.moved(shift).intersection(whole);
        let [first, last] = [part.min, part.last()].map(|pos| pos.chunk().region());
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| RegionPos::new(x, y)))
    })
}

impl PoiGrid {
    pub fn new(size: WorldSize, footprints: impl Iterator<Item = Footprint>) -> Self {
        let mut grid = Self { size, regions: Arc::default() };
        footprints.for_each(|(id, rect)| grid.replace(id, None, Some(rect)));
        grid
    }

    /// Adds, moves or removes a POI's footprint.
    pub fn replace(&mut self, id: PlacementId, old: Option<TileRect>, new: Option<TileRect>) {
        if old == new {
            return;
        }
        let size = self.size;
        let regions = Arc::make_mut(&mut self.regions);
        for pos in old.into_iter().flat_map(|rect| regions_under(size, rect)) {
            Arc::make_mut(regions.entry(pos).or_default()).retain(|&(held, _)| held != id);
        }
        if let Some(rect) = new {
            regions_under(size, rect).for_each(|pos| Arc::make_mut(regions.entry(pos).or_default()).push((id, rect)));
        }
    }

    /// The POIs that share a tile with an area, in order of id.
    pub fn touching(&self, area: TileRect) -> Vec<Footprint> {
        let near = regions_under(self.size, area).filter_map(|pos| self.regions.get(&pos)).flat_map(|list| list.iter());
        let mut found = Vec::from_iter(near.filter(|&&(_, rect)| self.size.overlaps(rect, area)).copied());
        found.sort_unstable_by_key(|&(id, _)| id);
        found.dedup();
        found
    }
}
