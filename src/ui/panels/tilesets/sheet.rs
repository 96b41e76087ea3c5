//! A sheet's picture. A click on it chooses a tile, makes one, or gives the chosen one a piece of art.

use egui::{Rect, Ui};

use super::auto_tiling;
use super::state::SheetState;
use crate::edit::primitives::sheets;
use crate::edit::{Outcome, commands};
use crate::ui::tile_art::piece_rect;
use crate::ui::workspace::Workspace;
use crate::ui::{theme, widgets};
use crate::world::{Key, Origin, TileDef, Tileset};

/// The most points to a tile, until the user zooms.
const LARGEST_TILE: f32 = 64.0;

/// Each piece of a tile's art, in the sheet's pixels.
fn pieces<'a>(tile: &'a TileDef, tileset: &Tileset) -> impl Iterator<Item = Rect> + 'a {
    tile.pieces(tileset.tile_size).map(|(origin, size)| piece_rect(origin, size))
}

pub(super) fn sheet_view(
    ui: &mut Ui,
    workspace: &mut Workspace,
    state: &mut SheetState,
    index: usize,
    key: &Key,
    tileset: &Tileset,
) {
    let Some(texture) = workspace.graphics.sheet(index).cloned() else {
        return widgets::advice(
            ui,
            &format!("{} is missing, or is not a PNG image. Replace the image to fix it.", tileset.image),
        );
    };
    let side = tileset.tile_size;
    let pixels = texture.size().map(|side| side as u32).into();
    let clicked = state.view.show(ui, "Sheet", &texture, (side, LARGEST_TILE), |ui, sheet| {
        if auto_tiling::use_sheet(ui, workspace, &mut state.auto_tiling, sheet, (key, tileset, pixels)) {
            return None;
        }
        if state.assigning.is_none()
            && state.frame_picker.follow(ui, (sheet, texture.size_vec2()), tileset, &state.tiles)
        {
            return None;
        }
        let has_rectangle = state.assigning.is_none() && state.making.follow(ui, (sheet, texture.size_vec2()), tileset);
        let chosen = tileset.tiles.iter().filter(|tile| !has_rectangle && state.tiles.contains(&tile.key));
        chosen.flat_map(|tile| pieces(tile, tileset)).for_each(|piece| sheet.mark(ui, piece, theme::ACCENT));
        let at = sheet.pixel_at(sheet.response.hover_pos()?);
        let cell = sheets::Layout::of(tileset).cell_at((at.x as u32, at.y as u32), pixels)?;
        sheet.mark(ui, piece_rect(cell, (side, side)), theme::TEXT_STRONG);
        // A cell that is one tile's own art and another's frame is the first tile.
        let is_own =
            |tile: &&TileDef| tile.still_pieces(side).any(|(origin, size)| piece_rect(origin, size).contains(at));
        let is_frame = |tile: &&TileDef| pieces(tile, tileset).any(|piece| piece.contains(at));
        let owner = tileset.tiles.iter().find(is_own).or_else(|| tileset.tiles.iter().find(is_frame));
        let tooltip = match (state.assigning, owner) {
            (Some(frame), _) => format!("Click for {}", frame.in_words()),
            (_, Some(tile)) => format!("{}\nShift and a click chooses several. A drag makes one large tile", tile.name),
            (_, None) => "Click to make a tile of it".into(),
        };
        let is_clicked = sheet.response.clone().on_hover_text_at_pointer(tooltip).clicked();
        is_clicked.then(|| (cell, owner.map(|tile| tile.key.clone())))
    });
    state.frame_picker.add_picked(workspace, tileset, &state.tiles);
    if let Some((cell, owner)) = clicked {
        click_cell(ui, workspace, state, (key, tileset), cell, owner);
    }
}

fn click_cell(
    ui: &Ui,
    workspace: &mut Workspace,
    state: &mut SheetState,
    (key, tileset): (&Key, &Tileset),
    cell: Origin,
    owner: Option<Key>,
) {
    if let Some((frame, tile)) = state.assigning.zip(state.tiles.first().cloned()) {
        state.assigning = None;
        let Some(old) = workspace.editor.world().catalog().tile_by_key(tile.as_str()) else { return };
        let mut new = old.clone();
        frame.set(&mut new, cell);
        let label = format!("Choose {} for {}", frame.in_words(), old.name);
        // Taking a cell deletes the tile that was only that cell, which must not cost the designer any work.
        let is_the_cell = |other: &&TileDef| other.pieces(tileset.tile_size).all(|(origin, _)| origin == cell);
        let mut others = tileset.tiles.iter().filter(|other| other.key != tile).filter(is_the_cell);
        let kept = others.find(|other| !sheets::is_untouched(tileset, other));
        let command = commands::EditTile::between(tile, kept.is_none().then_some(cell), old, &new);
        if let Some(kept) = kept {
            workspace.notices.announce(format!("{} has the same art, and stays a tile of its own", kept.name));
        }
        return workspace.adjust(&label, command);
    }
    let add = || Ok(workspace.editor.run("Add a tile", commands::AddTile { tileset: key.clone(), cell })?.key);
    let tile: Outcome<_> = owner.map_or_else(add, |tile| Ok(Some(tile)));
    match tile {
        Ok(Some(tile)) if ui.input(|input| !input.modifiers.shift && !input.modifiers.command) => {
            state.tiles = vec![tile]
        }
        Ok(Some(tile)) if state.tiles.contains(&tile) => state.tiles.retain(|other| *other != tile),
        Ok(tile) => state.tiles.extend(tile),
        Err(refusal) => workspace.notices.warn(refusal),
    }
}
