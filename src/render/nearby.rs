//! A cache of the entities near a view, which is filled ahead of the view as it moves.

use std::sync::Arc;

use super::scene_cache::Patience;
use super::workers::{Waker, Workers, discard};
use crate::bug::Bug;
use crate::scene::range_of;
use crate::world::{DirtyRegions, PlacedEntity, TileRect, World};

/// How many tiles round a view are searched too.
const MARGIN: i32 = 24;

/// The entities that start in an area, each with the tiles that it may be on.
pub struct FoundEntities {
    area: TileRect,
    entities: Vec<PlacedEntity>,
    ranges: Vec<TileRect>,
    /// A wider search from before an edit. It supplies those that start further out, until it has been repeated.
    earlier: Option<Arc<Self>>,
}

impl FoundEntities {
    /// A file that cannot be read only hides its entities here, because drawing its chunks reports the error.
    fn search(world: &World, area: TileRect, earlier: Option<Arc<Self>>) -> Arc<Self> {
        let entities = world.entities_in(area).unwrap_or_default();
        let ranges = entities.iter().map(|placed| range_of(&placed.entity, world.catalog())).collect();
        Arc::new(Self { area, entities, ranges, earlier })
    }

    fn none(area: TileRect) -> Arc<Self> {
        Arc::new(Self { area, entities: Vec::new(), ranges: Vec::new(), earlier: None })
    }

    /// The entities whose routes may bring them into an area.
    pub fn visiting(&self, area: TileRect) -> impl Iterator<Item = &PlacedEntity> {
        let earlier = self.earlier.iter().flat_map(move |earlier| earlier.own_visiting(area));
        self.own_visiting(area).chain(earlier.filter(|placed| !self.area.contains(placed.entity.at)))
    }

    fn own_visiting(&self, area: TileRect) -> impl Iterator<Item = &PlacedEntity> {
        self.entities
            .iter()
            .zip(&self.ranges)
            .filter(move |(_, range)| range.intersects(area))
            .map(|(placed, _)| placed)
    }
}

/// Finds the entities in a moving area, without searching the world in every frame.
pub struct Nearby {
    found: Option<(World, Arc<FoundEntities>)>,
    last_area: Option<TileRect>,
    prefetcher: Workers<(), (World, Arc<FoundEntities>)>,
    /// A panic in a search, until a frame reports it.
    pub bug: Option<Bug>,
    /// Whether an edit may show one frame later, which leaves time to search again in the background.
    pub may_lag: bool,
    /// The world whose entities the last answer did not show yet.
    awaited: Option<World>,
}

impl Default for Nearby {
    fn default() -> Self {
        Self { found: None, last_area: None, prefetcher: Workers::new(1), bug: None, may_lag: false, awaited: None }
    }
}

impl Nearby {
    pub fn set_waker(&mut self, waker: Waker) {
        self.prefetcher.waker = waker;
    }

    /// The entities that start within `reach` tiles of a view. A live view that outruns the search gets what has been
    /// found so far, and [`Self::is_complete`] is then false. An edit in the view itself shows at once,
    /// unless it [may lag](Self::may_lag).
    pub fn within(&mut self, world: &World, view: TileRect, reach: i32, patience: Patience) -> Arc<FoundEntities> {
        let area = view.grown(reach);
        let is_current = |known: &World| DirtyRegions::is_only_paint_between(known, world);
        let mut must_wait = patience == Patience::Wait;
        let is_awaited = |known: &World| self.awaited.as_ref().is_some_and(|awaited| awaited.is_same(known));
        match self.prefetcher.finished().pop() {
            Some(((), Ok((known, ahead))))
                if (is_awaited(&known) || is_current(&known))
                    && (ahead.area.encloses(area) || !self.encloses(area)) =>
            {
                self.awaited = None;
                discard(self.found.replace((known, ahead)))
            }
            // The panic is met again below, and reported.
            Some(((), Err(_))) => must_wait = true,
            _ => {}
        }
        let lagging = self.found.as_ref().filter(|(known, found)| {
            self.may_lag && self.awaited.is_none() && !must_wait && found.area.intersects(area) && !is_current(known)
        });
        self.awaited = lagging.map(|_| world.clone());
        if let Some((_, found)) = lagging {
            let found = found.clone();
            self.last_area = Some(area);
            self.prefetch(world, area.grown(MARGIN));
            return found;
        }
        let mut search_now = |area: TileRect, earlier| {
            Bug::catch(|| FoundEntities::search(world, area, earlier)).unwrap_or_else(|bug| {
                self.bug = Some(bug);
                FoundEntities::none(area)
            })
        };
        let found = match self.found.as_ref().map(|(known, found)| (is_current(known), found)) {
            Some((true, found)) if found.area.encloses(area) => found.clone(),
            _ if must_wait => search_now(area.grown(MARGIN), None),
            Some((true, found)) if found.area.intersects(area) => found.clone(),
            Some((false, found)) if found.area.intersects(area) => {
                search_now(view, Some(found.earlier.as_ref().unwrap_or(found).clone()))
            }
            // The view has crossed the world's edge. Without a search now, its entities would blink.
            Some((_, found)) if world.size().overlaps(found.area, area) => search_now(area.grown(MARGIN), None),
            _ => FoundEntities::none(TileRect::default()),
        };
        let lead = MARGIN + area.size().longest_side() / 8;
        let has_moved = self.last_area.replace(area).is_some_and(|last| last != area);
        if found.earlier.is_some() || !found.area.encloses(if has_moved { area.grown(lead) } else { area }) {
            self.prefetch(world, area.grown(if has_moved { 2 * lead } else { MARGIN }));
        }
        let earlier = self.found.replace((world.clone(), found.clone()));
        earlier.filter(|(_, earlier)| !Arc::ptr_eq(earlier, &found)).into_iter().for_each(discard);
        found
    }

    fn prefetch(&mut self, world: &World, area: TileRect) {
        let world = world.clone();
        self.prefetcher.offer((), 1, || move || (world.clone(), FoundEntities::search(&world, area, None)));
    }

    /// Says that the view shows no entities for now, so that nothing is missing from it.
    pub fn pause(&mut self) {
        self.last_area = None;
    }

    /// Whether the last answer covered all of its area.
    pub fn is_complete(&self) -> bool {
        self.last_area.is_none_or(|area| self.encloses(area) && self.awaited.is_none())
    }

    fn encloses(&self, area: TileRect) -> bool {
        self.found.as_ref().is_some_and(|(_, found)| found.area.encloses(area))
    }
}

#[cfg(feature = "editor")]
#[cfg(test)]
mod tests {
    use super::*;
    use crate::suite::support::{paved, rect, scripted};

    #[test]
    fn a_live_view_waits_for_entities_only_after_an_edit_or_at_the_seam() {
        let world = scripted(&paved(), r#"Entity(type: "machine", at: Cells([(5, 5), (200, 200)]))"#);
        let nearby = &mut Nearby::default();
        let count = |nearby: &mut Nearby, world: &World, area| {
            (nearby.within(world, area, 0, Patience::Live).visiting(area).count(), nearby.is_complete())
        };
        let corner = rect(0, 0, 10, 10);
        assert_eq!(count(nearby, &world, corner), (0, false));
        while count(nearby, &world, corner) != (1, true) {
            assert!(!nearby.is_complete());
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        let edited = scripted(&world, r#"Entity(type: "machine", at: Cells([(6, 6)]))"#);
        assert_eq!(count(nearby, &edited, corner), (2, true));
        assert_eq!(count(nearby, &edited, rect(384, 384, 10, 10)), (2, true));
        assert_eq!(count(nearby, &edited, rect(384, 384, 210, 210)), (2, false));
        assert_eq!(nearby.within(&edited, rect(0, 0, 210, 210), 0, Patience::Wait).entities.len(), 3);
    }

    #[test]
    fn a_view_that_may_lag_shows_each_edit_in_the_next_frame_at_the_latest() {
        let mut world = paved();
        let mut nearby = Nearby { may_lag: true, ..Nearby::default() };
        let view = rect(0, 0, 10, 10);
        nearby.within(&world, view, 0, Patience::Wait);
        let mut count = |world: &World| {
            (nearby.within(world, view, 0, Patience::Live).visiting(view).count(), nearby.is_complete())
        };
        for x in 0..9 {
            world = scripted(&world, &format!(r#"Entity(type: "machine", at: Cells([({x}, 6)]))"#));
            let (shown, is_complete) = count(&world);
            assert!(shown >= x && is_complete == (shown > x) && (x > 0 || shown == 0), "{shown} after {x}");
        }
        assert_eq!(count(&world).0, 9);
    }

    #[test]
    fn after_an_edit_only_the_view_is_searched_at_once_and_distant_entities_stay() {
        let world = scripted(&paved(), r#"Entity(type: "machine", at: Cells([(5, 5), (90, 90)]))"#);
        let mut nearby = Nearby::default();
        let view = rect(0, 0, 10, 10);
        nearby.within(&world, view, 100, Patience::Wait);
        let edited = scripted(&world, r#"Entity(type: "machine", at: Cells([(6, 6), (95, 95)]))"#);
        let mut count = || nearby.within(&edited, view, 100, Patience::Live).visiting(view.grown(100)).count();
        assert_eq!(count(), 3);
        while count() == 3 {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        assert!(count() == 4 && nearby.is_complete());
    }
}
