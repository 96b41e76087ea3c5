//! Two worlds with the same lakes: one of plain tiles, and one with a 47-piece terrain and twenty decoration rules.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};
use image::{Rgba, RgbaImage};

use crate::edit::history::transcript::Syntax;
use crate::project::template::{Choices, Template};
use crate::script;
use crate::world::{ChunkPos, World};

const SIDE: u32 = 16;
const RULES: usize = 20;
/// The middle piece of the template, which fills the first four rows of the sheet.
pub const WATER: &str = "sheet_34";
const GRASS: &str = "sheet_49";
/// The number of the first tile of the last row, whose tiles are see-through.
const FIRST_DECORATION: usize = 61;

fn sheet() -> RgbaImage {
    RgbaImage::from_fn(12 * SIDE, 6 * SIDE, |x, y| {
        let is_clear = y / SIDE == 5 && (x % SIDE).abs_diff(8) + (y % SIDE).abs_diff(8) > 6;
        Rgba([x as u8, y as u8 * 2, (x * y) as u8, if is_clear { 0 } else { u8::MAX }])
    })
}

/// Four rules each of five sorts, from one cell to the widest pattern, turned every way.
fn rule(number: usize) -> String {
    let [water, grass] = [WATER, GRASS].map(|key| format!("Is([{key:?}])"));
    let settings = match number % 5 {
        0 => format!(r#"pattern: {{"0,0": {grass}}}, chance: 0.03"#),
        1 => format!(r#"pattern: {{"0,0": {grass}}}, chance: 0.15, noise: (seed: {number})"#),
        2 => format!(r#"pattern: {{"0,0": {grass}, "0,-1": {water}}}, chance: 0.2, rotate: true, stops: true"#),
        3 => format!(r#"pattern: {{"0,0": {water}}}, spacing: (modulo: (7, 5), offset: ({number}, 0), checker: Rows)"#),
        _ => {
            let ring =
                ["-2,-2", "2,-2", "-1,0", "0,0", "1,0", "-2,2"].map(|cell| format!("{cell:?}: {water}")).join(", ");
            format!(r#"pattern: {{{ring}, "2,1": Not([{WATER:?}])}}, chance: 0.2, rotate: true, flip_x: true"#)
        }
    };
    let tiles = [0, 1].map(|next| format!("sheet_{}", FIRST_DECORATION + (number + next) % 12));
    let layer = ["marking", "object"][number % 2];
    format!("AddRule({settings}, tiles: {tiles:?}, layer: {layer:?}, avoids_objects: true),")
}

fn scripted(world: &World, operations: &str) -> Result<World> {
    let options = script::Options { file: "the benchmark's script", syntax: Syntax::Ron, lists_made: false };
    Ok(script::apply(world, format!("[{operations}]").as_bytes(), &options, |_, _| {})?.world)
}

/// The plain world and the decorated one. Their lakes cover the first 4×4 chunks.
pub fn worlds(folder: &Path) -> Result<[World; 2]> {
    let file = folder.join("sheet.png");
    sheet().save(&file)?;
    let blank = Template::Blank.make(Choices { seed: Some(1), tile_size: Some(SIDE), ..Choices::default() })?;
    let lake =
        |at: i32| format!("Paint(tile: {WATER:?}, shape: Ellipse({}, {}, 11, 8)),", at % 7 * 18, at / 7 * 14 + at % 3);
    let lakes = String::from_iter((0..63).map(lake));
    let file = ron::to_string(&file)?;
    let plain = scripted(
        &blank,
        &format!(r#"AddTileset(file: {file}), EditKind(kind: "ground", ground: [({GRASS:?}, 1.0)]), {lakes}"#),
    )?;
    let rules = String::from_iter((0..RULES).map(rule));
    let decorated = scripted(
        &plain,
        &format!("DropTemplate(tile: {WATER:?}, template: Blob, at: (0, 0), meets: {GRASS:?}), {rules}"),
    )?;

    let chunk = decorated.chunk(ChunkPos::new(1, 1))?;
    let at_work = BTreeSet::from_iter(chunk.floors().flat_map(|(_, tiles)| tiles.decorations()).map(|held| held.rule));
    ensure!(at_work.len() == RULES, "only {} of the {RULES} rules put tiles where the dabs go", at_work.len());
    Ok([plain, decorated])
}
