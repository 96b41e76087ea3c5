//! Art that a tileset promises and its sheet does not hold.

use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::survey::Survey;
use crate::edit::primitives::sheets;
use crate::render::decode_sheet;
use crate::world::{Document, DocumentKey};

const MISSING_ART: Rule = Rule::error("missing-art");

pub const CHECK: Check = Check { rules: &[MISSING_ART], passes: &[Each::Document(check)] };

fn check(survey: &Survey, key: &DocumentKey, document: &Document) -> Found {
    let (DocumentKey::Tileset(key), Document::Tileset(tileset)) = (key, document) else { return Ok(Vec::new()) };
    let world = tileset.image_key().map_or(survey.definitions(), |image| survey.world_with(DocumentKey::Image(image)));
    let decode =
        |bytes: &std::sync::Arc<[u8]>| decode_sheet(bytes).map_err(|error| world.unusable_image(tileset, error));
    let sheet = match world.image(tileset).and_then(decode) {
        Ok(sheet) => sheet,
        Err(error) => return Ok(vec![Problem::new(MISSING_ART, format!("tileset:{key}"), error.to_string())]),
    };
    let mut problems = Vec::new();
    let fits = |(x, y): (u32, u32), (width, height): (u32, u32)| {
        x.saturating_add(width) <= sheet.width() && y.saturating_add(height) <= sheet.height()
    };
    for tile in &tileset.tiles {
        let size = tile.size_in_sheet(tileset.tile_size);
        let fault = if !tile.pieces(tileset.tile_size).all(|(origin, size)| fits(origin, size)) {
            "lies outside"
        } else if !tile.has_meaning()
            && tile.art.iter().all(|&origin| sheets::appearance(&sheet, origin, size).is_none())
        {
            "is blank in"
        } else {
            continue;
        };
        let message = format!("The art of the tile {} {fault} {}", tile.name, tileset.image);
        problems.push(Problem::new(MISSING_ART, format!("tile:{}", tile.key), message));
    }
    Ok(problems)
}
