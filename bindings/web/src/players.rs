//! Players: walking, flying, boarding, and what they see.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use skywright::runtime::{GameError, PlayerId, Session, Stance, Step};
use skywright::world::{Floor, TilePos};

use crate::arguments::{At, Point, key_text, spot_json, vessel};
use crate::error::{Result, done};
use crate::game::Game;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Call {
    Add(At),
    Act(usize, Action),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Remove,
    Stance,
    Teleport(At),
    Step(i32, i32),
    Climb(bool),
    CallTaxi,
    Fly(Point, f32),
    TaxiStand,
    SetDown,
    Boardable,
    Board,
    Jump,
    SetParachute(bool),
    SetLamp(Option<u8>),
    LookUp,
    Snapshot(i32),
}

fn step_json(step: Result<Step, GameError>) -> Result<Json> {
    Ok(json!(match step? {
        Step::Moved => "moved",
        Step::FellOut => "fell",
        _ => "blocked",
    }))
}

fn stance_json(session: &Session, id: PlayerId) -> Result<Json> {
    let (position, metres) = session.whereabouts(id)?;
    let in_the_air = |name, altitude| json!({"type": name, "x": position.x, "y": position.y, "altitude": altitude});
    Ok(match session.stance(id)? {
        Stance::OnFoot(place) => {
            let (at, floor) = (place.spot.at, place.spot.floor);
            json!({"type": "foot", "x": at.x, "y": at.y, "floor": floor, "vessel": vessel(place.space)})
        }
        Stance::Flying { altitude, .. } => in_the_air("flying", f64::from(altitude)),
        _ => in_the_air("falling", metres / f64::from(Floor::METRES)),
    })
}

/// The snapshot's own form, but with entities and the space named as they are everywhere else in the package.
fn snapshot_json(session: &Session, id: PlayerId, reach: i32) -> Result<Json> {
    let snapshot = session.snapshot(id, reach)?;
    let mut json = serde_json::to_value(&snapshot)?;
    json["space"] = json!(vessel(snapshot.space));
    for (floor, seen) in snapshot.floors.iter().enumerate() {
        for (index, entity) in seen.entities.iter().enumerate() {
            json["floors"][floor]["entities"][index]["key"] = key_text(&entity.key).into();
        }
    }
    Ok(json)
}

pub fn answer(game: &mut Game, call: Call) -> Result<Json> {
    let session = &mut game.session;
    let (id, action) = match call {
        Call::Add(at) => return Ok(game.players.add(session.add_player(at.place)?)),
        Call::Act(number, action) => (game.players.get(number)?, action),
    };
    match action {
        Action::Remove => done(session.remove_player(id)),
        Action::Stance => stance_json(session, id),
        Action::Teleport(at) => done(session.teleport(id, at.place)),
        Action::Step(east, south) => step_json(session.step(id, TilePos::new(east, south))),
        Action::Climb(is_up) => step_json(session.climb(id, is_up)),
        Action::CallTaxi => done(session.call_taxi(id)),
        Action::Fly(Point(to), altitude) => step_json(session.fly(id, to, altitude)),
        Action::TaxiStand => Ok(spot_json(session.taxi_stand(id)?)),
        Action::SetDown => done(session.set_down(id)),
        Action::Boardable => Ok(json!(session.boardable(id))),
        Action::Board => Ok(json!(session.board(id)?)),
        Action::Jump => done(session.jump(id)),
        Action::SetParachute(has_one) => done(session.set_parachute(id, has_one)),
        Action::SetLamp(radius) => done(session.set_lamp(id, radius)),
        Action::LookUp => Ok(json!(session.look_up(id)?)),
        Action::Snapshot(reach) => snapshot_json(session, id, reach),
    }
}
