//! What Skywright's own Tiled export says beyond what Tiled knows.
//!
//! Any game may call a property `key` or `role`. So an export is known by the layout of its sheets, and only then do
//! those names mean anything.

use std::path::{Path, PathBuf};

use anyhow::Result;
use glam::Vec2;

use super::element::Element;
use crate::export::atlas::{self, BLEED};
use crate::export::large_art::SPRITES;
use crate::import::model::{ExportedEntity, ExportedTile, Image, Object, Properties, Property, Shape, Tileset};
use crate::world::{Feature, TilePos};

fn image_path(tileset: &Tileset) -> Option<&Path> {
    tileset.sheet.as_ref().and_then(Image::path).filter(|path| path.file_stem() == Some(tileset.name.as_ref()))
}

/// If a tileset is a page of an export's atlas, the file that describes all of its tiles.
pub fn page_file(element: &dyn Element, tileset: &Tileset) -> Result<Option<PathBuf>> {
    let is_page = tileset.name.starts_with("tiles_")
        && (tileset.margin, tileset.spacing) == (BLEED, 2 * BLEED)
        && element.integer("columns")? == Some(atlas::columns(tileset.tile_size.x));
    Ok(image_path(tileset).filter(|_| is_page).map(|image| image.with_extension("tsj")))
}

fn take_text(properties: &mut Properties, name: &str) -> Option<String> {
    properties.remove(name)?.text().map(str::to_owned)
}

fn take_flag(properties: &mut Properties, name: &str) -> bool {
    properties.remove(name) == Some(Property::Bool(true))
}

fn take_number(properties: &mut Properties, name: &str) -> Option<f64> {
    properties.remove(name)?.number()
}

/// Takes the meaning of each tile of a page out of its properties. A frame of an animation means what its tile does.
pub fn read_page(page: &mut Tileset) {
    let mut frames = Vec::new();
    for (&id, tile) in &mut page.tiles {
        let properties = &mut tile.properties;
        let feature = take_text(properties, "feature").unwrap_or_default();
        let exported = ExportedTile {
            key: take_text(properties, "key").unwrap_or_default(),
            variant: take_number(properties, "variant").map(|variant| variant as u8),
            solid: take_flag(properties, "solid"),
            indoor: take_flag(properties, "indoor"),
            feature: Feature::ALL.into_iter().find(|known| format!("{known:?}").eq_ignore_ascii_case(&feature)),
            ..ExportedTile::default()
        };
        tile.name.clone_from(&exported.key);
        // The export gives a solid tile its whole cell as a shape, which says no more than that it is solid.
        let is_whole_cell = |shape: &Object| {
            shape.shape == Shape::Rectangle && (shape.position, shape.size) == (Vec2::ZERO, page.tile_size.as_vec2())
        };
        if exported.solid && matches!(&tile.collision[..], [only] if is_whole_cell(only)) {
            tile.collision.clear();
        }
        frames.extend(
            tile.animation.iter().filter(|(frame, _)| *frame != id).map(|&(frame, _)| (frame, exported.clone())),
        );
        tile.exported = Some(exported);
    }
    for (frame, exported) in frames {
        page.tiles.entry(frame).or_default().exported = Some(exported);
    }
}

/// A picture of large art is named after its tile, its variant and its orientation.
pub fn read_large_picture(tileset: &mut Tileset) {
    let named = || {
        image_path(tileset)?.parent().filter(|folder| folder.ends_with("large"))?;
        let (rest, orientation) = tileset.name.rsplit_once('_')?;
        let (key, variant) = rest.rsplit_once('_')?;
        let variant = Some(variant.parse().ok()?);
        Some(ExportedTile { key: key.into(), variant, orientation: orientation.parse().ok()?, ..Default::default() })
    };
    if let Some(exported) = named() {
        tileset.tiles.entry(0).or_default().exported = Some(exported);
    }
}

pub fn take_world_position(properties: &mut Properties) -> Option<TilePos> {
    let [x, y] = ["world_x", "world_y"].map(|name| Some(take_number(properties, name)?.clamp(-1e9, 1e9) as i32));
    Some(TilePos::new(x?, y?))
}

/// The key of the tile that a tileset shows, if it is the picture of an entity's sprite.
pub fn sprite_key(tileset: &Tileset) -> Option<&str> {
    let name = tileset.name.strip_prefix("sprite ")?;
    let path = tileset.sheet.as_ref()?.path()?;
    path.ends_with(format!("{SPRITES}/{name}.png")).then(|| name.rsplitn(3, '_').nth(2))?
}

/// Makes an entity's tile object the point that it stands on, turned, stretched and flipped as it was in Tiled.
fn read_sprite(object: &mut Object, tilesets: &[Tileset]) -> Option<()> {
    let tile = object.tile?;
    let tileset = tilesets.get(tile.tileset)?;
    let key = sprite_key(tileset)?;
    let fresh = || ExportedEntity { id: format!("#{}", object.id), sprite: Some(key.into()), ..Default::default() };
    let exported = object.exported.get_or_insert_with(fresh);
    let natural = tileset.tile_size.as_vec2();
    let is_resized = !(natural * exported.scale.unwrap_or(Vec2::ONE)).abs_diff_eq(object.size, 0.01);
    if is_resized && object.size.min_element() > 0.0 {
        exported.scale = Some(object.size / natural);
    }
    exported.flipped ^= tile.orientation.mirrored();
    // Tiled rounds a rotation, so the property is the better one for as long as they agree.
    let turned = object.rotation + 90.0 * f32::from(tile.orientation.turns());
    object.heading = object.heading.filter(|heading| (heading - turned).abs() < 0.01).or(Some(turned));
    (object.tile, object.shape, object.size) = (None, Shape::Point, Vec2::ZERO);
    (object.rotation, object.hidden) = (0.0, false);
    Some(())
}

/// Returns none for large art that only hangs over from a neighbouring map.
pub fn read_object(mut object: Object, tilesets: &[Tileset]) -> Option<Object> {
    let properties = &mut object.properties;
    let is_overhang = take_flag(properties, "skywright_overhang");
    object.heading = take_number(properties, "skywright_heading").map(|degrees| degrees as f32);
    let [across, down] = ["skywright_scale_x", "skywright_scale_y"].map(|name| take_number(properties, name));
    let sprite = take_text(properties, "skywright_sprite");
    let flipped = take_flag(properties, "skywright_flipped");
    let scale = across.zip(down).map(|(across, down)| Vec2::new(across as f32, down as f32));
    let opacity = take_number(properties, "skywright_opacity").map(|opacity| opacity.clamp(0.0, 1.0) as f32);
    let order = take_number(properties, "skywright_order").unwrap_or_default() as i32;
    object.exported =
        take_text(properties, "skywright_id").map(|id| ExportedEntity { id, sprite, flipped, scale, opacity, order });
    read_sprite(&mut object, tilesets);
    (!is_overhang).then_some(object)
}
