//! Custom properties, and entities with their own sprites, positions and polygons.

mod exports;
mod geometry;
mod properties;
mod window;

use glam::DVec2;

use crate::edit::primitives::entities;
use crate::world::{Entity, World};

/// The entities with a name, one for each instance that holds one.
fn all_named(world: &World, name: &str) -> Vec<Entity> {
    let all = entities::all(world).unwrap().into_iter().map(|placed| placed.entity);
    all.filter(|entity| entity.name == name).collect()
}

#[track_caller]
fn named(world: &World, name: &str) -> Entity {
    let [only] = all_named(world, name).try_into().unwrap();
    only
}

fn points<const N: usize>(points: [(f64, f64); N]) -> Vec<DVec2> {
    points.map(DVec2::from).into()
}
