//! Stations that are kept from one layout of a chunk to the next, while nothing changes but its roads.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::course::Course;
use super::stations::Station;
use crate::world::documents::RoadId;
use crate::world::error::LoadError;
use crate::world::geometry::TilePos;
use crate::world::roads::PlacedRoad;

/// Some stations in a row, with all that they follow from apart from the land.
#[derive(Debug)]
struct Group {
    /// Their own road, and then those near them.
    roads: Vec<PlacedRoad>,
    next: [Option<RoadId>; 2],
    stations: Vec<Station>,
}

/// Each group is found by its road and its first cell.
type Groups = FxHashMap<(RoadId, TilePos), Group>;

#[derive(Debug, Default)]
pub struct Recall {
    earlier: Groups,
    latest: Groups,
}

fn is_same(ours: &PlacedRoad, theirs: &PlacedRoad) -> bool {
    Arc::ptr_eq(&ours.road, &theirs.road)
        && Arc::ptr_eq(&ours.style, &theirs.style)
        && ours.transform == theirs.transform
}

impl Recall {
    /// Begins another layout, and forgets what the last one did not ask for.
    pub(super) fn advance(&mut self) {
        self.earlier = std::mem::take(&mut self.latest);
    }

    /// The stations at some places on a course. `survey` is called only if it or a road near them has changed.
    pub(super) fn stations(
        &mut self,
        (course, near): (&Course, &[&Course]),
        places: &[(f64, TilePos)],
        survey: impl FnOnce() -> Result<Vec<Station>, LoadError>,
    ) -> Result<Vec<Station>, LoadError> {
        let key = (course.road.id, places[0].1);
        let next = course.ends.map(|end| end.next);
        let roads = || [course].into_iter().chain(near.iter().copied()).map(|course| &course.road);
        let still_holds = |group: &Group| {
            (group.next, group.roads.len()) == (next, near.len() + 1)
                && group.roads.iter().zip(roads()).all(|(old, new)| is_same(old, new))
                && group.stations.iter().map(|station| station.along).eq(places.iter().map(|&(along, _)| along))
        };
        let group = match self.earlier.remove(&key).filter(still_holds) {
            Some(group) => group,
            None => Group { roads: roads().cloned().collect(), next, stations: survey()? },
        };
        let stations = group.stations.clone();
        self.latest.insert(key, group);
        Ok(stations)
    }
}
