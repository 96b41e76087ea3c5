//! The state of one overmap object, and what it can be told to do.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::scene::motion::{VesselPose, heading_of};
use crate::world::text::is_default;
use crate::world::{Floor, OvermapObject, PrefabId, SkyPoint, WorldSize};

/// What an object is told to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// Follow its route, toward the stop with this index. One past the last is where it started.
    Route(usize),
    /// Go to a point and hold there.
    FlyTo(SkyPoint),
    /// Go over a point, in tiles, turn north, and then come down on it. A vessel climbs over buildings on its way.
    Land(DVec2),
    /// Answer the helm. A vessel stops short of buildings.
    Helm(Helm),
    /// Go back to its route, at the stop with this index. A vessel climbs over buildings on its way.
    Rejoin(usize),
}

/// The levers of a helm. Each is from −1 to 1, and stays where it is put.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Helm {
    /// The share of its speed at which the object goes ahead. Below 0 it goes astern.
    pub throttle: f64,
    /// How fast it turns clockwise. It turns even at rest.
    pub rudder: f64,
    /// The share of its rate of climb at which it rises. Below 0 it sinks.
    pub climb: f64,
}

impl Helm {
    /// Metres below which the helm does not take an object. Only [`Order::Land`] brings it the rest of the way.
    pub const LOWEST: f64 = 2.0;

    /// A helm with its levers set.
    pub const fn new(throttle: f64, rudder: f64, climb: f64) -> Self {
        Self { throttle, rudder, climb }
    }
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
    /// The clear ground, in tiles, that a vessel without power is drifting down to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub crash_site: Option<DVec2>,
    /// The session's clock when a vessel last came to rest on the ground.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) grounded_at: f64,
}

impl Craft {
    pub(crate) fn new(object: &OvermapObject, size: WorldSize) -> Self {
        let position = size.wrap_point(object.at.position());
        let first_stop = object.route.first().filter(|_| object.at.2 > 0.0);
        let way = first_stop.map(|stop| size.point_delta(position, stop.position()));
        Self {
            position,
            metres: object.at.2,
            heading: way.filter(|&way| way != DVec2::ZERO).map_or(0.0, heading_of),
            velocity: DVec2::ZERO,
            climb: 0.0,
            order: Order::Route(0),
            condition: if object.at.2 > 0.0 { Condition::Flying } else { Condition::Landed },
            is_switched_on: true,
            is_boosting: false,
            charge: object.charge,
            gas: object.gas,
            crash_site: None,
            grounded_at: 0.0,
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

    /// The point of the ground that it has been told to come down on, if any.
    pub(crate) fn landing_point(&self) -> Option<DVec2> {
        match self.order {
            Order::Land(site) => Some(site),
            Order::FlyTo(point) if point.2 <= 0.0 => Some(point.position()),
            _ => None,
        }
    }

    /// The same object, stopped where it is, having used the fuel that `next` has.
    pub(crate) fn halted(&self, next: &Self) -> Self {
        Self { velocity: DVec2::ZERO, climb: 0.0, charge: next.charge, gas: next.gas, ..self.clone() }
    }

    pub(super) fn pose(&self, prefab: PrefabId) -> VesselPose {
        let altitude = self.metres as f32 / Floor::METRES;
        VesselPose { prefab, position: self.position, altitude, heading: self.heading }
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        match self.order {
            Order::Route(_) | Order::Rejoin(_) => {}
            Order::FlyTo(point) => point.validate()?,
            Order::Land(site) => SkyPoint::over(site, 0.0).validate()?,
            Order::Helm(Helm { throttle, rudder, climb }) => {
                if ![throttle, rudder, climb].iter().all(|lever| lever.abs() <= 1.0) {
                    return Err("each lever of a helm is from -1 to 1".into());
                }
            }
        }
        let rates =
            [self.velocity.x, self.velocity.y, self.climb, self.heading.into(), self.gas, self.charge.unwrap_or(0.0)];
        if !rates.iter().all(|rate| rate.abs() <= 1e9) || !self.grounded_at.is_finite() {
            return Err("an overmap object has a speed, a store or a time that is not a number".into());
        }
        self.crash_site.iter().try_for_each(|&site| SkyPoint::over(site, 0.0).validate())?;
        SkyPoint::over(self.position, self.metres).validate()
    }
}
