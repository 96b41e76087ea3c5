//! The small game that a playtest is. It uses the runtime as any game would.

use std::collections::VecDeque;

use glam::{DVec2, DVec3, Vec2};

use super::helmsman::{Helmsman, view_over};
use crate::runtime::{
    Bundle, Condition, Event, GameError, Place, PlayerId, Route, Session, SkyEvent, Space, Stance, Step,
};
use crate::scene::clearance::slides;
use crate::scene::{DepthRules, View, heading_of};
use crate::ui::actions::steering::Steering;
use crate::world::{CHUNK, Feature, Floor, ObjectId, Role, Spot, TilePos};

/// Tiles a second.
const WALKING: f64 = 6.0;
const FLYING: f64 = 14.0;
const CHASING: f64 = 45.0;
/// Floors a second.
const CLIMBING: f32 = 4.0;
/// Floors above its stand at which the taxi lets its passenger out.
const TOUCHDOWN: f32 = 0.15;
/// How long the picture takes to fade between flying and walking. On a high roof it zooms in from the map meanwhile.
const FOOTING_SECONDS: f64 = 0.6;
/// How far to look for a room to walk into, in tiles.
const WAY_IN: i32 = 24;
const LINES_KEPT: usize = 5;
const LINE_SECONDS: f64 = 10.0;

/// What the taxi is doing by itself.
#[derive(Clone, Copy, PartialEq)]
pub enum Errand {
    /// Flying to a vessel, and keeping with it.
    Chase(ObjectId),
    /// Coming straight down, to let its passenger out.
    Land,
}

/// Somewhere in the open on a building, where the taxi can land.
#[derive(Clone, Copy, PartialEq)]
pub enum Perch {
    Pad,
    Terrace,
}

/// The part of a playtest that the canvas and the keys need.
#[derive(Default)]
pub struct PlaytestState {
    pub game: Option<Game>,
    /// Whether keys move the player instead of choosing tools.
    pub has_keys: bool,
}

pub struct Game {
    pub session: Session,
    pub player: PlayerId,
    /// The camera. It lags a little behind the player, to smooth out steps from tile to tile.
    pub view: View,
    /// The rest of the route being followed.
    pub way: VecDeque<Spot>,
    pub errand: Option<Errand>,
    pub helmsman: Option<Helmsman>,
    pub has_parachute: bool,
    pub is_fast: bool,
    /// What has happened, the latest last, each with the seconds for which it has shown.
    pub log: VecDeque<(String, f64)>,
    /// Steps that time has allowed and the walker has not yet taken.
    steps_owed: f64,
    space: Space,
}

impl Game {
    pub fn new(bundle: &Bundle, Place { space, spot: near }: Place) -> Result<Self, GameError> {
        let mut session = Session::new(bundle)?;
        let mut tiles = session.tiles(space)?;
        let spot = tiles.nearest_walkable(near, 8)?.or(tiles.nearest_outdoors(near.at, 2 * CHUNK)?);
        let spot = spot.ok_or(GameError::Refused(format!("There is nowhere to stand near {}", near.at)))?;
        let player = session.add_player(Place { space, spot })?;
        Ok(Self {
            view: session.view(player)?,
            session,
            player,
            way: VecDeque::new(),
            errand: None,
            helmsman: None,
            has_parachute: false,
            is_fast: false,
            log: VecDeque::new(),
            steps_owed: 1.0,
            space,
        })
    }

    pub fn space(&self) -> Space {
        self.space
    }

    /// The space that the camera is in. At the helm, that is outside the vessel.
    pub fn shown_space(&self) -> Space {
        if self.helmsman.is_some() { Space::Planet } else { self.space }
    }

    /// The camera, as the preview and `skywright render` can draw it. From a deck in the air, it looks down on the vessel.
    pub fn view_of_the_planet(&self) -> View {
        let outside = if let Space::Aboard(id) = self.shown_space() { view_over(&self.session, id).ok() } else { None };
        let view = outside.unwrap_or_else(|| self.view.clone());
        View { position: self.session.planet().size().wrap_point(view.position), vessels: None, ..view }
    }

    pub fn stance(&self) -> Option<Stance> {
        self.session.stance(self.player).ok()
    }

    /// The vessel that the player stands on.
    pub fn vessel(&self) -> Option<ObjectId> {
        if let Stance::OnFoot(place) = self.stance()? { self.session.vessel_at(place) } else { None }
    }

    pub fn name_of(&self, id: ObjectId) -> &str {
        self.session.sky().get(id).map_or("", |(object, _)| &object.name)
    }

    pub fn say(&mut self, line: impl ToString) {
        self.log.retain(|(old, _)| *old != line.to_string());
        self.log.push_back((line.to_string(), 0.0));
        self.log.drain(..self.log.len().saturating_sub(LINES_KEPT));
    }

    /// Runs something that may be refused, and says why if it is.
    pub fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<(), GameError>) {
        if let Err(error) = action(self) {
            self.say(error);
        }
    }

    pub fn walk_to(&mut self, goal: Spot) -> Result<(), GameError> {
        let Some(Stance::OnFoot(place)) = self.stance().filter(|_| self.helmsman.is_none()) else { return Ok(()) };
        let goal = self.session.tiles(place.space)?.nearest_walkable(goal, 1)?.unwrap_or(goal);
        self.way.clear();
        match self.session.route(place.space, place.spot, goal)? {
            Route::Found(steps) => self.way.extend(steps.into_iter().skip(1)),
            Route::None => self.say(format!("There is no way to {goal}")),
            Route::LimitReached => self.say("Search limit reached"),
        }
        Ok(())
    }

    /// Where the player stands, if that is in the open on a building.
    pub fn perch(&self) -> Option<Perch> {
        let Stance::OnFoot(Place { space: Space::Planet, spot }) = self.stance()? else { return None };
        self.perch_at(spot)
    }

    pub fn perch_at(&self, Spot { at, floor }: Spot) -> Option<Perch> {
        let chunk = self.session.chunk(Space::Planet, at.chunk()).filter(|_| floor > Floor::STREET)?;
        let perch = if chunk.is_pad(floor, at.local()) { Perch::Pad } else { Perch::Terrace };
        (!chunk.floor(floor)?.is_interior(at.local())).then_some(perch)
    }

    /// Walks from a pad or a terrace to the nearest room.
    pub fn walk_in(&mut self) -> Result<(), GameError> {
        let Some(Stance::OnFoot(Place { space, spot })) = self.stance() else { return Ok(()) };
        let near = spot.raised(-i32::from(self.perch() == Some(Perch::Pad))).unwrap_or(spot);
        let room = self.session.tiles(space)?.nearest_indoors(near, WAY_IN)?;
        self.walk_to(room.ok_or(GameError::Refused("There is no room near here".into()))?)
    }

    pub fn look_up(&mut self) -> Result<(), GameError> {
        let lines = self.session.look_up(self.player)?;
        if lines.is_empty() {
            self.say("There is nothing in the sky near here");
        }
        lines.into_iter().take(LINES_KEPT).rev().for_each(|line| self.say(line));
        Ok(())
    }

    fn walk(&mut self, place: Place, keys: &Steering, seconds: f64) -> Result<(), GameError> {
        if keys.steps != 0 && self.session.climb(self.player, keys.steps > 0)? == Step::Blocked {
            self.say(format!("Nothing leads {} from this tile", if keys.steps > 0 { "up" } else { "down" }));
        }
        if keys.way != Vec2::ZERO || keys.steps != 0 {
            self.way.clear();
        }
        self.steps_owed = (self.steps_owed + seconds * WALKING * if keys.is_fast { 2.5 } else { 1.0 }).min(1.0);
        if self.steps_owed < 1.0 {
            return Ok(());
        }
        let mut steps = vec![TilePos::new(keys.way.x as i32, 0), TilePos::new(0, keys.way.y as i32)];
        // With two keys down, the walker takes each in turn.
        steps.rotate_left((place.spot.at.x + place.spot.at.y) as usize % 2);
        match self.way.pop_front() {
            Some(next) if next.floor != place.spot.floor => {
                _ = self.session.climb(self.player, next.floor > place.spot.floor)?
            }
            Some(next) => steps = vec![self.session.planet().size().delta(place.spot.at, next.at)],
            None => {}
        }
        for step in steps.into_iter().filter(|step| TilePos::STEPS.contains(step)) {
            self.view.heading = heading_of(step.corner());
            if self.session.step(self.player, step)? != Step::Blocked {
                self.steps_owed = 0.0;
                break;
            }
        }
        Ok(())
    }

    fn fly(&mut self, position: DVec2, altitude: f32, keys: &Steering, seconds: f64) -> Result<(), GameError> {
        let pace = (altitude / 8.0).max(1.0) * if keys.is_fast { 2.5 } else { 1.0 };
        let most_rise = CLIMBING * pace * seconds as f32;
        let toward = |goal: f32| f64::from((goal - altitude).clamp(-most_rise, most_rise));
        let steps = match self.errand {
            Some(Errand::Chase(id)) => {
                let (_, craft) = self.session.sky().get(id).ok_or(GameError::NoSuch("vessel"))?;
                let way = self.session.planet().size().point_delta(position, craft.position);
                let step = way.clamp_length_max(CHASING * seconds).extend(toward(craft.metres as f32 / Floor::METRES));
                // On its own, the taxi climbs over what is in its way.
                vec![step, step.with_z(0.0), DVec3::Z * f64::from(most_rise)]
            }
            Some(Errand::Land) => {
                let stand = self.session.taxi_stand(self.player).inspect_err(|_| self.errand = None)?;
                let level = stand.floor.number() as f32;
                if altitude <= level + TOUCHDOWN {
                    return self.session.set_down(self.player);
                }
                // It comes down in the middle of a tile, clear of the walls beside that.
                let aside = (TilePos::under(position).centre() - position).clamp_length_max(FLYING * seconds / 4.0);
                slides(aside.extend(toward(level + TOUCHDOWN / 2.0))).collect()
            }
            None => {
                let way = (keys.way.normalize_or_zero() * pace).as_dvec2() * FLYING * seconds;
                slides(way.extend((keys.climb * most_rise).into())).collect()
            }
        };
        let ahead = steps.first().map(|step| step.truncate()).filter(|way| way.length() > 1e-3);
        if let Some(way) = ahead.filter(|_| self.errand != Some(Errand::Land)) {
            self.view.heading = heading_of(way);
        }
        for step in steps {
            if self.session.fly(self.player, position + step.truncate(), altitude + step.z as f32)? != Step::Blocked {
                break;
            }
            // On the map a tower is drawn flat, and looks lower than the taxi.
            if self.errand.is_none() && step.z == 0.0 {
                self.say("A building stops the taxi. Climb over it");
            }
        }
        Ok(())
    }

    fn is_in_water(&self) -> bool {
        let Some(Stance::OnFoot(Place { space, spot })) = self.stance() else { return false };
        self.session
            .chunk(space, spot.at.chunk())
            .is_some_and(|chunk| chunk.feature(spot.floor, Role::Ground, spot.at.local()) == Some(Feature::Water))
    }

    fn hear(&mut self, event: Event) {
        let line = match event {
            Event::Fell { damage, .. } if self.is_in_water() => {
                format!("You fall into the water, and take {damage} damage. The taxi can pick you up")
            }
            Event::Fell { damage, .. } if damage > 0.0 => format!("You hit the ground, and take {damage} damage"),
            Event::Fell { .. } => "You land unhurt".into(),
            Event::Sky(SkyEvent::Blocked(ours, theirs)) => {
                format!("{} is blocked by {}", self.name_of(ours), self.name_of(theirs))
            }
            Event::Sky(SkyEvent::Collided(ours, theirs)) => {
                format!("{} has collided with {}", self.name_of(ours), self.name_of(theirs))
            }
            Event::Sky(SkyEvent::Landed(id)) => format!("{} has landed", self.name_of(id)),
            Event::Sky(SkyEvent::TookOff(id)) => format!("{} has taken off", self.name_of(id)),
            Event::Sky(SkyEvent::Crashed(id)) => format!("{} has crashed", self.name_of(id)),
            Event::Sky(SkyEvent::Obstructed(id)) => format!("A building stops {}. Climb over it", self.name_of(id)),
            Event::Sky(SkyEvent::WavedOff(id)) => format!("{} cannot land there after all", self.name_of(id)),
            _ => return,
        };
        self.say(line);
    }

    pub fn advance(&mut self, keys: &Steering, real_seconds: f64) -> Result<(), GameError> {
        self.log.iter_mut().for_each(|(_, shown)| *shown += real_seconds);
        self.log.retain(|&(_, shown)| shown < LINE_SECONDS);
        let seconds = real_seconds * if self.is_fast { 8.0 } else { 1.0 };
        // A refused move does not stop the clock.
        self.attempt(|game| game.obey(keys, seconds, real_seconds));
        self.session.advance(seconds)?;
        self.session.take_events().into_iter().for_each(|event| self.hear(event));

        let stance = self.session.stance(self.player)?;
        let space = if let Stance::OnFoot(place) = stance { place.space } else { Space::Planet };
        let has_changed_space = std::mem::replace(&mut self.space, space) != space;
        if has_changed_space {
            self.way.clear();
        }
        self.errand = self.errand.filter(|_| matches!(stance, Stance::Flying { .. }));
        let is_wreck = |id| self.session.sky().get(id).is_some_and(|(_, craft)| craft.condition == Condition::Crashed);
        self.helmsman.take_if(|helmsman| !matches!(stance, Stance::OnFoot(_)) || is_wreck(helmsman.vessel));
        let footing = self.view.footing;
        self.follow_player(stance, real_seconds)?;
        if !has_changed_space && self.helmsman.is_none() && self.vessel().is_none() {
            let most = (real_seconds / FOOTING_SECONDS) as f32;
            self.view.footing = self.view.footing.clamp(footing - most, footing + most);
        }
        self.helmsman.iter_mut().try_for_each(|helmsman| helmsman.look_down(&mut self.session))
    }

    fn obey(&mut self, keys: &Steering, seconds: f64, real_seconds: f64) -> Result<(), GameError> {
        if let Some(helmsman) = &mut self.helmsman {
            return helmsman.steer(&mut self.session, keys, real_seconds);
        }
        self.errand = self.errand.filter(|_| keys.way == Vec2::ZERO && keys.climb == 0.0);
        match self.session.stance(self.player)? {
            Stance::OnFoot(place) => self.walk(place, keys, seconds),
            Stance::Flying { position, altitude } => {
                self.fly(position, altitude, keys, if self.errand.is_some() { seconds } else { real_seconds })
            }
            Stance::Falling { .. } => Ok(()),
        }
    }

    /// Moves the camera. It eases after the player, unless they have changed from one picture to another.
    fn follow_player(&mut self, stance: Stance, seconds: f64) -> Result<(), GameError> {
        let mut view = match &self.helmsman {
            Some(helmsman) => view_over(&self.session, helmsman.vessel)?,
            None => View { avatar: !matches!(stance, Stance::Falling { .. }), ..self.session.view(self.player)? },
        };
        let (old, planet) = (&self.view, self.session.planet());
        let behind = planet.size().point_delta(view.position, old.position);
        if view.is_on_foot() && behind.length() < 4.0 {
            view.position += behind * (-14.0 * seconds).exp();
        } else if self.helmsman.is_none() && (view.altitude - old.altitude).abs() < 4.0 {
            view.zoom_altitude =
                DepthRules(planet.settings()).ease_zoom(old.zoom_altitude, view.altitude, seconds as f32);
        }
        self.view = View { heading: old.heading, pixel_scale: old.pixel_scale, ground_scope: old.ground_scope, ..view };
        Ok(())
    }

    /// One line on where the player is.
    pub fn caption(&self) -> String {
        let sky = self.session.sky();
        let metres = self.session.whereabouts(self.player).map_or(0.0, |(_, metres)| metres);
        let height = format!("{metres:.0} m  ·  z-level {}", sky.z_level(metres));
        match (self.stance(), self.vessel().and_then(|id| sky.get(id))) {
            (Some(Stance::OnFoot(place)), Some((object, craft))) => {
                let state = if craft.is_on_the_ground() {
                    format!("{:?}", craft.condition).to_lowercase()
                } else {
                    format!("{height}  ·  {:.0} m/s", craft.velocity.length())
                };
                format!("Aboard {}  ·  deck {}  ·  {state}", object.name, place.spot.floor)
            }
            (Some(Stance::OnFoot(place)), None) => format!("On foot  ·  {}", place.spot),
            (Some(Stance::Flying { .. }), _) => format!("In the taxi  ·  {height}"),
            _ => format!("Falling  ·  {height}"),
        }
    }
}
