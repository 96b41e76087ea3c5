//! One overmap object in flight.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::scene::motion::heading_of;
use crate::world::{Aviation, Lift, OvermapObject, SkyPoint, WorldSize};

/// Metres a second squared.
pub(crate) const GRAVITY: f64 = 9.8;
/// Degrees a second.
const TURN_RATE: f64 = 30.0;

/// What an object is told to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// Follow its route, toward the stop with this index. One past the last is where it started.
    Route(usize),
    /// Go to a point and hold there.
    FlyTo(SkyPoint),
    /// Go over a point, in tiles, and then come down on it.
    Land(DVec2),
}

/// Whether an overmap object is in the air, and whether it is intact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Condition {
    /// In the air.
    Flying,
    /// On the ground, and able to take off.
    Landed,
    /// It has hit another object, and is coming down.
    Stricken,
    /// A wreck on the ground.
    Crashed,
}

/// The state of an overmap object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Craft {
    /// Its position in tiles, wrapped.
    pub position: DVec2,
    /// Its height above the ground, in metres.
    pub metres: f64,
    /// Degrees clockwise from north.
    pub heading: f32,
    /// Its horizontal velocity, in tiles a second.
    pub velocity: DVec2,
    /// Metres a second upward.
    pub climb: f64,
    /// What it has been told to do.
    pub order: Order,
    /// Whether it is in the air, and whether it is intact.
    pub condition: Condition,
    /// Whether its power is switched on. See also [`Self::has_power`].
    pub is_switched_on: bool,
    /// Whether it has been told to burn gas for speed.
    pub is_boosting: bool,
    /// Seconds of electricity left, unless it never runs out.
    pub charge: Option<f64>,
    /// Seconds of gas left.
    pub gas: f64,
}

impl Craft {
    pub(crate) fn new(object: &OvermapObject, size: WorldSize) -> Self {
        let position = size.wrap_point(object.at.position());
        Self {
            position,
            metres: object.at.2,
            heading: object.route.first().map_or(0.0, |stop| heading_of(size.point_delta(position, stop.position()))),
            velocity: DVec2::ZERO,
            climb: 0.0,
            order: Order::Route(0),
            condition: if object.at.2 > 0.0 { Condition::Flying } else { Condition::Landed },
            is_switched_on: true,
            is_boosting: false,
            charge: object.charge,
            gas: object.gas,
        }
    }

    /// Whether it is switched on, has electricity left, and is not wrecked.
    pub fn has_power(&self) -> bool {
        self.is_switched_on
            && self.charge != Some(0.0)
            && matches!(self.condition, Condition::Flying | Condition::Landed)
    }

    /// Whether it has landed or crashed.
    pub fn is_on_the_ground(&self) -> bool {
        matches!(self.condition, Condition::Landed | Condition::Crashed)
    }

    fn target(&self, object: &OvermapObject, size: WorldSize) -> (DVec2, f64) {
        let point = match self.order {
            Order::Route(index) => object.route.get(index).copied().unwrap_or(object.at),
            Order::FlyTo(point) => point,
            Order::Land(site) => {
                return (site, if size.point_delta(self.position, site).length() < 0.01 { 0.0 } else { self.metres });
            }
        };
        (point.position(), point.2)
    }

    /// Where it would be after a short time, if nothing were in its way.
    pub(crate) fn after(&self, seconds: f64, object: &OvermapObject, size: WorldSize, rules: &Aviation) -> Self {
        let mut next = self.clone();
        let (goal, goal_metres) = self.target(object, size);
        let way = size.point_delta(self.position, goal);
        if self.is_on_the_ground()
            && (!self.has_power() || goal_metres <= 0.0 && way.length() < 0.01 || matches!(self.order, Order::Land(_)))
        {
            return next;
        }
        if self.has_power() {
            let boosts = self.is_boosting && self.gas > 0.0 && way != DVec2::ZERO;
            let speed = object.speed * if boosts { rules.boost } else { 1.0 };
            let rate = if object.lift == Lift::Repulsors { rules.repulsor_climb } else { rules.gas_climb };
            next.velocity = (way / seconds).clamp_length_max(speed);
            next.climb = ((goal_metres - self.metres) / seconds).clamp(-rate, rate);
            next.gas = (self.gas - if boosts { seconds } else { 0.0 }).max(0.0);
            next.charge = self.charge.map(|charge| (charge - seconds).max(0.0));
        } else {
            next.velocity = DVec2::ZERO;
            next.climb = if object.lift == Lift::Repulsors { self.climb - GRAVITY * seconds } else { -rules.sink };
        }
        next.position = size.wrap_point(self.position + next.velocity * seconds);
        next.metres = Some(self.metres + next.climb * seconds).filter(|&metres| metres > 1e-6).unwrap_or(0.0);
        if next.velocity.length() > 0.01 {
            let turn = (heading_of(next.velocity) - self.heading + 180.0).rem_euclid(360.0) - 180.0;
            next.heading = (self.heading + turn.clamp(-(TURN_RATE * seconds) as f32, (TURN_RATE * seconds) as f32))
                .rem_euclid(360.0);
        }
        let has_arrived =
            size.point_delta(next.position, goal).length() < 0.01 && (next.metres - goal_metres).abs() < 0.01;
        if let Order::Route(index) = self.order
            && has_arrived
        {
            next.order = Order::Route((index + 1) % (object.route.len() + 1));
        }
        next.condition = match (next.metres > 0.0, self.has_power()) {
            (true, true) => Condition::Flying,
            (true, false) => self.condition,
            // At height 0 it counts as landed only once it has arrived.
            (false, true) => {
                if has_arrived {
                    Condition::Landed
                } else {
                    Condition::Flying
                }
            }
            (false, false) => Condition::Crashed,
        };
        if next.is_on_the_ground() {
            (next.velocity, next.climb, next.heading) = (DVec2::ZERO, 0.0, 0.0);
        }
        next
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        let target = match self.order {
            Order::Route(index) => SkyPoint(index.min(100_000) as f64, 0.0, 0.0),
            Order::FlyTo(point) => point,
            Order::Land(site) => SkyPoint::over(site, 0.0),
        };
        let rates =
            [self.velocity.x, self.velocity.y, self.climb, self.heading.into(), self.gas, self.charge.unwrap_or(0.0)];
        if !rates.iter().all(|rate| rate.abs() <= 1e9) {
            return Err("an overmap object has a speed or a store that is not a number".into());
        }
        target.validate().and(SkyPoint::over(self.position, self.metres).validate())
    }
}
