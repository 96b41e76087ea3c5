//! Properties and entities as Godot's text resources write them.

use std::collections::BTreeMap;

use serde_json::json;

use crate::export::atlas::Meaning;
use crate::export::entities::{MapEntity, decimal, to_json};
use crate::scene::z_index;
use crate::world::{Value, World};

/// The number of `Variant::NIL`. A custom data layer of this type takes any value.
const ANY_TYPE: u8 = 0;

/// Godot reads JSON's strings, numbers and lists as they are.
fn variant(value: &Value) -> String {
    match value {
        Value::Colour(colour) => {
            let [red, green, blue] = colour.to_vec3().to_array();
            format!("Color({red}, {green}, {blue}, 1)")
        }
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
fn dictionary(properties: &BTreeMap<String, Value>) -> String {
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

/// An entity's node, and under it a polygon's area. Names of nodes allow few characters, so they hold no designer's words.
pub fn marker(placed: &MapEntity, parent: &str, side: f64) -> String {
    let entity = &placed.entity;
    let at = entity.position() * side;
    let name = format!("{}_{}", entity.type_key, placed.id.replace('/', "_"));
    let rotation = decimal(entity.heading.to_radians());
    let mut text = format!(
        "\n[node name=\"{name}\" type=\"Marker2D\" parent=\"{parent}\" groups=[\"skywright_entities\"]]\n\
         z_index = {}\nposition = Vector2({}, {})\nrotation = {rotation:?}\n\
         metadata/id = {}\nmetadata/type = {}\nmetadata/name = {}\n",
        z_index::Y_SORTED - 1,
        at.x,
        at.y,
        json!(placed.id),
        json!(entity.type_key),
        json!(entity.name),
    );
    text.extend(entity.size.map(|size| format!("metadata/size = Vector2i({}, {})\n", size.width, size.height)));
    text.extend(entity.sprite.iter().map(|sprite| format!("metadata/sprite = {}\n", json!(sprite))));
    text.extend(entity.flipped.then_some("metadata/flipped = true\n"));
    let scale = Some(entity.scale).filter(|&scale| scale != glam::Vec2::ONE);
    text.extend(scale.map(|scale| format!("metadata/scale = Vector2({}, {})\n", scale.x, scale.y)));
    text.extend((entity.opacity < 1.0).then(|| format!("modulate = Color(1, 1, 1, {})\n", entity.opacity)));
    text.extend((entity.order != 0).then(|| format!("metadata/order = {}\n", entity.order)));
    text.extend((!entity.layer.is_empty()).then(|| format!("metadata/layer = {}\n", json!(entity.layer))));
    text += &dictionary(&entity.properties);
    if !entity.polygon.is_empty() {
        let steps = entity.outline().into_iter().map(|point| point * side - at);
        let points = Vec::from_iter(steps.map(|step| format!("{}, {}", step.x, step.y))).join(", ");
        // The points are already turned, so the area undoes the marker's rotation.
        text += &format!(
            "\n[node name=\"Area\" type=\"Area2D\" parent=\"{parent}/{name}\"]\nrotation = {:?}\n\
             \n[node name=\"Polygon\" type=\"CollisionPolygon2D\" parent=\"{parent}/{name}/Area\"]\n\
             polygon = PackedVector2Array({points})\n",
            0.0 - rotation
        );
    }
    text
}
