//! Art that a tileset promises and its sheet does not hold.

use crate::check::problem::{Problem, Rule};
use crate::check::survey::{Check, Survey};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::{definitions, sheets};
use crate::render::decode_sheet;

const MISSING_ART: Rule = Rule::error("missing-art");

pub const CHECK: Check = Check { rules: &[MISSING_ART], run: check };

fn check(survey: &Survey) -> Outcome<Vec<Problem>> {
    let world = survey.world;
    let mut problems = Vec::new();
    for (key, tileset) in definitions::tilesets(world) {
        let sheet = match world
            .image(tileset)
            .and_then(|bytes| decode_sheet(bytes).map_err(|error| world.unusable_image(tileset, error)))
        {
            Ok(sheet) => sheet,
            Err(error) => {
                problems.push(Problem::new(MISSING_ART, format!("tileset:{key}"), error.to_string()));
                continue;
            }
        };
        let cell = (tileset.tile_size, tileset.tile_size);
        let fits = |(x, y): (u32, u32), (width, height): (u32, u32)| {
            x.saturating_add(width) <= sheet.width() && y.saturating_add(height) <= sheet.height()
        };
        for tile in &tileset.tiles {
            let size = tile.size.unwrap_or(cell);
            let fault = if !tile.pieces(tileset.tile_size).all(|(origin, size)| fits(origin, size)) {
                "lies outside"
            } else if tile.art.iter().all(|&origin| sheets::appearance(&sheet, origin, size).is_none()) {
                "is blank in"
            } else {
                continue;
            };
            let message = format!("The art of the tile {} {fault} {}", tile.name, tileset.image);
            problems.push(Problem::new(MISSING_ART, format!("tile:{}", tile.key), message));
        }
    }
    Ok(problems)
}
