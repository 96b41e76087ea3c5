//! Buildings that stand on each other.

use std::collections::BTreeSet;

use super::library;
use crate::edit::outcome::Outcome;
use crate::world::{Floor, Instance, PrefabId, TilePos, World};

/// The lowest tile on which two instances both have something built.
pub fn clash(world: &World, ours: &Instance, theirs: &Instance) -> Option<(TilePos, Floor)> {
    let shift = world.size().shifts(theirs.rect, ours.rect).next()?;
    let is_built = |instance: &Instance, floor: Floor, pos: TilePos| {
        let Some(storey) =
            floor.offset(-instance.floor.number()).and_then(|floor| instance.prefab.content.floors.get(&floor))
        else {
            return false;
        };
        let local = instance.transform.inverse().tile(pos);
        let holds_part = |part: &crate::world::Placement| {
            world.prefab(part.prefab).is_ok_and(|inner| inner.footprint(part).contains(local))
        };
        let tiles =
            storey.layers.values().filter_map(|grid| world.catalog().tile_by_key(grid.get(local)?.key()?.as_str()));
        tiles.into_iter().any(|tile| tile.indoor || tile.facade.is_some()) || storey.placements.values().any(holds_part)
    };
    let shared = ours.rect.intersection(theirs.rect.moved(shift));
    let floors = ours.prefab.content.floors.keys().filter_map(|floor| floor.offset(ours.floor.number()));
    let mut cells = floors.flat_map(|floor| shared.tiles().map(move |pos| (pos, floor)));
    cells.find(|&(pos, floor)| is_built(ours, floor, pos) && is_built(theirs, floor, pos - shift))
}

/// The instances of `new` that were of `old` in an earlier world and overlap a neighbour, each with that neighbour.
pub fn after_swap(before: &World, world: &World, old: PrefabId, new: PrefabId) -> Outcome<Vec<[Instance; 2]>> {
    let swapped = BTreeSet::from_iter(library::instances_of(before, old)?.into_iter().map(|instance| instance.path));
    let mut found = Vec::new();
    for ours in library::instances_of(world, new)?.into_iter().filter(|instance| swapped.contains(&instance.path)) {
        let is_neighbour = |other: &Instance| {
            !other.is_poi && !ours.path.starts_with(&other.path) && !other.path.starts_with(&ours.path)
        };
        let mut near = world.instances_in(ours.rect)?.into_iter().filter(is_neighbour);
        if let Some(other) = near.find(|other| clash(world, &ours, other).is_some()) {
            found.push([ours, other]);
        }
    }
    Ok(found)
}
