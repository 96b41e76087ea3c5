//! Animated tiles, from their settings to the screen and the exports.

mod aseprite;
mod aseprite_writer;
mod drawing;
mod editing;
mod exporting;

use image::{Rgba, RgbaImage};

use crate::suite::support::{Shell, paved, scripted};
use crate::world::World;

/// The colour of the middle of a cell of the test sheet.
fn colour(column: u32, row: u32) -> [u8; 4] {
    [(30 + column * 30) as u8, (200 - row * 40) as u8, (40 + (column + row) % 2 * 160) as u8, 255]
}

/// Eight cells of 16 pixels by four. The last row is a shape on nothing, which grows from each cell to the next.
fn sheet() -> RgbaImage {
    RgbaImage::from_fn(128, 64, |x, y| {
        let (column, row) = (x / 16, y / 16);
        let is_clear = row == 3 && (x % 16).abs_diff(8) + (y % 16).abs_diff(8) > 3 + column;
        let is_speck = (x % 16, y % 16) == (2 + column, 3) || y % 16 == 15 && x % 16 == column;
        Rgba(if is_clear {
            [0; 4]
        } else if is_speck {
            [255; 4]
        } else {
            colour(column, row)
        })
    })
}

/// A paved world with that sheet, whose tiles are `own_1` to `own_32`, after some edits.
fn world_with(shell: &Shell, edits: &str) -> World {
    sheet().save(shell.path("own.png")).unwrap();
    let add = format!("World(start: (0, 0)), AddTileset(file: {:?}, tile_size: 16), {edits}", shell.path("own.png"));
    scripted(&paved(), &add)
}

/// Each frame of a tile as its offset and its milliseconds.
fn frames(world: &World, key: &str) -> Vec<((i32, i32), u32)> {
    let animation = world.catalog().tile_by_key(key).unwrap().animation.iter();
    animation.flat_map(|animation| &animation.frames).map(|frame| (frame.offset, frame.milliseconds)).collect()
}
