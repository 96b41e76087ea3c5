//! A map's custom properties as the project's.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use crate::import::model::{Properties, Property};
use crate::import::report::Notes;
use crate::world::{Value, Waypoint};

pub const CLEARED: &str = "Links that lead to no entity of this map are cleared";

/// What the properties belong to.
pub struct Owner<'a> {
    /// What notes call it.
    pub label: &'a str,
    /// Links to the entity that an object's id became.
    pub link_to: &'a dyn Fn(&str) -> Option<Value>,
    /// The stop of a route at one of the map's pixels.
    pub stop_at: &'a dyn Fn(Vec2) -> Waypoint,
}

#[derive(Default)]
pub struct Converted {
    pub values: BTreeMap<String, Value>,
    /// The options of those that hold choices.
    pub choices: BTreeMap<String, Arc<[String]>>,
}

fn is_single(property: &Property) -> bool {
    !matches!(property, Property::List(_) | Property::Class(_) | Property::Route(_))
}

impl Converted {
    fn value(&mut self, name: &str, property: &Property, owner: &Owner, notes: &mut Notes) -> Value {
        let mut note = |reason| notes.add(reason, format!("{name} of {}", owner.label));
        match property {
            Property::Bool(value) => Value::Bool(*value),
            Property::Integer(number) => Value::Int(*number),
            Property::Float(number) => Value::Number(*number),
            Property::Text(text) => Value::Text(text.clone()),
            Property::Colour(colour, alpha) => {
                (*alpha < 255).then(|| note("Colours lose their transparency"));
                Value::Colour(*colour)
            }
            Property::Link(None) => Value::NO_LINK,
            Property::Link(Some(id)) => (owner.link_to)(id).unwrap_or_else(|| {
                note(CLEARED);
                Value::NO_LINK
            }),
            Property::Choice { value, options } => {
                self.choices.insert(name.into(), options.clone());
                Value::Choice(value.clone())
            }
            Property::Route(points) => Value::Route(points.iter().map(|&point| (owner.stop_at)(point)).collect()),
            Property::List(items) => {
                Value::List(items.iter().map(|item| self.value(name, item, owner, notes)).collect())
            }
            Property::Class(_) => Value::List(Vec::new()),
        }
    }

    /// The members of a class become properties such as `stats.speed`, and those of a list that holds lists `loot.1`.
    pub fn of(properties: &Properties, owner: &Owner, notes: &mut Notes) -> Self {
        let mut waiting = Vec::from_iter(properties.iter().map(|(name, value)| (name.clone(), value)));
        let mut found = Self::default();
        while let Some((name, property)) = waiting.pop() {
            match property {
                Property::List(items) if !items.iter().all(is_single) => {
                    waiting.extend(items.iter().zip(1..).map(|(item, number)| (format!("{name}.{number}"), item)));
                }
                Property::Class(members) if members.is_empty() => {
                    notes.add(
                        "Properties of a class with no members are left out",
                        format!("{name} of {}", owner.label),
                    );
                }
                Property::Class(members) => {
                    waiting.extend(members.iter().map(|(member, value)| (format!("{name}.{member}"), value)));
                }
                _ => {
                    let value = found.value(&name, property, owner, notes);
                    found.values.insert(name, value);
                }
            }
        }
        found
    }
}

/// The properties of something that is no entity. Only an entity's type has options, so a choice becomes text.
pub fn converted(
    properties: &Properties,
    link_to: &dyn Fn(&str) -> Option<Value>,
    label: &str,
    notes: &mut Notes,
) -> BTreeMap<String, Value> {
    let owner = Owner { label, link_to, stop_at: &|_| Waypoint(0, 0, 0.0) };
    let mut values = Converted::of(properties, &owner, notes).values;
    for value in values.values_mut().flat_map(Value::items_mut) {
        if let Value::Choice(option) = value {
            *value = Value::Text(std::mem::take(option));
        }
    }
    values
}

/// The same, for something that all maps share, and that can therefore link to nothing.
pub fn plain(properties: &Properties, label: &str, notes: &mut Notes) -> BTreeMap<String, Value> {
    converted(properties, &|_| None, label, notes)
}
