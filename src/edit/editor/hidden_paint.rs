//! Finding out that a stroke cannot be seen, so that the window can say why.

use std::collections::BTreeSet;

use super::brush::Ink;
use super::state::Editor;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::paint::{Reader, SharedChunk};
use crate::edit::primitives::pattern::Tiling;
use crate::world::{ChunkPos, TileId, TilePos, TileRect};

/// Tiles that are looked at in each part of a stroke, and in all of it.
const SAMPLES_PER_PART: usize = 16;
const MAX_SAMPLES: usize = 256;

/// Why paint does not show.
pub struct HiddenPaint {
    pub message: String,
    /// Whether all of the stroke is hidden.
    pub is_all: bool,
}

/// Notes some tiles that the ink has just been painted on.
pub fn note(editor: &mut Editor, runs: &[TileRect], tiling: Option<Tiling>) {
    if editor.painted.len() >= MAX_SAMPLES {
        return;
    }
    let count: usize = runs.iter().map(|run| run.size().width as usize * run.size().height as usize).sum();
    // An odd step seldom keeps to one column of a rectangle.
    let samples = runs.iter().flat_map(|run| run.tiles()).step_by((count / SAMPLES_PER_PART) | 1);
    let landed: Vec<_> = match (editor.ink(), tiling) {
        (Ink::Pattern(pattern), Some(tiling)) => {
            let layers = pattern.by_layer(editor.world().catalog(), editor.current_layer()).unwrap_or_default();
            let uppermost = |pos| layers.iter().rfind(|(_, cells)| cells.contains_key(&tiling.source(pos)));
            samples.filter_map(|pos| Some((pos, *uppermost(pos)?.0))).collect()
        }
        (Ink::Tile(_), _) => {
            let layer = editor.ink_layers().pop_last();
            samples.filter_map(|pos| Some((pos, layer?))).collect()
        }
        _ => return,
    };
    editor.painted.extend(landed);
}

/// The chunks of the stroke that has just ended, until [`take`] has looked at it.
pub fn waiting_chunks(editor: &Editor) -> BTreeSet<ChunkPos> {
    editor.painted.iter().filter(|_| !editor.is_dragging()).map(|(pos, _)| pos.chunk()).collect()
}

/// Looks at the stroke that has just ended, once. `composed` has any of its chunks that are at hand, and `is_opaque`
/// says whether a tile's art hides what is under it.
pub fn take(
    editor: &mut Editor,
    composed: Vec<SharedChunk>,
    mut is_opaque: impl FnMut(TileId) -> bool,
) -> Option<HiddenPaint> {
    if editor.is_dragging() {
        return None;
    }
    let painted = std::mem::take(&mut editor.painted);
    let mut reader = Reader::knowing(editor.world(), composed);
    let reason = |&(pos, layer)| why_hidden(editor, &mut reader, pos, layer, &mut is_opaque).ok().flatten();
    let reasons: Vec<_> = painted.iter().filter_map(reason).collect();
    let is_all = reasons.len() == painted.len();
    let message = format!("{} {}", if is_all { "That paint" } else { "Some of that paint" }, reasons.first()?);
    Some(HiddenPaint { message, is_all })
}

fn why_hidden(
    editor: &Editor,
    reader: &mut Reader,
    pos: TilePos,
    index: usize,
    is_opaque: &mut impl FnMut(TileId) -> bool,
) -> Outcome<Option<String>> {
    let catalog = editor.world().catalog();
    let Some(layer) = catalog.layers().get(index) else { return Ok(None) };
    if !editor.layers.shows(layer) || layer.alpha() == 0 {
        return Ok(Some(format!("is on the layer {}, which is hidden", layer.name)));
    }
    let chunk = reader.chunk(pos)?;
    if index == catalog.roof_layer() {
        let has_roof = chunk.floors().any(|(_, tiles)| tiles.roofing(pos.local()).is_some());
        return Ok((!has_roof).then(|| format!("is on the layer {}, which shows only over rooms", layer.name)));
    }
    let Some(tiles) = chunk.floor(editor.floor).filter(|tiles| tiles.tile(index, pos.local()).is_some()) else {
        return Ok(None);
    };
    let above = catalog.layers().iter().enumerate().skip(index + 1).rev();
    let mut solid = above.filter(|(_, upper)| editor.layers.shows(upper) && upper.alpha() == u8::MAX);
    Ok(solid.find_map(|(index, upper)| {
        let cover = tiles.tile(index, pos.local()).filter(|tile| is_opaque(tile.id))?;
        Some(format!("is hidden under {}, on the layer {}", catalog.tile(cover.id).name, upper.name))
    }))
}
