//! Large art and collision shapes.

mod blocking;
mod drawing;
mod editing;
mod exporting;

use image::{Rgba, RgbaImage};

use crate::edit::primitives::store::change_header;
use crate::project::Project;
use crate::suite::support::{Shell, paved, scripted};
use crate::world::{TilePos, World};

const CROWN: [u8; 3] = [0, 255, 0];
const PERSON: [u8; 3] = [0, 0, 255];

/// The colour of a cell of the hall, which tells its column and its row.
fn hall_colour(column: i32, row: i32) -> [u8; 3] {
    [255, 10 + 15 * column as u8, 10 + 15 * row as u8]
}

/// A sheet of 16-pixel cells: a hall of 16×16, and to its right a tree of 2×3 whose top-left cell is clear, and a person.
fn write_sheet(shell: &Shell) {
    let pixel = |x: u32, y: u32| {
        let [red, green, blue] = match (x as i32 / 16, y as i32 / 16) {
            (column @ ..16, row) => hall_colour(column, row),
            (17, 0) | (_, 1..3) => CROWN,
            (16, 3) => PERSON,
            _ => return Rgba([0; 4]),
        };
        Rgba([red, green, blue, 255])
    };
    RgbaImage::from_fn(18 * 16, 16 * 16, pixel).save(shell.path("own.png")).unwrap();
}

/// The hall's pivot is its bottom-left cell, so it reaches as far as any art can.
const TILES: &str = r#"AddLargeTile(tileset: "own", cell: (0, 0), size: (16, 16), name: "Hall"),
    EditTile(tile: "hall", offset: (0, -240), footprint: [(0, -15), (15, -15), (15, 0)]),
    AddLargeTile(tileset: "own", cell: (256, 0), size: (2, 3), name: "Tree")"#;

/// Level pavement with that sheet, after some edits. It is also saved as the project p.
fn with_sheet(edits: &str) -> (Shell, World) {
    let shell = Shell::new();
    write_sheet(&shell);
    let mut world =
        scripted(&paved(), &format!("AddTileset(file: {:?}, tile_size: 16), {edits}", shell.path("own.png")));
    change_header(&mut world, |header| {
        header.start = TilePos::ZERO;
        header.settings.depth.clarity = 1.0;
        header.settings.relief.shade = 0;
        header.settings.effects = crate::world::Effects::NONE;
    })
    .unwrap();
    Project::create(&shell.path("p"), &world).unwrap();
    (shell, world)
}

/// The same, with the tiles `hall` and `tree`.
fn with_tiles(edits: &str) -> (Shell, World) {
    with_sheet(&format!("{TILES}, {edits}"))
}

fn rgb(Rgba([red, green, blue, _]): Rgba<u8>) -> [u8; 3] {
    [red, green, blue]
}
