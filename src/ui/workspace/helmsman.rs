//! The playtest's player at a vessel's helm: the keys move its levers, and the camera looks down on it.

use crate::runtime::{Condition, Craft, GameError, Helm, LandingSite, Order, Session};
use crate::scene::aviation::airframe::bow;
use crate::scene::{DepthRules, Tier, View};
use crate::ui::actions::steering::Steering;
use crate::world::{Floor, ObjectId, OvermapObject};

/// How far a held key moves the throttle in a second.
const LEVER_RATE: f64 = 0.8;
/// Floors between the top of the hull and the camera.
const CAMERA_ABOVE: f32 = 1.5;
/// The most of the picture's shorter side that the hull takes.
const HULL_SHARE: f32 = 0.35;
const NO_VESSEL: GameError = GameError::NoSuch("vessel");

/// The helm as it is set, or else as it would be set to carry on at the same speed.
pub fn levers(object: &OvermapObject, craft: &Craft) -> Helm {
    match craft.order {
        _ if craft.is_on_the_ground() => Helm::default(),
        Order::Helm(helm) => helm,
        _ => Helm::new((craft.velocity.dot(bow(craft.heading)) / object.speed.max(1e-3)).clamp(0.0, 1.0), 0.0, 0.0),
    }
}

/// The view of the planet from just above a vessel.
pub fn view_over(session: &Session, vessel: ObjectId) -> Result<View, GameError> {
    let (object, craft) = session.sky().get(vessel).ok_or(NO_VESSEL)?;
    let top = session.planet().prefab(object.vessel.ok_or(NO_VESSEL)?)?.floors_tall();
    let keel = craft.metres as f32 / Floor::METRES;
    // The camera stays under the haze for as long as the vessel does, so that the helmsman can see the land.
    let highest = DepthRules(session.planet().settings()).fades_from().max(keel + CAMERA_ABOVE);
    let altitude = (keel + top + CAMERA_ABOVE).min(highest);
    Ok(View {
        time: session.time(),
        clock: session.clock(),
        vessels: Some(session.sky().poses()),
        avatar: false,
        // A fence or a crate is enough to stop a landing, so they must show.
        forced_tier: Some(Tier::Full),
        ..View::new(craft.position, altitude.min(View::MAX_ALTITUDE))
    })
}

pub struct Helmsman {
    pub vessel: ObjectId,
    /// Where it is landing, or else the ground under it. There is none unless it flies under power.
    pub site: Option<LandingSite>,
    /// The throttle has reached zero, and stays there until its key is let go.
    is_in_detent: bool,
    was_boosting: bool,
}

impl Helmsman {
    /// The vessel leaves its route, and holds its course and speed.
    pub fn take(session: &mut Session, vessel: ObjectId) -> Result<Self, GameError> {
        let (object, craft) = session.sky().get(vessel).ok_or(NO_VESSEL)?;
        session.steer(vessel, levers(object, craft))?;
        Ok(Self { vessel, site: None, is_in_detent: false, was_boosting: false })
    }

    /// Lets go of every key. The throttle stays where it is.
    pub fn leave(mut self, session: &mut Session) -> Result<(), GameError> {
        self.steer(session, &Steering::default(), 0.0)
    }

    pub fn set_throttle(&self, session: &mut Session, throttle: f64) -> Result<(), GameError> {
        let (object, craft) = session.sky().get(self.vessel).ok_or(NO_VESSEL)?;
        session.steer(self.vessel, Helm { throttle, ..levers(object, craft) })
    }

    /// Any key takes the vessel back from its autopilot. Sinking as low as the helm goes lands it.
    pub fn steer(&mut self, session: &mut Session, keys: &Steering, seconds: f64) -> Result<(), GameError> {
        if std::mem::replace(&mut self.was_boosting, keys.is_fast) != keys.is_fast {
            session.set_boost(self.vessel, keys.is_fast)?;
        }
        let (object, craft) = session.sky().get(self.vessel).ok_or(NO_VESSEL)?;
        let is_asked = keys.way != glam::Vec2::ZERO || keys.climb > 0.0;
        let is_steered = match craft.order {
            Order::Helm(_) => true,
            Order::Land(_) => is_asked,
            _ => is_asked || keys.climb < 0.0,
        };
        if !is_steered || !matches!(craft.condition, Condition::Flying | Condition::Landed) {
            return Ok(());
        }
        let old = levers(object, craft).throttle;
        let new = (old - f64::from(keys.way.y) * LEVER_RATE * seconds).clamp(-1.0, 1.0);
        self.is_in_detent = keys.way.y != 0.0 && (self.is_in_detent || old != 0.0 && old * new <= 0.0);
        let throttle = if self.is_in_detent { 0.0 } else { new };
        let lands = keys.climb < 0.0 && !craft.is_on_the_ground() && craft.metres <= Helm::LOWEST;
        session.steer(self.vessel, Helm::new(throttle, keys.way.x.into(), keys.climb.into()))?;
        if lands { session.land_here(self.vessel) } else { Ok(()) }
    }

    pub fn look_down(&mut self, session: &mut Session) -> Result<(), GameError> {
        let (_, craft) = session.sky().get(self.vessel).ok_or(NO_VESSEL)?;
        let is_flying = craft.has_power() && !craft.is_on_the_ground();
        let point = is_flying.then(|| craft.landing_point().unwrap_or(craft.position));
        self.site = point.map(|point| session.landing_site(self.vessel, point)).transpose()?;
        Ok(())
    }

    /// The factor by which a view must be shrunk to show the ground round the hull, given its shorter side in pixels.
    pub fn shrink(&self, session: &Session, view: &View, pixels: f32) -> Option<f32> {
        let (object, craft) = session.sky().get(self.vessel)?;
        let tiles = session.planet().prefab(object.vessel?).ok()?.size.longest_side() as f32;
        let scale = DepthRules(session.planet().settings()).pixels_per_tile(view, craft.metres as f32 / Floor::METRES);
        Some((HULL_SHARE * pixels / (tiles * scale)).min(1.0))
    }
}
