//! The small game that a playtest is. It uses the runtime as any game would.

use std::collections::VecDeque;

use glam::{DVec2, Vec2};

use crate::runtime::{Bundle, Event, GameError, Place, PlayerId, Route, Session, SkyEvent, Space, Stance, Step};
use crate::scene::{DepthRules, View, heading_of};
use crate::world::{CHUNK, Feature, Floor, ObjectId, Role, Spot, TilePos};

/// Tiles a second.
const WALKING: f64 = 6.0;
const FLYING: f64 = 14.0;
const CHASING: f64 = 45.0;
/// Floors a second.
const CLIMBING: f32 = 4.0;
const LINES_KEPT: usize = 5;
const LINE_SECONDS: f64 = 10.0;

/// The player's input in one frame.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// East and south, each from −1 to 1.
    pub way: Vec2,
    /// Held, from −1 to 1.
    pub climb: f32,
    /// Presses of the up key, minus presses of the down key.
    pub floors: i32,
    pub is_hurrying: bool,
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
    /// The vessel that the taxi is flying to.
    pub chased: Option<ObjectId>,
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
            chased: None,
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
        let Some(Stance::OnFoot(place)) = self.stance() else { return Ok(()) };
        let goal = self.session.tiles(place.space)?.nearest_walkable(goal, 1)?.unwrap_or(goal);
        self.way.clear();
        match self.session.route(place.space, place.spot, goal)? {
            Route::Found(steps) => self.way.extend(steps.into_iter().skip(1)),
            Route::None => self.say(format!("There is no way to {goal}")),
            Route::LimitReached => self.say("Search limit reached"),
        }
        Ok(())
    }

    pub fn look_up(&mut self) -> Result<(), GameError> {
        let lines = self.session.look_up(self.player)?;
        if lines.is_empty() {
            self.say("There is nothing in the sky near here");
        }
        lines.into_iter().take(LINES_KEPT).rev().for_each(|line| self.say(line));
        Ok(())
    }

    fn walk(&mut self, place: Place, controls: Controls, seconds: f64) -> Result<(), GameError> {
        if controls.floors != 0 && self.session.climb(self.player, controls.floors > 0)? == Step::Blocked {
            self.say(format!("Nothing leads {} from this tile", if controls.floors > 0 { "up" } else { "down" }));
        }
        if controls.way != Vec2::ZERO || controls.floors != 0 {
            self.way.clear();
        }
        self.steps_owed = (self.steps_owed + seconds * WALKING * if controls.is_hurrying { 2.5 } else { 1.0 }).min(1.0);
        if self.steps_owed < 1.0 {
            return Ok(());
        }
        let mut steps = vec![TilePos::new(controls.way.x as i32, 0), TilePos::new(0, controls.way.y as i32)];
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

    fn fly(&mut self, position: DVec2, altitude: f32, controls: Controls, seconds: f64) -> Result<(), GameError> {
        if controls.way != Vec2::ZERO || controls.climb != 0.0 {
            self.chased = None;
        }
        let pace = (altitude / 8.0).max(1.0) * if controls.is_hurrying { 2.5 } else { 1.0 };
        let most_rise = CLIMBING * pace * seconds as f32;
        let (step, rise) = match self.chased.and_then(|id| self.session.sky().get(id)) {
            Some((_, craft)) => (
                self.session.planet().size().point_delta(position, craft.position).clamp_length_max(CHASING * seconds),
                (craft.metres as f32 / Floor::METRES - altitude).clamp(-most_rise, most_rise),
            ),
            None => {
                ((controls.way.normalize_or_zero() * pace).as_dvec2() * FLYING * seconds, controls.climb * most_rise)
            }
        };
        if step.length() > 1e-3 {
            self.view.heading = heading_of(step);
        }
        if self.session.fly(self.player, position + step, altitude + rise)? == Step::Blocked {
            // On its own, the taxi climbs over what is in its way.
            self.session.fly(self.player, position, altitude + if self.chased.is_some() { most_rise } else { rise })?;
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
            _ => return,
        };
        self.say(line);
    }

    pub fn advance(&mut self, controls: Controls, real_seconds: f64) -> Result<(), GameError> {
        self.log.iter_mut().for_each(|(_, shown)| *shown += real_seconds);
        self.log.retain(|&(_, shown)| shown < LINE_SECONDS);
        let seconds = real_seconds * if self.is_fast { 8.0 } else { 1.0 };
        match self.session.stance(self.player)? {
            Stance::OnFoot(place) => self.walk(place, controls, seconds)?,
            Stance::Flying { position, altitude } => {
                self.fly(position, altitude, controls, if self.chased.is_some() { seconds } else { real_seconds })?
            }
            Stance::Falling { .. } => {}
        }
        self.session.advance(seconds)?;
        self.session.take_events().into_iter().for_each(|event| self.hear(event));

        let stance = self.session.stance(self.player)?;
        let mut view = self.session.view(self.player)?;
        let old = &self.view;
        let space = if let Stance::OnFoot(place) = stance { place.space } else { Space::Planet };
        let behind = self.session.planet().size().point_delta(view.position, old.position);
        if space != self.space {
            self.way.clear();
        } else if view.is_on_foot() && behind.length() < 4.0 {
            view.position += behind * (-14.0 * real_seconds).exp();
        } else {
            view.zoom_altitude = DepthRules(self.session.planet().settings()).ease_zoom(
                old.zoom_altitude,
                view.altitude,
                real_seconds as f32,
            );
        }
        view.heading = old.heading;
        view.avatar = !matches!(stance, Stance::Falling { .. });
        view.pixel_scale = old.pixel_scale;
        self.chased = self.chased.filter(|_| matches!(stance, Stance::Flying { .. }));
        self.view = view;
        self.space = space;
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
