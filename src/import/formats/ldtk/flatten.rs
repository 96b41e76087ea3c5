//! Merging the stored tiles of a deep auto-layer, cell by cell.
//!
//! A layer holds one tile in a cell, at one opacity. So tiles that are stacked, faint or off the grid need several layers,
//! unless each cell gets one tile that shows them all.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::{IVec2, UVec2, Vec4};
use image::RgbaImage;

use super::sheets::Sheets;
use super::strata::Strata;
use crate::import::images;
use crate::import::model::{Image, Layer, LayerContent, LooseTile, Map, Tile, TileRef, Tileset};
use crate::render::encode_png;
use crate::world::{Orientation, TilePos, TileRect, TileSize, Transform};

/// An auto-layer that needs no more keeps every tile as it is.
const MOST_LAYERS: usize = 8;
/// In the tiles of one stratum. A larger one keeps its layers.
const MAX_PIXELS: u64 = 1 << 26;
/// For the merged tiles of a project: their number, and their pixels.
const MAX_TILES: usize = 8192;
const MAX_SHEET_PIXELS: usize = 1 << 24;

/// The tiles that show in each cell of a level, from the bottom up.
type Stacks = BTreeMap<TilePos, Vec<LooseTile>>;

fn loose(layer: &Layer) -> &[LooseTile] {
    if let LayerContent::Loose(tiles) = &layer.content { tiles } else { &[] }
}

/// The pixels of a level that a tile covers.
fn pixels_of(map: &Map, loose: &LooseTile) -> TileRect {
    let size = map.tilesets[loose.tile.tileset].tile_size.as_ivec2();
    let corner = TilePos::new(loose.position.x, loose.position.y + map.cell.y - size.y);
    TileRect::new(corner, TileSize::new(size.x, size.y))
}

/// Those of a stratum in each level. None if it is too large, or faint: its tiles would then show through each other.
fn stacks(maps: &[Map], name: &str) -> Option<Vec<Stacks>> {
    let mut room = MAX_PIXELS;
    let mut all = Vec::new();
    for map in maps {
        let mut stacks = Stacks::new();
        for layer in map.layers.iter().filter(|layer| layer.name == name) {
            (layer.opacity == 1.0).then_some(())?;
            for tile in loose(layer) {
                room = room.checked_sub(map.tilesets[tile.tile.tileset].tile_size.as_u64vec2().element_product())?;
                let pixels = pixels_of(map, tile);
                let cell = |at: TilePos| TilePos::new(at.x.div_euclid(map.cell.x), at.y.div_euclid(map.cell.y));
                let cells = TileRect::spanning(cell(pixels.min), cell(pixels.last())).intersection(map.bounds);
                cells.tiles().for_each(|at| stacks.entry(at).or_default().push(*tile));
            }
        }
        all.push(stacks);
    }
    Some(all)
}

/// About how many layers a stratum needs.
fn depth(levels: &[Stacks]) -> usize {
    let stacks = levels.iter().flat_map(Stacks::values);
    let opacities = BTreeSet::from_iter(stacks.clone().flatten().map(|tile| tile.opacity.to_bits()));
    stacks.map(Vec::len).max().unwrap_or(0) + opacities.len().saturating_sub(1)
}

struct Merger<'a> {
    sheets: &'a Sheets<'a>,
    /// By the index of a tileset.
    pictures: HashMap<usize, RgbaImage>,
    /// The id of each merged tile, by its pixels.
    ids: HashMap<Vec<u8>, u32>,
    tileset: Tileset,
}

impl Merger<'_> {
    /// What some tiles show in a cell. None if a sheet cannot be read.
    fn draw(&mut self, map: &Map, cell: TileRect, tiles: &[LooseTile]) -> Option<RgbaImage> {
        let side = map.cell.x as u32;
        let mut sums = vec![Vec4::ZERO; (side * side) as usize];
        for loose in tiles {
            let sheet = match self.pictures.entry(loose.tile.tileset) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    entry.insert(images::read(map.tilesets[loose.tile.tileset].sheet.as_ref()?).ok()?.0)
                }
            };
            let (origin, shown) = (self.sheets.origin(loose.tile)?, pixels_of(map, loose));
            let to_art = Transform::placing(shown.size(), loose.tile.orientation, shown.min).inverse();
            for at in shown.intersection(cell).tiles() {
                let (within, art) = (at - cell.min, to_art.tile(at));
                let art = origin.saturating_add(UVec2::new(art.x as u32, art.y as u32));
                let Some(pixel) = sheet.get_pixel_checked(art.x, art.y) else { continue };
                let alpha = f32::from(pixel[3]) / 255.0 * loose.opacity;
                let sum = &mut sums[(within.y * map.cell.x + within.x) as usize];
                *sum = Vec4::from(pixel.0.map(f32::from)).truncate().extend(1.0) * alpha + *sum * (1.0 - alpha);
            }
        }
        let pixel = |sum: Vec4| (sum.truncate() / sum.w.max(1e-6)).extend(sum.w * 255.0).round().to_array();
        RgbaImage::from_raw(side, side, sums.into_iter().flat_map(pixel).map(|level| level as u8).collect())
    }

    /// The id of the tile that shows some in a cell. It has the properties of those whose middles are there.
    fn merged(&mut self, map: &Map, cell: TileRect, tiles: &[LooseTile]) -> Option<u32> {
        let picture = self.draw(map, cell, tiles)?;
        if let Some(&id) = self.ids.get(picture.as_raw()) {
            return Some(id);
        }
        (self.ids.len() < MAX_TILES.min(MAX_SHEET_PIXELS / (picture.len() / 4))).then_some(())?;
        // Its number must not change when the project gets other tiles.
        let number = crc32fast::hash(picture.as_raw()) % 1_000_000;
        let id = (number..).find(|id| !self.tileset.tiles.contains_key(id))?;
        let own = tiles.iter().filter(|loose| cell.contains(pixels_of(map, loose).centre()));
        let properties =
            own.filter_map(|loose| map.tile(loose.tile)).flat_map(|tile| tile.properties.clone()).collect();
        let image = Some(Image::embedded(encode_png(&picture).ok()?));
        self.tileset.tiles.insert(id, Tile { image, properties, ..Tile::default() });
        self.ids.insert(picture.into_raw(), id);
        Some(id)
    }

    /// One tile for each cell of a level. The merged ones are in the tileset that the level gets next.
    fn level(&mut self, map: &Map, stacks: &Stacks) -> Option<Vec<LooseTile>> {
        let mut tiles = Vec::new();
        for (at, stack) in stacks {
            let cell = TileRect::new(at.scaled(map.cell.x), TileSize::new(map.cell.x, map.cell.y));
            let tile = match stack[..] {
                [only] if only.opacity == 1.0 && pixels_of(map, &only) == cell => only.tile,
                _ => {
                    let id = self.merged(map, cell, stack)?;
                    TileRef { tileset: map.tilesets.len(), id, orientation: Orientation::UPRIGHT }
                }
            };
            tiles.push(LooseTile { tile, position: IVec2::new(cell.min.x, cell.min.y), opacity: 1.0 });
        }
        Some(tiles)
    }
}

/// Flattens the fixed strata of each auto-layer that would need too many layers. `tileset` is to hold the merged tiles.
pub fn deep_layers<'a, 'p: 'a>(
    maps: &mut [Map],
    layers: impl Iterator<Item = &'a Strata<'p>>,
    sheets: &Sheets,
    tileset: Tileset,
) {
    let mut merger = Merger { sheets, pictures: HashMap::new(), ids: HashMap::new(), tileset };
    let mut is_changed = false;
    for strata in layers {
        let fixed = strata.strata.iter().filter(|stratum| !stratum.is_live);
        let fixed = Vec::from_iter(fixed.filter_map(|stratum| Some((&stratum.name, stacks(maps, &stratum.name)?))));
        if strata.live_count() + fixed.iter().map(|(_, levels)| depth(levels)).sum::<usize>() <= MOST_LAYERS {
            continue;
        }
        for (name, levels) in fixed.iter().filter(|(_, levels)| depth(levels) > 1) {
            let flat = maps.iter().zip(levels).map(|(map, stacks)| merger.level(map, stacks));
            let Some(flat) = flat.collect::<Option<Vec<_>>>() else { continue };
            for (map, tiles) in maps.iter_mut().zip(flat) {
                if let Some(layer) =
                    map.layers.iter_mut().find(|layer| layer.name == **name && !loose(layer).is_empty())
                {
                    layer.content = LayerContent::Loose(tiles);
                    map.notes
                        .add("Stored tiles that would need too many layers are merged into one for each cell", name);
                    is_changed = true;
                }
            }
        }
    }
    for map in maps.iter_mut().filter(|_| is_changed) {
        map.tilesets.push(merger.tileset.clone());
    }
}
