//! Guessing the floor and the role of each of a map's layers.

use std::collections::BTreeSet;

use super::exported;
use crate::import::model::{self, Map};
use crate::import::options::Assignment;
use crate::world::{Floor, Role, World};

/// Words in a layer's name that suggest its role.
const HINTS: [(Role, &[&str]); 6] = [
    (Role::Wall, &["wall", "collision"]),
    (Role::Overhead, &["overhead", "above", "canopy", "roof", "foreground"]),
    (Role::Ground, &["ground", "floor", "terrain", "road", "path", "water", "marking"]),
    (Role::Object, &["object", "furniture", "prop", "tree"]),
    (Role::Pipe, &["pipe"]),
    (Role::Cable, &["cable"]),
];

/// An assignment for each layer that is to be imported, from the bottom up. `changes` overrule the guesses.
pub fn assigned(world: &World, map: &Map, changes: &[Assignment]) -> Vec<Assignment> {
    let is_native = exported::is_native(world, map);
    let mut floors_with_objects = BTreeSet::new();
    let assign = |(index, layer): (usize, &model::Layer)| {
        let role = layer.holds_tiles().then(|| {
            let name = layer.name.to_lowercase();
            let hinted =
                HINTS.iter().find(|(_, words)| words.iter().any(|word| name.contains(word))).map(|&(role, _)| role);
            // Objects cast shadows and are sorted with people, which suits only tall art and what lies over it.
            let is_tall = layer.used_tiles().into_iter().any(|tile| map.overhangs(tile));
            let is_flat = !is_tall && !floors_with_objects.contains(&layer.floor);
            let role = match layer.role.or(hinted).unwrap_or(if is_flat { Role::Ground } else { Role::Object }) {
                // A roof layer shows only over indoor tiles, and newly imported tiles are not indoor.
                Role::Roof if !is_native => Role::Overhead,
                role => role,
            };
            floors_with_objects.extend(matches!(role, Role::Object | Role::Overhead).then_some(layer.floor));
            role
        });
        // A roof is exported on the floor above the room that stores it.
        let floor = layer.floor.number() - i32::from(role == Some(Role::Roof));
        let floor = Floor::level(floor.min(Floor::HIGHEST.number()));
        let mut assignment = Assignment { name: layer.name.clone(), index: Some(index), floor, role };
        for change in changes {
            if change.matches(&assignment) {
                assignment.floor = change.floor;
                assignment.role = assignment.role.map(|guessed| change.role.unwrap_or(guessed));
            }
        }
        assignment
    };
    map.layers.iter().enumerate().filter(|(_, layer)| !(is_native && layer.is_derived)).map(assign).collect()
}
