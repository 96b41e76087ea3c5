//! Checking the keys and property values that a command is given.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::sync::Arc;

use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::edit::primitives::definitions;
use crate::qa::names::suggest;
use crate::world::{Entity, EntityType, Key, Kind, Role, TileDef, Tileset, Value, World};

/// Refuses a key that the project does not define, and suggests the nearest that it does.
fn unknown<'a>(what: &str, key: &Key, known: impl Iterator<Item = &'a Key>) -> Refusal {
    Refusal(format!("this project has no {what} {key}{}", suggest(key.as_str(), known.map(Key::as_str))))
}

pub fn tile<'a>(world: &'a World, key: &Key) -> Outcome<&'a TileDef> {
    let catalog = world.catalog();
    catalog.tile_by_key(key.as_str()).ok_or_else(|| unknown("tile", key, catalog.tiles().map(|(_, tile)| &tile.key)))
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
    let catalog = world.catalog();
    catalog
        .layer_index(key.as_str())
        .ok_or_else(|| unknown("layer", key, catalog.layers().iter().map(|layer| &layer.id)))
}

/// Checks a layer that may be left out.
pub fn optional_layer(world: &World, key: Option<&Key>) -> Outcome<Option<usize>> {
    key.map(|key| layer(world, key)).transpose()
}

pub fn kind<'a>(world: &'a World, key: &Key) -> Outcome<&'a Kind> {
    let found = world.catalog().kind_id(key.as_str()).map(|id| world.catalog().kind(id));
    found.ok_or_else(|| unknown("kind", key, Vec::from_iter(world.ids::<Kind>()).iter()))
}

pub fn entity_type<'a>(world: &'a World, key: &Key) -> Outcome<&'a EntityType> {
    let found = world.catalog().entity_type(key.as_str());
    found.ok_or_else(|| unknown("entity type", key, Vec::from_iter(world.ids::<EntityType>()).iter()))
}

pub fn tileset<'a>(world: &'a World, key: &Key) -> Outcome<&'a Arc<Tileset>> {
    let found = definitions::tilesets(world).find(|(held, _)| *held == key).map(|(_, tileset)| tileset);
    found.ok_or_else(|| unknown("tileset", key, definitions::tilesets(world).map(|(held, _)| held)))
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
            (None, _) => {
                let nearest = suggest(name, entity_type.properties.keys());
                return refuse(format!("the type {type_key} has no property {name:?}{nearest}"));
            }
            (Some(default), _) if !is_like(default, value) && !is_kept => {
                return refuse(format!("the property {name:?} takes a value like {default:?}"));
            }
            (_, Value::Choice(option))
                if entity_type.choices.get(name).is_none_or(|options| !options.contains(option)) =>
            {
                let nearest = suggest(option, entity_type.choices.get(name).into_iter().flatten());
                return refuse(format!("{option:?} is not an option of the property {name:?}{nearest}"));
            }
            _ => {}
        }
    }
    Ok(())
}
