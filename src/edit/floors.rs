//! Adding, copying, reordering and removing the floors of a prefab. Each returns the floor to work on next.

use std::sync::Arc;

use super::store::{change_prefab, new_storey, random_bits};
use super::{Outcome, Refusal, refuse};
use crate::world::{Content, EntityId, Floor, PlacementId, PrefabId, Storey, World};

fn shifted(floor: Floor, by: i32) -> Outcome<Floor> {
    floor.offset(by).ok_or_else(|| Refusal(format!("Floors run from {} to {}", Floor::LOWEST, Floor::HIGHEST)))
}

/// Moves the floors that pass a test.
fn shift(content: &mut Content, by: i32, moves: impl Fn(Floor) -> bool) -> Outcome {
    let floors = std::mem::take(&mut content.floors).into_iter();
    content.floors = floors
        .map(|(floor, storey)| Ok((if moves(floor) { shifted(floor, by)? } else { floor }, storey)))
        .collect::<Outcome<_>>()?;
    Ok(())
}

/// Puts a storey next to a floor, on the side away from the street, which never moves.
fn insert(content: &mut Content, beside: Floor, storey: Storey) -> Outcome<Floor> {
    let away = if beside < Floor::STREET { -1 } else { 1 };
    shift(content, away, |floor| (floor.number() - beside.number()) * away > 0)?;
    let floor = shifted(beside, away)?;
    content.floors.insert(floor, storey);
    Ok(floor)
}

/// Adds an empty floor next to one, or where there is none yet, makes that one.
pub fn add(world: &mut World, prefab: PrefabId, beside: Floor) -> Outcome<Floor> {
    change_prefab(world, prefab, |prefab| match prefab.content.floors.entry(beside) {
        std::collections::btree_map::Entry::Vacant(entry) => Ok(*entry.insert_entry(new_storey()).key()),
        std::collections::btree_map::Entry::Occupied(_) => insert(&mut prefab.content, beside, new_storey()),
    })
}

pub fn duplicate(world: &mut World, prefab: PrefabId, floor: Floor) -> Outcome<Floor> {
    change_prefab(world, prefab, |prefab| {
        let Some(original) = prefab.content.floors.get(&floor) else {
            return refuse(format!("There is no floor {floor} to duplicate"));
        };
        let copy = Storey {
            layers: original.layers.clone(),
            placements: Arc::new(
                original
                    .placements
                    .values()
                    .map(|placement| (PlacementId::from_bits(random_bits()), placement.clone()))
                    .collect(),
            ),
            entities: Arc::new(
                original.entities.values().map(|entity| (EntityId::from_bits(random_bits()), entity.clone())).collect(),
            ),
            ..new_storey()
        };
        insert(&mut prefab.content, floor, copy)
    })
}

/// Takes a floor out of the stack and puts it back at `to`. The floors between close up.
pub fn reorder(world: &mut World, prefab: PrefabId, from: Floor, to: Floor) -> Outcome<Floor> {
    change_prefab(world, prefab, |prefab| {
        let Some(storey) = prefab.content.floors.remove(&from) else {
            return refuse(format!("There is no floor {from} to move"));
        };
        shift(&mut prefab.content, if to > from { -1 } else { 1 }, |floor| {
            (from.min(to)..=from.max(to)).contains(&floor)
        })?;
        prefab.content.floors.insert(to, storey);
        Ok(to)
    })
}

/// Removes a floor. Those further from the street close up.
pub fn remove(world: &mut World, prefab: PrefabId, floor: Floor) -> Outcome<Floor> {
    change_prefab(world, prefab, |prefab| {
        let content = &mut prefab.content;
        if content.floors.remove(&floor).is_none() || content.floors.is_empty() {
            return refuse("A prefab keeps at least one floor, and only a floor that exists can be removed");
        }
        let away = if floor < Floor::STREET { -1 } else { 1 };
        shift(content, -away, |other| (other.number() - floor.number()) * away > 0)?;
        Ok(content
            .floors
            .keys()
            .copied()
            .min_by_key(|other| (other.number() - floor.number()).abs())
            .unwrap_or_default())
    })
}
