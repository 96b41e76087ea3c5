//! The values that properties can have.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::colour::Colour;
use crate::world::error::{finite, in_range};
use crate::world::ids::{EntityId, PlacementId};

/// The value of a property.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A number, whole or not.
    Number(f64),
    /// Free text, which may have several lines.
    Text(String),
    /// An opaque colour.
    Colour(Colour),
    /// One option of an enumeration.
    Choice(String),
    /// A reference to another entity: the placements that lead to it, and its id, which is 0 for none.
    ///
    /// The path starts at the instance that holds the link, or else at the nearest enclosing instance in which it
    /// exists. So a link between two entities of a prefab works in every instance of that prefab.
    Link(Vec<PlacementId>, EntityId),
    /// A loop of stops that the entity travels along.
    Route(Vec<Waypoint>),
    /// A whole number.
    Int(i64),
    /// Values in order. A list holds no list and no route.
    List(Vec<Value>),
}

/// A stop on a route, relative to the entity that follows it: tiles east, tiles south and floors up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waypoint(pub i32, pub i32, pub f32);

impl Value {
    /// A link that refers to no entity.
    pub const NO_LINK: Self = Self::Link(Vec::new(), EntityId::from_bits(0));

    /// The number that it holds, whole or not.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Int(number) => Some(number as f64),
            _ => None,
        }
    }

    /// The number that it holds, if that is whole.
    pub fn as_int(&self) -> Option<i64> {
        match *self {
            Self::Int(number) => Some(number),
            Self::Number(number) if number.fract() == 0.0 && number.abs() < i64::MAX as f64 => Some(number as i64),
            _ => None,
        }
    }

    /// The items of a list. Any other value is its own only item.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    /// The same as [`Self::items`], to change.
    pub fn items_mut(&mut self) -> &mut [Self] {
        if let Self::List(items) = self { items } else { std::slice::from_mut(self) }
    }

    fn validate(&self) -> Result<(), String> {
        match self {
            Self::Number(number) => finite("its value", *number),
            Self::Route(stops) => stops.iter().try_for_each(|&Waypoint(east, south, up)| {
                [east, south]
                    .into_iter()
                    .try_for_each(|step| in_range("a stop of a route", step, -(1 << 16)..=1 << 16))?;
                finite("the height of a stop", up)
            }),
            Self::List(items) if items.iter().any(|item| matches!(item, Self::List(_) | Self::Route(_))) => {
                Err("a list cannot hold a list or a route".into())
            }
            Self::List(items) => items.iter().try_for_each(Self::validate),
            _ => Ok(()),
        }
    }

    /// Says which of some properties has a value that cannot be stored, if any.
    pub(crate) fn validate_all(properties: &BTreeMap<String, Self>) -> Result<(), String> {
        properties
            .iter()
            .try_for_each(|(name, value)| value.validate().map_err(|cause| format!("the property {name:?}: {cause}")))
    }
}
