//! Prefabs as a whole: where their instances are, growing one, splitting one off, and deleting one.

use std::collections::BTreeMap;

use super::buildings;
use super::locate::Located;
use super::store::{self, Holder, random_bits};
use super::uses::{self, Subject};
use crate::edit::outcome::{Outcome, refuse};
use crate::world::{Document, DocumentKey, Floor, Instance, PlacementId, Prefab, PrefabId, TileRect, World};

/// How many instances of each prefab stand in the world, counting those inside other instances.
pub fn instance_counts(world: &World) -> Outcome<BTreeMap<PrefabId, u64>> {
    let mut level = BTreeMap::<_, u64>::new();
    world.pois().for_each(|(_, poi)| *level.entry(poi.placement.prefab).or_default() += 1);
    world.objects().filter_map(|(_, object)| object.vessel).for_each(|vessel| *level.entry(vessel).or_default() += 1);
    for pos in world.region_positions() {
        let placements =
            store::content(world, Holder::Region(pos))?.into_iter().flat_map(|content| content.placements());
        placements.for_each(|(_, _, placement)| *level.entry(placement.prefab).or_default() += 1);
    }
    let mut counts = BTreeMap::<_, u64>::new();
    for _ in 0..Prefab::MAX_DEPTH {
        for (id, instances) in std::mem::take(&mut level) {
            *counts.entry(id).or_default() += instances;
            for (_, _, inner) in world.prefab_or_placeholder(id)?.content.placements() {
                let count = level.entry(inner.prefab).or_default();
                *count = count.saturating_add(instances).min(1 << 40);
            }
        }
    }
    Ok(counts)
}

pub fn duplicate(world: &mut World, of: PrefabId, name: Option<String>) -> Outcome<PrefabId> {
    let mut prefab = Prefab::clone(world.prefab(of)?);
    let stem = prefab.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
    prefab.name = name.unwrap_or_else(|| world.unused_prefab_name(stem, 2));
    prefab.generated = false;
    // Its entities keep their ids, which is safe because links also name the instance.
    prefab.content.floors.values_mut().for_each(|storey| storey.id = store::new_storey().id);
    let id = PrefabId::from_bits(random_bits());
    store::put(world, DocumentKey::Prefab(id), Document::Prefab(prefab.into()))?;
    Ok(id)
}

/// Gives an instance a prefab of its own, so that editing it changes no other.
pub fn make_unique(world: &mut World, instance: &Located) -> Outcome {
    let id = duplicate(world, instance.placement.prefab, instance.placement.name.clone())?;
    buildings::change(world, instance, |placement| (placement.prefab, placement.name) = (id, None))
}

/// Enlarges a prefab to include an area. Its contents stay where they are in the world, in every instance.
pub fn grow(world: &mut World, id: PrefabId, to_hold: TileRect) -> Outcome {
    let old = world.prefab(id)?.clone();
    let bounds = old.size.rect().union(to_hold);
    if bounds == old.size.rect() {
        return Ok(());
    }
    for holder in world.holders_of_prefab(id)?.iter().filter_map(Holder::of) {
        let instances = store::content(world, holder)?.into_iter().flat_map(|content| content.placements());
        for (_, _, placement) in instances.filter(|(_, _, placement)| placement.prefab == id) {
            let rect = old.transform(placement).rect(bounds);
            match holder {
                Holder::Prefab(outer) if world.prefab(outer)?.size.rect().encloses(rect) => {}
                Holder::Prefab(outer) => {
                    return refuse(format!("{} would reach outside {}", old.name, world.prefab(outer)?.name));
                }
                Holder::Region(_) => buildings::check_loose(rect)?,
            }
        }
    }
    store::edit_prefab(world, id, |prefab| prefab.set_bounds(bounds))
}

/// Deletes a prefab with every instance of it.
pub fn delete(world: &mut World, id: PrefabId) -> Outcome {
    uses::rewrite(world, &Subject::Prefab(id), None)?;
    store::put_or_remove(world, DocumentKey::Prefab(id), None)
}

/// The floors from the street to the top of its highest storey.
pub fn storeys(prefab: &Prefab) -> i32 {
    prefab.content.floors.keys().next_back().map_or(0, |top| top.max(&Floor::STREET).number() + 1)
}

/// Whether an instance stands on the world or directly in a POI. What stands inside such an instance is part of it.
pub fn is_building(world: &World, path: &[PlacementId]) -> bool {
    path.first().is_some_and(|&first| path.len() == 1 + usize::from(world.slot(&DocumentKey::Poi(first)).is_some()))
}

/// Every instance of a prefab in the world, including those inside other instances.
pub fn instances_of(world: &World, prefab: PrefabId) -> Outcome<Vec<Instance>> {
    Ok(world.placed_instances(prefab)?)
}

/// Every instance in the world, each after the one that holds it.
pub fn all_instances(world: &World) -> Outcome<Vec<Instance>> {
    instances_in_areas(world, &Vec::from_iter(store::built_areas(world)))
}

/// The instances that touch some areas, each once, and after the one that holds it.
pub fn instances_in_areas(world: &World, areas: &[TileRect]) -> Outcome<Vec<Instance>> {
    let mut found = BTreeMap::new();
    for &area in areas {
        world
            .instances_in(area)?
            .into_iter()
            .for_each(|instance| _ = found.entry(instance.path.clone()).or_insert(instance));
    }
    Ok(found.into_values().collect())
}
