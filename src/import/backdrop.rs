//! A layer that is one picture, as a tile of its own that lies wherever the picture does.

use anyhow::{Result, ensure};
use glam::{BVec2, IVec2, UVec2, Vec2};
use image::RgbaImage;

use super::images;
use super::model::{Image, LayerContent, LooseTile, Map, Tile, TileRef, Tileset};
use crate::render::encode_png;
use crate::world::Orientation;

/// A small picture that repeats is first repeated to this many cells, because a cell holds only one tile.
const LEAST_CELLS: u32 = 8;
const MAX_COPIES: i64 = 1 << 16;

/// Fills one of a map's layers with a picture, whose top-left is at the layer's offset.
///
/// The map's cell and bounds must be set. A picture that cannot be read is a note, because no cell depends on it.
pub fn fill(map: &mut Map, layer: usize, mut image: Image, repeats: BVec2) -> Result<()> {
    let name = map.layers[layer].name.clone();
    let pixels = match images::read(&image) {
        Ok((pixels, _)) => pixels,
        Err(error) => {
            map.notes.add("Image layers whose picture cannot be read are left out", format!("{name} ({error:#})"));
            return Ok(());
        }
    };
    let stem = image.path().and_then(|path| path.file_stem()?.to_str()).map_or(name.clone(), str::to_owned);
    let own = UVec2::from(pixels.dimensions()).max(UVec2::ONE);
    let least = map.cell.clamp(IVec2::ONE, IVec2::splat(256)).as_uvec2() * LEAST_CELLS;
    let size = UVec2::select(repeats, (least + own - 1) / own * own, own);
    if size != own {
        let repeated = |x, y| pixels.get_pixel_checked(x % own.x, y % own.y).copied().unwrap_or([0; 4].into());
        image = Image::embedded(encode_png(&RgbaImage::from_fn(size.x, size.y, repeated))?);
    }

    let size = size.as_ivec2();
    let start = std::mem::replace(&mut map.layers[layer].offset, Vec2::ZERO).round().as_ivec2();
    let [low, high] = [map.bounds.min, map.bounds.max].map(|corner| IVec2::new(corner.x, corner.y) * map.cell);
    let first = IVec2::select(repeats, (low - start).div_euclid(size), IVec2::ZERO);
    let last = IVec2::select(repeats, (high - 1 - start).div_euclid(size), IVec2::ZERO);
    let count = (last - first + 1).as_i64vec2().element_product();
    ensure!(count <= MAX_COPIES, "the layer {name:?} repeats its picture more than the limit of {MAX_COPIES} times");

    let tile = TileRef { tileset: map.tilesets.len(), id: 0, orientation: Orientation::UPRIGHT };
    let tiles = [(0, Tile { name: stem.clone(), image: Some(image), ..Tile::default() })].into();
    map.tilesets.push(Tileset { name: stem, tiles, ..Tileset::default() });
    // Art stands on the bottom of its cell.
    let cell = start + IVec2::new(0, size.y - map.cell.y);
    let copies = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
    let copies = copies.map(|copy| LooseTile { tile, position: cell + copy * size, opacity: 1.0 });
    map.layers[layer].content = LayerContent::Loose(copies.collect());
    Ok(())
}
