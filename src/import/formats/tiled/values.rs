//! Colours and property values, which both syntaxes spell alike.

use anyhow::{Context, Result, bail};

use crate::import::model::{Properties, Property};
use crate::world::Colour;

/// `#rrggbb` or `#aarrggbb`, with or without the `#`. It returns the alpha too.
pub fn colour(text: &str) -> Option<(Colour, u8)> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let [alpha, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some((Colour(rgb), 255)),
        8 => Some((Colour(rgb), alpha)),
        _ => None,
    }
}

/// A property of one of Tiled's types, from its text.
pub fn property(kind: &str, text: &str) -> Result<Property> {
    let as_text = || Property::Text(text.into());
    // A number that was mistyped in a text editor is kept as text, so that nothing is lost.
    let as_float = || as_text().number().map_or_else(as_text, Property::Float);
    let is_not = |what| format!("{text:?} is not {what}");
    Ok(match kind {
        "string" | "file" => as_text(),
        "int" => text.trim().parse().map_or_else(|_| as_float(), Property::Integer),
        "float" => as_float(),
        "bool" => Property::Bool(match &*text.trim().to_ascii_lowercase() {
            "true" | "1" => true,
            "false" | "0" | "" => false,
            _ => bail!(is_not("true or false")),
        }),
        "color" if text.is_empty() => as_text(),
        "color" => colour(text).map(|(rgb, alpha)| Property::Colour(rgb, alpha)).with_context(|| is_not("a colour"))?,
        "object" => {
            let id: u32 = text.parse().ok().with_context(|| is_not("the id of an object"))?;
            Property::Link((id != 0).then(|| id.to_string()))
        }
        "class" => Property::Class(Properties::new()),
        "list" => Property::List(Vec::new()),
        _ => bail!("{kind:?} is not a type that Tiled writes"),
    })
}

/// An entry of [`Properties`], or an error that names it.
pub fn named(name: &str, value: Result<Property>) -> Result<(String, Property)> {
    Ok((name.into(), value.with_context(|| format!("the property {name:?}"))?))
}
