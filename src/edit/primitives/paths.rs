//! Adding and changing flight paths.

use glam::DVec2;

use super::store::{self, random_bits, unused_name};
use crate::edit::outcome::{Outcome, Refusal};
use crate::world::{Document, DocumentKey, FlightPath, PathId, PathPoint, World};

/// A point rounded to hundredths, which keeps the file readable.
pub fn point(world: &World, position: DVec2, altitude: f32) -> PathPoint {
    let position = (world.size().wrap_point(position) * 100.0).round() / 100.0;
    PathPoint(position.x, position.y, (altitude.max(0.0) * 100.0).round() / 100.0)
}

pub fn get(world: &World, id: PathId) -> Option<&FlightPath> {
    world.flight_paths().find(|&(held, _)| held == id).map(|(_, path)| &**path)
}

pub fn add(world: &mut World) -> Outcome<PathId> {
    let path = FlightPath::new(&unused_name("Flight", world.flight_paths().map(|(_, path)| path.name.as_str())));
    let id = PathId::from_bits(random_bits());
    store::put(world, DocumentKey::FlightPath(id), Document::FlightPath(path.into()))?;
    Ok(id)
}

pub fn change(world: &mut World, id: PathId, change: impl FnOnce(&mut FlightPath)) -> Outcome {
    let mut path = get(world, id).cloned().ok_or(Refusal("That flight path no longer exists".into()))?;
    change(&mut path);
    store::put(world, DocumentKey::FlightPath(id), Document::FlightPath(path.into()))
}
