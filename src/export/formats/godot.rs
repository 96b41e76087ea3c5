//! A TileSet and a scene for each chunk, as text resources of Godot 4.3. Paths are relative, so the folder can lie anywhere.

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::DVec2;
use serde_json::json;

use super::godot_large;
use super::godot_values::{CustomLayers, marker, metadata};
use crate::export::atlas::{Atlas, BLEED, Index, Meaning};
use crate::export::exporter::{Covers, Exporter, Output};
use crate::export::folder::Folder;
use crate::export::large_art::LargePicture;
use crate::export::scene::Scene;
use crate::export::tile_map::{self, Cells, TileMap};
use crate::export::{animation, collision};
use crate::world::text::is_unscaled;
use crate::world::{Format, Role, World};

pub const EXPORTER: Exporter = Exporter {
    format: Format::named("Godot"),
    help: "A folder of scenes for Godot 4.3 and later",
    label: "Godot 4",
    about: "A TileSet, a scene for each chunk, and world.tscn, which streams them. Choose a folder inside the Godot project.",
    covers: Covers::Chunks,
    output: Output::Folder { suffix: "-godot", write },
};

/// The flip bits of a cell's alternative tile id, in the order of [`crate::world::Orientation::flips`].
const FLIPS: [u16; 3] = [0x4000, 0x1000, 0x2000];
/// Each custom data layer, with Godot's number for its type.
const CUSTOM_DATA: [(&str, u8); 5] = [("key", 4), ("solid", 1), ("indoor", 1), ("feature", 4), ("height", 2)];

fn tile_set(world: &World, atlas: &Atlas, pictures: &[LargePicture]) -> String {
    let side = atlas.side;
    let count = atlas.pages().count();
    let custom = CustomLayers::of(world, CUSTOM_DATA.len());
    let mut text =
        format!("[gd_resource type=\"TileSet\" load_steps={} format=3]\n\n", 2 * (count + pictures.len()) + 1);
    for page in atlas.pages() {
        text += &format!("[ext_resource type=\"Texture2D\" path=\"{}\" id=\"art_{}\"]\n", page.file, page.number);
    }
    text.extend(pictures.iter().map(godot_large::texture));
    for page in atlas.pages() {
        text += &format!(
            "\n[sub_resource type=\"TileSetAtlasSource\" id=\"page_{0}\"]\ntexture = ExtResource(\"art_{0}\")\n\
             margins = Vector2i({BLEED}, {BLEED})\nseparation = Vector2i({1}, {1})\ntexture_region_size = Vector2i({side}, {side})\n",
            page.number,
            2 * BLEED
        );
        for index in page.cells.map(Index).filter(|&index| atlas.meaning(index) != Meaning::Frame) {
            let [_, column, row] = atlas.place(index);
            text.extend(
                atlas.animations.get(&index).map(|frames| animation::for_godot(frames, (column, row), atlas.columns)),
            );
            text += &format!("{column}:{row}/0 = 0\n");
            for (name, value) in atlas.meaning(index).properties(world).into_iter().filter(|(_, value)| *value != false)
            {
                let Some(layer) = CUSTOM_DATA.iter().position(|&(known, _)| known == name) else { continue };
                text += &format!("{column}:{row}/0/custom_data_{layer} = {value}\n");
            }
            text += &custom.values(world, atlas.meaning(index), [column, row]);
            text += &collision::for_godot(&atlas.meaning(index).shapes(world, DVec2::splat(0.5)), (column, row));
        }
    }
    text.extend(pictures.iter().map(|picture| godot_large::source(world, picture, side)));
    text += &format!("\n[resource]\ntile_size = Vector2i({side}, {side})\n");
    if world.catalog().tiles().any(|(_, tile)| !tile.collision.is_empty()) {
        text += "physics_layer_0/collision_layer = 1\n";
    }
    for (layer, (name, kind)) in CUSTOM_DATA.into_iter().enumerate() {
        text += &format!("custom_data_layer_{layer}/name = \"{name}\"\ncustom_data_layer_{layer}/type = {kind}\n");
    }
    text += &custom.declarations();
    text.extend((0..count).map(|page| format!("sources/{page} = SubResource(\"page_{page}\")\n")));
    text.extend(pictures.iter().map(godot_large::listing));
    text
}

/// Six numbers for each cell: its x and y, its source, its column and row there, and its alternative.
fn words_of(atlas: &Atlas, map: &TileMap, cells: &Cells) -> Vec<u16> {
    let mut words = Vec::new();
    for (at, cell) in map.area.size().rect().tiles().zip(cells) {
        let Some((index, orientation)) = *cell else { continue };
        let flips = FLIPS.into_iter().zip(orientation.flips()).map(|(bit, is_set)| bit * u16::from(is_set)).sum();
        words.extend(
            [at.x as u16, at.y as u16].into_iter().chain(atlas.place(index).map(|part| part as u16)).chain([flips]),
        );
    }
    words
}

fn tile_layer((name, parent): (&str, &str), words: Vec<u16>) -> String {
    let data = BASE64_STANDARD.encode(Vec::from_iter([0].into_iter().chain(words).flat_map(u16::to_le_bytes)));
    format!(
        "\n[node name=\"{name}\" type=\"TileMapLayer\" parent=\"{parent}\"]\n\
         tile_map_data = PackedByteArray(\"{data}\")\ntile_set = ExtResource(\"tiles\")\n"
    )
}

fn print(world: &World, atlas: &Atlas, map: &TileMap) -> String {
    let side = f64::from(atlas.side);
    let y_sort = godot_large::y_sort(world);
    let corner = world.size().wrap(map.area.min);
    let mut text = format!(
        "[gd_scene load_steps=2 format=4]\n\n[ext_resource type=\"TileSet\" path=\"../tileset.tres\" id=\"tiles\"]\n\n\
         [node name=\"Map\" type=\"Node2D\"]\ntexture_filter = 1\n{y_sort}metadata/corner = Vector2i({}, {})\n",
        corner.x, corner.y
    );
    text += &metadata(&map.properties);
    for floor in map.floors() {
        let parent = format!("Floor {floor}");
        text += &format!("\n[node name=\"{parent}\" type=\"Node2D\" parent=\".\"]\n{y_sort}metadata/floor = {floor}\n");
        for (id, cells) in map.layers.iter().filter(|(id, _)| id.floor == floor) {
            let source = id.source(world);
            let large = map.large.get(id);
            let words = large.map_or_else(|| words_of(atlas, map, cells), |large| godot_large::words_of(map, large));
            text += &tile_layer((&format!("{}{}", source.id, id.suffix()), &parent), words);
            text += &godot_large::z_index(world, id.layer, large.is_some());
            text += if large.is_some() { y_sort } else { "" };
            text += if source.hidden { "visible = false\n" } else { "" };
            if source.opacity < 1.0 || source.tint.is_some() {
                let [red, green, blue] = source.tint_factors().to_array();
                text += &format!("modulate = Color({red}, {green}, {blue}, {})\n", source.opacity);
            }
            if !is_unscaled(&source.parallax) {
                text += &format!("metadata/parallax = Vector2({}, {})\n", source.parallax.x, source.parallax.y);
            }
            text += &format!(
                "metadata/role = \"{}\"\nmetadata/layer = {}\nmetadata/is_object = {}\n",
                id.role(world),
                json!(source.name),
                source.role == Role::Object
            );
            text += &metadata(&source.properties);
        }
        text.extend(
            map.entities.iter().filter(|placed| placed.floor == floor).map(|placed| marker(placed, &parent, side)),
        );
    }
    if map.is_placed {
        text += &tile_layer(("Heights", "."), words_of(atlas, map, &map.heights));
        text += "visible = false\nmetadata/role = \"height\"\n";
    }
    text
}

fn write(scene: &Scene, folder: &Folder) -> Result<()> {
    let world = scene.world;
    let atlas = Atlas::of(scene)?;
    let manifest = tile_map::write_all(scene, &atlas, folder, "tscn", |map| print(world, &atlas, map))?;
    let pictures = &manifest.large_pictures;
    ensure!(pictures.iter().all(godot_large::has_source), "Godot cannot number so many variants of large tiles");
    folder.put("tileset.tres", tile_set(world, &atlas, pictures))?;
    folder.put("streamer.gd", include_str!("../../../assets/godot/streamer.gd"))?;
    folder.put("world.tscn", include_str!("../../../assets/godot/world.tscn"))?;
    manifest.write(world, folder)
}
