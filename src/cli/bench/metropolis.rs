//! The script that builds a metropolis: a grid of streets, with a POI of ten furnished buildings for each block.

use std::fmt::Write;

use super::materials::{MATERIALS, Materials};
use crate::world::{TilePos, TileSize};

/// The blocks of the whole metropolis, which has 20,000 buildings, 4,000 prefabs and 85,000 entities.
pub const BLOCKS: u16 = 2000;

/// The north-west tile of the first block.
pub const CORNER: TilePos = TilePos::new(320, 320);
/// Tiles from one block to the next.
const BLOCK: i32 = 64;
const BUILDINGS_IN_A_ROW: usize = 5;
const STOREYS: [i32; 10] = [1, 2, 2, 3, 3, 4, 5, 6, 2, 8];
const STYLES: [&str; 10] = [
    "Residential",
    "Residential",
    "Industrial",
    "Commercial",
    "Residential",
    "Residential",
    "Commercial",
    "Residential",
    "Commercial",
    "Commercial",
];

/// What every block has: the streets on its north and west, pavements, a garden, passers-by and traffic.
fn grounds() -> String {
    let Materials { pavement, carriageway, line, lamp, lawn, tree, person, car, .. } = &*MATERIALS;
    format!(
        r#"Paint(tile: "{pavement}", shape: Rect(0, 0, 64, 64)),
Paint(tile: "{carriageway}", shape: Areas([(0, 0, 64, 5), (0, 5, 5, 59)])),
Paint(tile: "{line}", shape: Areas([(8, 2, 53, 1), (2, 8, 1, 53)])),
Paint(tile: "{lamp}", shape: Every(12, 1, (9, 5, 52, 1))),
Paint(tile: "{lawn}", shape: Rect(8, 27, 53, 15)),
Paint(tile: "{tree}", shape: Every(6, 12, (10, 28, 49, 13))),
Entity(type: "{person}", at: Every(8, 56, (10, 6, 49, 57))),
Entity(type: "{car}", at: Cells([(20, 1), (35, 1), (50, 1)]), heading: 270.0),
"#
    )
}

fn design_size(design: usize) -> TileSize {
    TileSize::new(8 + (design % 3) as i32, 10 + (design % 7) as i32)
}

/// The name of a block's landing pad. Every second block has one.
fn pad(block: usize) -> String {
    format!("Stop {}", block / 2)
}

/// The script for a city of some blocks, with as many designs. Each design is placed ten times.
pub fn script(blocks: usize) -> Result<String, std::fmt::Error> {
    let Materials { paved, pad: pad_type, pad_marking, .. } = &*MATERIALS;
    let grounds = grounds();
    let columns = (blocks - 1).isqrt() + 1;
    let chunks = |blocks: usize| 2 * blocks + 2;
    let start = CORNER.offset(6, 6);
    let mut script = String::from("[\n");
    writeln!(script, r#"World(name: "Metropolis", start: ({}, {})),"#, start.x, start.y)?;
    let land = format!("Rect(9, 9, {}, {})", chunks(columns), chunks(blocks.div_ceil(columns)));
    writeln!(script, r#"Overmap(kind: "{paved}", shape: {land}),"#)?;
    for design in 0..blocks {
        let TileSize { width, height } = design_size(design);
        let plan = format!("style: {}, storeys: {}", STYLES[design % 10], STOREYS[design % 10]);
        writeln!(script, r#"Design(name: "Design {design}", size: ({width}, {height}), {plan}, seed: {design}),"#)?;
    }
    for block in 0..blocks {
        let TilePos { x, y } = CORNER + TilePos::new((block % columns) as i32, (block / columns) as i32).scaled(BLOCK);
        writeln!(script, r#"Poi(name: "Block {block}", area: ({x}, {y}, {BLOCK}, {BLOCK}), height: 2),"#)?;
        script += &grounds;
        for lot in 0..2 * BUILDINGS_IN_A_ROW {
            let design = (block * 7 + lot * 13) % blocks;
            let x = 8 + lot % BUILDINGS_IN_A_ROW * 11;
            // Each row faces its street.
            let (y, turn) =
                if lot < BUILDINGS_IN_A_ROW { (8, r#", turn: "r180""#) } else { (61 - design_size(design).height, "") };
            writeln!(script, r#"Place(prefab: "Design {design}", at: ({x}, {y}){turn}),"#)?;
        }
        if block % 2 == 0 {
            writeln!(script, r#"Paint(tile: "{pad_marking}", shape: Cells([(34, 34)])),"#)?;
            let name = pad(block);
            writeln!(script, r#"Entity(type: "{pad_type}", name: "{name}", at: Cells([(34, 34)]), size: (5, 5)),"#)?;
        }
        script += "Close,\n";
    }
    Ok(script + "]\n")
}

/// A script that links some landing pads by their names, each to the next. The pads are spread over the city.
pub fn links(blocks: usize, count: usize) -> String {
    let stop = |number: usize| pad(number * blocks / (count + 1));
    let link = |number| format!(r#"Link(from: "{}", property: "next stop", to: "{}")"#, stop(number), stop(number + 1));
    format!("[{}]", Vec::from_iter((0..count).map(link)).join(",\n"))
}
