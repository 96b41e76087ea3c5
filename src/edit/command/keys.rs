//! Checking the keys and property values that a command is given.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::sync::Arc;

use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::edit::primitives::definitions;
use crate::world::{Entity, EntityType, Key, Kind, Role, TileDef, Tileset, Value, World};

pub fn tile<'a>(world: &'a World, key: &Key) -> Outcome<&'a TileDef> {
    let catalog = world.catalog();
    if let Some(tile) = catalog.tile_by_key(key.as_str()) {
        return Ok(tile);
    }
    let all = catalog.tiles().map(|(_, tile)| tile.key.as_str());
    let alike: Vec<_> =
        all.filter(|other| other.contains(key.as_str()) || key.as_str().contains(other)).take(6).collect();
    if alike.is_empty() {
        refuse(format!("this project has no tile {key}"))
    } else {
        refuse(format!("this project has no tile {key}. It has {}", alike.join(", ")))
    }
}

/// Checks a tile that may be left out.
pub fn optional_tile(world: &World, key: Option<&Key>) -> Outcome {
    key.map_or(Ok(()), |key| tile(world, key).map(drop))
}

/// The layer that a tile goes on, if the project has that layer.
pub fn layer_of(world: &World, key: &Key) -> Outcome<Option<usize>> {
    Ok(world.catalog().layer_index(tile(world, key)?.layer.as_str()))
}

pub fn require_role(world: &World, key: &Key, role: Role) -> Outcome {
    if layer_of(world, key)?.is_some_and(|layer| world.catalog().layers()[layer].role == role) {
        Ok(())
    } else {
        refuse(format!("{key} does not have the role {role:?}"))
    }
}

pub fn layer(world: &World, key: &Key) -> Outcome<usize> {
    world.catalog().layer_index(key.as_str()).ok_or_else(|| Refusal(format!("this project has no layer {key}")))
}

pub fn kind<'a>(world: &'a World, key: &Key) -> Outcome<&'a Kind> {
    let id = world.catalog().kind_id(key.as_str());
    id.map(|id| world.catalog().kind(id)).ok_or_else(|| Refusal(format!("this project has no kind {key}")))
}

pub fn entity_type<'a>(world: &'a World, key: &Key) -> Outcome<&'a EntityType> {
    world.catalog().entity_type(key.as_str()).ok_or_else(|| Refusal(format!("This project has no entity type {key}")))
}

pub fn tileset<'a>(world: &'a World, key: &Key) -> Outcome<&'a Arc<Tileset>> {
    let found = definitions::tilesets(world).find(|(held, _)| *held == key);
    found.map(|(_, tileset)| tileset).ok_or_else(|| Refusal(format!("this project has no tileset {key}")))
}

/// Checks new values against an entity's type. A property that the entity has although its type does not can still be set.
pub fn check_properties(world: &World, entity: &Entity, properties: &BTreeMap<String, Value>) -> Outcome {
    let type_key = &entity.type_key;
    let Some(entity_type) = world.catalog().entity_type(type_key.as_str()) else { return Ok(()) };
    let is_like = |value: &Value, other: &Value| discriminant(value) == discriminant(other);
    for (name, value) in properties {
        let is_kept = entity.properties.get(name).is_some_and(|own| is_like(own, value));
        match (entity_type.properties.get(name), value) {
            (None, _) if is_kept => {}
            (None, _) => return refuse(format!("the type {type_key} has no property {name:?}")),
            (Some(default), _) if !is_like(default, value) && !is_kept => {
                return refuse(format!("the property {name:?} takes a value like {default:?}"));
            }
            (_, Value::Choice(option))
                if entity_type.choices.get(name).is_none_or(|options| !options.contains(option)) =>
            {
                return refuse(format!("{option:?} is not an option of the property {name:?}"));
            }
            _ => {}
        }
    }
    Ok(())
}
