//! Guessing the floor and the role of each of a map's layers.

use std::collections::BTreeSet;

use super::art;
use crate::import::model::{self, LayerContent, Map};
use crate::import::options::Assignment;
use crate::world::{Floor, Role, World};

/// Words in a layer's name that suggest its role.
const HINTS: [(Role, &[&str]); 5] = [
    (Role::Wall, &["wall", "collision"]),
    (Role::Overhead, &["overhead", "above", "canopy", "roof", "foreground"]),
    (Role::Ground, &["ground", "floor", "terrain", "road", "path", "water", "marking"]),
    (Role::Pipe, &["pipe"]),
    (Role::Cable, &["cable"]),
];

/// An assignment for each layer that is to be imported, from the bottom up.
pub fn guess(world: &World, map: &Map) -> Vec<Assignment> {
    let is_native = art::is_native(world, map);
    let mut floors_with_tiles = BTreeSet::new();
    let assign = |(index, layer): (usize, &model::Layer)| {
        let role = matches!(layer.content, LayerContent::Tiles(_)).then(|| {
            let name = layer.name.to_lowercase();
            let hinted =
                HINTS.iter().find(|(_, words)| words.iter().any(|word| name.contains(word))).map(|&(role, _)| role);
            let by_order = if floors_with_tiles.insert(layer.floor) { Role::Ground } else { Role::Object };
            match layer.role.or(hinted).unwrap_or(by_order) {
                // A roof layer shows only over indoor tiles, and newly imported tiles are not indoor.
                Role::Roof if !is_native => Role::Overhead,
                role => role,
            }
        });
        // A roof is exported on the floor above the room that stores it.
        let floor = layer.floor.number() - i32::from(role == Some(Role::Roof));
        let floor = Floor::level(floor.min(Floor::HIGHEST.number()));
        Assignment { name: layer.name.clone(), index: Some(index), floor, role }
    };
    map.layers.iter().enumerate().filter(|(_, layer)| !(is_native && layer.is_derived)).map(assign).collect()
}
