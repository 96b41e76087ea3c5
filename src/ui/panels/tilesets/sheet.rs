//! A sheet's picture. A click on it chooses a tile, makes one, or gives the chosen one a piece of art.

use egui::{Color32, Rect, Sense, StrokeKind, Ui, vec2};

use super::state::SheetState;
use crate::edit::primitives::sheets;
use crate::edit::{Outcome, commands};
use crate::ui::workspace::Workspace;
use crate::ui::{theme, widgets};
use crate::world::{Key, Origin, TileDef, Tileset};

/// Each piece of a tile's art, in the sheet's pixels.
fn pieces<'a>(tile: &'a TileDef, tileset: &Tileset) -> impl Iterator<Item = Rect> + 'a {
    tile.pieces(tileset.tile_size).map(|((x, y), (width, height))| {
        Rect::from_min_size(egui::pos2(x as f32, y as f32), vec2(width as f32, height as f32))
    })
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

    let scale = state.zoom.unwrap_or(32.0) / tileset.tile_size as f32;
    let side = tileset.tile_size as f32;
    let (rect, response) = ui.allocate_exact_size(texture.size_vec2() * scale, Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Sheet"));
    let painter = ui.painter();
    let on_screen = |piece: Rect| (piece * scale).translate(rect.min.to_vec2());
    painter.rect_filled(rect, 0, theme::HOVERED);
    painter.image(texture.id(), rect, widgets::WHOLE_TEXTURE, Color32::WHITE);
    let mark = |piece, colour| {
        [(3.0, theme::BACKDROP), (1.5, colour)]
            .map(|stroke| painter.rect_stroke(on_screen(piece), 0, stroke, StrokeKind::Inside))
    };
    for piece in
        tileset.tiles.iter().filter(|tile| state.tiles.contains(&tile.key)).flat_map(|tile| pieces(tile, tileset))
    {
        mark(piece, theme::ACCENT);
    }
    let Some(at) = response.hover_pos().map(|at| ((at - rect.min) / scale).to_pos2()) else { return };
    let Some(cell) =
        sheets::Layout::of(tileset).cell_at((at.x as u32, at.y as u32), texture.size().map(|side| side as u32).into())
    else {
        return;
    };
    mark(Rect::from_min_size(egui::pos2(cell.0 as f32, cell.1 as f32), vec2(side, side)), theme::TEXT_STRONG);
    let owner = tileset.tiles.iter().find(|tile| pieces(tile, tileset).any(|piece| piece.contains(at)));
    let tooltip = match (state.assigning, owner) {
        (Some(frame), _) => format!("Click for {}", frame.in_words()),
        (_, Some(tile)) => format!("{}\nShift and a click chooses several", tile.name),
        (_, None) => "Click to make a tile of it".into(),
    };
    if response.on_hover_text_at_pointer(tooltip).clicked() {
        click_cell(ui, workspace, state, key, cell, owner.map(|tile| tile.key.clone()));
    }
}

fn click_cell(
    ui: &Ui,
    workspace: &mut Workspace,
    state: &mut SheetState,
    tileset: &Key,
    cell: Origin,
    owner: Option<Key>,
) {
    if let Some((frame, tile)) = state.assigning.zip(state.tiles.first().cloned()) {
        state.assigning = frame.next();
        let Some(old) = workspace.editor.world().catalog().tile_by_key(tile.as_str()) else { return };
        let mut new = old.clone();
        frame.set(&mut new, cell);
        let command = commands::EditTile::between(tile, Some(cell), old, &new);
        return workspace.adjust("Choose a tile's art", command);
    }
    let add = || Ok(workspace.editor.run("Add a tile", commands::AddTile { tileset: tileset.clone(), cell })?.key);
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
