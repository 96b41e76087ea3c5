//! Where the overmap's objects are on their routes, when no game is moving them.

use glam::DVec3;

use super::airframe::Airframe;
use super::craft::{Craft, Order};
use crate::scene::motion::VesselPose;
use crate::world::World;

/// Seconds after which an object is taken never to arrive.
const FOREVER: f64 = 1e12;

/// One round of a route.
pub struct Lap {
    /// Wherever the velocity changes: the seconds flown, and the unwrapped position with its height in metres.
    pub corners: Vec<(f64, DVec3)>,
    /// How long it takes, unless the object never gets round.
    seconds: Option<f64>,
}

impl Airframe<'_> {
    /// As it starts, with electricity that never runs out.
    fn tireless(self) -> Craft {
        Craft { charge: None, ..Craft::new(self.object, self.size) }
    }

    pub fn lap(self) -> Lap {
        let mut craft = self.tireless();
        let (mut clock, mut position) = (0.0, craft.position);
        let mut corners = vec![(clock, position.extend(craft.metres))];
        for index in 0..=self.object.route.len() {
            while !self.is_at(&craft, self.stop(index)) {
                craft.order = Order::Route(index);
                let (next, seconds) = self.stretch(&craft, FOREVER);
                if seconds >= FOREVER {
                    return Lap { corners, seconds: None };
                }
                clock += seconds;
                position += self.size.point_delta(craft.position, next.position);
                corners.push((clock, position.extend(next.metres)));
                craft = next;
            }
        }
        Lap { corners, seconds: (clock > 0.0).then_some(clock) }
    }

    fn after(self, clock: f64) -> Craft {
        let clock = clock.clamp(0.0, FOREVER);
        // The first lap differs from the rest, because it does not start with a turn.
        let mut left = self.lap().seconds.filter(|&lap| clock > lap).map_or(clock, |lap| lap + clock % lap);
        let mut craft = self.tireless();
        while left > 0.0 {
            let (next, seconds) = self.stretch(&craft, left);
            (craft, left) = (next, left - seconds);
        }
        craft
    }
}

/// Where each vessel is on its route after `clock` seconds. That is where a game would have it, ignoring collisions and
/// fuel.
pub fn vessels_at(world: &World, clock: f64) -> Vec<VesselPose> {
    let poses = world.objects().filter_map(|(_, object)| {
        let prefab = object.vessel?;
        Some(Airframe { object, size: world.size(), rules: &world.settings().aviation }.after(clock).pose(prefab))
    });
    poses.collect()
}
