//! `tileset.tres`: every page and picture as a source, with each tile's animation, shapes and custom data.

use glam::DVec2;

use super::large;
use super::values::CustomLayers;
use crate::export::atlas::{Atlas, BLEED, Index, Page};
use crate::export::large_art::LargePicture;
use crate::export::meaning::Meaning;
use crate::export::{animation, collision};
use crate::world::World;

/// Each custom data layer, with Godot's number for its type.
const CUSTOM_DATA: [(&str, u8); 5] = [("key", 4), ("solid", 1), ("indoor", 1), ("feature", 4), ("height", 2)];

/// A picture of large art has the same kind of id, from a slot of its own.
pub fn source_id(page: &Page) -> u32 {
    8 * page.slot
}

fn tile(world: &World, atlas: &Atlas, custom: &CustomLayers, index: Index) -> String {
    let [_, column, row] = atlas.place(index);
    let meaning = atlas.meaning(index);
    let frames = atlas.animations.get(&index);
    let mut text = String::from_iter(frames.map(|frames| animation::for_godot(frames, (column, row), atlas.columns)));
    text += &format!("{column}:{row}/0 = 0\n");
    for (name, value) in meaning.properties(world).into_iter().filter(|(_, value)| *value != false) {
        let Some(layer) = CUSTOM_DATA.iter().position(|&(known, _)| known == name) else { continue };
        text += &format!("{column}:{row}/0/custom_data_{layer} = {value}\n");
    }
    text += &custom.values(world, meaning, [column, row]);
    text += &collision::for_godot(&meaning.shapes(world, DVec2::splat(0.5)), (column, row));
    if meaning.is_open_ground(world) {
        text += &format!("{column}:{row}/0/navigation_layer_0/polygon = SubResource(\"whole_cell\")\n");
    }
    text
}

pub fn print(world: &World, atlas: &Atlas, pictures: &[&LargePicture]) -> String {
    let side = atlas.side;
    let custom = CustomLayers::of(world, CUSTOM_DATA.len());
    let steps = 2 * (atlas.pages().count() + pictures.len()) + 2;
    let mut text = format!("[gd_resource type=\"TileSet\" load_steps={steps} format=3]\n\n");
    for page in atlas.pages() {
        text += &format!("[ext_resource type=\"Texture2D\" path=\"{}\" id=\"art_{}\"]\n", page.file, page.number);
    }
    text.extend(pictures.iter().copied().map(large::texture));
    let corners = format!("PackedVector2Array(-{0}, -{0}, {0}, -{0}, {0}, {0}, -{0}, {0})", f64::from(side) / 2.0);
    text += &format!(
        "\n[sub_resource type=\"NavigationPolygon\" id=\"whole_cell\"]\nvertices = {corners}\n\
         polygons = Array[PackedInt32Array]([PackedInt32Array(0, 1, 2, 3)])\n\
         outlines = Array[PackedVector2Array]([{corners}])\nagent_radius = 0.0\n"
    );
    for page in atlas.pages() {
        text += &format!(
            "\n[sub_resource type=\"TileSetAtlasSource\" id=\"page_{0}\"]\ntexture = ExtResource(\"art_{0}\")\n\
             margins = Vector2i({BLEED}, {BLEED})\nseparation = Vector2i({1}, {1})\ntexture_region_size = Vector2i({side}, {side})\n",
            page.number,
            2 * BLEED
        );
        let declared = page.cells.map(Index).filter(|&index| atlas.meaning(index) != Meaning::Frame);
        text.extend(declared.map(|index| tile(world, atlas, &custom, index)));
    }
    text.extend(pictures.iter().map(|picture| large::source(world, picture, side, &custom)));
    text += &format!(
        "\n[resource]\ntile_size = Vector2i({side}, {side})\n\
         physics_layer_0/collision_layer = 1\nnavigation_layer_0/layers = 1\n"
    );
    for (layer, (name, kind)) in CUSTOM_DATA.into_iter().enumerate() {
        text += &format!("custom_data_layer_{layer}/name = \"{name}\"\ncustom_data_layer_{layer}/type = {kind}\n");
    }
    text += &custom.declarations();
    let listing = |page: Page| format!("sources/{} = SubResource(\"page_{}\")\n", source_id(&page), page.number);
    text.extend(atlas.pages().map(listing));
    text.extend(pictures.iter().copied().map(large::listing));
    text
}
