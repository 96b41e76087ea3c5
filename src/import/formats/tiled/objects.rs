//! Objects, and the templates that they take their defaults from.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use glam::Vec2;

use super::element::Element;
use super::file;
use super::tilesets::{Gids, Tilesets};
use crate::import::model::Object;

/// The templates that have been read, by path.
#[derive(Default)]
pub struct Templates(HashMap<PathBuf, Object>);

impl Templates {
    /// The defaults for an object of the map at `map`. A template's own tileset joins `tilesets`.
    pub fn defaults_for(&mut self, object: &dyn Element, map: &Path, tilesets: &mut Tilesets) -> Result<Object> {
        let Some(source) = object.attribute("template") else { return Ok(Object::default()) };
        Ok(match self.0.entry(file::beside(map, &source)) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(entry) => {
                let path = entry.key();
                let template = file::read(path, "template", |root| {
                    let gids = tilesets.add_all(root.child("tileset")?.as_slice(), path)?;
                    read(&*root.child("object")?.context("it holds no object")?, &gids, Object::default())
                });
                let template = template.with_context(|| path.display().to_string())?;
                entry.insert(template).clone()
            }
        })
    }
}

/// Whatever the object does not state comes from `defaults`, except its id and its position.
pub fn read(element: &dyn Element, gids: &Gids, defaults: Object) -> Result<Object> {
    let float = |name, default| anyhow::Ok(element.float(name)?.unwrap_or(default));
    let mut properties = defaults.properties;
    properties.extend(element.properties()?);
    // Skywright's export adds these two.
    let heading = properties.remove("skywright_heading").and_then(|degrees| degrees.number());
    let exported_id = properties.remove("skywright_id").and_then(|id| id.text().map(str::to_owned));
    Ok(Object {
        id: element.integer::<u32>("id")?.unwrap_or(0).to_string(),
        name: element.name().unwrap_or(defaults.name),
        class: element.class().unwrap_or(defaults.class),
        position: Vec2::new(float("x", 0.0)?, float("y", 0.0)?),
        size: Vec2::new(
            element.length("width")?.unwrap_or(defaults.size.x),
            element.length("height")?.unwrap_or(defaults.size.y),
        ),
        rotation: float("rotation", defaults.rotation)?,
        heading: heading.map(|degrees| degrees as f32).or(defaults.heading),
        hidden: element.flag("visible")?.map_or(defaults.hidden, |is_visible| !is_visible),
        transparency: element.float("opacity")?.map_or(defaults.transparency, |opacity| 1.0 - opacity),
        shape: element.shape()?.unwrap_or(defaults.shape),
        tile: element.integer("gid")?.and_then(|gid| gids.tile(gid)).or(defaults.tile),
        properties,
        exported_id: exported_id.or(defaults.exported_id),
    })
}
