//! Tiled's JSON as the XML that it mirrors, because the `tiled` crate reads only that.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde_json::value::RawValue;

use super::node::{MAX_DEPTH, Node};

/// Values stay as text until they are needed, so that a layer of millions of cells is never a tree.
type Fields<'a> = BTreeMap<String, &'a RawValue>;

fn fields(value: &RawValue) -> Result<Fields<'_>> {
    serde_json::from_str(value.get()).ok().with_context(|| format!("an object was expected, not {:.40}", value.get()))
}

fn entries(value: &RawValue) -> Result<Vec<&RawValue>> {
    serde_json::from_str(value.get()).ok().with_context(|| format!("a list was expected, not {:.40}", value.get()))
}

/// A string, a number or a truth value, as an attribute holds it.
fn scalar(value: &RawValue) -> Option<String> {
    match value.get() {
        "true" => Some("1".into()),
        "false" => Some("0".into()),
        text if text.starts_with(['{', '[', 'n']) => None,
        text => Some(serde_json::from_str(text).unwrap_or(text.strip_suffix(".0").unwrap_or(text).to_owned())),
    }
}

fn deeper(depth: usize) -> Result<usize> {
    ensure!(depth < MAX_DEPTH, "it nests deeper than the limit of {MAX_DEPTH} levels");
    Ok(depth + 1)
}

/// A member of a class says no type, so its value has to.
fn property(tag: &str, name: &str, kind: Option<String>, value: &RawValue, depth: usize) -> Result<Node> {
    let (mut node, first) = (Node::new(tag), value.get().chars().next());
    let kind = kind.unwrap_or_else(|| {
        match first {
            Some('{') => "class",
            Some('[') => "list",
            Some('t' | 'f') => "bool",
            Some('"' | 'n') => "string",
            _ => "float",
        }
        .into()
    });
    match first {
        Some('{') => node.children.push(properties(value, deeper(depth)?)?),
        Some('[') => node.children = typed_values("item", value, deeper(depth)?)?,
        Some('t' | 'f') => node.set("value", value.get()),
        _ => node.set("value", scalar(value).unwrap_or_default()),
    }
    node.set("name", name);
    node.set("type", kind);
    Ok(node)
}

fn typed_values(tag: &str, list: &RawValue, depth: usize) -> Result<Vec<Node>> {
    let typed = |entry| {
        let entry = fields(entry)?;
        let [name, kind] = ["name", "type"].map(|field| scalar(entry.get(field)?));
        property(tag, &name.unwrap_or_default(), kind, entry.get("value").context("a property has no value")?, depth)
    };
    entries(list)?.into_iter().map(typed).collect()
}

/// A list of typed values, or as in a class and in old files, an object of plain ones.
fn properties(value: &RawValue, depth: usize) -> Result<Node> {
    let children = if value.get().starts_with('[') {
        typed_values("property", value, depth)?
    } else {
        fields(value)?
            .iter()
            .map(|(name, value)| property("property", name, None, value, depth))
            .collect::<Result<_>>()?
    };
    Ok(Node { children, ..Node::new("properties") })
}

fn element(tag: &str, value: &RawValue, depth: usize) -> Result<Node> {
    let (all, depth, mut node) = (fields(value)?, deeper(depth)?, Node::new(tag));
    node.attributes = all.iter().filter_map(|(name, value)| Some((name.clone(), scalar(value)?))).collect();
    let list =
        |tag, value| entries(value)?.into_iter().map(|entry| element(tag, entry, depth)).collect::<Result<Vec<_>>>();
    if matches!(tag, "layer" | "map") {
        node.tag = node.attributes.remove("type").filter(|kind| kind != "tilelayer").unwrap_or(tag.into());
        let known = ["map", "tileset", "template", "layer", "objectgroup", "imagelayer", "group"];
        ensure!(known.contains(&node.tag.as_str()), "{:?} is not a type that Tiled writes", node.tag);
    }
    let mut data = Node::new("data");
    // Backward, so that tilesets come before the layers and the objects that use them.
    for (name, &value) in all.iter().rev().filter(|(_, value)| value.get() != "null") {
        match name.as_str() {
            "layers" => node.children.extend(list("layer", value)?),
            "tilesets" => node.children.extend(list("tileset", value)?),
            "tiles" => node.children.extend(list("tile", value)?),
            "objects" => node.children.extend(list("object", value)?),
            "chunks" => data.children = list("chunk", value)?,
            "data" => {
                data.text =
                    node.attributes.remove("data").unwrap_or_else(|| value.get().trim_matches(['[', ']']).into())
            }
            "properties" => node.children.push(properties(value, depth)?),
            "tileset" | "object" | "tileoffset" | "objectgroup" => node.children.push(element(name, value, depth)?),
            "text" if tag == "object" => {
                let mut text = element(name, value, depth)?;
                text.text = text.attributes.remove("text").unwrap_or_default();
                node.children.push(text);
            }
            "animation" => node.children.push(Node { children: list("frame", value)?, ..Node::new(name) }),
            "wangsets" => node.children.push(Node { children: list("wangset", value)?, ..Node::new(name) }),
            "ellipse" | "point" | "capsule" if value.get() == "true" => node.children.push(Node::new(name)),
            "polygon" | "polyline" => {
                let point = |point: &Node| ["x", "y"].map(|axis| point.get(axis).unwrap_or("0")).join(",");
                let mut shape = Node::new(name);
                shape.set("points", Vec::from_iter(list("point", value)?.iter().map(point)).join(" "));
                node.children.push(shape);
            }
            "image" if node.get("image") != Some("") => {
                let mut image = Node::new(name);
                for (from, to) in [("image", "source"), ("transparentcolor", "trans")] {
                    image.attributes.extend(node.get(from).map(|value| (to.into(), value.into())));
                }
                node.children.push(image);
            }
            _ => {}
        }
    }
    match node.tag.as_str() {
        "chunk" => node.text = data.text,
        "layer" => {
            data.attributes = node.attributes.clone();
            node.children.push(data);
        }
        _ => {}
    }
    Ok(node)
}

pub fn parse(text: &str) -> Result<Node> {
    element("map", serde_json::from_str(text)?, 0)
}
