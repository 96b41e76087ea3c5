//! Checking the keys and property values that a command is given.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::edit::primitives::definitions;
use crate::edit::primitives::properties::{fitted, is_like, options};
use crate::qa::names::{is_slip, suggest};
use crate::world::{
    DecorationRule, Document, DocumentVariant, Entity, EntityType, Key, Kind, Named, Reference, Role, Style, StyleKind,
    TileDef, Tileset, Value, World,
};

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

/// Reads a layer that is given by its key, or by its name in ASCII. A name is kept as the key that it would get.
pub fn layer_or_name<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<Key>, D::Error> {
    let key = |text: String| {
        let is_name = text.is_ascii() && text.contains(char::is_alphanumeric);
        text.parse::<Key>().or_else(|cause| if is_name { Ok(Key::unused(&text, |_| false)) } else { Err(cause) })
    };
    let text = <Option<String> as serde::Deserialize>::deserialize(from)?;
    text.map(key).transpose().map_err(serde::de::Error::custom)
}

/// Checks a layer that may be left out. If no layer has the key, it may be one that a layer's name would get.
pub fn optional_layer(world: &World, key: Option<&Key>) -> Outcome<Option<usize>> {
    let named = |key: &Key| world.catalog().layers().iter().position(|own| Key::unused(&own.name, |_| false) == *key);
    key.map(|key| layer(world, key).or_else(|refusal| named(key).ok_or(refusal))).transpose()
}

/// Checks the tiles and the layers of a rule. Those that its `old` version has too may be missing, so that it can be mended.
pub fn check_rule(world: &World, rule: &DecorationRule, old: Option<&DecorationRule>) -> Outcome {
    let mut new_tiles =
        rule.named_tiles().filter(|&key| old.is_none_or(|old| old.named_tiles().all(|held| held != key)));
    new_tiles.try_for_each(|key| tile(world, key).map(drop))?;
    let layers = [&rule.source, &rule.layer].into_iter();
    let mut new_layers = layers.filter(|&key| old.is_none_or(|old| old.source != *key && old.layer != *key));
    new_layers.try_for_each(|key| layer(world, key).map(drop))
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

pub fn any_style<'a>(world: &'a World, kind: StyleKind, key: &Key) -> Outcome<&'a Document> {
    match world.document(&kind.document_key(key.clone()))? {
        Some(style) => Ok(style),
        None if world.styles(kind).next().is_none() => {
            refuse(format!("this project has no {}s yet: make one in the Styles panel, or with AddStyle", kind.noun()))
        }
        None => Err(unknown(kind.noun(), key, world.styles(kind).map(|(key, _)| key))),
    }
}

pub fn style<'a, T: Style + DocumentVariant<Id = Key>>(world: &'a World, key: &Key) -> Outcome<&'a Arc<T>> {
    let kind = T::key(key.clone()).style().map(|(kind, _)| kind).expect("a style has a kind");
    Ok(T::contents(any_style(world, kind, key)?).expect("a key and its document are of one kind"))
}

/// Checks something that a style names.
pub fn reference(world: &World, Reference { named, key }: &Reference) -> Outcome {
    match *named {
        Named::Tile => tile(world, key).map(drop),
        Named::EntityType => entity_type(world, key).map(drop),
        Named::Style(kind) => any_style(world, kind, key).map(drop),
    }
}

/// Checks new values against an entity's type, and gives each number the type of its default.
///
/// A property that the type lacks is the entity's own, unless its name looks like a slip for one that the type has.
pub fn entity_properties(
    world: &World,
    entity: &Entity,
    properties: &BTreeMap<String, Value>,
) -> Outcome<BTreeMap<String, Value>> {
    let type_key = &entity.type_key;
    let Some(entity_type) = world.catalog().entity_type(type_key.as_str()) else { return Ok(properties.clone()) };
    let checked = |(name, value): (&String, &Value)| {
        let held = entity.properties.get(name);
        let default = entity_type.properties.get(name);
        let value = default.map_or_else(|| value.clone(), |default| fitted(value, default));
        if default.is_some_and(|default| !is_like(default, &value)) && !held.is_some_and(|held| is_like(held, &value)) {
            return refuse(format!("the property {name:?} takes a value like {:?}", entity_type.properties[name]));
        }
        if let Some(meant) = entity_type.properties.keys().find(|known| is_slip(name, known))
            && default.or(held).is_none()
        {
            return refuse(format!(
                "the type {type_key} has no property {name:?}. Did you mean {meant:?}? If not, give it under `own`"
            ));
        }
        let allowed = || entity_type.choices.get(name).into_iter().flatten();
        if let Some(option) = options(&value).find(|&option| allowed().all(|known| known != option)) {
            return refuse(format!(
                "{option:?} is not an option of the property {name:?}{}",
                suggest(option, allowed())
            ));
        }
        Ok((name.clone(), value))
    };
    properties.iter().map(checked).collect()
}

/// Refuses a property of an entity's own that would hide one of its type's.
pub fn own_properties(world: &World, entity: &Entity, own: &BTreeMap<String, Value>) -> Outcome {
    let declared = world.catalog().entity_type(entity.type_key.as_str()).map(|known| &known.properties);
    match own.keys().find(|&name| declared.is_some_and(|declared| declared.contains_key(name))) {
        Some(name) => refuse(format!("the type {} already has a property {name:?}", entity.type_key)),
        None => Ok(()),
    }
}
