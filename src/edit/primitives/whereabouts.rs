//! The areas of the world in which things show, so that a command looks there and not through the whole city.
//!
//! The areas may overlap, and may hold other things too.

use std::collections::{BTreeMap, BTreeSet};

use super::locate::locate;
use super::store;
use crate::edit::outcome::Outcome;
use crate::world::{DocumentKey, EntityId, PlacementId, PrefabId, RegionPos, TileRect, World};

/// Everything that is built, or aboard a vessel its decks.
pub fn everywhere(world: &World) -> Vec<TileRect> {
    match locate(world, &[PlacementId::default()]) {
        Some(vessel) => vec![vessel.rect],
        None => store::built_areas(world).collect(),
    }
}

/// Gathers areas. Those of one region are joined, because each search of a region looks at all its entities.
struct Areas<'a> {
    world: &'a World,
    pois: BTreeSet<PlacementId>,
    regions: BTreeMap<RegionPos, TileRect>,
    /// Those whose instances are wanted.
    prefabs: BTreeSet<PrefabId>,
}

impl<'a> Areas<'a> {
    fn new(world: &'a World) -> Self {
        Self { world, pois: BTreeSet::new(), regions: BTreeMap::new(), prefabs: BTreeSet::new() }
    }

    /// Adds the placements and entities of a document that pass a test of their id, their own name and their prefab.
    fn add(&mut self, key: &DocumentKey, is_wanted: impl Fn(u64, &str, Option<PrefabId>) -> bool) -> Outcome {
        match *key {
            DocumentKey::Poi(id) => _ = self.pois.insert(id),
            DocumentKey::Prefab(id) => _ = self.prefabs.insert(id),
            DocumentKey::Region(pos) => {
                let Some(region) = self.world.region(pos)? else { return Ok(()) };
                let placements = region.content.placements().filter(|(_, id, placement)| {
                    is_wanted(id.bits(), placement.name.as_deref().unwrap_or_default(), Some(placement.prefab))
                });
                let entities =
                    region.content.entities().filter(|(_, id, entity)| is_wanted(id.bits(), &entity.name, None));
                let rects = placements
                    .filter_map(|(_, id, _)| Some(locate(self.world, &[id])?.rect))
                    .chain(entities.map(|(_, _, entity)| TileRect::single(pos.rect().min + entity.at)));
                let joined = rects.chain(self.regions.get(&pos).copied()).reduce(TileRect::union);
                self.regions.extend(joined.map(|rect| (pos, rect)));
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(mut self) -> Outcome<Vec<TileRect>> {
        let world = self.world;
        if world.is_vessel_only() {
            return Ok(everywhere(world));
        }
        let prefabs = world.with_outer_prefabs(std::mem::take(&mut self.prefabs))?;
        let mut holders = BTreeSet::new();
        for &prefab in &prefabs {
            self.pois.extend(world.pois_of(prefab));
            holders.extend(world.holders_of_prefab(prefab)?);
        }
        for region in holders.iter().filter(|key| matches!(key, DocumentKey::Region(_))) {
            self.add(region, |_, _, prefab| prefab.is_some_and(|prefab| prefabs.contains(&prefab)))?;
        }
        let pois = self.pois.iter().filter_map(|&id| Some(world.poi(id)?.rect()));
        Ok(pois.chain(self.regions.into_values()).collect())
    }
}

/// Where the instances and entities are that have some text as their name or their id.
pub fn of_name(world: &World, wanted: &str) -> Outcome<Vec<TileRect>> {
    let wanted_id = wanted.parse().ok().map(EntityId::bits);
    let mut holders = world.holders_of_name(wanted)?;
    if let Some(id) = wanted_id {
        holders.extend(world.holders_of_id(id)?);
    }
    let mut areas = Areas::new(world);
    areas.pois.extend(world.pois_named(wanted).into_iter().chain(wanted_id.map(PlacementId::from_bits)));
    areas.prefabs.extend(world.loaded_prefabs_named(wanted));
    holders.iter().try_for_each(|key| areas.add(key, |id, name, _| name == wanted || Some(id) == wanted_id))?;
    areas.finish()
}

/// Where everything is that some POIs, prefabs and regions hold.
pub fn of_documents(world: &World, keys: &BTreeSet<DocumentKey>) -> Outcome<Vec<TileRect>> {
    let mut areas = Areas::new(world);
    keys.iter().try_for_each(|key| areas.add(key, |_, _, _| true))?;
    areas.finish()
}
