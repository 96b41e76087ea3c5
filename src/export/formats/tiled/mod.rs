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
use crate::export::entities::{MapEntity, decimal};
use crate::export::exporter::{Covers, Exporter, Output};
use crate::export::folder::Folder;
use crate::export::manifest::Part;
use crate::export::scene::Scene;
use crate::export::tile_map::{self, Cells, LayerId, TileMap};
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

/// A layer of either kind, with the properties that every layer has.
fn blank_layer(kind: &str, name: &str, floor: Floor, role: &str) -> Json {
    json!({
        "type": kind, "name": name, "x": 0, "y": 0, "opacity": 1, "visible": true,
        "properties": [property("floor", json!(floor)), property("role", json!(role))],
    })
}

fn add_properties(layer: &mut Json, more: impl IntoIterator<Item = Json>) {
    if let Some(all) = layer["properties"].as_array_mut() {
        all.extend(more);
    }
}

/// Prints the layers of one map.
struct Layers<'a> {
    world: &'a World,
    map: &'a TileMap,
    sheets: &'a Sheets<'a>,
    pictures: &'a Pictures,
    /// The id of the next object.
    next_object: usize,
}

impl Layers<'_> {
    fn tiles(&self, name: &str, floor: Floor, role: &str, cells: &Cells) -> Json {
        let mut layer = blank_layer("tilelayer", name, floor, role);
        layer["width"] = json!(self.map.area.size().width);
        layer["height"] = json!(self.map.area.size().height);
        layer["data"] = cells.iter().map(|&cell| gid(self.sheets, cell)).collect();
        layer
    }

    /// One of the project's layers, or the art that goes with it.
    fn of_project(&mut self, id: LayerId, cells: &Cells) -> Json {
        let Self { world, map, .. } = *self;
        let source = id.source(world);
        let name = format!("{} {}{}", id.floor, source.id, id.suffix());
        let mut layer = match map.large.get(&id) {
            Some(large) => {
                let mut layer = blank_layer("objectgroup", &name, id.floor, id.role(world));
                layer["objects"] =
                    self.pictures.objects(world, map, large, world.settings().tile_size, self.next_object);
                layer["draworder"] = json!("topdown");
                self.next_object += large.len();
                layer
            }
            None => self.tiles(&name, id.floor, id.role(world), cells),
        };
        layer["opacity"] = json!(decimal(source.opacity));
        layer["visible"] = json!(!source.hidden);
        if let Some(tint) = source.tint {
            layer["tintcolor"] = json!(tint);
        }
        if !is_unscaled(&source.parallax) {
            layer["parallaxx"] = json!(decimal(source.parallax.x));
            layer["parallaxy"] = json!(decimal(source.parallax.y));
        }
        add_properties(&mut layer, [property("layer", json!(source.name))]);
        add_properties(&mut layer, custom_properties(&["floor", "role", "layer"], &source.properties));
        layer
    }

    fn of_entities(&mut self, floor: Floor, name: &str, entities: &[&MapEntity]) -> Json {
        let mut layer = blank_layer("objectgroup", format!("entities {floor} {name}").trim_end(), floor, "entities");
        add_properties(&mut layer, (!name.is_empty()).then(|| property("layer", json!(name))));
        let numbered = entities.iter().zip(self.next_object..);
        layer["objects"] = numbered.map(|(placed, id)| object(self.world, placed, id, self.pictures)).collect();
        layer["draworder"] = json!("topdown");
        self.next_object += entities.len();
        layer
    }

    /// From the bottom up, and numbered.
    fn all(&mut self) -> Vec<Json> {
        let map = self.map;
        let mut layers = Vec::new();
        for floor in map.floors() {
            let own = map.layers.iter().filter(|(id, _)| id.floor == floor);
            layers.extend(own.map(|(&id, cells)| self.of_project(id, cells)));
            let mut by_layer = BTreeMap::<&str, Vec<_>>::new();
            for placed in map.entities.iter().filter(|placed| placed.floor == floor) {
                by_layer.entry(&placed.entity.layer).or_default().push(placed);
            }
            layers.extend(by_layer.iter().map(|(name, entities)| self.of_entities(floor, name, entities)));
        }
        if map.is_placed {
            let mut heights = self.tiles("heights", Floor::STREET, "height", &map.heights);
            heights["visible"] = json!(false);
            heights["opacity"] = json!(0.6);
            layers.push(heights);
        }
        layers.iter_mut().zip(1..).for_each(|(layer, id)| layer["id"] = json!(id));
        layers
    }
}

fn print(world: &World, atlas: &Atlas, map: &TileMap) -> String {
    let size = map.area.size();
    let sheets = Sheets::of(atlas, map);
    let pictures = Pictures::of(world, map, sheets.next_gid);
    let mut printer = Layers { world, map, sheets: &sheets, pictures: &pictures, next_object: 1 };
    let layers = printer.all();
    let corner = world.size().wrap(map.area.min);
    let place = [("world_x", corner.x), ("world_y", corner.y)].into_iter().filter(|_| map.is_placed);
    let place = place.map(|(name, value)| property(name, json!(value)));
    let mut file = json!({
        "type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down", "infinite": false,
        "width": size.width, "height": size.height, "tilewidth": atlas.side, "tileheight": atlas.side,
        "nextlayerid": layers.len() + 1, "nextobjectid": printer.next_object,
        "properties": Json::from_iter(place.chain(custom_properties(&["world_x", "world_y"], &map.properties))),
    });
    file["tilesets"] = sheets.tilesets(world).chain(pictures.tilesets(world, atlas.side)).collect();
    file["layers"] = Json::Array(layers);
    format!("{file}\n")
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
