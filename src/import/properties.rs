//! Tiled's custom properties as ours.

use std::collections::BTreeMap;

use tiled::{Properties, PropertyValue};

use super::Notes;
use crate::world::{Colour, EntityId, Value};

/// Every number arrives as a file name: see `map::adapt`.
pub fn number(properties: &Properties, name: &str) -> Option<f64> {
    let (PropertyValue::FileValue(digits) | PropertyValue::StringValue(digits)) = properties.get(name)? else {
        return None;
    };
    digits.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn text<'a>(properties: &'a Properties, name: &str) -> Option<&'a str> {
    if let PropertyValue::StringValue(text) = properties.get(name)? { Some(text) } else { None }
}

pub fn is_set(properties: &Properties, name: &str) -> bool {
    properties.get(name) == Some(&PropertyValue::BoolValue(true))
}

/// The members of a class or a list become properties such as `stats.speed` and `loot.1`.
pub fn converted(
    properties: &Properties,
    entity_of: &dyn Fn(u32) -> Option<EntityId>,
    owner: &str,
    notes: &mut Notes,
) -> BTreeMap<String, Value> {
    let (mut waiting, mut found) =
        (Vec::from_iter(properties.iter().map(|(name, value)| (name.clone(), value))), BTreeMap::new());
    while let Some((name, value)) = waiting.pop() {
        let mut note = |reason| notes.add(reason, format!("{name} of {owner}"));
        let value = match value {
            PropertyValue::BoolValue(value) => Value::Bool(*value),
            PropertyValue::FloatValue(number) => Value::Number((*number).into()),
            PropertyValue::IntValue(number) => Value::Number((*number).into()),
            PropertyValue::FileValue(digits) => digits
                .trim()
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite())
                .map_or(Value::Text(digits.clone()), Value::Number),
            PropertyValue::StringValue(text) => Value::Text(text.clone()),
            PropertyValue::ColorValue(colour) => {
                (colour.alpha < 255).then(|| note("Colours lose their transparency"));
                Value::Colour(Colour([colour.red, colour.green, colour.blue]))
            }
            PropertyValue::ObjectValue(id) => {
                entity_of(*id).map(|entity| Value::Link(Vec::new(), entity)).unwrap_or_else(|| {
                    (*id != 0).then(|| note("Links that lead to no entity of this map are cleared"));
                    Value::NO_LINK
                })
            }
            PropertyValue::ListValue(items) => {
                items.is_empty().then(|| note("Empty lists and classes are left out"));
                waiting.extend(items.iter().zip(1..).map(|(item, number)| (format!("{name}.{number}"), item)));
                continue;
            }
            PropertyValue::ClassValue { properties, .. } => {
                properties.is_empty().then(|| note("Empty lists and classes are left out"));
                waiting.extend(properties.iter().map(|(member, value)| (format!("{name}.{member}"), value)));
                continue;
            }
        };
        found.insert(name, value);
    }
    found
}
