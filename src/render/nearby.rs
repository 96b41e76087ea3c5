//! A cache of the entities near a view, which is filled ahead of the view as it moves.

use std::sync::Arc;

use super::workers::{Workers, discard};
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
}

impl FoundEntities {
    fn of(world: &World, area: TileRect, entities: Vec<PlacedEntity>) -> Arc<Self> {
        let ranges = entities.iter().map(|placed| range_of(&placed.entity, world.catalog())).collect();
        Arc::new(Self { area, entities, ranges })
    }

    /// The entities whose routes may bring them into an area.
    pub fn visiting(&self, area: TileRect) -> impl Iterator<Item = &PlacedEntity> {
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
    prefetcher: Workers<(), Option<(World, Arc<FoundEntities>)>>,
    /// A panic in a search, until a frame reports it.
    pub bug: Option<Bug>,
}

impl Default for Nearby {
    fn default() -> Self {
        Self { found: None, last_area: None, prefetcher: Workers::new(1), bug: None }
    }
}

impl Nearby {
    /// The entities that start in an area or near it. A file that cannot be read only hides its entities here, because
    /// drawing its chunks reports the error.
    pub fn within(&mut self, world: &World, area: TileRect) -> Arc<FoundEntities> {
        let serves = |(known, found): &(World, Arc<FoundEntities>)| {
            found.area.encloses(area) && DirtyRegions::between(known, world).is_only_paint()
        };
        if let Some(ahead) = self.prefetcher.finished().pop().and_then(|((), ahead)| ahead.ok()?).filter(serves) {
            discard(self.found.replace(ahead));
        }
        let found = self.found.take().filter(serves).map(|(_, found)| found).unwrap_or_else(|| {
            let area = area.grown(MARGIN);
            // A panic in the prefetcher is met again here.
            let entities = Bug::catch(|| world.entities_in(area).unwrap_or_default());
            FoundEntities::of(world, area, entities.map_err(|bug| self.bug = Some(bug)).unwrap_or_default())
        });
        let lead = MARGIN + area.size().longest_side() / 8;
        if self.last_area.replace(area).is_some_and(|last| last != area) && !found.area.encloses(area.grown(lead)) {
            let world = world.clone();
            let area = area.grown(2 * lead);
            let search = move || Some((world.clone(), FoundEntities::of(&world, area, world.entities_in(area).ok()?)));
            self.prefetcher.offer((), 1, || search);
        }
        self.found = Some((world.clone(), found.clone()));
        found
    }
}
