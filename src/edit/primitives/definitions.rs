//! Changing what a project defines: tilesets, layers, overmap kinds, entity types and styles.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::uses::{self, Subject};
use super::{library, properties, store, styles};
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::world::{
    Catalog, Colour, Document, DocumentKey, EntityType, Key, Kind, Layer, Named, Role, StyleKind, TileDef, Tileset,
    Value, World,
};

fn gone(what: &str) -> Refusal {
    Refusal(format!("That {what} no longer exists"))
}

pub fn tilesets(world: &World) -> impl Iterator<Item = (&Key, &Arc<Tileset>)> {
    world.document_keys().filter_map(|key| match (key, world.slot(key)?.peek()?) {
        (DocumentKey::Tileset(key), Document::Tileset(tileset)) => Some((key, tileset)),
        _ => None,
    })
}

pub fn change_tileset(world: &mut World, key: &Key, change: impl FnOnce(&mut Tileset)) -> Outcome {
    let (_, old) = tilesets(world).find(|(held, _)| *held == key).ok_or_else(|| gone("tileset"))?;
    let others = world.catalog().tiles().count() - old.tiles.len();
    let mut tileset = Tileset::clone(old);
    change(&mut tileset);
    check_tile_count(others + tileset.tiles.len())?;
    store::put(world, DocumentKey::Tileset(key.clone()), Document::Tileset(tileset.into()))
}

/// Removes a tileset, and its image unless another shares it. The caller deals with its uses.
pub fn remove_tileset(world: &mut World, key: &Key) -> Outcome {
    let (_, tileset) = tilesets(world).find(|(held, _)| *held == key).ok_or_else(|| gone("tileset"))?;
    let tileset = tileset.clone();
    world.swap(DocumentKey::Tileset(key.clone()), None);
    if tilesets(world).all(|(_, other)| other.image != tileset.image) {
        store::put_or_remove(world, DocumentKey::Image(tileset.image_key().map_err(Refusal)?), None)?;
    }
    Ok(())
}

pub fn check_tile_count(count: usize) -> Outcome {
    if count > Catalog::MAX_TILES {
        refuse(format!("A project may define at most {} tiles", Catalog::MAX_TILES))
    } else {
        Ok(())
    }
}

pub fn tileset_of(world: &World, tile: &Key) -> Outcome<Key> {
    let found = tilesets(world).find(|(_, tileset)| tileset.tiles.iter().any(|held| held.key == *tile));
    found.map(|(key, _)| key.clone()).ok_or_else(|| gone("tile"))
}

/// Changes a tile's definition. If its default layer changes, its cells on the old one move to the new one. The first
/// tile on the roof layer roofs the buildings of a world that has no default roof.
pub fn change_tile(world: &mut World, key: &Key, change: impl FnOnce(&mut TileDef)) -> Outcome {
    let layer = |world: &World| -> Option<Key> { Some(world.catalog().tile_by_key(key.as_str())?.layer.clone()) };
    let before = layer(world);
    let holder = tileset_of(world, key)?;
    let change = |tile: &mut TileDef| {
        change(tile);
        if before.as_ref() != Some(&tile.layer) {
            tile.layer_cells = 0;
        }
    };
    change_tileset(world, &holder, |tileset| _ = tileset.tiles.iter_mut().find(|tile| tile.key == *key).map(change))?;
    let Some((from, to)) = before.zip(layer(world)).filter(|(from, to)| from != to) else { return Ok(()) };
    let is_roofing = world.catalog().layer_index(to.as_str()) == Some(world.catalog().roof_layer());
    if is_roofing && world.header().roof.as_str() == Key::NO_TILE {
        store::change_header(world, |header| header.roof = key.clone())?;
    }
    uses::move_to_layer(world, key, &from, &to)
}

fn put_kind(world: &mut World, key: &Key, kind: Option<Kind>) -> Outcome {
    let has_fallback = world.catalog().kinds().any(|(_, other, kind)| other != key && kind.climate.is_some());
    if !has_fallback && kind.as_ref().is_none_or(|kind| kind.climate.is_none()) {
        return refuse("The seed needs at least one kind with a climate");
    }
    store::put_or_remove(world, DocumentKey::Kind(key.clone()), kind.map(|kind| Document::Kind(kind.into())))
}

fn kind(world: &World, key: &Key) -> Outcome<Kind> {
    world.catalog().kind_id(key.as_str()).map(|id| world.catalog().kind(id).clone()).ok_or_else(|| gone("kind"))
}

pub fn change_kind(world: &mut World, key: &Key, change: impl FnOnce(&mut Kind)) -> Outcome {
    let mut kind = kind(world, key)?;
    change(&mut kind);
    put_kind(world, key, Some(kind))
}

/// Adds a kind like another. It has no climate, so the seed's terrain stays as it is.
pub fn add_kind(world: &mut World, like: &Key, name: Option<&str>) -> Outcome<Key> {
    let catalog = world.catalog().clone();
    let like = kind(world, like)?;
    let name = name.map_or_else(
        || store::unused_name("Kind", catalog.kinds().map(|(_, _, kind)| kind.name.as_str())),
        str::to_owned,
    );
    let key = Key::unused(&name, |key| catalog.kind_id(key).is_some());
    let order = catalog.kinds().map(|(_, _, kind)| kind.order.saturating_add(10)).max().unwrap_or(0);
    put_kind(world, &key, Some(Kind { name, order, climate: None, ..like }))?;
    Ok(key)
}

fn put_type(world: &mut World, key: &Key, entity_type: Option<EntityType>) -> Outcome {
    store::put_or_remove(
        world,
        DocumentKey::EntityType(key.clone()),
        entity_type.map(|held| Document::EntityType(held.into())),
    )
}

fn entity_type(world: &World, key: &Key) -> Outcome<EntityType> {
    world.catalog().entity_type(key.as_str()).cloned().ok_or_else(|| gone("entity type"))
}

pub fn change_type(world: &mut World, key: &Key, change: impl FnOnce(&mut EntityType)) -> Outcome {
    let mut changed = entity_type(world, key)?;
    change(&mut changed);
    put_type(world, key, Some(changed))
}

pub fn add_type(world: &mut World, name: Option<&str>, zone: bool) -> Outcome<Key> {
    let catalog = world.catalog().clone();
    let name = name.map_or_else(
        || {
            store::unused_name(
                if zone { "Zone" } else { "Type" },
                catalog.entity_types().map(|(_, held)| held.name.as_str()),
            )
        },
        str::to_owned,
    );
    let key = Key::unused(&name, |key| catalog.entity_type(key).is_some());
    put_type(world, &key, Some(EntityType { zone, ..EntityType::new(&name, Colour([0x5c, 0xd6, 0xc0])) }))?;
    Ok(key)
}

/// Adds a property. The default value sets its type, and is the first option of a choice.
pub fn add_property(world: &mut World, owner: &Key, name: &str, default: Value) -> Outcome {
    let name = name.trim();
    if name.is_empty() || entity_type(world, owner)?.properties.contains_key(name) {
        return refuse("Give the property a name that this type does not have yet");
    }
    change_type(world, owner, |entity_type| {
        add_options(entity_type, name, properties::options(&default));
        entity_type.properties.insert(name.into(), default);
    })
}

fn add_options<'a>(entity_type: &mut EntityType, name: &str, options: impl IntoIterator<Item = &'a String>) {
    for option in options {
        let known = entity_type.choices.entry(name.into()).or_default();
        known.extend((!known.contains(option)).then(|| option.clone()));
    }
}

/// Gives a property of a type or a prefab a default of another type. Its entities or instances have their values
/// converted, and keep those that mean nothing in the new type.
pub fn retype(world: &mut World, subject: &Subject, default: &Value) -> Outcome {
    let used_options = RefCell::new(BTreeSet::new());
    let convert = |value: &Value| {
        let new = properties::converted(value, default).unwrap_or_else(|| value.clone());
        used_options.borrow_mut().extend(properties::options(&new).cloned());
        new
    };
    match subject {
        Subject::Property(owner, name) => {
            uses::convert_values(world, subject, &convert)?;
            let used_options = used_options.take();
            change_type(world, owner, |held| {
                if properties::options(default).next().is_none() {
                    held.choices.remove(name);
                }
                add_options(held, name, properties::options(default).chain(&used_options));
                held.properties.insert(name.clone(), default.clone());
            })
        }
        Subject::PrefabProperty(id, name) => {
            uses::convert_values(world, subject, &convert)?;
            store::edit_prefab(world, *id, |prefab| _ = prefab.properties.insert(name.clone(), default.clone()))
        }
        other => refuse(format!("only a property has a type, and this is a {}", other.in_words().0)),
    }
}

pub fn add_layer(world: &mut World, name: Option<&str>, role: Role) -> Outcome<Key> {
    let catalog = world.catalog().clone();
    let name = name.map_or_else(
        || store::unused_name("Layer", catalog.layers().iter().map(|layer| layer.name.as_str())),
        str::to_owned,
    );
    let id = Key::unused(&name, |id| catalog.layer_index(id).is_some());
    store::change_header(world, |header| header.layers.push(Layer::new(id.clone(), &name, role)))?;
    Ok(id)
}

/// The definitions that could replace one that is being deleted, each with its key and its name.
pub fn replacements(world: &World, subject: &Subject) -> Vec<(String, String)> {
    if matches!(subject, Subject::Property(..) | Subject::PrefabProperty(..)) {
        Vec::new()
    } else {
        siblings(world, subject)
    }
}

/// The other definitions of the same kind.
fn siblings(world: &World, subject: &Subject) -> Vec<(String, String)> {
    let catalog = world.catalog();
    let named = |key: &Key, name: &str| (key.to_string(), name.to_owned());
    let bare = |name: &String| (name.clone(), name.clone());
    let owner = |key: &Key| catalog.entity_type(key.as_str()).into_iter();
    let (own, mut all): (&str, Vec<_>) = match subject {
        Subject::Tile(key) => (key.as_str(), catalog.tiles().map(|(_, tile)| named(&tile.key, &tile.name)).collect()),
        Subject::Layer(key) => {
            (key.as_str(), catalog.layers().iter().map(|layer| named(&layer.id, &layer.name)).collect())
        }
        Subject::Kind(key) => (key.as_str(), catalog.kinds().map(|(_, key, kind)| named(key, &kind.name)).collect()),
        Subject::EntityType(key) => {
            (key.as_str(), catalog.entity_types().map(|(key, held)| named(key, &held.name)).collect())
        }
        Subject::Style(kind, key) => {
            (key.as_str(), world.style_names(*kind).into_iter().map(|(key, name)| named(key, name)).collect())
        }
        Subject::Property(key, name) => (name, owner(key).flat_map(|held| held.properties.keys().map(bare)).collect()),
        Subject::Choice(key, name, option) => {
            (option, owner(key).filter_map(|held| held.choices.get(name)).flatten().map(bare).collect())
        }
        Subject::PrefabProperty(id, name) => {
            (name, world.prefab(*id).into_iter().flat_map(|prefab| prefab.properties.keys().map(bare)).collect())
        }
        Subject::Tileset(_) | Subject::Prefab(_) => ("", Vec::new()),
    };
    all.retain(|(key, _)| key != own);
    all
}

/// Gives something a new key, or a property or an option a new name, everywhere in the project.
pub fn rename(world: &mut World, subject: &Subject, to: &str) -> Outcome {
    let to = to.trim();
    if to.is_empty() || siblings(world, subject).iter().any(|(taken, _)| taken == to) {
        return refuse(if to.is_empty() { "Type the new name".into() } else { format!("{to} is taken") });
    }
    let key = || to.parse::<Key>().map_err(Refusal);
    match subject {
        Subject::Tile(old) => {
            let new = key()?;
            change_tile(world, old, |tile| tile.key = new)?
        }
        Subject::Layer(old) => {
            let new = key()?;
            store::change_header(world, |header| {
                header.layers.iter_mut().filter(|layer| layer.id == *old).for_each(|layer| layer.id = new.clone())
            })?
        }
        Subject::Kind(old) if old.as_str() != to => {
            put_kind(world, &key()?, Some(kind(world, old)?)).and_then(|()| put_kind(world, old, None))?
        }
        Subject::EntityType(old) if old.as_str() != to => {
            put_type(world, &key()?, Some(entity_type(world, old)?)).and_then(|()| put_type(world, old, None))?
        }
        Subject::Style(kind, old) if old.as_str() != to => {
            let style = styles::get(world, *kind, old)?.clone();
            store::put(world, kind.document_key(key()?), style)?;
            store::put_or_remove(world, kind.document_key(old.clone()), None)?
        }
        Subject::Property(owner, old) => change_type(world, owner, |held| {
            let default = held.properties.remove(old);
            let options = held.choices.remove(old);
            held.properties.extend(default.map(|default| (to.into(), default)));
            held.choices.extend(options.map(|options| (to.into(), options)));
        })?,
        Subject::Choice(owner, name, old) => change_type(world, owner, |held| {
            held.choices
                .get_mut(name)
                .into_iter()
                .flatten()
                .filter(|option| *option == old)
                .for_each(|option| *option = to.into());
            let default = held
                .properties
                .get(name)
                .and_then(|old_default| properties::with_option_renamed(old_default, old, Some(to)));
            held.properties.extend(default.map(|default| (name.clone(), default)));
        })?,
        Subject::Tileset(_) => return refuse("A tileset keeps its key"),
        Subject::PrefabProperty(id, old) => store::edit_prefab(world, *id, |prefab| {
            let value = prefab.properties.remove(old);
            prefab.properties.extend(value.map(|value| (to.into(), value)));
        })?,
        Subject::Kind(_) | Subject::EntityType(_) | Subject::Style(..) | Subject::Prefab(_) => {}
    }
    uses::rewrite(world, subject, Some(to))
}

/// Deletes the styles that a tileset leaves with no tiles, unless something cannot do without them.
fn delete_styles_of(world: &mut World, tileset: &Subject) {
    let tiles = uses::tiles_meant(world, tileset);
    for &kind in StyleKind::ALL.iter().rev() {
        let goes = |style: &Document| {
            let mut named = style.style_references();
            named.retain(|reference| reference.named == Named::Tile);
            !named.is_empty() && named.iter().all(|reference| tiles.contains(&reference.key))
        };
        for key in Vec::from_iter(world.styles(kind).filter(|(_, style)| goes(style)).map(|(key, _)| key.clone())) {
            let mut without = world.clone();
            if delete(&mut without, &Subject::Style(kind, key), None).is_ok() {
                *world = without;
            }
        }
    }
}

/// Deletes a definition. Its uses switch to `replacement`, or are removed if there is none.
pub fn delete(world: &mut World, subject: &Subject, replacement: Option<&str>) -> Outcome {
    if matches!(subject, Subject::Tileset(_)) {
        delete_styles_of(world, subject);
    }
    uses::rewrite(world, subject, replacement)?;
    if let Some(left) = uses::find(world, subject)?.first() {
        return refuse(format!("{} cannot do without it. Choose what takes its place", left.place));
    }
    match subject {
        Subject::Tile(key) => {
            change_tileset(world, &tileset_of(world, key)?, |tileset| tileset.tiles.retain(|tile| tile.key != *key))
        }
        Subject::Tileset(key) => remove_tileset(world, key),
        Subject::Layer(key) => store::change_header(world, |header| header.layers.retain(|layer| layer.id != *key)),
        Subject::Kind(key) => put_kind(world, key, None),
        Subject::EntityType(key) => put_type(world, key, None),
        Subject::Style(kind, key) => store::put_or_remove(world, kind.document_key(key.clone()), None),
        Subject::Property(owner, name) => {
            change_type(world, owner, |held| _ = (held.properties.remove(name), held.choices.remove(name)))
        }
        Subject::Choice(owner, name, old) => {
            let first = siblings(world, subject)
                .into_iter()
                .next()
                .ok_or_else(|| Refusal("A choice keeps at least one option".into()))?
                .0;
            change_type(world, owner, |held| {
                held.choices.get_mut(name).into_iter().for_each(|options| options.retain(|option| option != old));
                if let Some(default) = held.properties.get_mut(name) {
                    *default =
                        properties::with_option_renamed(default, old, replacement).unwrap_or(Value::Choice(first));
                }
            })
        }
        Subject::Prefab(id) => library::delete(world, *id),
        Subject::PrefabProperty(id, name) => store::change_prefab(world, *id, |prefab| {
            prefab.properties.remove(name);
            Ok(())
        }),
    }
}
