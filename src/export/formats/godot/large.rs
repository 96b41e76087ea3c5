//! Large art in Godot: an atlas source for each picture, with one tile of several cells.

use glam::DVec2;

use super::values::CustomLayers;
use crate::export::large_art::LargePicture;
use crate::export::meaning::Meaning;
use crate::export::tile_map::{LargeCells, TileMap};
use crate::export::{animation, collision};
use crate::world::{TileId, World};

pub fn listing(LargePicture { number, .. }: &LargePicture) -> String {
    format!("sources/{number} = SubResource(\"large_{number}\")\n")
}

/// The cells of a layer of large art whose tiles pass a test. What hangs over from a neighbouring map is drawn by that map.
pub fn words_of(map: &TileMap, cells: &LargeCells, is_kept: impl Fn(TileId) -> bool) -> Vec<u16> {
    let own = cells.iter().filter(|&(&(y, x), _)| map.area.size().rect().contains((x, y).into()));
    let kept = own.filter(|(_, picture)| is_kept(picture.piece.tile));
    kept.flat_map(|(&(y, x), picture)| [x as u16, y as u16, picture.number as u16, 0, 0, 0]).collect()
}

pub fn texture(picture: &LargePicture) -> String {
    format!("[ext_resource type=\"Texture2D\" path=\"{}\" id=\"large_art_{}\"]\n", picture.file(), picture.number)
}

pub fn source(world: &World, picture: &LargePicture, side: u32, custom: &CustomLayers) -> String {
    let LargePicture { piece, number, cells, .. } = *picture;
    let mut text = format!(
        "\n[sub_resource type=\"TileSetAtlasSource\" id=\"large_{number}\"]\ntexture = ExtResource(\"large_art_{number}\")\n\
         texture_region_size = Vector2i({side}, {side})\n0:0/size_in_atlas = Vector2i({}, {})\n",
        cells.size().width,
        cells.size().height
    );
    text.extend(picture.animation.iter().map(|frames| animation::for_godot(frames, (0, 0), picture.grid.width as u32)));
    // Godot centres a tile on its cell, and then moves it back by its origin. It sorts by the top of the pivot's row.
    let origin = ((1.0 - cells.min.corner() - cells.max.corner()) * f64::from(side) / 2.0).as_ivec2();
    text += &format!(
        "0:0/0 = 0\n0:0/0/texture_origin = Vector2i({}, {})\n0:0/0/y_sort_origin = -{}\n0:0/0/custom_data_0 = \"{}\"\n",
        origin.x,
        origin.y,
        side / 2,
        world.catalog().tile(piece.tile).key
    );
    text += &custom.values(world, Meaning::Tile(piece.tile, None), [0, 0]);
    let shapes = collision::in_pixels(world.catalog(), piece.tile, piece.orientation, DVec2::splat(0.5), side);
    text + &collision::for_godot(&shapes, (0, 0))
}
