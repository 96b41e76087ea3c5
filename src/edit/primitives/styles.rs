//! Reading and adding styles of any kind. `definitions` renames and deletes them.

use super::store;
use crate::edit::outcome::{Outcome, Refusal};
use crate::world::{Document, Key, StyleKind, World};

pub fn get<'a>(world: &'a World, kind: StyleKind, key: &Key) -> Outcome<&'a Document> {
    let found = world.document(&kind.document_key(key.clone()))?;
    found.ok_or_else(|| Refusal(format!("That {} no longer exists", kind.noun())))
}

/// Adds a copy of a style, or else a blank one, and returns its key.
pub fn add(world: &mut World, kind: StyleKind, like: Option<&Key>, name: Option<&str>) -> Outcome<Key> {
    let mut style = like.map_or_else(|| Ok(kind.blank()), |like| get(world, kind, like).cloned())?;
    let taken = world.style_names(kind);
    let stem = style.style_name().filter(|_| like.is_some()).unwrap_or("Style");
    let name = name.map_or_else(|| store::unused_name(stem, taken.iter().map(|&(_, name)| name)), str::to_owned);
    let key = Key::unused(&name, |key| taken.iter().any(|(held, _)| held.as_str() == key));
    style.name_style(&name);
    store::put(world, kind.document_key(key.clone()), style)?;
    Ok(key)
}
