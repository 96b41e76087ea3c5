//! Putting another prefab, tile or entity type in the place of one. Each function says how many it replaced.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::finding::{self, Hit};
use super::limit::Limit;
use super::properties::{is_like, options};
use super::store::{self, Holder};
use super::uses::{self, Subject};
use super::{buildings, objects, stamps};
use crate::edit::outcome::{Outcome, refuse};
use crate::world::{
    Cell, DocumentKey, Entity, EntityType, Floor, Key, Placement, Prefab, PrefabId, Stamp, Storey, TilePos, TileRect,
    Value, World,
};

/// The part of a building that stays where it is when one of another size takes its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Anchor {
    /// The north-west one.
    #[default]
    Corner,
    Middle,
    /// The middle of the side that is south before it is turned, so that a house stays on its street.
    Front,
}

/// An instance of `new` in the place of one of `old`. It keeps its values, but not of properties that only `old` has.
fn swapped(placement: &Placement, old: &Prefab, (id, new): (PrefabId, &Prefab), anchor: Anchor) -> Placement {
    let spare = old.size.rect().max - new.size.rect().max;
    let within_old = |x, y| old.transform(placement).rect(new.size.rect().moved(TilePos::new(x, y))).min;
    let at = match anchor {
        Anchor::Corner => old.footprint(placement).min,
        Anchor::Middle => within_old(spare.x / 2, spare.y / 2),
        Anchor::Front => within_old(spare.x / 2, spare.y),
    };
    let mut placement = new.placed(Placement { prefab: id, ..placement.clone() }, at, placement.orientation);
    placement.properties.retain(|name, _| new.properties.contains_key(name) || !old.properties.contains_key(name));
    placement
}

/// Slides an instance back inside what holds it.
fn keep_inside(placement: &mut Placement, prefab: &Prefab, outer: &Prefab) -> Outcome {
    let room = outer.size.rect().max - prefab.footprint(placement).size().rect().max;
    if room.x < 0 || room.y < 0 {
        return refuse(format!("{} is too large to stand inside {}", prefab.name, outer.name));
    }
    placement.at = TilePos::new(placement.at.x.clamp(0, room.x), placement.at.y.clamp(0, room.y));
    Ok(())
}

pub fn prefab(
    world: &mut World,
    from: PrefabId,
    to: PrefabId,
    anchor: Anchor,
    limit: Option<&Limit>,
) -> Outcome<usize> {
    let old = world.prefab_or_placeholder(from)?.clone();
    let new = world.prefab(to)?.clone();
    if let Some((_, poi)) = [(from, &old), (to, &new)].into_iter().find(|&(id, _)| !world.pois_of(id).is_empty()) {
        return refuse(format!("{} is a POI, and only buildings can be swapped", poi.name));
    }
    let mut count = 0;
    for (holder, hits) in finding::hits(world, &Subject::Prefab(from), limit)? {
        let outer = if let Holder::Prefab(id) = holder { Some((id, world.prefab(id)?.clone())) } else { None };
        match &outer {
            Some((id, outer)) if buildings::contains(world, to, *id)? => {
                return refuse(format!("{} would contain itself", outer.name));
            }
            Some(_) => {}
            None => buildings::check_loose(TileRect::new(TilePos::ZERO, new.size))?,
        }
        for (floor, hit) in hits {
            let Hit::Instance(id) = hit else { continue };
            let stored = store::content(world, holder)?.and_then(|held| held.floors.get(&floor)?.placements.get(&id));
            let Some(mut placement) = stored.map(|stored| swapped(stored, &old, (to, &new), anchor)) else { continue };
            let mut home = holder;
            if let Some((_, outer)) = &outer {
                keep_inside(&mut placement, &new, outer)?;
            } else if let Holder::Region(pos) = holder {
                // A building is stored in the region of its north-west tile, which may now be another.
                (home, placement.at) = store::in_region(world, pos.rect().min + placement.at);
                store::change_storey(world, holder, floor, |held| _ = Arc::make_mut(&mut held.placements).remove(&id))?;
            }
            store::change_storey(world, home, floor, |held| {
                _ = Arc::make_mut(&mut held.placements).insert(id, placement)
            })?;
            count += 1;
        }
    }
    for found in if limit.is_none() { uses::find(world, &Subject::Prefab(from))? } else { Vec::new() } {
        match found.document {
            DocumentKey::Object(id) => objects::change(world, id, |object| object.vessel = Some(to))?,
            DocumentKey::Stamp(id) => {
                let Some(mut stamp) = world.get::<Stamp>(id)?.map(|stamp| Stamp::clone(stamp)) else { continue };
                let floors = Arc::make_mut(&mut stamp.picture).content.floors.values_mut();
                let placements = floors.flat_map(|storey| Arc::make_mut(&mut storey.placements).values_mut());
                for placement in placements.filter(|placement| placement.prefab == from) {
                    *placement = swapped(placement, &old, (to, &new), anchor);
                }
                stamps::keep(world, Some(id), stamp)?;
            }
            _ => continue,
        }
        count += found.count;
    }
    Ok(count)
}

/// Rewrites every use. What a district generated follows, and so still counts as unedited.
fn everywhere(world: &mut World, subject: &Subject, to: &Key, in_definitions: bool) -> Outcome<usize> {
    let is_wanted = |key: &DocumentKey| match key {
        // To an import that is updated later, this is an edit by hand, and is kept.
        DocumentKey::Tileset(_) | DocumentKey::Import(_) => false,
        key => in_definitions || !finding::is_definition(key),
    };
    let count =
        uses::find(world, subject)?.iter().filter(|found| is_wanted(&found.document)).map(|found| found.count).sum();
    let mut rewritten = world.clone();
    uses::rewrite(&mut rewritten, subject, Some(to.as_str()))?;
    for key in rewritten.changes_since(world).into_iter().filter(is_wanted) {
        let slot = rewritten.slot(&key).cloned();
        world.swap(key, slot);
    }
    Ok(count)
}

/// A cell on the old tile's default layer moves to the new one's, if that has room.
fn repaint(storey: &mut Storey, layer: &Key, pos: TilePos, to: &Key, default_layers: Option<(&Key, &Key)>) {
    let Some(&Cell::Tile { orientation, pin, .. }) = storey.layers.get(layer).and_then(|grid| grid.get(pos)) else {
        return;
    };
    storey.layers.entry(layer.clone()).or_default().set(pos, None);
    let has_room = |layer: &Key| storey.layers.get(layer).and_then(|grid| grid.get(pos)?.key()).is_none();
    let layer = default_layers.filter(|&(old, new)| old == layer && has_room(new)).map_or(layer, |(_, new)| new);
    storey.layers.entry(layer.clone()).or_default().set(pos, Some(Cell::Tile { key: to.clone(), orientation, pin }));
}

fn change_entity(
    world: &mut World,
    holder: Holder,
    floor: Floor,
    hit: &Hit,
    change: impl FnOnce(&mut Entity),
) -> Outcome {
    let Hit::Entity(id) = hit else { return Ok(()) };
    let stored = store::content(world, holder)?.and_then(|held| held.floors.get(&floor)?.entities.get(id));
    let Some(mut entity) = stored.cloned() else { return Ok(()) };
    change(&mut entity);
    if stored == Some(&entity) { Ok(()) } else { store::set_entity(world, holder, floor, *id, Some(entity)) }
}

/// `in_definitions` counts only without a limit.
pub fn tile(world: &mut World, from: &Key, to: &Key, in_definitions: bool, limit: Option<&Limit>) -> Outcome<usize> {
    let subject = Subject::Tile(from.clone());
    if limit.is_none() {
        return everywhere(world, &subject, to, in_definitions);
    }
    let catalog = world.catalog().clone();
    let layer_of = |key: &Key| Some(&catalog.tile_by_key(key.as_str())?.layer);
    let default_layers = layer_of(from).zip(layer_of(to));
    let mut count = 0;
    for (holder, hits) in finding::hits(world, &subject, limit)? {
        for (floor, hit) in hits {
            count += if let Hit::Cells(_, cells) = &hit { cells.len() } else { 1 };
            match (&hit, holder) {
                (Hit::Cells(layer, cells), _) => store::change_storey(world, holder, floor, |storey| {
                    cells.iter().for_each(|&pos| repaint(storey, layer, pos, to, default_layers))
                })?,
                (Hit::Roof, Holder::Prefab(id)) => {
                    store::edit_prefab(world, id, |prefab| prefab.roof = Some(to.clone()))?
                }
                _ => change_entity(world, holder, floor, &hit, |entity| entity.sprite = Some(to.clone()))?,
            }
        }
    }
    Ok(count)
}

/// Whether an entity of the type `old` keeps a value when it becomes one of `new`.
fn keeps(old: Option<&EntityType>, new: &EntityType, name: &str, value: &Value) -> bool {
    match new.properties.get(name) {
        Some(default) => {
            let is_allowed =
                |option: &str| new.choices.get(name).is_some_and(|all| all.iter().any(|known| known == option));
            is_like(default, value) && options(value).all(|option| is_allowed(option))
        }
        None => old.is_none_or(|old| !old.properties.contains_key(name)),
    }
}

pub fn entity_type(
    world: &mut World,
    from: &Key,
    (to, new): (&Key, &EntityType),
    limit: Option<&Limit>,
) -> Outcome<usize> {
    let old = world.catalog().entity_type(from.as_str()).cloned();
    if old.as_ref().is_some_and(|old| old.zone != new.zone) {
        return refuse(format!("One of {from} and {to} is a type of zone, and the other is not"));
    }
    let subject = Subject::EntityType(from.clone());
    let mut count = 0;
    for (holder, hits) in finding::hits(world, &subject, limit)? {
        count += hits.len();
        for (floor, hit) in hits {
            change_entity(world, holder, floor, &hit, |entity| {
                entity.properties.retain(|name, value| keeps(old.as_ref(), new, name, value));
                if limit.is_some() {
                    entity.type_key = to.clone();
                }
            })?;
        }
    }
    if limit.is_some() { Ok(count) } else { everywhere(world, &subject, to, true) }
}
