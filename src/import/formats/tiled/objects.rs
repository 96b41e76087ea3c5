//! Objects, on a layer, in a template or as a tile's collision shapes.

use anyhow::Result;
use glam::Vec2;

use super::element::Element;
use super::gids::Gids;
use super::types::Types;
use crate::import::model::Object;

/// Whatever the object does not state comes from `defaults`, except its id and its position.
pub fn read(element: &dyn Element, gids: &Gids, types: &Types, defaults: Object) -> Result<Object> {
    let float = |name, default| anyhow::Ok(element.float(name)?.unwrap_or(default));
    let mut properties = defaults.properties;
    properties.extend(element.properties(types)?);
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
        heading: None,
        hidden: element.flag("visible")?.map_or(defaults.hidden, |is_visible| !is_visible),
        transparency: element.float("opacity")?.map_or(defaults.transparency, |opacity| 1.0 - opacity),
        shape: element.shape()?.unwrap_or(defaults.shape),
        tile: element.integer("gid")?.and_then(|gid| gids.tile(gid)).or(defaults.tile),
        properties,
        exported: None,
    })
}
