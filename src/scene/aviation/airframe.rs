//! Moving one overmap object, by its order and its power.
//!
//! A flight is cut into *stretches* of constant velocity. One on a route ends exactly where the velocity changes, so an
//! hour flown at once ends in the same place as an hour flown frame by frame.

use glam::DVec2;

use super::craft::{Condition, Craft, Helm, Order};
use crate::scene::motion::{heading_of, turn_between};
use crate::world::{Aviation, Lift, OvermapObject, SkyPoint, WorldSize};

/// Metres a second squared.
pub const GRAVITY: f64 = 9.8;
/// Degrees a second.
const TURN_RATE: f64 = 30.0;
/// Metres within which two places are the same.
const SAME_PLACE: f64 = 1e-6;
/// Seconds in which the helm's throttle brings an object from rest to its speed.
const SECONDS_TO_SPEED: f64 = 2.5;
/// Seconds in which the helm's lever brings it to its rate of climb.
const SECONDS_TO_CLIMB: f64 = 0.5;
/// Tiles from its site at which an object that is landing starts to turn north.
const APPROACH: f64 = 20.0;
/// Metres a second at which even an object with no speed moves onto its site.
const DOCKING_SPEED: f64 = 1.0;
/// Metres to which an object rises before it sets off.
const LIFT_OFF: f64 = 10.0;
/// The most metres a second at which an object without power drifts toward its crash site.
const DRIFT: f64 = 15.0;
/// Metres at which it skims the ground, if it would otherwise come down short of that site.
const SKIM: f64 = 1.0;

/// The way that a heading points.
pub fn bow(heading: f32) -> DVec2 {
    DVec2::from_angle(f64::from(heading).to_radians()).rotate(DVec2::NEG_Y)
}

fn turned(heading: f32, toward: f32, most: f64) -> f32 {
    let turn = turn_between(heading, toward);
    if f64::from(turn.abs()) <= most { toward } else { (heading + (most as f32).copysign(turn)).rem_euclid(360.0) }
}

fn eased(value: f64, toward: f64, most: f64) -> f64 {
    value + (toward - value).clamp(-most, most)
}

/// An overmap object, with the rules that it flies by.
#[derive(Clone, Copy)]
pub struct Airframe<'a> {
    pub object: &'a OvermapObject,
    pub size: WorldSize,
    pub rules: &'a Aviation,
}

impl Airframe<'_> {
    /// Metres a second, up or down, under power.
    pub fn climb_rate(self) -> f64 {
        if self.object.lift == Lift::Repulsors { self.rules.repulsor_climb } else { self.rules.gas_climb }
    }

    /// A stop of its route. One past the last is where it started.
    pub fn stop(self, index: usize) -> SkyPoint {
        self.object.route.get(index).copied().unwrap_or(self.object.at)
    }

    fn is_over(self, craft: &Craft, point: DVec2) -> bool {
        self.size.point_delta(craft.position, point).length() <= SAME_PLACE
    }

    pub fn is_at(self, craft: &Craft, point: SkyPoint) -> bool {
        self.is_over(craft, point.position()) && (craft.metres - point.2).abs() <= SAME_PLACE
    }

    /// The first stop, from an index on, that it is not at already.
    fn next_stop(self, craft: &Craft, index: usize) -> Option<usize> {
        let count = self.object.route.len() + 1;
        (0..count).map(|ahead| (index.min(count - 1) + ahead) % count).find(|&stop| !self.is_at(craft, self.stop(stop)))
    }

    fn leaves_the_ground(self, craft: &Craft) -> bool {
        craft.has_power()
            && match craft.order {
                Order::Route(index) | Order::Rejoin(index) => self.next_stop(craft, index).is_some(),
                Order::FlyTo(point) => !self.is_at(craft, point),
                Order::Land(_) => false,
                Order::Helm(helm) => helm.climb > 0.0,
            }
    }

    /// Where one stretch of at most some seconds ends, if nothing is in the way, and how long it takes.
    pub fn stretch(self, now: &Craft, most: f64) -> (Craft, f64) {
        if now.is_on_the_ground() && !self.leaves_the_ground(now) {
            return (Craft { heading: 0.0, ..now.clone() }, most);
        }
        let (mut next, seconds) = if now.has_power() { self.powered(now, most) } else { (self.fall(now, most), most) };
        if next.is_on_the_ground() {
            (next.velocity, next.climb) = (DVec2::ZERO, 0.0);
        }
        (next, seconds)
    }

    fn powered(self, now: &Craft, most: f64) -> (Craft, f64) {
        let gas = Some(now.gas).filter(|&gas| now.is_boosting && gas > 0.0);
        let most = gas.into_iter().chain(now.charge).filter(|&left| left > 0.0).fold(most, f64::min);
        let speed = self.object.speed * if gas.is_some() { self.rules.boost } else { 1.0 };
        let now = &Craft { condition: Condition::Flying, crash_site: None, ..now.clone() };
        let (mut next, seconds) = match now.order {
            Order::Route(index) => self.follow_route(now, index, speed, most),
            Order::Rejoin(index) => self.rejoin(now, index, speed, most),
            Order::FlyTo(point) => self.fly_to(now, point, None, speed, most),
            Order::Land(site) => self.land(now, site, speed, most),
            Order::Helm(helm) => (self.answer_helm(now, helm, speed, most), most),
        };
        next.charge = now.charge.map(|charge| (charge - seconds).max(0.0));
        if let Some(gas) = gas.filter(|_| next.velocity != DVec2::ZERO) {
            next.gas = gas - seconds;
        }
        (next, seconds)
    }

    /// It moves and climbs at once, each at its own rate. It turns toward `facing`, or else the way that it goes.
    fn fly_to(self, now: &Craft, goal: SkyPoint, facing: Option<f32>, speed: f64, most: f64) -> (Craft, f64) {
        let (way, rise) = (self.size.point_delta(now.position, goal.position()), goal.2 - now.metres);
        let needed = |distance: f64, rate: f64| (distance > SAME_PLACE && rate > 0.0).then(|| distance / rate);
        let (across, up) = (needed(way.length(), speed), needed(rise.abs(), self.climb_rate()));
        let seconds = across.into_iter().chain(up).fold(most, f64::min);
        let mut next = now.clone();
        next.velocity = across.map_or(DVec2::ZERO, |across| way / across);
        next.climb = up.map_or(0.0, |up| rise / up);
        next.position = self.size.wrap_point(now.position + next.velocity * seconds);
        next.metres = now.metres + next.climb * seconds;
        if self.is_over(&next, goal.position()) {
            next.position = self.size.wrap_point(goal.position());
        }
        if (next.metres - goal.2).abs() <= SAME_PLACE {
            next.metres = goal.2;
        }
        if let Some(facing) = facing.or(across.map(|_| heading_of(way))) {
            next.heading = turned(now.heading, facing, TURN_RATE * seconds);
        }
        if goal.2 <= 0.0 && self.is_at(&next, goal) {
            next.condition = Condition::Landed;
        }
        (next, seconds)
    }

    fn follow_route(self, now: &Craft, index: usize, speed: f64, most: f64) -> (Craft, f64) {
        let Some(index) = self.next_stop(now, index) else {
            return self.fly_to(now, self.object.at, None, speed, most);
        };
        let (mut next, seconds) = self.fly_to(now, self.stop(index), None, speed, most);
        let passed = usize::from(self.is_at(&next, self.stop(index)));
        next.order = Order::Route((index + passed) % (self.object.route.len() + 1));
        (next, seconds)
    }

    fn rejoin(self, now: &Craft, index: usize, speed: f64, most: f64) -> (Craft, f64) {
        let stop = self.stop(index);
        if self.is_over(now, stop.position()) {
            self.follow_route(now, index, speed, most)
        } else if now.metres < LIFT_OFF {
            self.fly_to(now, SkyPoint::over(now.position, LIFT_OFF), None, speed, most)
        } else {
            self.fly_to(now, SkyPoint(stop.0, stop.1, stop.2.max(LIFT_OFF)), None, speed, most)
        }
    }

    /// It comes down only once its bow is to the north, which is how its decks will lie on the planet.
    fn land(self, now: &Craft, site: DVec2, speed: f64, most: f64) -> (Craft, f64) {
        let is_near = self.size.point_delta(now.position, site).length() < APPROACH;
        let metres = match (self.is_over(now, site), is_near) {
            (true, _) if now.heading == 0.0 => 0.0,
            (_, true) => now.metres.max(SKIM),
            _ => now.metres.max(LIFT_OFF),
        };
        self.fly_to(now, SkyPoint::over(site, metres), is_near.then_some(0.0), speed.max(DOCKING_SPEED), most)
    }

    fn answer_helm(self, now: &Craft, helm: Helm, top_speed: f64, seconds: f64) -> Craft {
        let rate = self.climb_rate();
        let thrust = self.object.speed.max(DOCKING_SPEED) / SECONDS_TO_SPEED * seconds;
        let speed = eased(now.velocity.dot(bow(now.heading)), helm.throttle * top_speed, thrust);
        let heading = (now.heading + (helm.rudder * TURN_RATE * seconds) as f32).rem_euclid(360.0);
        let velocity = bow(heading) * speed;
        let climb = eased(now.climb, helm.climb * rate, rate / SECONDS_TO_CLIMB * seconds);
        let lowest = Helm::LOWEST.min(now.metres + rate * seconds);
        let metres = (now.metres + climb * seconds).clamp(lowest, SkyPoint::MAX_METRES);
        let position = self.size.wrap_point(now.position + velocity * seconds);
        Craft { position, metres, heading, velocity, climb: (metres - now.metres) / seconds, ..now.clone() }
    }

    /// Repulsors drop and gas sinks. With a crash site, it drifts and swings north so as to arrive as it hits.
    fn fall(self, now: &Craft, seconds: f64) -> Craft {
        let mut next = Craft { velocity: DVec2::ZERO, ..now.clone() };
        let seconds_left = if self.object.lift == Lift::Repulsors {
            next.climb -= GRAVITY * seconds;
            (now.climb + (now.climb.powi(2) + 2.0 * GRAVITY * now.metres).sqrt()) / GRAVITY
        } else {
            next.climb = -self.rules.sink;
            now.metres / self.rules.sink
        };
        next.metres = (now.metres + next.climb * seconds).min(SkyPoint::MAX_METRES);
        if let Some(site) = now.crash_site {
            let seconds_left = seconds_left.max(seconds);
            next.velocity = (self.size.point_delta(now.position, site) / seconds_left).clamp_length_max(DRIFT);
            next.position = self.size.wrap_point(now.position + next.velocity * seconds);
            let swing = f64::from(turn_between(now.heading, 0.0).abs()) / seconds_left;
            next.heading = turned(now.heading, 0.0, swing * seconds);
            if next.metres < SKIM && self.size.point_delta(next.position, site).length() > 1.0 {
                (next.metres, next.climb) = (now.metres.min(SKIM), 0.0);
            }
        }
        if next.metres <= SAME_PLACE {
            next.position = next.crash_site.take().unwrap_or(next.position);
            (next.metres, next.heading, next.condition) = (0.0, 0.0, Condition::Crashed);
        }
        next
    }
}
