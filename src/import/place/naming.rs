//! The keys of imported tilesets and of their tiles.
//!
//! A key is the source's name, because scripts name tiles by it. So two sheets of one name want the same keys, and two
//! branches that each import one cannot ask each other. Both go by the game instead: a sheet gets the key that it would
//! get if the game's maps were imported in order.

use super::identities::hashed;
use crate::edit::primitives::{definitions, sheets};
use crate::world::{Key, World};

/// How many letters of a tileset's key start those of its tiles.
const STEM: usize = 36;
/// The same, for tiles that need room for a suffix.
const SHORT_STEM: usize = 24;

/// What the keys of a tileset's tiles start with, unless that is taken. Sheets with one stem are namesakes.
pub fn stem(name: &str) -> String {
    format!("{:.STEM$}", Key::unused(name, |_| false).as_str())
}

/// The first free key after those that are left for some namesakes. `opened` are taken too.
pub fn tileset_key(world: &World, name: &str, namesakes: usize, opened: &[&Key]) -> Key {
    let held = definitions::tilesets(world).map(|(key, _)| key.as_str());
    let held = held.chain(opened.iter().map(|key| key.as_str()));
    let stems = Vec::from_iter(held.map(|key| format!("{key:.STEM$}")));
    let is_taken = |key: &str| sheets::is_taken(world, key) || stems.contains(&format!("{key:.STEM$}"));
    let plain = Key::unused(name, |_| false);
    // The number must be within the stem.
    let short = format!("{:.1$}", plain.as_str(), STEM - 4);
    let numbered = (2..).map(|number| Key::unused(&format!("{short} {number}"), |_| false));
    let mut free = [plain.clone()].into_iter().chain(numbered).filter(|key| !is_taken(key.as_str()));
    free.nth(namesakes).unwrap_or(plain)
}

/// The name that a tile's key is made from.
pub fn tile_stem(tileset: &Key, id: u32, suffix: &str) -> String {
    let (tileset, number) = (tileset.as_str(), id.saturating_add(1));
    if suffix.is_empty() || tileset.len() <= SHORT_STEM {
        return format!("{tileset:.STEM$} {number} {suffix}");
    }
    let start = &tileset[..SHORT_STEM - 5];
    format!("{start} {:04x} {number} {suffix}", hashed(0, tileset) as u16)
}
