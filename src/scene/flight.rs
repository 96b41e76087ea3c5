//! Flying a stored path: where the camera is at each moment, and what it would hit.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::aviation::airframe::Airframe;
use super::massing::Massing;
use super::motion::heading_of;
use super::view::View;
use crate::world::{Aviation, ChunkPos, FlightPath, Floor, LoadError, OvermapObject, TilePos, World, WorldSize};

/// Seconds over which the taxi turns a corner.
const TURN: f64 = 0.35;
/// Tiles between the samples of a profile, which is fine enough to catch the corner of a building.
const SAMPLE_SPACING: f64 = 0.25;

/// A flight path with the time at which each point is reached.
#[derive(Clone, Debug)]
pub struct Flight {
    /// Each point's time, and its unwrapped position with the altitude in floors.
    points: Vec<(f64, DVec3)>,
}

/// What lies under the camera at one moment of a flight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProfileSample {
    /// The time since the flight began.
    pub seconds: f64,
    /// The top of whatever is under the camera.
    pub skyline: Floor,
    /// Whether the camera is inside a building.
    pub collides: bool,
}

/// The heights of the buildings along a flight, and where it hits them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Profile {
    /// A sample wherever the skyline changes or a collision starts or ends.
    pub samples: Vec<ProfileSample>,
    /// The seconds spent inside buildings.
    pub collisions: Vec<Range<f64>>,
}

impl Flight {
    /// Times a path. It gives none if the path has no points.
    pub fn new(path: &FlightPath, size: WorldSize) -> Option<Self> {
        let first = path.points.first()?;
        let mut last = (0.0, size.wrap_point(first.position()).extend(first.2.into()));
        let points = path.points.iter().map(|point| {
            let step = size.point_delta(last.1.truncate(), point.position()).extend(f64::from(point.2) - last.1.z);
            last = (last.0 + step.with_z(step.z * f64::from(Floor::METRES)).length() / path.speed, last.1 + step);
            last
        });
        Some(Self { points: points.collect() })
    }

    /// One lap of an overmap object's route, as a game flies it. An object that stands still stays a second.
    pub(crate) fn of_object(object: &OvermapObject, size: WorldSize, rules: &Aviation) -> Self {
        let mut points = Airframe { object, size, rules }.lap().corners;
        points.iter_mut().for_each(|(_, point)| point.z /= f64::from(Floor::METRES));
        if let [(_, only)] = points[..] {
            points.push((1.0, only));
        }
        Self { points }
    }

    /// How long the whole flight takes.
    pub fn seconds(&self) -> f64 {
        self.points.last().map_or(0.0, |&(time, _)| time)
    }

    /// Each point's time, position and altitude. The positions are unwrapped, so that they join up.
    pub fn points(&self) -> impl Iterator<Item = (f64, DVec2, f32)> {
        self.points.iter().map(|&(time, point)| (time, point.truncate(), point.z as f32))
    }

    fn point_at(&self, seconds: f64) -> DVec3 {
        let next = self.points.partition_point(|&(time, _)| time <= seconds);
        match (self.points[next.saturating_sub(1)], self.points.get(next).filter(|_| next > 0)) {
            ((start, from), Some(&(end, to))) => from.lerp(to, (seconds - start) / (end - start)),
            ((_, only), None) => only,
        }
    }

    /// Puts a view's camera and clock where the flight is at a moment.
    pub fn steer(&self, view: &mut View, seconds: f64) {
        let here = self.point_at(seconds);
        let facing = self.point_at(seconds + TURN) - self.point_at(seconds - TURN);
        (view.position, view.altitude, view.clock) = (here.truncate(), here.z as f32, seconds);
        (view.zoom_altitude, view.footing) = (view.altitude, f32::from(view.altitude <= 0.0));
        if facing.truncate().length() > 1e-6 {
            view.heading = heading_of(facing.truncate());
        }
    }

    /// Measures the flight against the buildings. It composes every chunk under the path.
    pub(crate) fn profile(&self, world: &World) -> Result<Profile, LoadError> {
        self.profile_over(|pos| Ok(Massing::of(&world.chunk_with_dynamic_pois(pos)?).into()))
    }

    /// The same, given the buildings of each chunk that the path enters.
    pub(crate) fn profile_over<E>(
        &self,
        mut massing_of: impl FnMut(ChunkPos) -> Result<Arc<Massing>, E>,
    ) -> Result<Profile, E> {
        let mut profile = Profile::default();
        let mut under: Option<(ChunkPos, Arc<Massing>)> = None;
        for leg in self.points.windows(2) {
            let steps = (leg[0].1.distance(leg[1].1) / SAMPLE_SPACING).ceil().max(1.0);
            for share in (0..=steps as u32).map(|step| f64::from(step) / steps) {
                let seconds = leg[0].0 + (leg[1].0 - leg[0].0) * share;
                let point = leg[0].1.lerp(leg[1].1, share);
                let tile = TilePos::under(point.truncate());
                let (_, massing) = match under.take().filter(|(pos, _)| *pos == tile.chunk()) {
                    Some(known) => under.insert(known),
                    None => under.insert((tile.chunk(), massing_of(tile.chunk())?)),
                };
                let skyline = massing.skyline(tile.local());
                let collides = massing.is_obstacle(point.z as f32, tile.local());
                let last = profile.samples.last().copied();
                match profile.collisions.last_mut().filter(|_| last.is_some_and(|last| last.collides)) {
                    Some(collision) => collision.end = seconds,
                    None => profile.collisions.extend(collides.then_some(seconds..seconds)),
                }
                if last.is_none_or(|last| (last.skyline, last.collides) != (skyline, collides)) {
                    profile.samples.push(ProfileSample { seconds, skyline, collides });
                }
            }
        }
        Ok(profile)
    }
}
