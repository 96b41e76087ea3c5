//! What is kept from one layout to the next while nothing changes but roads: their stations, and the terrain.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::course::Course;
use super::land::Land;
use super::stations::Station;
use crate::world::compose::site::KnownTerrain;
use crate::world::documents::{Road, RoadId, RoadProfile};
use crate::world::error::LoadError;
use crate::world::geometry::{TilePos, Transform};
use crate::world::roads::PlacedRoad;
use crate::world::state::Version;

/// With more groups than this, it starts again. A screenful of streets has a few hundred.
const MOST_GROUPS: usize = 2048;

/// A road's document and style, which are compared by their addresses, and where it lies in the world.
struct RoadVersion(Arc<Road>, Arc<RoadProfile>, Transform);

impl RoadVersion {
    fn of(placed: &PlacedRoad, origin: TilePos) -> Self {
        Self(placed.road.clone(), placed.style.clone(), placed.transform.then(Transform::shifting(origin)))
    }
}

impl PartialEq for RoadVersion {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) && Arc::ptr_eq(&self.1, &other.1) && self.2 == other.2
    }
}

/// Some stations in a row, with all that they follow from.
struct Group {
    land: Version,
    /// Their own road, and then those near them.
    roads: Vec<RoadVersion>,
    next: [Option<RoadId>; 2],
    stations: Vec<Station>,
}

/// The stations that have been surveyed for any chunk. Neighbours need mostly the same ones, because each surveys its
/// roads far past its own edges. A group is found by its road and by its first and last tile.
#[derive(Default)]
pub struct StationCache(Mutex<FxHashMap<(RoadId, [TilePos; 2]), Group>>);

#[derive(Clone, Copy)]
pub struct Recall<'a> {
    pub stations: &'a StationCache,
    /// That of one chunk's land.
    pub terrain: &'a Mutex<KnownTerrain>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Recall<'_> {
    /// Lends the terrain to some land, or takes it back.
    pub(super) fn swap_terrain(self, land: &Land) {
        std::mem::swap(&mut *locked(self.terrain), &mut land.site.known.borrow_mut());
    }

    /// The stations at some places on a course. `survey` is called only if it or a road near them has changed.
    pub(super) fn stations(
        self,
        (land, origin): (Version, TilePos),
        (course, near): (&Course, &[&Course]),
        places: &[(f64, TilePos)],
        survey: impl FnOnce() -> Result<Vec<Station>, LoadError>,
    ) -> Result<Vec<Station>, LoadError> {
        let key = (course.road.id, [0, places.len() - 1].map(|index| places[index].1 + origin));
        let next = course.ends.map(|end| end.next);
        let roads = Vec::from_iter([&course].into_iter().chain(near).map(|each| RoadVersion::of(&each.road, origin)));
        let still_holds = |group: &&Group| {
            (group.land, group.next, &group.roads) == (land, next, &roads)
                && group.stations.iter().map(|station| station.along).eq(places.iter().map(|&(along, _)| along))
        };
        if let Some(group) = locked(&self.stations.0).get(&key).filter(still_holds) {
            return Ok(group.stations.clone());
        }
        let stations = survey()?;
        let group = Group { land, roads, next, stations: stations.clone() };
        let mut groups = locked(&self.stations.0);
        if groups.len() >= MOST_GROUPS {
            groups.clear();
        }
        groups.insert(key, group);
        Ok(stations)
    }
}
