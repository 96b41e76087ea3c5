//! Tiled JSON maps, in the one form that Phaser loads too: version 1.10, embedded tilesets, no compression, no groups.

mod objects;
mod pictures;
mod project;
mod sheets;

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Value as Json, json};

use self::objects::{custom_properties, object, property};
use self::pictures::Pictures;
use self::sheets::Sheets;
use crate::export::atlas::{Atlas, Index};
use crate::export::entities::decimal;
use crate::export::exporter::{Covers, Exporter, Output};
use crate::export::folder::Folder;
use crate::export::manifest::Part;
use crate::export::scene::Scene;
use crate::export::tile_map::{self, Cells, TileMap};
use crate::world::text::is_unscaled;
use crate::world::{Floor, Format, Orientation, World};

pub const EXPORTER: Exporter = Exporter {
    format: Format::named("Tiled"),
    help: "A folder of Tiled JSON maps, which Phaser loads too",
    label: "Tiled and Phaser",
    about: "A .tmj map for each chunk, a .world file, a Tiled project with the entity types, the art and a manifest.",
    covers: Covers::Chunks,
    output: Output::Folder { suffix: "-tiled", write },
};

/// The flip bits of a gid, in the order of [`Orientation::flips`].
pub const GID_FLIPS: [u32; 3] = [1 << 29, 1 << 31, 1 << 30];

fn gid(sheets: &Sheets, cell: Option<(Index, Orientation)>) -> u32 {
    cell.map_or(0, |(index, orientation)| {
        let flips = GID_FLIPS.into_iter().zip(orientation.flips());
        flips.fold(sheets.gid(index), |gid, (bit, is_set)| gid | (bit * u32::from(is_set)))
    })
}

fn print(world: &World, atlas: &Atlas, map: &TileMap) -> String {
    let size = map.area.size();
    let mut layers = Vec::new();
    let mut objects = 0;
    let sheets = Sheets::of(atlas, map);
    let pictures = Pictures::of(world, map, sheets.next_gid);
    let layer = |kind: &str, name: String, floor: Floor, role: &str| {
        json!({
            "type": kind, "name": name, "x": 0, "y": 0, "opacity": 1, "visible": true,
            "properties": [property("floor", json!(floor)), property("role", json!(role))],
        })
    };
    let tile_layer = |name, floor, role, cells: &Cells| {
        let mut layer = layer("tilelayer", name, floor, role);
        (layer["width"], layer["height"], layer["data"]) =
            (json!(size.width), json!(size.height), cells.iter().map(|&cell| gid(&sheets, cell)).collect());
        layer
    };
    for floor in map.floors() {
        for (id, cells) in map.layers.iter().filter(|(id, _)| id.floor == floor) {
            let source = id.source(world);
            let name = format!("{floor} {}{}", source.id, id.suffix());
            let mut layer = match map.large.get(id) {
                Some(large) => {
                    let mut layer = layer("objectgroup", name, floor, id.role(world));
                    layer["objects"] = pictures.objects(world, map, large, atlas.side, objects + 1);
                    layer["draworder"] = json!("topdown");
                    objects += large.len();
                    layer
                }
                None => tile_layer(name, floor, id.role(world), cells),
            };
            (layer["opacity"], layer["visible"]) = (json!(decimal(source.opacity)), json!(!source.hidden));
            if let Some(tint) = source.tint {
                layer["tintcolor"] = json!(tint);
            }
            if !is_unscaled(&source.parallax) {
                layer["parallaxx"] = json!(decimal(source.parallax.x));
                layer["parallaxy"] = json!(decimal(source.parallax.y));
            }
            if let Some(all) = layer["properties"].as_array_mut() {
                all.push(property("layer", json!(source.name)));
                all.extend(custom_properties(&["floor", "role", "layer"], &source.properties));
            }
            layers.push(layer);
        }
        let mut by_layer = BTreeMap::<&str, Vec<_>>::new();
        for placed in map.entities.iter().filter(|placed| placed.floor == floor) {
            by_layer.entry(&placed.entity.layer).or_default().push(placed);
        }
        for (name, entities) in by_layer {
            let mut layer =
                layer("objectgroup", format!("entities {floor} {name}").trim_end().into(), floor, "entities");
            if let Some(all) = layer["properties"].as_array_mut().filter(|_| !name.is_empty()) {
                all.push(property("layer", json!(name)));
            }
            let numbered = entities.iter().zip(objects + 1..);
            layer["objects"] = numbered.map(|(placed, id)| object(world, placed, id, &pictures)).collect();
            layer["draworder"] = json!("topdown");
            objects += entities.len();
            layers.push(layer);
        }
    }
    let mut heights = tile_layer("heights".into(), Floor::STREET, "height", &map.heights);
    (heights["visible"], heights["opacity"]) = (json!(false), json!(0.6));
    layers.extend(map.is_placed.then_some(heights));
    layers.iter_mut().zip(1..).for_each(|(layer, id)| layer["id"] = json!(id));
    let corner = world.size().wrap(map.area.min);
    let place = [("world_x", corner.x), ("world_y", corner.y)].into_iter().filter(|_| map.is_placed);
    let place = place.map(|(name, value)| property(name, json!(value)));
    let mut file = json!({
        "type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down", "infinite": false,
        "width": size.width, "height": size.height, "tilewidth": atlas.side, "tileheight": atlas.side,
        "nextlayerid": layers.len() + 1, "nextobjectid": objects + 1,
        "properties": Json::from_iter(place.chain(custom_properties(&["world_x", "world_y"], &map.properties))),
    });
    (file["tilesets"], file["layers"]) =
        (sheets.tilesets(world).chain(pictures.tilesets(world, atlas.side)).collect(), Json::Array(layers));
    serde_json::to_string(&file).unwrap_or_default() + "\n"
}

fn write(scene: &Scene, folder: &Folder) -> Result<()> {
    let world = scene.world;
    let atlas = Atlas::of(scene, folder)?;
    let manifest = tile_map::write_all(scene, &atlas, folder, ("tmj", Vec::new()), |map| print(world, &atlas, map))?;
    sheets::write(world, &atlas, folder)?;
    folder.put("world.tiled-project", project::print(world))?;
    let side = atlas.side as i32;
    let maps = manifest.chunks.iter().map(|Part { area, file, .. }| {
        json!({
            "fileName": file, "x": area.min.x * side, "y": area.min.y * side,
            "width": area.size().width * side, "height": area.size().height * side,
        })
    });
    let index =
        json!({"type": "world", "onlyShowAdjacentMaps": scene.areas.len() > 400, "maps": Json::from_iter(maps)});
    folder.put("world.world", format!("{index:#}\n"))?;
    manifest.write(world, folder)
}
