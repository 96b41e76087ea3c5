//! The part of a project that a search or a replacement keeps to.

use std::collections::{BTreeMap, BTreeSet};

use super::group::Member;
use super::locate::locate;
use super::stamps::Cutting;
use super::store::{self, Holder};
use crate::edit::outcome::Outcome;
use crate::world::{Extent, Floor, Grid, Key, PrefabId, TilePos, World};

/// The selected positions, by layer and floor. No floor means all of them.
type Cells = BTreeMap<(Key, Option<Floor>), Grid<()>>;

/// A selection, in terms of what prefabs and regions store.
#[derive(Default)]
pub struct Limit {
    /// The prefabs of the selected instances, and those placed in them.
    whole: BTreeSet<PrefabId>,
    /// The ids of single instances and entities.
    things: BTreeMap<Holder, BTreeSet<u64>>,
    cells: BTreeMap<Holder, Cells>,
}

impl Limit {
    /// Some instances and entities, with all that those instances hold.
    pub fn of_things(world: &World, members: &[Member]) -> Outcome<Self> {
        let mut limit = Self::default();
        let mut waiting = Vec::new();
        for member in members {
            limit.add(world, member);
            if let Member::Building(instance) = member {
                waiting.push(instance.placement.prefab);
            }
        }
        while let Some(id) = waiting.pop() {
            if world.slot(&Holder::Prefab(id).key()).is_some() && limit.whole.insert(id) {
                waiting.extend(world.prefab(id)?.content.placements().map(|(_, _, inner)| inner.prefab));
            }
        }
        Ok(limit)
    }

    /// Some tiles, with the buildings and entities on them, but not what those buildings hold.
    pub fn of_tiles(world: &World, cutting: Cutting) -> Outcome<Self> {
        let mut limit = Self::default();
        let buildings = cutting.buildings(world)?.into_iter().map(|(building, _)| Member::Building(building));
        let entities = cutting.entities(world)?.into_iter().map(Member::Entity);
        buildings.chain(entities).for_each(|member| limit.add(world, &member));
        let catalog = world.catalog();
        for is_roof in [false, true] {
            let layers = catalog.layers().iter().enumerate().filter(|&(index, layer)| {
                (index == catalog.roof_layer()) == is_roof
                    && (cutting.extent != Extent::Layer || layer.id == *cutting.layer)
            });
            for ((holder, floor), cells) in cutting.surface.sort(world, cutting.area.runs(), is_roof)? {
                let floor = Some(floor).filter(|_| cutting.extent != Extent::Stack);
                for (_, layer) in layers.clone() {
                    let grid = limit.cells.entry(holder).or_default().entry((layer.id.clone(), floor)).or_default();
                    cells.iter().for_each(|&(local, ..)| grid.set(local, Some(())));
                }
            }
        }
        Ok(limit)
    }

    fn add(&mut self, world: &World, member: &Member) {
        let (holder, id) = match member {
            Member::Building(instance) => (instance.holder.map(|(holder, _)| holder), instance.id().bits()),
            Member::Entity(placed) => {
                let outer = locate(world, &placed.path).map(|outer| Holder::Prefab(outer.placement.prefab));
                (outer.or(Some(store::in_region(world, placed.entity.at).0)), placed.id.bits())
            }
        };
        holder.into_iter().for_each(|holder| _ = self.things.entry(holder).or_default().insert(id));
    }

    pub fn has_all_of(&self, holder: Holder) -> bool {
        matches!(holder, Holder::Prefab(id) if self.whole.contains(&id))
    }

    /// Whether it has an instance or an entity, given the bits of its id.
    pub fn has_thing(&self, holder: Holder, id: u64) -> bool {
        self.has_all_of(holder) || self.things.get(&holder).is_some_and(|ids| ids.contains(&id))
    }

    /// The test of whether it has a cell of a layer.
    pub fn has_cell(&self, holder: Holder, floor: Floor, layer: &Key) -> impl Fn(TilePos) -> bool + use<'_> {
        let is_whole = self.has_all_of(holder);
        let grid =
            [Some(floor), None].into_iter().find_map(|floor| self.cells.get(&holder)?.get(&(layer.clone(), floor)));
        move |pos| is_whole || grid.is_some_and(|grid| grid.get(pos).is_some())
    }

    pub fn holders(&self) -> BTreeSet<Holder> {
        let whole = self.whole.iter().map(|&id| Holder::Prefab(id));
        whole.chain(self.things.keys().copied()).chain(self.cells.keys().copied()).collect()
    }
}
