//! Values and properties as Godot's text resources write them.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value as Json, json};

use crate::export::entities::to_json;
use crate::export::large_art::LargePicture;
use crate::export::meaning::Meaning;
use crate::world::{Colour, Value, World};

/// The number of `Variant::NIL`. A custom data layer of this type takes any value.
const ANY_TYPE: u8 = 0;

/// Godot reads JSON's strings, numbers and lists as they are.
fn variant(value: &Value) -> String {
    match value {
        Value::Colour(own) => colour(*own),
        Value::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(variant)).join(", ")),
        _ => to_json(value).to_string(),
    }
}

/// Godot's number for the type of [`variant`].
fn variant_type(value: &Value) -> u8 {
    match value {
        Value::Bool(_) => 1,
        Value::Int(_) => 2,
        Value::Number(_) => 3,
        Value::Text(_) | Value::Choice(_) | Value::Link(..) => 4,
        Value::Colour(_) => 20,
        Value::List(_) | Value::Route(_) => 28,
    }
}

/// Names of metadata allow few characters, so a designer's names are the keys of one dictionary.
pub fn dictionary(properties: &BTreeMap<String, Value>) -> String {
    let entries = properties.iter().map(|(name, value)| format!("{}: {}", json!(name), variant(value)));
    format!("metadata/properties = {{{}}}\n", Vec::from_iter(entries).join(", "))
}

/// The line of a node that holds some properties, if there are any.
pub fn metadata(properties: &BTreeMap<String, Value>) -> String {
    if properties.is_empty() { String::new() } else { dictionary(properties) }
}

/// A custom data layer of the TileSet for each property that any tile has.
pub struct CustomLayers {
    /// The index of the first, after the export's own.
    first: usize,
    /// Each name with its type, in order of name.
    layers: Vec<(String, u8)>,
}

impl CustomLayers {
    pub fn of(world: &World, first: usize) -> Self {
        let mut layers = BTreeMap::new();
        for (name, value) in
            world.catalog().tiles().flat_map(|(id, _)| Meaning::Tile(id, None).custom_properties(world))
        {
            let kind = layers.entry(name).or_insert(variant_type(value));
            if *kind != variant_type(value) {
                *kind = ANY_TYPE;
            }
        }
        Self { first, layers: layers.into_iter().collect() }
    }

    /// The lines of the TileSet that declare them.
    pub fn declarations(&self) -> String {
        let declare = |((name, kind), layer): (&(String, u8), usize)| {
            format!("custom_data_layer_{layer}/name = {}\ncustom_data_layer_{layer}/type = {kind}\n", json!(name))
        };
        self.layers.iter().zip(self.first..).map(declare).collect()
    }

    /// The lines that give their values to the cell at a column and a row of an atlas.
    pub fn values(&self, world: &World, meaning: Meaning, [column, row]: [u32; 2]) -> String {
        let line = |(name, value): (String, &Value)| {
            let layer = self.first + self.layers.binary_search_by(|(known, _)| known.cmp(&name)).ok()?;
            Some(format!("{column}:{row}/0/custom_data_{layer} = {}\n", variant(value)))
        };
        meaning.custom_properties(world).into_iter().filter_map(line).collect()
    }
}

pub fn colour(colour: Colour) -> String {
    let [red, green, blue] = colour.to_vec3().to_array();
    format!("Color({red}, {green}, {blue}, 1)")
}

pub fn bytes(bytes: &[u8]) -> String {
    format!("PackedByteArray(\"{}\")", BASE64_STANDARD.encode(bytes))
}

/// `kind` is the middle of the array's type, such as `Int32`.
pub fn packed(kind: &str, items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("Packed{kind}Array({})", Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", "))
}

/// What `picture.gd` needs to show a sprite. `corner` is in tiles from its middle to its top-left.
pub fn picture(sprite: &LargePicture) -> Json {
    let frames = sprite.animation.iter().flat_map(|animation| &animation.frames);
    json!({
        "file": sprite.file(), "corner": sprite.cells.min.corner() - 0.5, "grid": sprite.grid,
        "milliseconds": Json::from_iter(frames.map(|frame| frame.milliseconds)),
    })
}
