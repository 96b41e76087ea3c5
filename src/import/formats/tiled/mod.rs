//! Tiled's maps, with their tilesets and templates, in XML and in JSON.
//!
//! The two syntaxes hold the same things under nearly the same names, and a map in one may use a tileset in the
//! other. So `xml` and `json` each implement one trait, `Element`, through which the other files fill the model.

mod cells;
mod element;
mod exported;
mod file;
mod gids;
mod json;
mod layers;
mod objects;
mod project;
mod scenery;
mod templates;
mod terrain;
mod tilesets;
mod types;
mod values;
mod xml;

use std::path::Path;

use anyhow::{Result, ensure};
use glam::IVec2;

use self::element::Element;
use self::layers::{Backdrop, LayerReader, Unpack};
use self::tilesets::Tilesets;
use self::types::Types;
use crate::import::backdrop;
use crate::import::importer::{Importer, Source};
use crate::import::model::{Class, Map, Properties, Property};
use crate::world::TileSize;

pub const IMPORTER: Importer = Importer {
    name: "a Tiled map",
    extensions: &["tmx", "tmj", "json", "xml"],
    related: &[(&["tsx", "tsj", "tx", "tj"], "this is part of a map: import a map that uses it")],
    holds_maps: true,
    read: |path| read(path, Unpack::Cells),
    skim: Some(|path| read(path, Unpack::Nothing)),
};

fn read(path: &Path, unpack: Unpack) -> Result<Source> {
    file::read(path, "map", |root| map(root, path, unpack)).map(|map| Source::Map(map.into()))
}

/// The settings that only a game can use are kept as the map's properties.
fn add_settings(root: &dyn Element, map: &mut Map) -> Result<()> {
    let background = root.colour("backgroundcolor")?.map(|(colour, alpha)| Property::Colour(colour, alpha));
    if let Some(background) = background {
        map.notes.add("Settings of the map are kept as properties, and not drawn", "backgroundcolor");
        map.properties.entry("backgroundcolor".into()).or_insert(background);
    }
    for name in ["parallaxoriginx", "parallaxoriginy"] {
        if let Some(pixels) = root.float(name)?.filter(|&pixels| pixels != 0.0) {
            map.properties.entry(name.into()).or_insert(Property::Float(pixels.into()));
        }
    }
    let overlaps = |tile| map.overhangs(tile);
    let order = root.attribute("renderorder").filter(|order| order != "right-down" && map.used_tiles().any(overlaps));
    if let Some(order) = order {
        map.notes.add("Art that overlaps is drawn right and down, whatever the map's render order", order);
    }
    Ok(())
}

/// The classes that the map's objects have.
fn add_classes(types: &Types, map: &mut Map) -> Result<()> {
    let objects = map.layers.iter().flat_map(|layer| layer.objects());
    let used = std::collections::BTreeSet::from_iter(objects.map(|object| map.class_of(object).to_owned()));
    for (name, class) in types.classes.iter().filter(|(name, _)| used.contains(*name)) {
        let mut members = types.with_defaults(name, Properties::new())?;
        // An export writes links, lists and routes as text too, so a type must not take them for text.
        members.retain(|_, member| !(map.is_own_export && matches!(member, Property::Text(_))));
        map.classes.insert(name.clone(), Class { colour: class.colour, members, ..Class::default() });
    }
    for name in types.unknown.borrow().iter() {
        map.notes
            .add("Classes and enums that no .tiled-project near the map defines have no defaults or options", name);
    }
    Ok(())
}

fn map(root: &dyn Element, path: &Path, unpack: Unpack) -> Result<Map> {
    ensure!(root.attribute("tilewidth").is_some(), "this is not a Tiled map");
    let orientation = root.attribute("orientation").unwrap_or("orthogonal".into());
    ensure!(orientation == "orthogonal", "it is {orientation}, and only orthogonal maps fit Skywright's square grid");
    let cell = IVec2::new(root.coordinate("tilewidth")?, root.coordinate("tileheight")?);
    let stated_size = TileSize::new(root.side("width")?, root.side("height")?);

    let types = project::types_for(path)?;
    let mut tilesets = Tilesets::new(&types);
    let gids = tilesets.add_all(&root.list("tilesets", "tileset")?, path)?;
    let is_infinite = root.attribute("infinite").is_some_and(|flag| flag == "1");
    let read = LayerReader::new(path, is_infinite, &mut tilesets, &gids).read(root, unpack)?;

    let mut properties = root.all_properties(&types)?;
    let mut map = Map {
        cell,
        bounds: read.painted.filter(|_| is_infinite).unwrap_or(stated_size.rect()),
        world_position: tilesets.has_own_page.then(|| exported::take_world_position(&mut properties)).flatten(),
        is_own_export: tilesets.has_own_page,
        palette: gids.tilesets().filter(|&index| exported::sprite_key(&tilesets.all[index]).is_none()).collect(),
        tilesets: tilesets.all,
        layers: read.layers,
        properties,
        notes: read.notes,
        ..Map::default()
    };
    map.notes.extend(tilesets.notes);
    map.validate()?;
    scenery::make_tiles(&mut map);
    add_settings(root, &mut map)?;
    add_classes(&types, &mut map)?;
    for Backdrop { layer, image, repeats } in read.backdrops {
        backdrop::fill(&mut map, layer, image, repeats)?;
    }
    Ok(map)
}
