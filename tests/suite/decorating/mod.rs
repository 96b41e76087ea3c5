//! Decoration rules: where they put tiles, what editing does to those, and the panel that edits the rules.

mod editing;
mod matching;
mod panel;
mod reaching;

use crate::suite::brushes::letters;
use crate::suite::support::{paved, rect, scripted};
use crate::world::World;

/// Snow on the marking layer of all lawn.
const SNOW: &str = r#"AddRule(name: "Snow", pattern: {"0,0": Is(["lawn"])}, tiles: ["snow"])"#;

#[track_caller]
fn world(edits: &str) -> World {
    scripted(&paved(), edits)
}

/// The last letters of the keys on the street's marking layer.
fn markings(world: &World, x: i32, y: i32, width: i32, height: i32) -> Vec<String> {
    letters(world, "marking", rect(x, y, width, height))
}
