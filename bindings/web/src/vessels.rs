//! Airships and the other overmap objects.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use skywright::runtime::{GameError, Helm, Order, Session};
use skywright::world::{ObjectId, SkyPoint};

use crate::arguments::{At, Point, area_json};
use crate::error::{Result, done};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Call {
    All,
    At(At),
    Command(ObjectId, Command),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Command {
    State,
    Steer(Helm),
    FlyTo(Point, f64),
    LandingSite(Point),
    LandAt(Point),
    LandHere,
    Land,
    TakeOff,
    SetPower(bool),
    SetBoost(bool),
    Refuel(Option<f64>, f64),
}

fn state_json(session: &Session, id: ObjectId) -> Result<Json> {
    let (object, craft) = session.sky().get(id).ok_or(GameError::NoSuch("overmap object"))?;
    Ok(json!({
        "name": object.name, "hasDecks": object.vessel.is_some(), "x": craft.position.x, "y": craft.position.y,
        "metres": craft.metres, "zLevel": session.sky().z_level(craft.metres), "heading": craft.heading,
        "velocity": craft.velocity, "climb": craft.climb, "condition": format!("{:?}", craft.condition).to_lowercase(),
        "hasPower": craft.has_power(), "boosting": craft.is_boosting, "charge": craft.charge, "gas": craft.gas,
    }))
}

pub fn answer(session: &mut Session, call: Call) -> Result<Json> {
    let (id, command) = match call {
        Call::All => return Ok(session.sky().iter().map(|(id, ..)| json!(id)).collect()),
        Call::At(at) => return Ok(json!(session.vessel_at(at.place))),
        Call::Command(id, command) => (id, command),
    };
    match command {
        Command::State => state_json(session, id),
        Command::Steer(helm) => done(session.steer(id, helm)),
        Command::FlyTo(Point(to), metres) => done(session.order(id, Order::FlyTo(SkyPoint::over(to, metres)))),
        Command::LandingSite(Point(point)) => {
            let site = session.landing_site(id, point)?;
            Ok(json!({
                "area": area_json(site.area), "objection": site.objection().map(|obstacle| obstacle.to_string()),
                "obstacles": Vec::from_iter(site.obstacles.iter().map(|&(at, _)| at)),
            }))
        }
        Command::LandAt(Point(point)) => done(session.order(id, Order::Land(point))),
        Command::LandHere => done(session.land_here(id)),
        Command::Land => Ok(json!(session.land(id)?)),
        Command::TakeOff => done(session.take_off(id)),
        Command::SetPower(is_on) => done(session.set_power(id, is_on)),
        Command::SetBoost(is_on) => done(session.set_boost(id, is_on)),
        Command::Refuel(charge, gas) => done(session.refuel(id, charge, gas)),
    }
}
