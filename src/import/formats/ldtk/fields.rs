//! The fields of LDtk's entities and levels, as properties.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use serde_json::Value as Json;

use super::schema::{Definitions, Field, FieldDef};
use super::sheets::colour;
use crate::import::model::{Properties, Property};
use crate::import::report::Notes;
use crate::world::Colour;

/// Where the cells of a layer lie, in pixels.
#[derive(Clone, Copy)]
pub struct Grid {
    pub size: f32,
    pub offset: Vec2,
}

pub struct Fields<'p> {
    definitions: &'p Definitions,
    /// The values of each enum.
    enums: BTreeMap<&'p str, Arc<[String]>>,
}

/// The type of an array's items.
fn item_kind(kind: &str) -> Option<&str> {
    kind.strip_prefix("Array<")?.strip_suffix('>')
}

fn cell(point: &Json) -> Option<[i64; 2]> {
    Some([point["cx"].as_i64()?, point["cy"].as_i64()?])
}

impl<'p> Fields<'p> {
    pub fn new(definitions: &'p Definitions) -> Self {
        let enums = definitions.enums.iter().chain(&definitions.external_enums);
        let enums = enums.map(|def| (&*def.identifier, def.values.iter().map(|value| value.id.clone()).collect()));
        Self { definitions, enums: enums.collect() }
    }

    /// None if the value is null, or not of its type.
    fn single(&self, kind: &str, value: &Json) -> Option<Property> {
        Some(match kind {
            "Int" => Property::Integer(value.as_i64()?),
            "Float" => Property::Float(value.as_f64()?),
            "Bool" => Property::Bool(value.as_bool()?),
            "String" | "Multilines" | "FilePath" => Property::Text(value.as_str()?.into()),
            "Color" => Property::Colour(colour(value.as_str()?).ok()?, 255),
            "EntityRef" => Property::Link(value["entityIid"].as_str().map(str::to_owned)),
            "Point" => Property::Class(
                ["x", "y"].map(str::to_owned).into_iter().zip(cell(value)?.map(Property::Integer)).collect(),
            ),
            "Tile" => {
                let sheet = self.definitions.tilesets.iter().find(|def| value["tilesetUid"] == def.uid)?;
                Property::Text(format!(
                    "{} {},{} {}x{}",
                    sheet.identifier, value["x"], value["y"], value["w"], value["h"]
                ))
            }
            _ => {
                let options = self.enums.get(kind.split_once('.')?.1)?.clone();
                Property::Choice { value: value.as_str()?.into(), options }
            }
        })
    }

    /// A field that is null is left out. With a `grid`, points are a route.
    pub fn properties(&self, fields: &[Field], grid: Option<Grid>, owner: &str, notes: &mut Notes) -> Properties {
        let mut properties = Properties::new();
        for Field { name, kind, value, .. } in fields {
            let mut note = |reason| notes.add(reason, format!("{name} of {owner}"));
            let array = item_kind(kind).zip(value.as_array());
            let (kind, items) =
                array.map_or((kind.as_str(), std::slice::from_ref(value)), |(kind, items)| (kind, &items[..]));
            if value.is_null() && kind != "EntityRef" {
                continue;
            }
            let mut known = Vec::from_iter(items.iter().filter_map(|item| self.single(kind, item)));
            (known.len() < items.len())
                .then(|| note("Values that are null in an array, or not of their type, are left out"));
            (kind == "Tile" && !known.is_empty()).then(|| note("Fields that hold a tile become text"));
            let property = match grid.filter(|_| kind == "Point") {
                Some(Grid { size, offset }) => {
                    let cells = items
                        .iter()
                        .filter_map(cell)
                        .map(|cell| Vec2::from(cell.map(|at| at.clamp(-1 << 15, 1 << 15) as f32)));
                    Some(Property::Route(cells.map(|cell| (cell + 0.5) * size + offset).collect()))
                }
                None if array.is_some() => Some(Property::List(known)),
                None => known.pop(),
            };
            properties.extend(property.map(|property| (name.clone(), property)));
        }
        properties
    }

    /// What a new entity has in a field, unless that is null.
    pub fn default_of(&self, def: &FieldDef) -> Option<Property> {
        match (item_kind(&def.kind), def.kind.as_str()) {
            (Some("Point"), _) | (_, "Point") => return Some(Property::Route(Vec::new())),
            (Some(_), _) => return Some(Property::List(Vec::new())),
            (_, "EntityRef") => return Some(Property::Link(None)),
            _ => {}
        }
        let given = def.default_override.as_ref().and_then(|given| given.params.first());
        if given.is_none() && def.can_be_null {
            return None;
        }
        let number = given.and_then(Json::as_f64).unwrap_or(0.0);
        let limited = number.max(def.min.unwrap_or(f64::MIN)).min(def.max.unwrap_or(f64::MAX));
        match def.kind.as_str() {
            "Int" => Some(Property::Integer(limited as i64)),
            "Float" => Some(Property::Float(limited)),
            "Bool" => Some(Property::Bool(given.and_then(Json::as_bool).unwrap_or(false))),
            "String" | "Multilines" => Some(Property::Text(given.and_then(Json::as_str).unwrap_or_default().into())),
            "Color" => {
                let [_, red, green, blue] = (number as u32).to_be_bytes();
                Some(Property::Colour(Colour([red, green, blue]), 255))
            }
            kind => self.single(kind, given?),
        }
    }
}
