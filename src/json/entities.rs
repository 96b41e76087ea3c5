//! Entities, with their types' defaults filled in and their links resolved.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::values::{decimal, to_json_object};
use crate::world::{Content, DocumentKey, EntityId, PlacedEntity, PlacementId, PrefabId, Value, World};

/// An item of `skywright list entities --json`.
pub fn entity(world: &World, placed: &PlacedEntity) -> Json {
    let entity = &placed.entity;
    let place =
        json!({"id": placed.id, "name": entity.name, "x": entity.at.x, "y": entity.at.y, "floor": placed.floor});
    let zone_size = entity.size.map(|size| json!({"width": size.width, "height": size.height}));
    let polygon = (!entity.polygon.is_empty()).then(|| json!({"polygon": entity.outline()}));
    let rest = json!({
        "type": entity.type_key, "heading": decimal(entity.heading), "position": entity.position(),
        "sprite": entity.shown_sprite(world.catalog()), "flipped": entity.flipped,
        "scale": entity.scale.to_array().map(decimal), "opacity": decimal(entity.opacity),
        "order": entity.order, "layer": entity.layer,
        "properties": to_json_object(&properties(world, placed)), "inside": placed.path,
    });
    let parts = [Some(place), zone_size, polygon, Some(rest)].into_iter();
    parts.filter_map(|part| if let Some(Json::Object(keys)) = part { Some(keys) } else { None }).flatten().collect()
}

/// An entity's own properties over its type's defaults. Each link holds the whole path from the world to its target.
pub fn properties(world: &World, placed: &PlacedEntity) -> BTreeMap<String, Value> {
    let mut properties = placed.entity.values(world.catalog());
    for value in properties.values_mut().flat_map(Value::items_mut).filter(|value| **value != Value::NO_LINK) {
        if let Value::Link(path, id) = &*value {
            let from = |depth| [&placed.path[..depth], path].concat();
            let found = (0..=placed.path.len()).rev().map(from).find(|whole| exists(world, whole, *id));
            *value = Value::Link(found.unwrap_or_else(|| from(placed.path.len())), *id);
        }
    }
    properties
}

/// The content of every region, those that have been read first.
fn regions(world: &World) -> impl Iterator<Item = &Content> {
    let is_read = |&pos: &_| world.slot(&DocumentKey::Region(pos)).and_then(|slot| slot.peek()).is_some();
    let (read, unread): (Vec<_>, Vec<_>) = world.region_positions().partition(is_read);
    read.into_iter().chain(unread).filter_map(|pos| Some(&world.region(pos).ok()??.content))
}

/// The prefab of the instance at the end of a path.
fn prefab_at(world: &World, path: &[PlacementId]) -> Option<PrefabId> {
    let (id, outer) = path.split_last()?;
    let placed_in =
        |content: &Content| Some(content.floors.values().find_map(|storey| storey.placements.get(id))?.prefab);
    if !outer.is_empty() {
        return placed_in(&world.prefab(prefab_at(world, outer)?).ok()?.content);
    }
    if *id == PlacementId::default() {
        return world.shown_vessel();
    }
    let vessel = world.overlay().vessels.get(id).map(|vessel| &vessel.placement);
    let whole = world.poi(*id).map(|poi| &poi.placement).or(vessel);
    whole.map(|placement| placement.prefab).or_else(|| regions(world).find_map(placed_in))
}

fn exists(world: &World, path: &[PlacementId], id: EntityId) -> bool {
    let holds = |content: &Content| content.floors.values().any(|storey| storey.entities.contains_key(&id));
    if path.is_empty() {
        return regions(world).any(holds);
    }
    prefab_at(world, path).and_then(|prefab| world.prefab(prefab).ok()).is_some_and(|prefab| holds(&prefab.content))
}
