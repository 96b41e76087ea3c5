//! Tiled's JSON: `.tmj`, `.tsj` and `.tj` files.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use glam::Vec2;
use serde_json::value::RawValue;

use super::element::{Child, Element, ImageRef, check_depth};
use super::types::Types;
use super::values;
use crate::import::model::{Properties, Property, Shape};

/// Values stay as text until they are needed, so that a layer of millions of cells never becomes a tree.
type Fields<'a> = BTreeMap<String, &'a RawValue>;

#[derive(Clone)]
pub struct Object<'a> {
    tag: String,
    fields: Fields<'a>,
    /// In files from before Tiled 1.2, the id under which a tile is listed.
    id: Option<String>,
    depth: usize,
}

/// Returns the root object. Old files do not say what they are, and are taken to be a `tag`.
pub fn parse<'a>(text: &'a str, tag: &str) -> Result<Object<'a>> {
    Object::new(tag, serde_json::from_str(text)?, 1)?.tagged_by_type()
}

fn fields(value: &RawValue) -> Result<Fields<'_>> {
    serde_json::from_str(value.get()).ok().with_context(|| format!("an object was expected, not {:.40}", value.get()))
}

fn entries(value: &RawValue) -> Result<Vec<&RawValue>> {
    serde_json::from_str(value.get()).ok().with_context(|| format!("a list was expected, not {:.40}", value.get()))
}

/// A string, a number or a flag as text. Some programs write a whole number as `8.0`.
fn scalar(value: &RawValue) -> Option<Cow<'_, str>> {
    match value.get() {
        "true" => Some("1".into()),
        "false" => Some("0".into()),
        text if text.starts_with(['{', '[', 'n']) => None,
        text if text.starts_with('"') => serde_json::from_str::<String>(text).ok().map(Cow::from),
        number => Some(number.strip_suffix(".0").unwrap_or(number).into()),
    }
}

/// Where a file states no type, as for the members of a class, it is taken from the value.
fn property(kind: Option<&str>, value: &RawValue, types: Option<&Types>, depth: usize) -> Result<Property> {
    check_depth(depth)?;
    match value.get().chars().next() {
        Some('{') => plain_values(value, &Fields::new(), depth + 1).map(Property::Class),
        Some('[') => {
            Ok(Property::List(typed_values(value, types, depth + 1)?.into_iter().map(|(_, item)| item).collect()))
        }
        Some('t' | 'f') => values::property(kind.unwrap_or("bool"), value.get()),
        Some('"' | 'n') => values::property(kind.unwrap_or("string"), &scalar(value).unwrap_or_default()),
        _ => values::property(kind.unwrap_or("int"), &scalar(value).unwrap_or_default()),
    }
}

/// A value of one of Tiled's own types.
pub fn plain_value(kind: &str, value: &RawValue) -> Result<Property> {
    property(Some(kind), value, None, 1)
}

/// A list of objects with a `type` and a `value`, and unless they are a list's items, a `name`.
fn typed_values(list: &RawValue, types: Option<&Types>, depth: usize) -> Result<Vec<(String, Property)>> {
    let typed = |entry| {
        let entry = fields(entry)?;
        let [name, kind, custom] = ["name", "type", "propertytype"].map(|field| scalar(entry.get(field)?));
        let value = || {
            let value = property(kind.as_deref(), entry.get("value").context("it has no value")?, types, depth)?;
            match types {
                Some(types) => types.typed(custom.as_deref(), value),
                None => Ok(value),
            }
        };
        values::named(&name.unwrap_or_default(), value())
    };
    entries(list)?.into_iter().map(typed).collect()
}

/// An object of values, as a class has. Old files have all properties so, with their `kinds` beside them.
fn plain_values(object: &RawValue, kinds: &Fields, depth: usize) -> Result<Properties> {
    let named = |(name, value): (&String, &&RawValue)| {
        let kind = kinds.get(name).and_then(|kind| scalar(kind));
        values::named(name, property(kind.as_deref(), value, None, depth))
    };
    fields(object)?.iter().map(named).collect()
}

impl<'a> Object<'a> {
    fn new(tag: &str, value: &'a RawValue, depth: usize) -> Result<Self> {
        check_depth(depth)?;
        let mut fields = fields(value)?;
        fields.retain(|_, value| value.get() != "null");
        Ok(Self { tag: tag.into(), fields, id: None, depth })
    }

    /// The `type` of a file or a layer says what it is. That of a tile or an object is its class.
    fn tagged_by_type(mut self) -> Result<Self> {
        if let Some(kind) = self.fields.remove("type").and_then(scalar) {
            let known = ["map", "tileset", "template", "tilelayer", "layer", "objectgroup", "imagelayer", "group"];
            ensure!(known.contains(&&*kind), "{kind:?} is not a type that Tiled writes");
            self.tag = if kind == "tilelayer" { "layer".into() } else { kind.into() };
        }
        Ok(self)
    }

    fn fields_of(&self, name: &str) -> Result<Fields<'a>> {
        self.fields.get(name).map_or(Ok(Fields::new()), |&object| fields(object))
    }

    /// Before Tiled 1.2, a tileset lists its tiles, their properties and the types of those apart, each by id.
    fn old_tiles(&self) -> Result<Vec<Self>> {
        let mut tiles = BTreeMap::new();
        for (id, tile) in self.fields_of("tiles")? {
            tiles.insert(id, Self::new("tile", tile, self.depth + 1)?);
        }
        for (list, field) in [("tileproperties", "properties"), ("tilepropertytypes", "propertytypes")] {
            for (id, value) in self.fields_of(list)? {
                let blank = || Self { tag: "tile".into(), fields: Fields::new(), id: None, depth: self.depth + 1 };
                tiles.entry(id).or_insert_with(blank).fields.insert(field.into(), value);
            }
        }
        Ok(tiles.into_iter().map(|(id, tile)| Self { id: Some(id), ..tile }).collect())
    }

    fn objects(&self, name: &str, tag: &str) -> Result<Vec<Self>> {
        if name == "tiles" && self.fields.get(name).is_none_or(|tiles| tiles.get().starts_with('{')) {
            return self.old_tiles();
        }
        let list = self.fields.get(name).map_or(Ok(Vec::new()), |list| entries(list))?;
        list.into_iter().map(|entry| Self::new(tag, entry, self.depth + 1)).collect()
    }

    fn boxed(self) -> Child<'a> {
        Box::new(self)
    }

    fn points(&self, name: &str) -> Result<Vec<Vec2>> {
        let point = |point: &Child| Ok(Vec2::new(point.float("x")?.unwrap_or(0.0), point.float("y")?.unwrap_or(0.0)));
        self.list(name, "point")?.iter().map(point).collect()
    }
}

impl Element for Object<'_> {
    fn tag(&self) -> &str {
        &self.tag
    }

    fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        self.id.as_deref().filter(|_| name == "id").map(Cow::from).or_else(|| scalar(self.fields.get(name)?))
    }

    fn numbers(&self, name: &str) -> Option<Cow<'_, str>> {
        // Without its brackets, a list of numbers is CSV.
        self.fields.get(name).map(|list| scalar(list).unwrap_or(list.get().trim_matches(['[', ']']).into()))
    }

    fn child(&self, name: &str) -> Result<Option<Child<'_>>> {
        self.fields.get(name).map(|value| Ok(Self::new(name, value, self.depth + 1)?.boxed())).transpose()
    }

    fn list(&self, name: &str, tag: &str) -> Result<Vec<Child<'_>>> {
        Ok(self.objects(name, tag)?.into_iter().map(|entry| -> Child<'_> { entry.boxed() }).collect())
    }

    fn layers(&self) -> Result<Vec<Child<'_>>> {
        let layers = self.objects("layers", "layer")?.into_iter();
        layers.map(|layer| -> Result<Child<'_>> { Ok(layer.tagged_by_type()?.boxed()) }).collect()
    }

    fn data(&self) -> Option<Child<'_>> {
        Some(self.clone().boxed())
    }

    fn cell_text(&self) -> Cow<'_, str> {
        self.numbers("data").unwrap_or_default()
    }

    fn image(&self) -> Result<Option<ImageRef>> {
        let transparent = <dyn Element>::colour(self, "transparentcolor")?.map(|(colour, _)| colour);
        let source = self.attribute("image").filter(|source| !source.is_empty());
        Ok(source.map(|source| ImageRef { source: source.into(), transparent }))
    }

    fn shape(&self) -> Result<Option<Shape>> {
        let flagged = [("ellipse", Shape::Ellipse), ("capsule", Shape::Capsule), ("point", Shape::Point)];
        let is_set = |name| self.fields.get(name).is_some_and(|flag| flag.get() == "true");
        Ok(if let Some((_, shape)) = flagged.into_iter().find(|&(name, _)| is_set(name)) {
            Some(shape)
        } else if self.fields.contains_key("polygon") {
            Some(Shape::Polygon(self.points("polygon")?))
        } else if self.fields.contains_key("polyline") {
            Some(Shape::Polyline(self.points("polyline")?))
        } else {
            self.child("text")?.map(|text| Shape::Text(text.attribute("text").unwrap_or_default().into()))
        })
    }

    fn properties(&self, types: &Types) -> Result<Properties> {
        match self.fields.get("properties") {
            None => Ok(Properties::new()),
            Some(list) if list.get().starts_with('[') => {
                typed_values(list, Some(types), self.depth).map(Properties::from_iter)
            }
            Some(object) => plain_values(object, &self.fields_of("propertytypes")?, self.depth),
        }
    }
}
