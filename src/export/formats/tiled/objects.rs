//! Properties and entities as Tiled's JSON writes them.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};
use serde_json::{Value as Json, json};

use super::pictures::Pictures;
use crate::export::entities::{MapEntity, beside, decimal, to_json};
use crate::export::large_art::LargePicture;
use crate::world::{Colour, Entity, Key, Value, World, rounded};

/// The properties that say of an entity what an object cannot.
const RESERVED: [&str; 8] = [
    "skywright_id",
    "skywright_heading",
    "skywright_sprite",
    "skywright_flipped",
    "skywright_scale_x",
    "skywright_scale_y",
    "skywright_opacity",
    "skywright_order",
];

/// Format 1.10 has no lists, so a list is its JSON as text.
pub fn property(name: &str, value: Json) -> Json {
    let kind = match &value {
        Json::Bool(_) => "bool",
        Json::Number(number) if number.is_f64() => "float",
        Json::Number(_) => "int",
        _ => "string",
    };
    json!({"name": name, "type": kind, "value": if value.is_array() { json!(value.to_string()) } else { value }})
}

pub fn custom_property((name, value): (String, &Value)) -> Json {
    match *value {
        Value::Colour(Colour([red, green, blue])) => {
            json!({"name": name, "type": "color", "value": format!("#ff{red:02x}{green:02x}{blue:02x}")})
        }
        // Tiled's int has 32 bits and its float 53. Only text holds the rest exactly.
        Value::Int(number) if number.unsigned_abs() > 1 << 53 => property(&name, json!(number.to_string())),
        Value::Int(number) if i32::try_from(number).is_err() => property(&name, json!(number as f64)),
        _ => property(&name, to_json(value)),
    }
}

/// A designer's properties, beside some that the export itself writes.
pub fn custom_properties(reserved: &[&str], properties: &BTreeMap<String, Value>) -> Vec<Json> {
    beside(reserved, properties).into_iter().map(custom_property).collect()
}

/// What the project calls the enum of one property of an entity type.
pub fn enum_name(type_key: &Key, property: &str) -> String {
    format!("{type_key}.{property}")
}

/// The properties of an entity or of its type. Each choice that the type declares names its enum.
pub fn entity_properties(world: &World, type_key: &Key, properties: &BTreeMap<String, Value>) -> Vec<Json> {
    let entity_type = world.catalog().entity_type(type_key.as_str());
    let is_choice = |value: Option<&Value>| matches!(value, Some(Value::Choice(_)));
    let mut all = custom_properties(&RESERVED, properties);
    for (written, (name, value)) in all.iter_mut().zip(properties) {
        let has_enum =
            entity_type.is_some_and(|own| is_choice(own.properties.get(name)) && own.choices.contains_key(name));
        if has_enum && is_choice(Some(value)) {
            written["propertytype"] = json!(enum_name(type_key, name));
        }
    }
    all
}

/// The size of a zone that is a rectangle. One that is not whole tiles wide and high is stored as a polygon.
fn rectangle(entity: &Entity, outline: &[DVec2]) -> Option<DVec2> {
    let &[first, second, third, fourth] = outline else { return None };
    let size = rounded(third - first);
    let is_upright = second == DVec2::new(third.x, first.y) && fourth == DVec2::new(first.x, third.y);
    (entity.polygon.is_empty() || is_upright && size.min_element() > 0.0 && size != size.round()).then_some(size)
}

/// An entity as a tile object, or without a sprite as a point. A zone is a rectangle or a polygon.
pub fn object(world: &World, placed: &MapEntity, id: usize, pictures: &Pictures) -> Json {
    let side = f64::from(world.settings().tile_size);
    let entity = &placed.entity;
    let outline = entity.outline();
    let origin = outline.first().copied().unwrap_or(entity.position());
    let rectangle = rectangle(entity, &outline);
    let size = rectangle.unwrap_or_default();
    let mut properties = entity_properties(world, &entity.type_key, &entity.properties);
    properties.push(property("skywright_id", json!(placed.id)));
    properties.push(property("skywright_heading", json!(decimal(entity.heading))));
    properties.extend(entity.sprite.iter().map(|sprite| property("skywright_sprite", json!(sprite))));
    properties.extend(entity.flipped.then(|| property("skywright_flipped", json!(true))));
    properties.extend((entity.opacity < 1.0).then(|| property("skywright_opacity", json!(decimal(entity.opacity)))));
    properties.extend((entity.order != 0).then(|| property("skywright_order", json!(entity.order))));
    if entity.scale != Vec2::ONE {
        properties.push(property("skywright_scale_x", json!(decimal(entity.scale.x))));
        properties.push(property("skywright_scale_y", json!(decimal(entity.scale.y))));
    }
    let mut object = json!({
        "id": id, "name": entity.name, "type": entity.type_key, "x": origin.x * side, "y": origin.y * side,
        "width": size.x * side, "height": size.y * side, "rotation": 0, "visible": true, "properties": properties,
    });
    if let Some(piece) = placed.piece.filter(|_| entity.size.is_none()) {
        let picture = LargePicture::sprite(world.catalog(), piece, world.settings().tile_size);
        object["gid"] = json!(pictures.gid(&picture));
        object["width"] = json!(f64::from(picture.pixels[0]) * decimal(entity.scale.x));
        object["height"] = json!(f64::from(picture.pixels[1]) * decimal(entity.scale.y));
        object["rotation"] = json!(decimal(entity.heading));
        // An object has no opacity in this version of the format.
        object["visible"] = json!(entity.opacity > 0.0);
    } else if entity.size.is_none() {
        object["point"] = json!(true);
    } else if rectangle.is_none() {
        let steps = outline.iter().map(|&point| (point - origin) * side);
        object["polygon"] = steps.map(|step| json!({"x": step.x, "y": step.y})).collect();
    }
    object
}
