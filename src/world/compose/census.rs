//! Counting what a world holds, including what is inside every prefab instance.

use std::collections::HashMap;

use crate::world::content::Content;
use crate::world::error::LoadError;
use crate::world::ids::PrefabId;
use crate::world::state::World;

/// Totals for a world or for one prefab.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Instances placed on the world or directly in a POI. Instances inside a building count as part of it.
    pub buildings: u64,
    /// The height of the tallest thing, in floors from the street up.
    pub tallest_floors: i32,
    /// Every entity, counted once for each instance that holds it.
    pub entities: u64,
}

impl Census {
    /// Counts a world. It reads every region, and every prefab that is placed.
    pub fn of(world: &World) -> Result<Self, LoadError> {
        let mut counted = HashMap::new();
        let mut total = Self::default();
        for pos in world.region_positions() {
            if let Some(region) = world.region(pos)? {
                total.add(Self::of_content(world, &region.content, &mut counted)?);
            }
        }
        for (_, poi) in world.pois() {
            total.add(Self::of_prefab(world, poi.placement.prefab, &mut counted)?);
        }
        Ok(total)
    }

    fn add(&mut self, other: Self) {
        self.buildings += other.buildings;
        self.entities = self.entities.saturating_add(other.entities);
        self.tallest_floors = self.tallest_floors.max(other.tallest_floors);
    }

    fn of_prefab(world: &World, id: PrefabId, counted: &mut HashMap<PrefabId, Self>) -> Result<Self, LoadError> {
        if let Some(&known) = counted.get(&id) {
            return Ok(known);
        }
        world.check_nesting(id)?;
        // A prefab may contain itself outside its own bounds, where the check above does not look. This entry ends that
        // loop.
        counted.insert(id, Self::default());
        let census = Self::of_content(world, &world.prefab_or_placeholder(id)?.content, counted)?;
        counted.insert(id, census);
        Ok(census)
    }

    fn of_content(world: &World, content: &Content, counted: &mut HashMap<PrefabId, Self>) -> Result<Self, LoadError> {
        let painted = content.floors.iter().rev().find(|(_, storey)| !storey.layers.is_empty());
        let mut census = Self {
            buildings: 0,
            tallest_floors: painted.map_or(0, |(floor, _)| (floor.number() + 1).max(0)),
            entities: content.floors.values().map(|storey| storey.entities.len() as u64).sum(),
        };
        for (floor, _, placement) in content.placements() {
            let child = Self::of_prefab(world, placement.prefab, counted)?;
            census.add(Self { buildings: 1, tallest_floors: child.tallest_floors + floor.number(), ..child });
        }
        Ok(census)
    }
}
