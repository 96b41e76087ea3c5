//! Values as a map writes them.
//!
//! They must suit BYOND's compiler and tgstation's loader, which reads maps while a game runs. That loader splits a list
//! at every comma outside quotes, takes an escaped quote for a real one, ends a name at its first `=`, and leaves
//! the escapes in a list as they are.

use crate::export::entities::{decimal, to_json};
use crate::world::{Entity, Value, Waypoint};

/// `coded` are letters to write by their numbers, besides the control characters.
fn quoted_with(text: &str, coded: &[char]) -> String {
    let escape = |letter: char| match letter {
        '\n' => r"\n".into(),
        '\t' => r"\t".into(),
        _ if letter.is_control() || coded.contains(&letter) => format!(r"\u{:04x}", u32::from(letter)),
        '"' | '\\' | '[' | ']' => format!("\\{letter}"),
        _ => letter.into(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escape)))
}

pub fn quoted(text: &str) -> String {
    quoted_with(text, &[])
}

/// Text for `url_decode`, which needs no escape.
fn percent_encoded(text: &str) -> String {
    let encode = |byte: u8| match byte.is_ascii_alphanumeric() || b",.-_/:".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    text.bytes().map(encode).collect()
}

/// Points as text that needs no escape, with commas between their numbers and spaces between the points.
fn points<const N: usize>(points: impl IntoIterator<Item = [f64; N]>) -> String {
    let points = points.into_iter().map(|point| point.map(|number| (number + 0.0).to_string()).join(","));
    quoted(&Vec::from_iter(points).join(" "))
}

fn literal(value: &Value) -> String {
    match (value, to_json(value)) {
        (Value::Bool(is_on), _) => u8::from(*is_on).to_string(),
        (Value::Route(stops), _) => points(stops.iter().map(|&Waypoint(x, y, up)| [x.into(), y.into(), decimal(up)])),
        (Value::List(_), json) => quoted(&percent_encoded(&json.to_string())),
        (_, serde_json::Value::String(text)) => quoted_with(&text, &['"']),
        (_, number) => number.to_string().trim_end_matches(".0").into(),
    }
}

/// An entity's properties as one flat list, because their names need not be valid names of variables.
pub fn properties(entity: &Entity) -> Option<String> {
    let own = entity.properties.iter().map(|(name, value)| (name.as_str(), literal(value)));
    let size = entity.size.map(|size| ("skywright_size", points([[size.width.into(), size.height.into()]])));
    let corners = entity.outline().into_iter().map(|point| (point - entity.at.centre()).to_array());
    let polygon = (!entity.polygon.is_empty()).then(|| ("skywright_polygon", points(corners)));
    let sprite = entity.sprite.as_ref().map(|sprite| ("skywright_sprite", quoted(sprite.as_str())));
    let flipped = entity.flipped.then(|| ("skywright_flipped", "1".to_owned()));
    let all = own.chain(size).chain(polygon).chain(sprite).chain(flipped);
    let entries = Vec::from_iter(all.map(|(name, value)| format!("{} = {value}", quoted_with(name, &['"', '=']))));
    (!entries.is_empty()).then(|| format!("list({})", entries.join(", ")))
}
