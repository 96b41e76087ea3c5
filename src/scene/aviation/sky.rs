//! Every overmap object, and how they meet.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;

use super::airframe::Airframe;
use super::craft::{Condition, Craft};
use crate::scene::depth::DepthRules;
use crate::scene::motion::VesselPose;
use crate::world::{Floor, ObjectId, OvermapObject, Settings, World, WorldSize};

/// The longest simulation step, in seconds. It is short enough that no object passes through another.
const LONGEST_STEP: f64 = 0.1;
/// The most stretches in a step. Only a route whose stops nearly coincide has more, and it is then flown more slowly.
const MOST_STRETCHES: usize = 64;
/// Metres that an object must move before it is reported as held up again.
const CREEP: f64 = 2.0;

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
    /// A building has stopped a vessel that answers its helm.
    Obstructed(ObjectId),
    /// A vessel has given up its landing, because the site is no longer clear. It hovers where it is.
    WavedOff(ObjectId),
}

/// One stretch of an object's flight, before it is made.
pub(crate) struct Move<'a> {
    pub id: ObjectId,
    pub airframe: Airframe<'a>,
    pub now: &'a Craft,
    pub next: &'a mut Craft,
    pub seconds: f64,
}

/// The state of every overmap object. Simulating them needs no chunks.
#[derive(Clone)]
pub struct Sky {
    size: WorldSize,
    settings: Settings,
    pub(crate) crafts: BTreeMap<ObjectId, (Arc<OvermapObject>, Craft)>,
    /// Those that have been reported as held up, each with its position and its height at the time.
    blocked: BTreeMap<ObjectId, (DVec2, f64)>,
}

impl Sky {
    /// With each object where the designer placed it.
    pub(crate) fn new(world: &World) -> Self {
        let crafts =
            world.objects().map(|(id, object)| (id, (object.clone(), Craft::new(object, world.size())))).collect();
        Self { size: world.size(), settings: world.settings().clone(), crafts, blocked: BTreeMap::new() }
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
        self.crafts.keys().filter_map(|&id| self.pose(id)).collect()
    }

    /// Where one object's vessel is, if it has one and is in the air.
    pub fn pose(&self, id: ObjectId) -> Option<VesselPose> {
        let (object, craft) = self.get(id).filter(|(_, craft)| !craft.is_on_the_ground())?;
        Some(craft.pose(object.vessel?))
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

    /// Moves every object, over flat and empty ground.
    pub(crate) fn advance(&mut self, seconds: f64) -> Vec<SkyEvent> {
        self.advance_with(seconds, |_, _| None)
    }

    /// Moves every object. `pilot` may change each move for what is on the ground, and says if that held the object up.
    pub(crate) fn advance_with(
        &mut self,
        seconds: f64,
        mut pilot: impl FnMut(&Self, Move) -> Option<SkyEvent>,
    ) -> Vec<SkyEvent> {
        let steps = (seconds / LONGEST_STEP).ceil();
        let neighbours = self.neighbours(seconds);
        let mut events = Vec::new();
        for (&id, near) in (0..steps as u64).flat_map(|_| &neighbours) {
            let mut left = seconds / steps;
            for _ in 0..MOST_STRETCHES {
                let (object, now) = &self.crafts[&id];
                let airframe = Airframe { object, size: self.size, rules: &self.settings.aviation };
                let (mut next, taken) = airframe.stretch(now, left);
                let held_up = pilot(self, Move { id, airframe, now, next: &mut next, seconds: taken });
                let event = self.meet(id, &mut next, near).or(held_up);
                events.extend(self.news(id, &next, event));
                events.extend(self.make_move(id, next));
                left -= taken;
                if left <= 0.0 {
                    break;
                }
            }
        }
        events
    }

    /// Stops a move that would run into another object. Above the crash speed, that wrecks both.
    fn meet(&mut self, id: ObjectId, next: &mut Craft, near: &[ObjectId]) -> Option<SkyEvent> {
        let other = self.in_the_way(id, next, near)?;
        let theirs = &self.crafts[&other].1;
        let closing = (next.velocity - theirs.velocity).extend(next.climb - theirs.climb).length();
        *next = Craft { heading: next.heading, ..self.crafts[&id].1.halted(next) };
        if closing <= self.settings.aviation.crash_speed {
            return Some(SkyEvent::Blocked(id, other));
        }
        for craft in [next].into_iter().chain(self.crafts.get_mut(&other).map(|(_, craft)| craft)) {
            craft.condition = if craft.is_on_the_ground() { Condition::Crashed } else { Condition::Stricken };
        }
        Some(SkyEvent::Collided(id, other))
    }

    /// Leaves out that an object is held up, if it was already and has only crept closer since.
    fn news(&mut self, id: ObjectId, next: &Craft, event: Option<SkyEvent>) -> Option<SkyEvent> {
        let is_left = |&(position, metres): &(DVec2, f64)| {
            self.size.point_delta(position, next.position).extend(next.metres - metres).length() > CREEP
        };
        if self.blocked.get(&id).is_some_and(is_left) {
            self.blocked.remove(&id);
        }
        let is_held_up = matches!(event, Some(SkyEvent::Blocked(..) | SkyEvent::Obstructed(_)));
        event.filter(|_| !is_held_up || self.blocked.insert(id, (next.position, next.metres)).is_none())
    }

    fn make_move(&mut self, id: ObjectId, next: Craft) -> Option<SkyEvent> {
        let condition = next.condition;
        let before = std::mem::replace(&mut self.crafts.get_mut(&id)?.1, next);
        match (before.is_on_the_ground(), condition) {
            (false, Condition::Landed) => Some(SkyEvent::Landed(id)),
            (false, Condition::Crashed) => Some(SkyEvent::Crashed(id)),
            (true, Condition::Flying) => Some(SkyEvent::TookOff(id)),
            _ => None,
        }
    }
}
