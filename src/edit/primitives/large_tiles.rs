//! Making one tile of several cells of a sheet, and setting its pivot and its footprint.

use image::RgbaImage;

use super::sheets::{self, Layout};
use super::{definitions, used_tiles};
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::world::{Key, Origin, Role, TileDef, TilePos, TileSize, Tileset, World};

/// Makes a tile's art some cells large. Its pivot and its footprint go to the bottom middle, where a tree has its trunk.
pub fn resize(tile: &mut TileDef, layout: Layout, cells: TileSize) {
    let side = layout.tile_size as i32;
    let is_large = cells.longest_side() > 1;
    tile.size = is_large.then_some(((cells.width * side) as u32, (cells.height * side) as u32));
    tile.offset = (-(cells.width - 1) / 2 * side, (1 - cells.height) * side);
    tile.gap = if is_large { layout.spacing } else { 0 };
    // Art of an even width has two middle cells.
    tile.footprint = (0..2 - cells.width % 2).filter(|_| is_large).map(|x| TilePos::new(x, 0)).collect();
}

/// Makes another cell the pivot. It is counted from the old one. The footprint keeps its place on the art.
pub fn move_pivot(tile: &mut TileDef, tile_size: u32, to: TilePos) {
    tile.offset = (tile.offset.0 - to.x * tile_size as i32, tile.offset.1 - to.y * tile_size as i32);
    tile.footprint.iter_mut().for_each(|cell| *cell = *cell - to);
}

/// Blocks or frees one cell. The tile is solid while it blocks any.
pub fn set_blocked(tile: &mut TileDef, cell: TilePos, is_blocked: bool) {
    let mut cells = tile.blocked_cells().to_vec();
    if cells.contains(&cell) == is_blocked {
        return;
    }
    cells.retain(|&other| other != cell);
    cells.extend(is_blocked.then_some(cell));
    cells.sort_by_key(|cell| (cell.y, cell.x));
    tile.solid = !cells.is_empty();
    // Without a footprint it might no longer count as large art.
    tile.footprint = if tile.solid { cells } else { vec![TilePos::ZERO] };
}

/// The pixels that some cells take up in their sheet.
pub fn pixels_of(layout: Layout, cells: TileSize) -> (u32, u32) {
    let along = |count: i32| count as u32 * (layout.tile_size + layout.spacing) - layout.spacing;
    (along(cells.width), along(cells.height))
}

/// The tiles whose art lies wholly in some cells of their sheet.
pub fn tiles_within(tileset: &Tileset, (left, top): Origin, cells: TileSize) -> impl Iterator<Item = &TileDef> {
    let (width, height) = pixels_of(Layout::of(tileset), cells);
    let is_within = move |((x, y), (across, down)): (Origin, (u32, u32))| {
        x >= left && y >= top && x.saturating_add(across) <= left + width && y.saturating_add(down) <= top + height
    };
    tileset.tiles.iter().filter(move |tile| tile.pieces(tileset.tile_size).all(is_within))
}

/// Makes one solid object of some cells of a sheet. The tiles of those cells go, unless they were changed or are used.
pub fn add(
    world: &mut World,
    (key, tileset): (&Key, &Tileset),
    pixels: &RgbaImage,
    (origin, cells): (Origin, TileSize),
    name: Option<&str>,
) -> Outcome<Key> {
    let most = TileDef::MAX_SIDE;
    if cells.width.min(cells.height) < 1 || !(2..=most).contains(&cells.longest_side()) {
        return refuse(format!("A large tile is more than one cell, and at most {most}×{most}"));
    }
    let layout = Layout::of(tileset);
    let (width, height) = pixels_of(layout, cells);
    if origin.0.saturating_add(width) > pixels.width() || origin.1.saturating_add(height) > pixels.height() {
        return refuse(format!("Those cells reach outside {}", tileset.image));
    }
    let (colour, _) =
        sheets::appearance(pixels, origin, (width, height)).ok_or_else(|| Refusal("Those cells are blank".into()))?;
    let catalog = world.catalog();
    let name = name.map_or_else(|| format!("{} {cells}", tileset.name), String::from);
    let layer = catalog.layers_with(Role::Object).next().unwrap_or(catalog.ground_layer());
    let mut tile = TileDef {
        key: Key::unused(&name.replace('×', "x"), |key| catalog.tile_by_key(key).is_some()),
        name,
        group: tileset.name.clone(),
        layer: catalog.layers()[layer].id.clone(),
        colour,
        art: vec![origin],
        upright: false,
        solid: true,
        ..TileDef::unknown()
    };
    resize(&mut tile, layout, cells);
    let added = tile.key.clone();
    let used = used_tiles::tiles_in_use(world)?;
    let parts = tiles_within(tileset, origin, cells);
    let parts = parts.filter(|part| sheets::is_untouched(tileset, part) && !used.contains(&part.key));
    let replaced: Vec<_> = parts.map(|part| part.key.clone()).collect();
    definitions::change_tileset(world, key, |tileset| {
        let place = tileset.tiles.iter().position(|other| replaced.contains(&other.key));
        tileset.tiles.insert(place.unwrap_or(tileset.tiles.len()), tile);
        tileset.tiles.retain(|other| !replaced.contains(&other.key));
    })?;
    Ok(added)
}
