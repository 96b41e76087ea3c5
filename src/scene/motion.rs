//! Where an entity is at a moment: at rest, or somewhere on the loop of its route.

use glam::{DVec2, DVec3};

use crate::world::{Catalog, Entity, EntityType, Floor, PlacedEntity, PrefabId, TileRect, Value};

/// How far beyond a view, in tiles, to search for entities whose routes may bring them into it.
pub const ROUTE_REACH: i32 = 256;
/// Tiles over which an entity turns a corner.
const TURN: f64 = 1.5;

/// An entity's place at a moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Its position in tiles.
    pub position: DVec2,
    /// Its altitude in floors.
    pub altitude: f32,
    /// Degrees clockwise from north.
    pub heading: f32,
    /// Whether it is following a route.
    pub is_moving: bool,
}

/// The way that a step goes, in degrees clockwise from north.
pub fn heading_of(step: DVec2) -> f32 {
    step.x.atan2(-step.y).to_degrees().rem_euclid(360.0) as f32
}

/// The tiles that an entity covers, at rest or anywhere on its route.
pub fn range_of(entity: &Entity, catalog: &Catalog) -> TileRect {
    let of_type = || catalog.entity_type(entity.type_key.as_str())?.properties.get("route");
    let Some(Value::Route(route)) = entity.properties.get("route").or_else(of_type) else { return entity.rect() };
    route.iter().map(|stop| TileRect::single(entity.at.offset(stop.0, stop.1))).fold(entity.rect(), TileRect::union)
}

/// Where an entity is after `clock` seconds.
///
/// It reads the properties `route`, `speed` (tiles a second) and, for a flyer, `altitude` (floors above its own).
pub fn pose_at(placed: &PlacedEntity, entity_type: &EntityType, clock: f64) -> Pose {
    let entity = &placed.entity;
    let property = |name| entity.properties.get(name).or_else(|| entity_type.properties.get(name));
    let number = |name| property(name).and_then(Value::as_number).filter(|number| number.is_finite());
    let level = f64::from(placed.floor.number()) + number("altitude").filter(|_| entity_type.flies).unwrap_or(0.0);
    let at_rest =
        Pose { position: entity.position(), altitude: level as f32, heading: entity.heading, is_moving: false };
    let Some(Value::Route(route)) = property("route") else { return at_rest };

    let metres = f64::from(Floor::METRES);
    let stops = route.iter().map(|stop| DVec3::new(stop.0.into(), stop.1.into(), f64::from(stop.2) * metres));
    let points = || [DVec3::ZERO].into_iter().chain(stops.clone()).chain([DVec3::ZERO]);
    let legs = || points().zip(points().skip(1)).filter(|(from, to)| from != to);
    let length: f64 = legs().map(|(from, to)| from.distance(to)).sum();
    if !length.is_normal() {
        return at_rest;
    }
    let point_after = |distance: f64| {
        let mut left = distance.rem_euclid(length);
        for (from, to) in legs() {
            if left < from.distance(to) {
                return from.lerp(to, left / from.distance(to));
            }
            left -= from.distance(to);
        }
        DVec3::ZERO
    };
    let travelled = clock * number("speed").unwrap_or(1.0);
    let here = point_after(travelled);
    let facing = point_after(travelled + TURN) - point_after(travelled - TURN * 0.9);
    Pose {
        position: at_rest.position + here.truncate(),
        altitude: (level + here.z / metres) as f32,
        heading: heading_of(facing.truncate()),
        is_moving: true,
    }
}

/// A vessel in the air.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VesselPose {
    /// The prefab of its decks.
    pub prefab: PrefabId,
    /// Its middle, in tiles.
    pub position: DVec2,
    /// Its altitude in floors.
    pub altitude: f32,
    /// Degrees clockwise from north.
    pub heading: f32,
}
