//! Tiled's JSON: `.tmj`, `.tsj` and `.tj` files.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use glam::Vec2;
use serde_json::value::RawValue;

use super::element::{Child, Element, ImageRef, check_depth};
use super::values;
use crate::import::model::{Properties, Property, Shape};

/// Values stay as text until they are needed, so that a layer of millions of cells never becomes a tree.
type Fields<'a> = BTreeMap<String, &'a RawValue>;

#[derive(Clone)]
pub struct Object<'a> {
    tag: String,
    fields: Fields<'a>,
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

/// The members of a class state no type, so theirs is taken from the value.
fn property(kind: Option<&str>, value: &RawValue, depth: usize) -> Result<Property> {
    check_depth(depth)?;
    match value.get().chars().next() {
        Some('{') => properties(value, depth + 1).map(Property::Class),
        Some('[') => Ok(Property::List(typed_values(value, depth + 1)?.into_iter().map(|(_, item)| item).collect())),
        Some('t' | 'f') => values::property(kind.unwrap_or("bool"), value.get()),
        Some('"' | 'n') => values::property(kind.unwrap_or("string"), &scalar(value).unwrap_or_default()),
        _ => values::property(kind.unwrap_or("float"), &scalar(value).unwrap_or_default()),
    }
}

/// A list of objects with a `type` and a `value`, and unless they are a list's items, a `name`.
fn typed_values(list: &RawValue, depth: usize) -> Result<Vec<(String, Property)>> {
    let typed = |entry| {
        let entry = fields(entry)?;
        let [name, kind] = ["name", "type"].map(|field| scalar(entry.get(field)?));
        let value = entry.get("value").context("it has no value");
        values::named(&name.unwrap_or_default(), value.and_then(|value| property(kind.as_deref(), value, depth)))
    };
    entries(list)?.into_iter().map(typed).collect()
}

/// A list of typed values, or, in a class and in old files, an object of plain ones.
fn properties(value: &RawValue, depth: usize) -> Result<Properties> {
    if value.get().starts_with('[') {
        return typed_values(value, depth).map(Properties::from_iter);
    }
    fields(value)?.iter().map(|(name, value)| values::named(name, property(None, value, depth))).collect()
}

impl<'a> Object<'a> {
    fn new(tag: &str, value: &'a RawValue, depth: usize) -> Result<Self> {
        check_depth(depth)?;
        let mut fields = fields(value)?;
        fields.retain(|_, value| value.get() != "null");
        Ok(Self { tag: tag.into(), fields, depth })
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

    fn objects(&self, name: &str, tag: &str) -> Result<Vec<Self>> {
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
        scalar(self.fields.get(name)?)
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
        // Without its brackets, a list of numbers is CSV.
        let text =
            self.fields.get("data").map(|data| scalar(data).unwrap_or(data.get().trim_matches(['[', ']']).into()));
        text.unwrap_or_default()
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

    fn properties(&self) -> Result<Properties> {
        self.fields.get("properties").map_or(Ok(Properties::new()), |list| properties(list, self.depth))
    }
}
