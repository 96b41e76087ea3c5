//! A world being played.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::ahead::Ahead;
use super::bundle::{Bundle, BundleFile};
use super::container::Container;
use super::decks::Decks;
use super::entities::Entities;
use super::error::{GameError, refuse};
use super::ground::Ground;
use super::loaded::{Loaded, ScopeId};
use super::pilot::Pilot;
use super::place::{Place, Space};
use super::routes::{Route, Router};
use super::stance::{Player, PlayerId};
use super::tiles::Tiles;
use crate::scene::TimeOfDay;
use crate::scene::aviation::sky::{Sky, SkyEvent};
use crate::world::{Chunk, ChunkPos, ObjectId, PlacementId, Spot, TileRect, World};

/// Seconds in the longest call of [`Session::advance`].
const LONGEST_ADVANCE: f64 = 3600.0;

/// Something that happened in a session. [`Session::take_events`] gives them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A chunk has been loaded.
    Loaded(Space, ChunkPos),
    /// A chunk has been unloaded.
    Unloaded(Space, ChunkPos),
    /// The tiles of a loaded chunk have changed.
    Changed(Space, ChunkPos),
    /// Something happened to an overmap object.
    Sky(SkyEvent),
    /// A player who fell has reached the ground.
    Fell {
        /// Who fell.
        player: PlayerId,
        /// The damage for the game to apply. It is 0 with a parachute.
        damage: f32,
    },
}

/// A running game of one bundle, with any number of players.
///
/// Every call that can change which chunks are needed loads and frees them before it returns.
pub struct Session {
    /// What a later export is compared with. The whole bundle would keep its regions in memory.
    pub(super) container: Arc<Container>,
    pub(super) file: Option<BundleFile>,
    pub(super) planet: World,
    pub(super) decks: BTreeMap<ObjectId, Decks>,
    pub(super) sky: Sky,
    pub(super) ground: Ground,
    pub(super) players: BTreeMap<PlayerId, Player>,
    pub(super) scopes: BTreeMap<ScopeId, TileRect>,
    /// The last id given to a player or a scope.
    pub(super) last_id: u64,
    pub(super) entities: Entities,
    /// The chunks that hold a running machine, or did when they were last looked at.
    pub(super) machine_chunks: BTreeSet<(Space, ChunkPos)>,
    pub(super) loaded: BTreeMap<(Space, ChunkPos), Loaded>,
    pub(super) ahead: Ahead,
    /// Whether the loaded chunks may not be those that are needed.
    pub(super) is_stale: bool,
    /// How many chunks have been unloaded since unused regions and prefabs were last freed.
    pub(super) freed: usize,
    pub(super) router: Router,
    pub(super) events: Vec<Event>,
    pub(super) clock: f64,
    pub(super) time: TimeOfDay,
}

impl Session {
    /// Starts at noon with no players. Only the chunks of running machines are loaded.
    pub fn new(bundle: &Bundle) -> Result<Self, GameError> {
        let mut session = Self::without_chunks(bundle)?;
        session.sync_landed_vessels()?;
        session.stream()?;
        Ok(session)
    }

    pub(super) fn without_chunks(bundle: &Bundle) -> Result<Self, GameError> {
        let mut planet = bundle.world().clone();
        planet.forget(|_| true);
        planet.overlay_mut().spawned = Some(BTreeSet::new());
        Ok(Self {
            container: bundle.container.clone(),
            file: bundle.file.clone(),
            decks: BTreeMap::new(),
            sky: Sky::new(&planet),
            ground: Ground::default(),
            players: BTreeMap::new(),
            scopes: BTreeMap::new(),
            last_id: 0,
            entities: Entities::default(),
            machine_chunks: planet
                .machine_chunks()?
                .iter()
                .map(|&pos| (Space::Planet, planet.size().wrap_chunk(pos)))
                .collect(),
            loaded: BTreeMap::new(),
            ahead: Ahead::default(),
            is_stale: true,
            freed: 0,
            router: Router::new(&planet),
            events: Vec::new(),
            clock: 0.0,
            time: TimeOfDay::NOON,
            planet,
        })
    }

    /// The planet with the game's changes, its spawned POIs and its landed vessels. A renderer can draw it.
    pub fn planet(&self) -> &World {
        &self.planet
    }

    /// Like [`Self::planet`], for any space.
    pub fn world(&self, space: Space) -> Result<World, GameError> {
        match space {
            Space::Planet => Ok(self.planet.clone()),
            Space::Aboard(id) => self.airborne_decks(id),
        }
    }

    /// The overmap objects and their state.
    pub fn sky(&self) -> &Sky {
        &self.sky
    }

    /// A loaded chunk. The position wraps.
    pub fn chunk(&self, space: Space, pos: ChunkPos) -> Option<&Chunk> {
        self.loaded.get(&(space, self.planet.size().wrap_chunk(pos))).map(|loaded| &*loaded.chunk)
    }

    /// A view of a space as it is now, for finding networks and air zones. Those searches load no chunk into the
    /// session.
    pub fn tiles(&self, space: Space) -> Result<Tiles, GameError> {
        let loaded = self.loaded.iter().filter(|((held, _), _)| *held == space).map(|(_, loaded)| loaded);
        let ahead = self.ahead.all_ready().filter(|_| space == Space::Planet);
        Ok(Tiles::knowing(&self.world(space)?, ahead.chain(loaded).map(|loaded| loaded.chunk.clone())))
    }

    /// A way on foot within a space as it is now.
    pub fn route(&mut self, space: Space, from: Spot, to: Spot) -> Result<Route, GameError> {
        let known = self.tiles(space)?;
        Ok(match space {
            Space::Planet => self.router.route_knowing(known, from, to)?,
            Space::Aboard(_) => Router::new(&known.world).route_knowing(known, from, to)?,
        })
    }

    /// Sets the most chunks that a search for a route on the planet explores.
    pub fn set_route_limit(&mut self, chunks: usize) {
        self.router.limit = chunks;
    }

    /// Seconds for which the session has been played.
    pub fn clock(&self) -> f64 {
        self.clock
    }

    /// The time of day.
    pub fn time(&self) -> TimeOfDay {
        self.time
    }

    /// Sets the time of day. The session never advances it, so a game can run its days at any pace.
    pub fn set_time(&mut self, time: TimeOfDay) {
        if std::mem::replace(&mut self.time, time).ambient() != time.ambient() {
            self.free_light();
        }
    }

    /// Moves the overmap's objects and whoever is falling, by up to an hour.
    pub fn advance(&mut self, seconds: f64) -> Result<(), GameError> {
        if !(0.0..=LONGEST_ADVANCE).contains(&seconds) {
            return refuse(format!("a session advances by 0 to {LONGEST_ADVANCE} seconds, not {seconds}"));
        }
        self.clock += seconds;
        let flown = self.advance_sky(seconds);
        self.sync_landed_vessels()?;
        self.advance_falls(seconds)?;
        self.stream().and(flown)
    }

    /// Over ground that cannot be read, vessels fly on as if it were empty.
    fn advance_sky(&mut self, seconds: f64) -> Result<(), GameError> {
        let mut pilot = Pilot { planet: &self.planet, ground: &mut self.ground };
        let mut outcome = Ok(());
        let events = self.sky.advance_with(seconds, |sky, step| {
            pilot.correct(sky, step).unwrap_or_else(|error| {
                outcome = Err(error.into());
                None
            })
        });
        for event in events {
            if let SkyEvent::Landed(id) | SkyEvent::Crashed(id) = event {
                self.sky.crafts.entry(id).and_modify(|(_, craft)| craft.grounded_at = self.clock);
            }
            self.events.push(Event::Sky(event));
        }
        outcome
    }

    /// What has happened since this was last called, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Puts a dynamic POI into the world, where the designer placed it, or takes it out again.
    pub fn set_spawned(&mut self, poi: PlacementId, is_spawned: bool) -> Result<(), GameError> {
        let found = self.planet.pois().find(|&(id, held)| id == poi && held.dynamic);
        let area = found.ok_or(GameError::NoSuch("dynamic POI"))?.1.rect();
        if self.is_spawned(poi) == is_spawned {
            return Ok(());
        }
        self.alter(Space::Planet, &[area.grown(crate::world::Height::MAX.steps())], |session| {
            let spawned = session.planet.overlay_mut().spawned.get_or_insert_default();
            if is_spawned {
                spawned.insert(poi)
            } else {
                spawned.remove(&poi)
            };
            session.note_machines(Space::Planet, area);
            Ok(())
        })
    }

    /// Whether a dynamic POI has been spawned.
    pub fn is_spawned(&self, poi: PlacementId) -> bool {
        self.planet.overlay().spawned.as_ref().is_some_and(|spawned| spawned.contains(&poi))
    }

    pub(super) fn wrap(&self, place: Place) -> Place {
        Place { spot: place.spot.wrapped(self.planet.size()), ..place }
    }
}
