//! Every overmap object, and how they meet.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::DVec2;

use super::craft::{Condition, Craft};
use crate::scene::depth::DepthRules;
use crate::scene::motion::VesselPose;
use crate::world::{Floor, ObjectId, OvermapObject, Settings, World, WorldSize};

/// The longest simulation step, in seconds. It is short enough that no object passes through another.
const LONGEST_STEP: f64 = 0.1;

/// Something that happened to an overmap object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SkyEvent {
    /// The first has stopped, because the second is in its way on the same z-level.
    Blocked(ObjectId, ObjectId),
    /// They met above the crash speed, and both are coming down.
    Collided(ObjectId, ObjectId),
    /// It has come to rest on the ground.
    Landed(ObjectId),
    /// It has left the ground.
    TookOff(ObjectId),
    /// It has hit the ground without power.
    Crashed(ObjectId),
}

/// The state of every overmap object. Simulating them needs no chunks.
#[derive(Clone)]
pub struct Sky {
    size: WorldSize,
    settings: Settings,
    pub(crate) crafts: BTreeMap<ObjectId, (Arc<OvermapObject>, Craft)>,
    blocked: BTreeSet<ObjectId>,
}

impl Sky {
    /// With each object where the designer placed it.
    pub(crate) fn new(world: &World) -> Self {
        let crafts =
            world.objects().map(|(id, object)| (id, (object.clone(), Craft::new(object, world.size())))).collect();
        Self { size: world.size(), settings: world.settings().clone(), crafts, blocked: BTreeSet::new() }
    }

    /// Every object with its definition and its state, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = (ObjectId, &OvermapObject, &Craft)> {
        self.crafts.iter().map(|(&id, (object, craft))| (id, &**object, craft))
    }

    /// The definition and the state of one object.
    pub fn get(&self, id: ObjectId) -> Option<(&OvermapObject, &Craft)> {
        self.crafts.get(&id).map(|(object, craft)| (&**object, craft))
    }

    /// The z-level of a height: 1 on the ground, and one more for each band of sky entered.
    pub fn z_level(&self, metres: f64) -> i32 {
        DepthRules(&self.settings).z_level(metres as f32 / Floor::METRES)
    }

    /// The vessels that are in the air, for [`crate::scene::View::vessels`].
    pub fn poses(&self) -> Vec<VesselPose> {
        let pose = |(_, object, craft): (_, &OvermapObject, &Craft)| {
            let prefab = object.vessel.filter(|_| !craft.is_on_the_ground())?;
            let altitude = craft.metres as f32 / Floor::METRES;
            Some(VesselPose { prefab, position: craft.position, altitude, heading: craft.heading })
        };
        self.iter().filter_map(pose).collect()
    }

    /// The object on a z-level whose square holds a point.
    pub fn object_at(&self, position: DVec2, z_level: i32) -> Option<ObjectId> {
        let holds = |(_, object, craft): &(_, &OvermapObject, &Craft)| {
            self.z_level(craft.metres) == z_level
                && self.size.point_delta(craft.position, position).abs().max_element() <= object.reach()
        };
        self.iter().find(holds).map(|(id, ..)| id)
    }

    /// For each object, those that are close enough to meet it within some seconds, in order of id.
    fn neighbours(&self, seconds: f64) -> BTreeMap<ObjectId, Vec<ObjectId>> {
        let range = |object: &OvermapObject| {
            object.reach() + object.speed * self.settings.aviation.boost.max(1.0) * seconds + 1.0
        };
        let mut eastward = Vec::from_iter(
            self.iter().map(|(id, object, craft)| (id, self.size.wrap_point(craft.position), range(object))),
        );
        eastward.sort_by(|a, b| a.1.x.total_cmp(&b.1.x));
        let widest = eastward.iter().map(|&(.., range)| range).fold(0.0, f64::max);
        let width = f64::from(self.size.tiles().width);
        let mut neighbours: BTreeMap<_, Vec<_>> = self.crafts.keys().map(|&id| (id, Vec::new())).collect();
        for (index, &(id, position, range)) in eastward.iter().enumerate() {
            let ahead = eastward[index + 1..].iter().chain(&eastward[..index]);
            let within = ahead.take_while(|(_, theirs, _)| (theirs.x - position.x).rem_euclid(width) < range + widest);
            for &(other, theirs, their_range) in within {
                if self.size.point_delta(position, theirs).abs().max_element() < range + their_range {
                    neighbours.entry(id).or_default().push(other);
                    neighbours.entry(other).or_default().push(id);
                }
            }
        }
        neighbours.values_mut().for_each(|others| others.sort_unstable());
        neighbours
    }

    /// The object that a move would run into, if any. Two that already overlap may move, so that they can separate.
    fn in_the_way(&self, id: ObjectId, next: &Craft, near: &[ObjectId]) -> Option<ObjectId> {
        let (object, now) = &self.crafts[&id];
        let meets = |ours: &Craft, other: &OvermapObject, theirs: &Craft| {
            self.z_level(ours.metres) == self.z_level(theirs.metres)
                && self.size.point_delta(ours.position, theirs.position).abs().max_element()
                    < object.reach() + other.reach()
        };
        let runs_into = |other: &ObjectId| {
            let (other, theirs) = &self.crafts[other];
            next.has_power() && meets(next, other, theirs) && !meets(now, other, theirs)
        };
        near.iter().copied().find(runs_into)
    }

    pub(crate) fn advance(&mut self, seconds: f64) -> Vec<SkyEvent> {
        let steps = (seconds / LONGEST_STEP).ceil();
        let neighbours = self.neighbours(seconds);
        let mut events = Vec::new();
        for (&id, near) in (0..steps as u64).flat_map(|_| &neighbours) {
            let (object, now) = &self.crafts[&id];
            let mut next = now.after(seconds / steps, object, self.size, &self.settings.aviation);
            if let Some(other) = self.in_the_way(id, &next, near) {
                let theirs = &self.crafts[&other].1;
                let closing = (next.velocity - theirs.velocity).extend(next.climb - theirs.climb).length();
                next = Craft { velocity: DVec2::ZERO, climb: 0.0, charge: next.charge, ..now.clone() };
                if closing > self.settings.aviation.crash_speed {
                    for craft in [&mut next].into_iter().chain(self.crafts.get_mut(&other).map(|(_, craft)| craft)) {
                        craft.condition =
                            if craft.is_on_the_ground() { Condition::Crashed } else { Condition::Stricken };
                    }
                    events.push(SkyEvent::Collided(id, other));
                } else if self.blocked.insert(id) {
                    events.push(SkyEvent::Blocked(id, other));
                }
            } else {
                self.blocked.remove(&id);
            }
            let Some((_, craft)) = self.crafts.get_mut(&id) else { continue };
            events.extend(match (craft.is_on_the_ground(), next.condition) {
                (false, Condition::Landed) => Some(SkyEvent::Landed(id)),
                (false, Condition::Crashed) => Some(SkyEvent::Crashed(id)),
                (true, Condition::Flying) => Some(SkyEvent::TookOff(id)),
                _ => None,
            });
            *craft = next;
        }
        events
    }
}
