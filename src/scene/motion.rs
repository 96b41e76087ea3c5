//! Where an entity is at a moment: at rest, or somewhere on the loop of its route.

use glam::{DVec2, DVec3};

use crate::world::{Catalog, Entity, EntityType, Floor, PlacedEntity, PrefabId, TileRect, Value};

/// How far beyond a view, in tiles, to search for entities whose routes may bring them into it.
pub const ROUTE_REACH: i32 = 256;
/// The most tiles, before a corner and after it, over which an entity turns.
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

/// The shorter turn from one heading to another, in degrees clockwise.
pub fn turn_between(from: f32, to: f32) -> f32 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

/// The tiles that an entity covers, at rest or anywhere on its route.
pub fn range_of(entity: &Entity, catalog: &Catalog) -> TileRect {
    let of_type = || catalog.entity_type(entity.type_key.as_str())?.properties.get("route");
    let Some(Value::Route(route)) = entity.properties.get("route").or_else(of_type) else { return entity.rect() };
    route.iter().map(|stop| TileRect::single(entity.at.offset(stop.0, stop.1))).fold(entity.rect(), TileRect::union)
}

/// A straight part of a route. Its ends are in metres from where the entity rests.
pub(super) struct Leg {
    pub from: DVec3,
    pub to: DVec3,
    /// How far round the loop it starts.
    pub start: f64,
    pub length: f64,
    heading: f32,
}

/// The loop that an entity goes round. It has no legs if the entity stays at rest.
pub(super) struct Circuit {
    pub at_rest: Pose,
    pub legs: Vec<Leg>,
    pub length: f64,
    /// Tiles a second, never below 0.
    pub speed: f64,
}

impl Circuit {
    pub fn of(placed: &PlacedEntity, entity_type: &EntityType) -> Self {
        let entity = &placed.entity;
        let property = |name| entity.properties.get(name).or_else(|| entity_type.properties.get(name));
        let number = |name| property(name).and_then(Value::as_number).filter(|number| number.is_finite());
        let level = f64::from(placed.floor.number()) + number("altitude").filter(|_| entity_type.flies).unwrap_or(0.0);
        let at_rest =
            Pose { position: entity.position(), altitude: level as f32, heading: entity.heading, is_moving: false };
        let speed = number("speed").unwrap_or(1.0);
        let mut circuit = Self { at_rest, legs: Vec::new(), length: 0.0, speed: speed.abs() };
        let route = match property("route") {
            Some(Value::Route(route)) if speed != 0.0 && !route.is_empty() => route,
            _ => return circuit,
        };
        let in_order = (0..route.len()).map(|index| route[if speed < 0.0 { route.len() - 1 - index } else { index }]);
        let stops = in_order.map(|stop| DVec3::new(stop.0.into(), stop.1.into(), f64::from(stop.2 * Floor::METRES)));
        let mut from = DVec3::ZERO;
        for to in stops.chain([DVec3::ZERO]) {
            let length = from.distance(to);
            if length.is_normal() {
                // Straight up or down, it faces the way that it did.
                let last = circuit.legs.last().map_or(entity.heading, |leg| leg.heading);
                let heading = if from.truncate() == to.truncate() { last } else { heading_of((to - from).truncate()) };
                circuit.legs.push(Leg { from, to, start: circuit.length, length, heading });
                (circuit.length, from) = (circuit.length + length, to);
            }
        }
        circuit
    }

    /// Where the entity is after going some distance. It is halfway through each turn as it passes the corner.
    pub fn pose(&self, travelled: f64) -> Pose {
        let (count, along) = (self.legs.len(), travelled.rem_euclid(self.length));
        let Some(index) = self.legs.iter().rposition(|leg| leg.start <= along) else { return self.at_rest };
        let [before, leg, after] = [count - 1, 0, 1].map(|step| &self.legs[(index + step) % count]);
        let into = along - leg.start;
        // A sharper turn is made in less room, so that nothing slides sideways for long.
        let swing = |from: &Leg, to: &Leg, away: f64| {
            let turn = turn_between(from.heading, to.heading);
            let room = (TURN * (1.0 - f64::from(turn.abs()) / 270.0)).min(leg.length / 2.0);
            turn / 2.0 * (1.0 - away / room).max(0.0) as f32
        };
        // It sets off already facing along its first leg.
        let unfinished = if index == 0 && travelled == along { 0.0 } else { swing(before, leg, into) };
        let here = leg.from.lerp(leg.to, into / leg.length);
        Pose {
            position: self.at_rest.position + here.truncate(),
            altitude: self.at_rest.altitude + here.z as f32 / Floor::METRES,
            heading: (leg.heading - unfinished + swing(leg, after, leg.length - into)).rem_euclid(360.0),
            is_moving: true,
        }
    }
}

/// Where an entity is after `clock` seconds, facing the way that it goes.
///
/// It reads the properties `route`, `speed` (tiles a second) and, for a flyer, `altitude` (floors above its own).
pub fn pose_at(placed: &PlacedEntity, entity_type: &EntityType, clock: f64) -> Pose {
    let circuit = Circuit::of(placed, entity_type);
    circuit.pose(clock * circuit.speed)
}

/// A vessel in the air.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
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
