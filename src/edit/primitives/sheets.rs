//! Bringing a team's own sheet of art into a project.

use std::collections::HashSet;
use std::sync::Arc;

use image::RgbaImage;

use super::definitions::{self, check_tile_count};
use super::uses::{self, Subject};
use super::{store, used_tiles};
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::world::{Colour, Document, DocumentKey, Key, Origin, TileDef, Tileset, World};

/// A PNG file, read and decoded.
pub struct Sheet {
    pub bytes: Arc<[u8]>,
    pub pixels: RgbaImage,
}

/// How a sheet is cut into cells, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub tile_size: u32,
    pub margin: u32,
    pub spacing: u32,
}

impl Layout {
    pub fn of(tileset: &Tileset) -> Self {
        Self { tile_size: tileset.tile_size, margin: tileset.margin, spacing: tileset.spacing }
    }

    /// Tiles of a world's own size, with nothing between them.
    pub fn usual(world: &World) -> Self {
        Self { tile_size: world.settings().tile_size, margin: 0, spacing: 0 }
    }

    /// Refuses numbers that no tileset may have.
    pub fn checked(self) -> Outcome<Self> {
        if !(4..=256).contains(&self.tile_size) || self.margin.max(self.spacing) > 256 {
            return refuse("a tile is 4 to 256 pixels, and the margin and the spacing are at most 256");
        }
        Ok(self)
    }

    /// Gives a tile's art the columns and rows in another layout that it has in this one.
    fn carry(self, tile: &mut TileDef, to: Self) {
        let scaled = |pixels: i64| pixels * i64::from(to.tile_size) / i64::from(self.tile_size);
        let along = |at: u32| {
            let (inside, pitch) = (at.saturating_sub(self.margin), self.tile_size + self.spacing);
            let start = (inside / pitch).saturating_mul(to.tile_size + to.spacing).saturating_add(to.margin);
            start.saturating_add(scaled((inside % pitch).into()) as u32)
        };
        tile.origins_mut().for_each(|(x, y)| (*x, *y) = (along(*x), along(*y)));
        let step = |by: i32| {
            let pitch = (self.tile_size + self.spacing) as i32;
            (by / pitch)
                .saturating_mul((to.tile_size + to.spacing) as i32)
                .saturating_add(scaled((by % pitch).into()) as i32)
        };
        for frame in tile.animation.iter_mut().flat_map(|animation| &mut animation.frames) {
            frame.offset = (step(frame.offset.0), step(frame.offset.1));
        }
        let side = |pixels: u32| scaled(pixels.into()).max(1) as u32;
        tile.size = tile.size.map(|(width, height)| (side(width), side(height)));
        tile.offset = (scaled(tile.offset.0.into()) as i32, scaled(tile.offset.1.into()) as i32);
        // Art that was made of whole cells still is.
        if tile.gap == self.spacing && tile.is_large(to.tile_size) {
            tile.gap = to.spacing;
        }
        let factor = f64::from(to.tile_size) / f64::from(self.tile_size);
        tile.collision.iter_mut().for_each(|shape| *shape = shape.mapped(|pixel| pixel * factor));
    }

    /// The whole cell of a picture that a pixel lies in or just after.
    pub fn cell_at(self, (x, y): Origin, (width, height): (u32, u32)) -> Option<Origin> {
        let along = |at: u32, side: u32| {
            Some(at - at.checked_sub(self.margin)? % (self.tile_size + self.spacing))
                .filter(|start| start + self.tile_size <= side)
        };
        along(x, width).zip(along(y, height))
    }

    /// The whole cells of a picture, row by row.
    pub fn cells(self, (width, height): (u32, u32)) -> impl Iterator<Item = Origin> + Clone {
        let along = move |side: u32| {
            (self.margin..(side + 1).saturating_sub(self.tile_size))
                .step_by((self.tile_size + self.spacing).max(1) as usize)
        };
        along(height).flat_map(move |y| along(width).map(move |x| (x, y)))
    }
}

/// The mean colour of a piece of art and whether it is opaque, or none if it is blank.
pub fn appearance(sheet: &RgbaImage, (left, top): Origin, (width, height): (u32, u32)) -> Option<(Colour, bool)> {
    let spots = (top..top.saturating_add(height)).flat_map(|y| (left..left.saturating_add(width)).map(move |x| (x, y)));
    let (mut sums, mut weight) = ([0; 3], 0);
    for pixel in spots.filter_map(|(x, y)| sheet.get_pixel_checked(x, y)) {
        sums = std::array::from_fn(|channel| sums[channel] + u64::from(pixel[channel]) * u64::from(pixel[3]));
        weight += u64::from(pixel[3]);
    }
    (weight > 0)
        .then(|| (Colour(sums.map(|sum| (sum / weight) as u8)), weight == 255 * u64::from(width) * u64::from(height)))
}

/// A tile for one cell, unless that is blank. Opaque art starts as ground, and the rest as objects.
pub fn tile_for(
    world: &World,
    tileset: &Tileset,
    pixels: &RgbaImage,
    origin: Origin,
    number: usize,
) -> Option<TileDef> {
    let catalog = world.catalog();
    let name = format!("{} {number}", tileset.name);
    let (colour, is_opaque) = appearance(pixels, origin, (tileset.tile_size, tileset.tile_size))?;
    let layer =
        catalog.layers_with(crate::world::Role::Object).next().filter(|_| !is_opaque).unwrap_or(catalog.ground_layer());
    let stem = tileset.image.trim_end_matches(".png");
    Some(TileDef {
        key: Key::unused(&format!("{} {number}", &stem[..stem.len().min(40)]), |key| {
            catalog.tile_by_key(key).is_some()
        }),
        name,
        group: tileset.name.clone(),
        layer: catalog.layers()[layer].id.clone(),
        colour,
        art: vec![origin],
        upright: false,
        ..TileDef::unknown()
    })
}

/// Whether a tile is still as cutting the sheet made it, so that nothing of the designer's is lost with it.
pub fn is_untouched(tileset: &Tileset, tile: &TileDef) -> bool {
    let number = tile.name.strip_prefix(&tileset.name).and_then(|rest| rest.trim_start().parse::<usize>().ok());
    let as_cut = TileDef {
        key: tile.key.clone(),
        name: tile.name.clone(),
        group: tileset.name.clone(),
        layer: tile.layer.clone(),
        layer_cells: tile.layer_cells,
        colour: tile.colour,
        art: tile.art[..1].into(),
        upright: false,
        ..TileDef::unknown()
    };
    number.is_some_and(|number| tile.key.as_str().contains(&format!("_{number}"))) && *tile == as_cut
}

/// Whether a tileset or an image has a key.
pub fn is_taken(world: &World, key: &str) -> bool {
    let has_file = |key: Key| {
        [DocumentKey::Tileset(key.clone()), DocumentKey::Image(key)].iter().any(|key| world.slot(key).is_some())
    };
    key.parse().is_ok_and(has_file)
}

/// Adds a tileset with a tile for each cell that is not blank.
pub fn add(world: &mut World, name: &str, sheet: &Sheet, layout: Layout) -> Outcome<Key> {
    let (key, Layout { tile_size, margin, spacing }) = (Key::unused(name, |key| is_taken(world, key)), layout);
    let mut tileset =
        Tileset { name: name.into(), image: format!("{key}.png"), tile_size, margin, spacing, tiles: Vec::new() };
    let cells = layout.cells(sheet.pixels.dimensions());
    check_tile_count(world.catalog().tiles().count() + cells.clone().count())?;
    tileset.tiles = cells
        .zip(1..)
        .filter_map(|(origin, number)| tile_for(world, &tileset, &sheet.pixels, origin, number))
        .collect();
    if tileset.tiles.is_empty() {
        let (width, height) = sheet.pixels.dimensions();
        return refuse(format!(
            "This picture of {width}×{height} pixels has no tile of {tile_size} pixels with anything on it"
        ));
    }
    store::put(world, DocumentKey::Image(key.clone()), Document::Image(sheet.bytes.clone()))?;
    store::put(world, DocumentKey::Tileset(key.clone()), Document::Tileset(tileset.into()))?;
    Ok(key)
}

/// Cuts a sheet again. A tile that is in use or has been changed keeps its column and row, and the rest are made anew.
pub fn recut(world: &mut World, key: &Key, pixels: &RgbaImage, layout: Layout) -> Outcome {
    let (_, old) = definitions::tilesets(world)
        .find(|(held, _)| *held == key)
        .ok_or_else(|| Refusal("That tileset is gone".into()))?;
    let mut tileset = Tileset::clone(old);
    let used = used_tiles::tiles_in_use(world)?;
    let fresh_layer = |tile: &TileDef| tile_for(world, old, pixels, tile.art[0], 0).map(|fresh| fresh.layer);
    tileset.tiles.retain(|tile| {
        used.contains(&tile.key)
            || !is_untouched(old, tile)
            || fresh_layer(tile).is_some_and(|layer| layer != tile.layer)
    });
    let (width, height) = pixels.dimensions();
    let mut taken = HashSet::new();
    for tile in &mut tileset.tiles {
        let mean_colour = |tile: &TileDef, side| {
            appearance(pixels, tile.art[0], tile.size.unwrap_or((side, side))).map(|(colour, _)| colour)
        };
        let follows_art = mean_colour(tile, old.tile_size) == Some(tile.colour);
        Layout::of(old).carry(tile, layout);
        tile.colour = mean_colour(tile, layout.tile_size).filter(|_| follows_art).unwrap_or(tile.colour);
        for ((x, y), (across, down)) in tile.pieces(layout.tile_size) {
            if x.saturating_add(across) > width || y.saturating_add(down) > height {
                return refuse(format!("The tile {} would lie outside the picture. Delete it first", tile.name));
            }
            let step = (layout.tile_size + layout.spacing) as usize;
            taken.extend((y..y + down).step_by(step).flat_map(|y| (x..x + across).step_by(step).map(move |x| (x, y))));
        }
    }
    Layout { tile_size: tileset.tile_size, margin: tileset.margin, spacing: tileset.spacing } = layout;
    // The old tiles go first, so that the new ones can have their keys.
    definitions::change_tileset(world, key, |held| held.clone_from(&tileset))?;
    let cells = layout.cells((width, height)).zip(1..).filter(|(origin, _)| !taken.contains(origin));
    check_tile_count(world.catalog().tiles().count() + cells.clone().count())?;
    let fresh: Vec<_> =
        cells.filter_map(|(origin, number)| tile_for(world, &tileset, pixels, origin, number)).collect();
    if fresh.is_empty() && tileset.tiles.is_empty() {
        return refuse(format!("No tile of {} pixels would have anything on it", layout.tile_size));
    }
    definitions::change_tileset(world, key, |held| {
        held.tiles.extend(fresh);
        held.tiles.sort_by_key(|tile| (tile.art[0].1, tile.art[0].0));
    })
}

/// Makes a tile of a cell that has none.
pub fn add_tile(world: &mut World, key: &Key, pixels: &RgbaImage, origin: Origin) -> Outcome<Key> {
    let (_, tileset) = definitions::tilesets(world)
        .find(|(held, _)| *held == key)
        .ok_or_else(|| Refusal("That tileset is gone".into()))?;
    let number = Layout::of(tileset).cells(pixels.dimensions()).take_while(|&cell| cell != origin).count() + 1;
    let tile = tile_for(world, tileset, pixels, origin, number).ok_or_else(|| Refusal("That cell is blank".into()))?;
    let added = tile.key.clone();
    definitions::change_tileset(world, key, |tileset| tileset.tiles.push(tile))?;
    Ok(added)
}

/// Gives a tile the art of a cell. An unused tile that showed only that cell is deleted.
pub fn assign(world: &mut World, key: &Key, cell: Origin, change: impl FnOnce(&mut TileDef)) -> Outcome {
    definitions::change_tile(world, key, change)?;
    let used = used_tiles::tiles_in_use(world)?;
    definitions::change_tileset(world, &definitions::tileset_of(world, key)?, |tileset| {
        let side = tileset.tile_size;
        tileset.tiles.retain(|tile| {
            tile.key == *key || used.contains(&tile.key) || tile.pieces(side).any(|(origin, _)| origin != cell)
        })
    })
}

pub fn replace_image(world: &mut World, tileset: &Tileset, sheet: &Sheet) -> Outcome {
    let key = DocumentKey::Image(tileset.image_key().map_err(Refusal)?);
    // Load the image first, so that undo can restore it after its file is replaced.
    _ = world.document(&key);
    store::put(world, key, Document::Image(sheet.bytes.clone()))
}

/// Removes a tileset that nothing uses, and its image unless another shares it.
pub fn remove(world: &mut World, key: &Key) -> Outcome {
    let Some(tileset) = definitions::tilesets(world).find(|(held, _)| *held == key).map(|(_, tileset)| tileset.clone())
    else {
        return Ok(());
    };
    // What its own tiles say of each other goes with them.
    let mut rest = world.clone();
    definitions::remove_tileset(&mut rest, key)?;
    let used = used_tiles::tiles_in_use(&rest)?;
    if let Some(tile) = tileset.tiles.iter().find(|tile| used.contains(&tile.key)) {
        let places: Vec<_> =
            uses::find(world, &Subject::Tile(tile.key.clone()))?.into_iter().take(3).map(|found| found.place).collect();
        return refuse(format!(
            "Its tile {} is in use: {}. Delete or replace that tile first",
            tile.name,
            places.join(", ")
        ));
    }
    definitions::remove_tileset(world, key)
}
