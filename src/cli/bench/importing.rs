//! Importing a whole game, against a tenth of it.

use std::fs;
use std::path::Path;

use anyhow::Result;
use image::{Rgba, RgbaImage};
use serde_json::json;

use super::process;
use super::report::Figure;

/// Of a map and of a sheet, in tiles.
const SIDE: u32 = 40;
const CELL: u32 = 16;
const SHEETS: u32 = 3;
const LAYERS: [&str; 5] = ["Ground", "Paths", "Details", "Walls", "Above"];
/// How many different tiles a layer has.
const KINDS: u32 = 60;
const OBJECTS: u32 = 30;

fn write_sheets(folder: &Path) -> Result<()> {
    for sheet in 0..SHEETS {
        let pixel = |x: u32, y: u32| {
            Rgba([x as u8, y as u8, (sheet * 80) as u8, if sheet > 0 && x % CELL < 4 { 0 } else { 255 }])
        };
        RgbaImage::from_fn(SIDE * CELL, SIDE * CELL, pixel).save(folder.join(format!("sheet{sheet}.png")))?;
        let solid = (0..SIDE * SIDE)
            .step_by(7)
            .map(|id| json!({"id": id, "properties": [{"name": "solid", "type": "bool", "value": true}]}));
        let tileset = json!({"type": "tileset", "name": format!("Sheet {sheet}"), "tilewidth": CELL, "tileheight": CELL,
            "image": format!("sheet{sheet}.png"), "tiles": Vec::from_iter(solid)});
        fs::write(folder.join(format!("sheet{sheet}.tsj")), tileset.to_string())?;
    }
    Ok(())
}

/// Its first layer is full. It lacks one of the others, and has a class of its own, so that each map adds something.
fn map(number: u32) -> serde_json::Value {
    let mut rng = fastrand::Rng::with_seed(number.into());
    let per_sheet = SIDE * SIDE;
    let first = rng.u32(1..=per_sheet - KINDS);
    let mut layers = Vec::new();
    for (name, index) in LAYERS.iter().zip(0..).filter(|&(_, index)| index != 1 + number % 4) {
        let gid = |_| match index {
            0 => first + rng.u32(..KINDS),
            _ if rng.u8(..6) == 0 => (1 + index % 2) * per_sheet + first + rng.u32(..KINDS),
            _ => 0,
        };
        layers.push(json!({"type": "tilelayer", "name": name, "width": SIDE, "height": SIDE, "data": Vec::from_iter((0..SIDE * SIDE).map(gid))}));
    }
    let object = |id: u32| {
        let class = if id == 1 { format!("boss {number}") } else { "event".into() };
        json!({"id": id, "type": class, "x": id * CELL, "y": (id + number) % SIDE * CELL, "width": CELL, "height": CELL,
            "properties": [{"name": format!("act{}", id % 5), "type": "string", "value": format!("say {number}")}]})
    };
    layers.push(json!({"type": "objectgroup", "name": "Events", "objects": Vec::from_iter((1..=OBJECTS).map(object))}));
    let tilesets =
        (0..SHEETS).map(|sheet| json!({"firstgid": 1 + sheet * per_sheet, "source": format!("sheet{sheet}.tsj")}));
    json!({"type": "map", "orientation": "orthogonal", "width": SIDE, "height": SIDE, "tilewidth": CELL, "tileheight": CELL,
        "tilesets": Vec::from_iter(tilesets), "layers": layers})
}

/// The seconds to import a world of some maps into a new project, and to update it.
fn seconds(folder: &Path, rounds: u32, maps: u32) -> Result<[f64; 2]> {
    let entry = |number: u32| json!({"fileName": format!("{number}.tmj"), "x": number % 15 * SIDE * CELL, "y": number / 15 * SIDE * CELL});
    fs::write(folder.join(format!("{maps}.world")), json!({"maps": Vec::from_iter((0..maps).map(entry))}).to_string())?;
    let import = process::ours(folder, rounds, |round| {
        process::once(folder, std::env::current_exe()?, &format!("new {maps}-{round} --seed 1 --tile-size {CELL}"))?;
        Ok(format!("import {maps}.world --into {maps}-{round}"))
    })?;
    let update =
        process::ours(folder, rounds, |round| Ok(format!("import {maps}.world --into {maps}-{round} --update")))?;
    Ok([import.seconds, update.seconds])
}

pub fn run(folder: &Path, rounds: u32) -> Result<Vec<Figure>> {
    write_sheets(folder)?;
    for number in 0..200 {
        fs::write(folder.join(format!("{number}.tmj")), map(number).to_string())?;
    }
    let [few, many] = [seconds(folder, rounds, 20)?, seconds(folder, rounds, 200)?];
    let figure = |(index, key): (usize, &'static str)| {
        let (few, many) = (few[index], many[index]);
        Figure::at_most(
            12.0,
            key,
            many / few,
            format!("Times as long to {key} a world of 200 maps as one of 20: {many:.2} s against {few:.2} s"),
        )
    };
    Ok(["import", "update"].into_iter().enumerate().map(figure).collect())
}
