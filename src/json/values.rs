//! The values of properties.

use serde_json::{Value as Json, json};

use crate::world::{EntityId, PlacementId, Value, Waypoint};

/// The ids of the instances round an entity and then its own, with slashes between them.
pub fn full_id(path: &[PlacementId], id: EntityId) -> String {
    // A prefab that is exported by itself is composed as an instance with the id 0, which is left out.
    let path = path.iter().filter(|&&step| step != PlacementId::default());
    path.map(|step| format!("{step}/")).chain([id.to_string()]).collect()
}

/// A link is the full id of its target, and a route a list of `[x, y, floors]`.
pub fn to_json(value: &Value) -> Json {
    match value {
        Value::Bool(value) => json!(value),
        Value::Number(number) => json!(if number.is_nan() { 0.0 } else { number.clamp(f64::MIN, f64::MAX) }),
        Value::Int(number) => json!(number),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Text(text) | Value::Choice(text) => json!(text),
        Value::Colour(colour) => json!(colour),
        Value::Link(..) if *value == Value::NO_LINK => json!(""),
        Value::Link(path, id) => json!(full_id(path, *id)),
        Value::Route(stops) => stops.iter().map(|&Waypoint(x, y, floors)| json!([x, y, decimal(floors)])).collect(),
    }
}

/// Properties as one JSON object. Of two with the same name, the later one counts.
pub fn to_json_object<'a>(properties: impl IntoIterator<Item = (&'a String, &'a Value)>) -> Json {
    properties.into_iter().map(|(name, value)| (name, to_json(value))).collect()
}

/// The number as it was typed: a plain cast would turn 0.1 into 0.10000000149011612.
pub fn decimal(number: f32) -> f64 {
    number.to_string().parse().ok().filter(|wide: &f64| wide.is_finite()).unwrap_or_default()
}
