//! Tiled's maps, with their tilesets and templates, in XML and in JSON.
//!
//! The two syntaxes hold the same things under nearly the same names, and a map in one may use a tileset in the
//! other. So `xml` and `json` each implement one trait, `Element`, through which the other files fill the model.

mod cells;
mod element;
mod file;
mod json;
mod layers;
mod objects;
mod tilesets;
mod values;
mod xml;

use std::path::Path;

use anyhow::{Result, ensure};
use glam::IVec2;

use self::element::Element;
use self::layers::LayerReader;
use self::tilesets::Tilesets;
use crate::import::importer::{Importer, Source};
use crate::import::model::{Map, Properties};
use crate::world::{TilePos, TileSize};

pub const IMPORTER: Importer = Importer {
    name: "a Tiled map",
    extensions: &["tmx", "tmj", "json", "xml"],
    related: &[
        (&["world"], "a .world file only lists maps: import each of them"),
        (&["tsx", "tsj", "tx", "tj"], "this is part of a map: import a map that uses it"),
    ],
    read: |path| file::read(path, "map", |root| map(root, path)).map(|map| Source::Map(map.into())),
};

/// Skywright's export writes where a map lies into its properties.
fn take_world_position(properties: &mut Properties) -> Option<TilePos> {
    let [x, y] = ["world_x", "world_y"].map(|name| Some(properties.get(name)?.number()?.clamp(-1e9, 1e9) as i32));
    let position = TilePos::new(x?, y?);
    properties.retain(|name, _| !name.starts_with("world_"));
    Some(position)
}

fn map(root: &dyn Element, path: &Path) -> Result<Map> {
    ensure!(root.attribute("tilewidth").is_some(), "this is not a Tiled map");
    let orientation = root.attribute("orientation").unwrap_or("orthogonal".into());
    ensure!(orientation == "orthogonal", "it is {orientation}, and only orthogonal maps fit Skywright's square grid");
    let cell = IVec2::new(root.coordinate("tilewidth")?, root.coordinate("tileheight")?);
    let stated_size = TileSize::new(root.side("width")?, root.side("height")?);

    let mut tilesets = Tilesets::default();
    let gids = tilesets.add_all(&root.list("tilesets", "tileset")?, path)?;
    let is_infinite = root.attribute("infinite").is_some_and(|flag| flag == "1");
    let read = LayerReader::new(path, is_infinite, &mut tilesets, &gids).read(root)?;

    let mut notes = read.notes;
    for name in tilesets.terrain_sets {
        notes.add("Terrain sets are left out, and their tiles kept", name);
    }
    for (is_lost, what) in [
        (root.colour("backgroundcolor")?.is_some(), "background colour"),
        (!root.class().unwrap_or_default().is_empty(), "class"),
        (root.attribute("renderorder").is_some_and(|order| order != "right-down"), "render order"),
    ] {
        if is_lost {
            notes.add("Settings of the map are left out", what);
        }
    }
    let mut properties = root.properties()?;
    Ok(Map {
        cell,
        bounds: read.painted.filter(|_| is_infinite).unwrap_or(stated_size.rect()),
        world_position: take_world_position(&mut properties),
        is_own_export: read.layers.iter().any(|layer| layer.exported_from.is_some()),
        tilesets: tilesets.all,
        palette: gids.tilesets().collect(),
        layers: read.layers,
        properties,
        notes,
    })
}
