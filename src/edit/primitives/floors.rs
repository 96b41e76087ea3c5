//! Adding, copying, reordering and removing the floors of a prefab. Each returns the floor to work on next.

use super::contents;
use super::store::{change_prefab, new_storey};
use super::work_area::WorkArea;
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::world::{Content, Feature, Floor, PrefabId, Role, Storey, TileDef, TileRect, World};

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

/// Makes a new floor. Between two others, it copies the walls and stairs of one so that the building stays whole.
fn new_floor(world: &World, prefab: PrefabId, between: [Option<Floor>; 2]) -> Outcome<Storey> {
    let prefab = world.prefab(prefab)?;
    let mut work_area = WorkArea::new(world.catalog());
    let [Some(model), Some(_)] = between.map(|floor| prefab.content.floors.get(&floor?)) else {
        return Ok(new_storey());
    };
    work_area.content.floors.insert(Floor::STREET, Storey { layers: model.layers.clone(), ..new_storey() });
    work_area.lift_off_street(prefab.size.rect());
    let mut shell = work_area.content.floors.remove(&Floor::STREET).unwrap_or_default();
    for grid in shell.layers.values_mut() {
        let is_shell = |tile: &TileDef| {
            tile.indoor || tile.facade.is_some() || matches!(tile.feature, Some(Feature::Stairs | Feature::Lift))
        };
        *grid = grid.mapped(|pos, cell| {
            work_area
                .catalog
                .tile_by_key(cell.key()?.as_str())
                .filter(|tile| is_shell(tile))
                .map(|_| (pos, cell.clone()))
        });
    }
    Ok(shell)
}

/// Adds a floor next to one, on the side away from the street. If that floor does not exist, it is the one added.
pub fn add(world: &mut World, prefab: PrefabId, beside: Floor) -> Outcome<Floor> {
    let storey = new_floor(world, prefab, [Some(beside), beside.offset(if beside < Floor::STREET { -1 } else { 1 })])?;
    change_prefab(world, prefab, |prefab| match prefab.content.floors.entry(beside) {
        std::collections::btree_map::Entry::Vacant(entry) => Ok(*entry.insert_entry(storey).key()),
        std::collections::btree_map::Entry::Occupied(_) => insert(&mut prefab.content, beside, storey),
    })
}

/// Adds a floor under one. Above the street the building grows upward, and at or below it, downward.
pub fn add_below(world: &mut World, prefab: PrefabId, floor: Floor) -> Outcome<Floor> {
    let storey = new_floor(world, prefab, [floor.offset(-1), Some(floor)])?;
    change_prefab(world, prefab, |prefab| {
        let (new, away) = if floor > Floor::STREET { (floor, 1) } else { (shifted(floor, -1)?, -1) };
        shift(&mut prefab.content, away, |other| (other.number() - new.number()) * away >= 0)?;
        prefab.content.floors.insert(new, storey);
        Ok(new)
    })
}

/// Adds a floor over one.
pub fn add_above(world: &mut World, prefab: PrefabId, floor: Floor) -> Outcome<Floor> {
    if floor < Floor::STREET { add_below(world, prefab, floor.above()) } else { add(world, prefab, floor) }
}

/// Adds copies of a floor next to it. Copies of the street's floor get windows for its outside doors, and no yard.
pub fn repeat(world: &mut World, prefab: PrefabId, floor: Floor, times: i32) -> Outcome<Floor> {
    let mut work_area = WorkArea::new(world.catalog());
    let is_poi = !world.pois_of(prefab).is_empty();
    change_prefab(world, prefab, |prefab| {
        let Some(original) = prefab.content.floors.get(&floor) else {
            return refuse(format!("There is no floor {floor} to copy"));
        };
        work_area.content.floors.insert(floor, original.clone());
        if floor == Floor::STREET && !is_poi {
            work_area.lift_off_street(prefab.size.rect());
        }
        let original = work_area.content.floors.remove(&floor).unwrap_or_default();
        let mut last = floor;
        for _ in 0..times {
            let mut copy = Storey { id: new_storey().id, name: String::new(), ..original.clone() };
            contents::renew([&mut copy].into_iter());
            last = insert(&mut prefab.content, last, copy)?;
        }
        Ok(last)
    })
}

impl WorkArea {
    fn lift_off_street(&mut self, area: TileRect) {
        let street = Floor::STREET;
        let is_by_room = |work_area: &Self, pos| {
            TileRect::single(pos).grown(1).tiles().any(|near| work_area.is_indoor(street, near))
        };
        if !area.tiles().any(|pos| self.is_indoor(street, pos)) {
            return;
        }
        let is_outside = |work_area: &Self, pos| {
            !(work_area.is_indoor(street, pos) || work_area.is_walled(street, pos) && is_by_room(work_area, pos))
        };
        for pos in area.tiles() {
            let is_door = self.tile(street, Role::Wall, pos).is_some_and(|wall| wall.feature == Some(Feature::Door));
            if is_outside(self, pos) {
                self.clear(street, pos);
            } else if is_door && pos.neighbours().into_iter().any(|near| is_outside(self, near)) {
                self.close_door(street, pos);
            }
        }
    }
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
