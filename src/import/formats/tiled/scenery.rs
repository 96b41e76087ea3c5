//! Object layers that are only a background, as layers of tiles.
//!
//! An entity is drawn over every tile and has no parallax, so it cannot stand for such objects.

use std::collections::HashMap;

use glam::{IVec2, Vec2};

use crate::import::images;
use crate::import::model::{LayerContent, LooseTile, Map, Object, TileRef};

/// The size of a tile's art in pixels, if it can be read.
fn size_of(map: &Map, tile: TileRef) -> Option<Vec2> {
    let tileset = map.tilesets.get(tile.tileset).filter(|tileset| !tileset.fits_cell)?;
    let Some(own) = map.tile(tile).filter(|_| tileset.sheet.is_none()) else {
        return Some(tileset.tile_size.as_vec2());
    };
    let whole = || Some(glam::UVec2::from(images::read(own.image.as_ref()?).ok()?.0.dimensions()).as_vec2());
    own.crop.map(|crop| crop.size().rect().max.corner().as_vec2()).or_else(whole)
}

/// The tile for an object that says nothing but where some art lies, at its own size.
fn as_tile(map: &Map, object: &Object, sizes: &mut HashMap<TileRef, Option<Vec2>>) -> Option<LooseTile> {
    let is_plain = object.name.is_empty() && object.class.is_empty() && object.properties.is_empty();
    let tile = object.tile.filter(|_| is_plain && !object.hidden && object.rotation == 0.0)?;
    let size = (*sizes.entry(tile).or_insert_with(|| size_of(map, tile)))?;
    let corner = object.position - map.tilesets[tile.tileset].object_anchor * size;
    let cell = (corner + Vec2::new(0.0, size.y - map.cell.y as f32)).round().as_ivec2();
    let position = cell.clamp(IVec2::splat(-1_000_000), IVec2::splat(1_000_000));
    let opacity = (1.0 - object.transparency).clamp(0.0, 1.0);
    [size, Vec2::ZERO].contains(&object.size).then_some(LooseTile { tile, position, opacity })
}

/// Changes the layers of such objects that have a tint or a parallax, or that lie under all the tile layers.
pub fn make_tiles(map: &mut Map) {
    let first_tiles = map.layers.iter().position(|layer| matches!(layer.content, LayerContent::Tiles(_)));
    let mut sizes = HashMap::new();
    for index in 0..map.layers.len() {
        let layer = &map.layers[index];
        let is_behind = first_tiles.is_some_and(|first| index < first);
        if layer.objects().is_empty() || !(is_behind || layer.tint.is_some() || layer.parallax != Vec2::ONE) {
            continue;
        }
        let tiles = layer.objects().iter().map(|object| as_tile(map, object, &mut sizes)).collect::<Option<Vec<_>>>();
        if let Some(tiles) = tiles {
            map.notes.add("Tile objects that are only a background become tiles", &map.layers[index].name);
            map.layers[index].content = LayerContent::Loose(tiles);
        }
    }
}
