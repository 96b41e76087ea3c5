//! A session: its time, its streaming, its events, and its changes to tiles.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use skywright::runtime::{Event, GameError, PlayerId, Reason, ScopeId, Session, SkyEvent, Space};
use skywright::scene::TimeOfDay;
use skywright::world::{Cell, ChunkPos, ObjectId, PlacementId};

use crate::arguments::{Area, At, key_text, space, vessel};
use crate::error::{Error, Result, done};

/// The session's ids are opaque, so JavaScript knows each by its place in a list.
pub struct Numbered<T>(Vec<T>);

impl<T: Copy + PartialEq> Numbered<T> {
    pub fn add(&mut self, id: T) -> Json {
        self.0.push(id);
        json!(self.0.len() - 1)
    }

    pub fn get(&self, number: usize) -> Result<T> {
        Ok(*self.0.get(number).ok_or(GameError::NoSuch("player or scope"))?)
    }

    fn number_of(&self, id: T) -> Option<usize> {
        self.0.iter().rposition(|&known| known == id)
    }
}

pub struct Game {
    pub session: Session,
    pub players: Numbered<PlayerId>,
    scopes: Numbered<ScopeId>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Call {
    Advance(f64),
    Events,
    Clock,
    Time,
    SetTime(String),
    Ambient,
    Light(At),
    Air(At),
    DisturbAir(At, Option<f32>),
    Loaded,
    Reasons(ChunkPos, Option<ObjectId>),
    AddScope(Area),
    AimScope(usize, Area),
    RemoveScope(usize),
    SetTiles(String, Vec<(At, Option<Cell>)>),
    SetSpawned(PlacementId, bool),
    IsSpawned(PlacementId),
    RequestChunks(usize),
    MissedChunks,
    /// What a painter needs, besides the camera.
    Moment,
}

fn chunk_json(space: Space, pos: ChunkPos) -> Json {
    json!({"x": pos.x, "y": pos.y, "vessel": vessel(space)})
}

fn sky_json(event: SkyEvent) -> Option<Json> {
    let (name, id, other) = match event {
        SkyEvent::Blocked(id, other) => ("blocked", id, Some(other)),
        SkyEvent::Collided(id, other) => ("collided", id, Some(other)),
        SkyEvent::Landed(id) => ("landed", id, None),
        SkyEvent::TookOff(id) => ("tookOff", id, None),
        SkyEvent::Crashed(id) => ("crashed", id, None),
        SkyEvent::Obstructed(id) => ("obstructed", id, None),
        SkyEvent::WavedOff(id) => ("wavedOff", id, None),
        _ => return None,
    };
    Some(json!({"type": name, "vessel": id, "other": other}))
}

impl Game {
    pub fn new(session: Session) -> Self {
        Self { session, players: Numbered(Vec::new()), scopes: Numbered(Vec::new()) }
    }

    fn event_json(&self, event: Event) -> Option<Json> {
        let of_chunk = |name, space, pos| Some(json!({"type": name, "chunk": chunk_json(space, pos)}));
        match event {
            Event::Loaded(space, pos) => of_chunk("loaded", space, pos),
            Event::Unloaded(space, pos) => of_chunk("unloaded", space, pos),
            Event::Changed(space, pos) => of_chunk("changed", space, pos),
            Event::Sky(event) => sky_json(event),
            Event::Fell { player, damage } => {
                Some(json!({"type": "fell", "player": self.players.number_of(player), "damage": damage}))
            }
            _ => None,
        }
    }

    fn reason_json(&self, reason: Reason) -> Option<Json> {
        Some(match reason {
            Reason::Player(id) => json!({"type": "player", "player": self.players.number_of(id)}),
            Reason::Machine(key) => json!({"type": "machine", "entity": key_text(&key)}),
            Reason::Scope(id) => json!({"type": "scope", "scope": self.scopes.number_of(id)}),
            Reason::Network(from) => json!({"type": "network", "from": from}),
            Reason::Poi(id) => json!({"type": "poi", "poi": id}),
            Reason::Vessel(id) => json!({"type": "vessel", "vessel": id}),
            _ => return None,
        })
    }

    pub fn answer(&mut self, call: Call) -> Result<Json> {
        let session = &mut self.session;
        Ok(match call {
            Call::Advance(seconds) => done(session.advance(seconds))?,
            Call::Events => session.take_events().into_iter().filter_map(|event| self.event_json(event)).collect(),
            Call::Clock => json!(session.clock()),
            Call::Time => json!(session.time().to_string()),
            Call::SetTime(time) => {
                session.set_time(time.parse::<TimeOfDay>().map_err(Error::argument)?);
                Json::Null
            }
            Call::Ambient => json!(session.ambient()),
            Call::Light(at) => json!(session.light(at.place)),
            Call::Air(at) => json!(session.air(at.place)?),
            Call::DisturbAir(at, air) => done(session.disturb_air(at.place, air))?,
            Call::Loaded => session.loaded().map(|(space, pos)| chunk_json(space, pos)).collect(),
            Call::Reasons(pos, vessel) => {
                session.reasons(space(vessel), pos).into_iter().filter_map(|reason| self.reason_json(reason)).collect()
            }
            Call::AddScope(Area(area)) => self.scopes.add(session.add_scope(area)?),
            Call::AimScope(scope, Area(area)) => done(session.aim_scope(self.scopes.get(scope)?, area))?,
            Call::RemoveScope(scope) => done(session.remove_scope(self.scopes.get(scope)?))?,
            Call::SetTiles(layer, cells) => {
                let space = cells.first().map_or(Space::Planet, |(at, _)| at.place.space);
                if cells.iter().any(|(at, _)| at.place.space != space) {
                    return Err(Error::argument("the cells of one change are all on the planet, or on one vessel"));
                }
                done(session.set_tiles(space, &layer, cells.into_iter().map(|(at, cell)| (at.place.spot, cell))))?
            }
            Call::SetSpawned(poi, is_spawned) => done(session.set_spawned(poi, is_spawned))?,
            Call::IsSpawned(poi) => json!(session.is_spawned(poi)),
            Call::RequestChunks(most) => json!(session.request_chunks(most)),
            Call::MissedChunks => json!(session.missed_chunks()),
            Call::Moment => {
                let sky = session.sky();
                let poses = Vec::from_iter(sky.iter().filter_map(|(id, ..)| Some((id, sky.pose(id)?))));
                json!({"clock": session.clock(), "minutes": session.time().minutes(), "vessels": poses})
            }
        })
    }
}
