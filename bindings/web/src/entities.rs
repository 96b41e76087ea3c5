//! Reading and changing entities, with their properties as plain JSON values.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value as Json, json};
use skywright::glam::Vec2;
use skywright::runtime::{EntityKey, GameError, Session, Space};
use skywright::world::{Catalog, Entity, Key, PlacedEntity, Value, World};

use crate::arguments::{At, Named, key_text, vessel};
use crate::error::{Error, Result, done};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Call {
    Get(Named),
    ZonesAt(At),
    Add(Key, At, Changes),
    Move(Named, At),
    Change(Named, Changes),
    Remove(Named),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Changes {
    name: Option<String>,
    heading: Option<f32>,
    sprite: Option<Key>,
    flipped: Option<bool>,
    scale: Option<Vec2>,
    opacity: Option<f32>,
    /// Null takes away the entity's own value.
    #[serde(default)]
    properties: BTreeMap<String, Json>,
}

pub fn entity_json(world: &World, space: Space, placed: &PlacedEntity) -> Json {
    let mut json = skywright::json::entities::entity(world, placed);
    json["key"] = key_text(&EntityKey::of(placed)).into();
    json["vessel"] = json!(vessel(space));
    json
}

/// Reads a value as the same type as `like`. With none, text, a number, a boolean or a list of those is just that.
fn value_of(json: &Json, like: Option<&Value>, choices: Option<&Vec<String>>) -> Option<Value> {
    Some(match (like, json) {
        (Some(Value::Bool(_)) | None, &Json::Bool(value)) => Value::Bool(value),
        (Some(Value::Number(_)) | None, Json::Number(number)) => Value::Number(number.as_f64()?),
        (Some(Value::Int(_)), Json::Number(number)) => Value::Int(number.as_i64()?),
        (Some(Value::Text(_)) | None, Json::String(text)) => Value::Text(text.clone()),
        (Some(Value::Colour(_)), _) => Value::Colour(Deserialize::deserialize(json).ok()?),
        (Some(Value::Choice(_)), Json::String(text)) if choices.is_none_or(|all| all.contains(text)) => {
            Value::Choice(text.clone())
        }
        (Some(Value::Link(..)), Json::String(text)) if text.is_empty() => Value::NO_LINK,
        (Some(Value::Link(..)), _) => Named::deserialize(json).map(|Named(key)| Value::Link(key.path, key.id)).ok()?,
        (Some(Value::Route(_)), _) => Value::Route(Deserialize::deserialize(json).ok()?),
        (Some(Value::List(_)) | None, Json::Array(items)) => {
            let like = like.and_then(|list| list.items().first());
            Value::List(items.iter().map(|item| value_of(item, like, choices)).collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

fn expected(like: Option<&Value>, choices: Option<&Vec<String>>) -> String {
    match (like, choices) {
        (Some(Value::Bool(_)), _) => "true or false".into(),
        (Some(Value::Number(_)), _) => "a number".into(),
        (Some(Value::Int(_)), _) => "a whole number".into(),
        (Some(Value::Choice(_)), Some(all)) => format!("one of {}", all.join(", ")),
        (Some(Value::Text(_) | Value::Choice(_)), _) => "text".into(),
        (Some(Value::Colour(_)), _) => "a colour such as #ff8800".into(),
        (Some(Value::Link(..)), _) => "an entity's key".into(),
        (Some(Value::Route(_)), _) => "a list of [east, south, floors]".into(),
        (Some(list @ Value::List(_)), _) => format!("a list, each {}", expected(list.items().first(), choices)),
        _ => "text, a number, true or false".into(),
    }
}

impl Changes {
    fn applied_to(self, mut entity: Entity, catalog: &Catalog) -> Result<Entity> {
        let known = catalog.entity_type(entity.type_key.as_str());
        for (name, json) in self.properties {
            if json.is_null() {
                entity.properties.remove(&name);
                continue;
            }
            let like = entity.value(catalog, &name);
            let choices = known.and_then(|known| known.choices.get(&name));
            let wrong =
                || Error::argument(format!("the property {name:?} takes {}, not {json}", expected(like, choices)));
            let value = value_of(&json, like, choices).ok_or_else(wrong)?;
            entity.properties.insert(name, value);
        }
        entity.name = self.name.unwrap_or(entity.name);
        entity.heading = self.heading.unwrap_or(entity.heading);
        entity.sprite = self.sprite.or(entity.sprite);
        entity.flipped = self.flipped.unwrap_or(entity.flipped);
        entity.scale = self.scale.unwrap_or(entity.scale);
        entity.opacity = self.opacity.unwrap_or(entity.opacity);
        Ok(entity)
    }
}

/// A place that is given in whole tiles is the middle of its tile.
fn offset(at: At) -> skywright::glam::DVec2 {
    if at.point == at.place.spot.at.corner() { Default::default() } else { at.point - at.place.spot.at.centre() }
}

pub fn answer(session: &mut Session, call: Call) -> Result<Json> {
    let catalog = session.planet().catalog().clone();
    match call {
        Call::Get(Named(key)) => match session.placed_entity(&key) {
            Some((space, placed)) => Ok(entity_json(&session.world(space)?, space, &placed)),
            None => Ok(Json::Null),
        },
        Call::ZonesAt(at @ At { place, .. }) => {
            let world = session.world(place.space)?;
            let zones = session.zones_at(place.space, place.spot.floor, place.spot.at.centre() + offset(at))?;
            Ok(zones.iter().map(|placed| entity_json(&world, place.space, placed)).collect())
        }
        Call::Add(type_key, at, changes) => {
            let mut entity = changes.applied_to(Entity::new(type_key, at.place.spot.at), &catalog)?;
            entity.offset = offset(at);
            Ok(key_text(&session.add_entity(at.place, entity)?).into())
        }
        Call::Move(Named(key), to) => {
            session.move_entity(&key, to.place)?;
            done(session.change_entity(&key, |entity| entity.offset = offset(to)))
        }
        Call::Change(Named(key), changes) => {
            let (_, entity) = session.entity(&key).ok_or(GameError::NoSuch("entity"))?;
            let changed = changes.applied_to(entity, &catalog)?;
            done(session.change_entity(&key, |entity| *entity = changed))
        }
        Call::Remove(Named(key)) => done(session.remove_entity(&key)),
    }
}
