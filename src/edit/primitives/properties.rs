//! Changing the type of a property's value, and the options among its items.

use std::mem::discriminant;

use crate::world::Value;

/// Whether two values have the same type.
pub fn is_like(value: &Value, other: &Value) -> bool {
    discriminant(value) == discriminant(other)
}

/// A number as the same type of number as `like`, if that loses nothing. Any other value stays as it is.
pub fn fitted(value: &Value, like: &Value) -> Value {
    match like {
        Value::Int(_) => value.as_int().map(Value::Int),
        Value::Number(_) => value.as_number().map(Value::Number),
        _ => None,
    }
    .unwrap_or_else(|| value.clone())
}

fn as_text(value: &Value) -> Option<String> {
    Some(match value {
        Value::Bool(is_on) => is_on.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) | Value::Choice(text) => text.clone(),
        Value::Colour(colour) => colour.to_string(),
        Value::List(items) => items.iter().map(as_text).collect::<Option<Vec<_>>>()?.join("\n"),
        Value::Link(..) | Value::Route(_) => return None,
    })
}

/// What a value means in the type of `like`, if anything. A number is rounded to make it whole.
pub fn converted(value: &Value, like: &Value) -> Option<Value> {
    let text = || as_text(value).map(|text| text.trim().to_owned());
    let number = || match *value {
        Value::Bool(is_on) => Some(f64::from(u8::from(is_on))),
        _ => text()?.parse().ok().filter(|number: &f64| number.is_finite()),
    };
    match (value, like) {
        _ if is_like(value, like) => Some(value.clone()),
        (Value::Route(_), _) => None,
        (_, Value::List(_)) => Some(Value::List(vec![value.clone()])),
        (_, Value::Text(_)) => as_text(value).map(Value::Text),
        (Value::List(items), _) => <&[Value; 1]>::try_from(&items[..]).ok().and_then(|[only]| converted(only, like)),
        (_, Value::Bool(_)) => text()?.parse().ok().or_else(|| Some(number()? != 0.0)).map(Value::Bool),
        (_, Value::Int(_)) => {
            text()?.parse().ok().or_else(|| Value::Number(number()?.round()).as_int()).map(Value::Int)
        }
        (_, Value::Number(_)) => number().map(Value::Number),
        (_, Value::Colour(_)) => text()?.parse().ok().map(Value::Colour),
        (_, Value::Choice(_)) => text().filter(|option| !option.is_empty()).map(Value::Choice),
        (_, Value::Link(..) | Value::Route(_)) => None,
    }
}

/// The options of a choice that a value holds.
pub fn options(value: &Value) -> impl Iterator<Item = &String> {
    value.items().iter().filter_map(|item| if let Value::Choice(option) = item { Some(option) } else { None })
}

/// A value with one option of a choice renamed, or without `to` removed. None if nothing is left of it.
pub fn with_option_renamed(value: &Value, old: &str, to: Option<&str>) -> Option<Value> {
    match value {
        Value::Choice(option) if option == old => to.map(|new| Value::Choice(new.into())),
        Value::List(items) => {
            Some(Value::List(items.iter().filter_map(|item| with_option_renamed(item, old, to)).collect()))
        }
        other => Some(other.clone()),
    }
}
