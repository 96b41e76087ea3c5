//! A map's custom properties as the project's.

use std::collections::BTreeMap;

use crate::import::model::{Properties, Property};
use crate::import::report::Notes;
use crate::world::Value;

/// The members of a class or a list become properties such as `stats.speed` and `loot.1`.
///
/// `link_to` links to the entity that an object's id became. `owner` is what notes call the properties' owner.
pub fn converted(
    properties: &Properties,
    link_to: &dyn Fn(&str) -> Option<Value>,
    owner: &str,
    notes: &mut Notes,
) -> BTreeMap<String, Value> {
    let mut waiting = Vec::from_iter(properties.iter().map(|(name, value)| (name.clone(), value)));
    let mut found = BTreeMap::new();
    while let Some((name, value)) = waiting.pop() {
        let mut note = |reason| notes.add(reason, format!("{name} of {owner}"));
        let value = match value {
            Property::Bool(value) => Value::Bool(*value),
            Property::Integer(number) => Value::Int(*number),
            Property::Float(number) => Value::Number(*number),
            Property::Text(text) => Value::Text(text.clone()),
            Property::Colour(colour, alpha) => {
                (*alpha < 255).then(|| note("Colours lose their transparency"));
                Value::Colour(*colour)
            }
            Property::Link(None) => Value::NO_LINK,
            Property::Link(Some(id)) => link_to(id).unwrap_or_else(|| {
                note("Links that lead to no entity of this map are cleared");
                Value::NO_LINK
            }),
            Property::List(items) => {
                items.is_empty().then(|| note("Empty lists and classes are left out"));
                waiting.extend(items.iter().zip(1..).map(|(item, number)| (format!("{name}.{number}"), item)));
                continue;
            }
            Property::Class(members) => {
                members.is_empty().then(|| note("Empty lists and classes are left out"));
                waiting.extend(members.iter().map(|(member, value)| (format!("{name}.{member}"), value)));
                continue;
            }
        };
        found.insert(name, value);
    }
    found
}
