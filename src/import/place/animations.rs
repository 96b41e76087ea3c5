//! The animations of a map's tiles, as the project's.

use super::sheet::Sheet;
use crate::edit::primitives::sheets;
use crate::import::model::{Tile, Tileset};
use crate::import::report::Notes;
use crate::world::{Animation, AnimationFrame, TileRect};

/// The pixels of the tile with an id. One that has frames, and is blank or cannot play them, has its first that is not blank.
pub fn art_of(tile: Option<&Tile>, id: u32, sheet: &Sheet) -> Option<TileRect> {
    let mut frames = tile.iter().flat_map(|tile| &tile.animation).filter_map(|(frame, _)| sheet.tiles.get(frame));
    let shows_anything = |art: &&TileRect| {
        let [origin, size] = [art.min.into(), art.size().into()].map(|(x, y): (i32, i32)| (x as u32, y as u32));
        sheets::appearance(&sheet.pixels, origin, size).is_some()
    };
    let own = sheet.tiles.get(&id);
    // Another map may know the tile without its animation, and both must give it the same art.
    let playing = own.filter(|own| tile.is_some_and(|tile| frames_from(tile, **own, sheet).is_some()));
    playing.filter(shows_anything).or_else(|| frames.find(shows_anything)).or(own).copied()
}

/// A tile's animation, if it has several frames and the project can hold them.
pub fn of(tile: &Tile, id: u32, sheet: &Sheet) -> Option<Animation> {
    frames_from(tile, art_of(Some(tile), id, sheet)?, sheet)
}

/// The same, given the pixels that its frames count from.
fn frames_from(tile: &Tile, own: TileRect, sheet: &Sheet) -> Option<Animation> {
    let frames = Some(&tile.animation).filter(|frames| (2..=Animation::MAX_FRAMES).contains(&frames.len()))?;
    let frame = |(frame, milliseconds): &(u32, u32)| {
        let art = sheet.tiles.get(frame).filter(|art| art.size() == own.size() && *milliseconds > 0)?;
        let milliseconds = AnimationFrame::MAX_MILLISECONDS.min(*milliseconds);
        Some(AnimationFrame { offset: (art.min - own.min).into(), milliseconds })
    };
    frames.iter().map(frame).collect::<Option<_>>().map(Animation::new)
}

pub fn note_losses(source: &Tileset, sheet: &Sheet, notes: &mut Notes) {
    for (&id, tile) in &source.tiles {
        if tile.animation.len() > 1 && of(tile, id, sheet).is_none() {
            notes.add(
                "Animations with a frame of another size or no duration, or too many, stand still",
                source.label(id),
            );
        }
    }
}
