//! Tiled's XML: `.tmx`, `.tsx` and `.tx` files.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::Vec2;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::element::{Child, Element, ImageRef, check_depth};
use super::types::Types;
use super::values;
use crate::import::model::{Properties, Property, Shape};

const MAX_ELEMENTS: usize = 2_000_000;

#[derive(Default)]
pub struct Node {
    tag: String,
    attributes: BTreeMap<String, String>,
    text: String,
    children: Vec<Node>,
}

/// A tree that is being read.
struct Tree {
    /// The document, and then each element whose end has yet to come.
    open: Vec<Node>,
    elements: usize,
}

impl Tree {
    /// Returns the root when the file ends.
    fn add(&mut self, event: Event) -> Result<Option<Node>> {
        let depth = self.open.len();
        let current = &mut self.open[depth - 1];
        match event {
            Event::Start(start) => self.open.push(Node::new(&start)?),
            Event::End(_) => self.close()?,
            Event::Text(text) => current.text += &text.unescape()?,
            Event::CData(text) => current.text += &String::from_utf8_lossy(&text),
            Event::Eof if depth > 1 => bail!("the file ends inside <{}>", current.tag),
            Event::Eof => return current.children.pop().map(Some).context("it holds no XML"),
            _ => {}
        }
        check_depth(self.open.len())?;
        ensure!(self.elements <= MAX_ELEMENTS, "it holds more than the limit of {MAX_ELEMENTS} elements");
        Ok(None)
    }

    fn close(&mut self) -> Result<()> {
        let (Some(node), Some(parent)) = (self.open.pop(), self.open.last_mut()) else {
            bail!("a tag is closed twice")
        };
        if node.tag == "tile" && matches!(parent.tag.as_str(), "data" | "chunk") {
            // The oldest encoding has an element for each cell. As CSV, they take a fraction of the memory.
            parent.text.extend([node.get("gid").unwrap_or("0"), ","]);
        } else {
            self.elements += 1;
            parent.children.push(node);
        }
        Ok(())
    }
}

/// Returns the root element.
pub fn parse(text: String) -> Result<Node> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut reader = Reader::from_str(&text);
    reader.expand_empty_elements(true);
    let mut tree = Tree { open: vec![Node::default()], elements: 0 };
    loop {
        match reader.read_event().map_err(anyhow::Error::from).and_then(|event| tree.add(event)) {
            Ok(None) => {}
            Ok(Some(root)) => return Ok(root),
            Err(error) => {
                let line = text.bytes().take(reader.buffer_position()).filter(|&byte| byte == b'\n').count() + 1;
                return Err(anyhow!("line {line}: {error}"));
            }
        }
    }
}

impl Node {
    fn new(start: &BytesStart) -> Result<Self> {
        let mut node = Self { tag: std::str::from_utf8(start.name().as_ref())?.into(), ..Self::default() };
        for attribute in start.attributes() {
            let attribute = attribute?;
            node.attributes
                .insert(std::str::from_utf8(attribute.key.as_ref())?.into(), attribute.unescape_value()?.into());
        }
        Ok(node)
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }

    fn all(&self, tag: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    fn boxed(&self) -> Child<'_> {
        Box::new(self)
    }

    fn points(&self) -> Result<Vec<Vec2>> {
        let point = |pair: &str| {
            let (x, y) = pair.split_once(',')?;
            Some(Vec2::new(x.parse().ok()?, y.parse().ok()?))
        };
        let pairs = self.get("points").unwrap_or_default().split_whitespace();
        pairs.map(|pair| point(pair).with_context(|| format!("{pair:?} is not a point of a {}", self.tag))).collect()
    }

    /// The value of a `<property>` or of a list's `<item>`. Inside a class there are no `types`: the class gives them.
    fn value(&self, types: Option<&Types>) -> Result<Property> {
        let value = match self.get("type").unwrap_or("string") {
            "class" => Property::Class(self.named_values(None)?),
            "list" => Property::List(self.all("item").map(|item| item.value(types)).collect::<Result<_>>()?),
            // Text of several lines is written as the element's content.
            kind => values::property(kind, self.get("value").unwrap_or(&self.text))?,
        };
        match types {
            Some(types) => types.typed(self.get("propertytype"), value),
            None => Ok(value),
        }
    }

    fn named_values(&self, types: Option<&Types>) -> Result<Properties> {
        let named =
            |entry: &Self| values::named(entry.get("name").context("a property has no name")?, entry.value(types));
        self.all("properties").flat_map(|list| list.all("property")).map(named).collect()
    }
}

impl Element for &Node {
    fn tag(&self) -> &str {
        &self.tag
    }

    fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        self.get(name).map(Cow::from)
    }

    fn numbers(&self, name: &str) -> Option<Cow<'_, str>> {
        self.attribute(name)
    }

    fn child(&self, name: &str) -> Result<Option<Child<'_>>> {
        Ok(self.all(name).next().map(Node::boxed))
    }

    fn list(&self, name: &str, tag: &str) -> Result<Vec<Child<'_>>> {
        // Some lists, such as an animation's frames, have an element round them.
        Ok(self.all(name).next().unwrap_or(self).all(tag).map(Node::boxed).collect())
    }

    fn layers(&self) -> Result<Vec<Child<'_>>> {
        let is_layer = |child: &&Node| matches!(child.tag.as_str(), "layer" | "objectgroup" | "imagelayer" | "group");
        Ok(self.children.iter().filter(is_layer).map(Node::boxed).collect())
    }

    fn data(&self) -> Option<Child<'_>> {
        self.all("data").next().map(Node::boxed)
    }

    fn cell_text(&self) -> Cow<'_, str> {
        Cow::from(&self.text)
    }

    fn image(&self) -> Result<Option<ImageRef>> {
        let Some(image) = self.child("image")? else { return Ok(None) };
        let embedded = || image.data().map(|data| format!("data:;base64,{}", data.cell_text()));
        let source = image.attribute("source").filter(|source| !source.is_empty()).map(String::from).or_else(embedded);
        let transparent = image.colour("trans")?.map(|(colour, _)| colour);
        Ok(source.map(|source| ImageRef { source, transparent }))
    }

    fn shape(&self) -> Result<Option<Shape>> {
        let shape = |child: &Node| match child.tag.as_str() {
            "ellipse" => Some(Ok(Shape::Ellipse)),
            "capsule" => Some(Ok(Shape::Capsule)),
            "point" => Some(Ok(Shape::Point)),
            "polygon" => Some(child.points().map(Shape::Polygon)),
            "polyline" => Some(child.points().map(Shape::Polyline)),
            "text" => Some(Ok(Shape::Text(child.text.clone()))),
            _ => None,
        };
        self.children.iter().rev().find_map(shape).transpose()
    }

    fn properties(&self, types: &Types) -> Result<Properties> {
        self.named_values(Some(types))
    }
}
