//! Choosing tiles on their sheet: one with a click, or a pattern with a drag.

use std::sync::Arc;

use egui::{Event, PointerButton, Rect, Ui};
use rustc_hash::FxHashSet;

use super::sheet_cells::SheetCells;
use crate::edit::Editor;
use crate::edit::editor::brush::Ink;
use crate::edit::primitives::definitions;
use crate::ui::theme;
use crate::ui::tile_art::piece_rect;
use crate::ui::widgets::sheet_view::{SheetView, ShownSheet};
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::Workspace;
use crate::world::{Key, TilePos, TileRect, Tileset, World};

pub const NO_ART: &str =
    "This project has no tiles yet. Drop a PNG or Aseprite sheet on the window, or choose File › Add art.";
/// The most points to a tile, until the user zooms.
const LARGEST_TILE: f32 = 48.0;

#[derive(Default)]
pub struct SheetPage {
    tileset: Option<Key>,
    view: SheetView,
    cells: Option<SheetCells>,
    /// The cell where the button went down.
    pressed: Option<TilePos>,
    /// The ink that was last picked here, and its cells.
    picked: Option<(Ink, TileRect)>,
    /// The ink in the last frame. When it changes elsewhere, the page goes to its tile.
    followed: Option<Ink>,
    /// The pixels of the ink's tiles and of those mixed with it, and how many were in the mix then.
    marks: Option<(usize, Vec<Rect>)>,
}

/// Whether a sheet is mostly one picture to a tile. A packed atlas of variants and frames is easier to use as a list.
fn is_drawn(tileset: &Tileset) -> bool {
    let plain = tileset.tiles.iter().filter(|tile| tile.still_pieces(tileset.tile_size).nth(1).is_none()).count();
    let pieces: usize = tileset.tiles.iter().map(|tile| tile.still_pieces(tileset.tile_size).count()).sum();
    plain * 4 > pieces
}

impl SheetPage {
    pub fn choose(&mut self, tileset: Key) {
        *self = Self { tileset: Some(tileset), followed: self.followed.take(), ..Self::default() };
    }

    /// Goes to the first sheet that is best used as it was drawn, and says whether there is one.
    pub fn choose_drawn(&mut self, world: &World) -> bool {
        self.tileset = definitions::tilesets(world).find(|(_, tileset)| is_drawn(tileset)).map(|(key, _)| key.clone());
        self.tileset.is_some()
    }

    /// Notes the ink. If it has become a tile that was not picked here, this goes to its sheet and says so.
    fn follow(&mut self, editor: &Editor) -> bool {
        let ink = editor.ink();
        if self.followed.as_ref() == Some(ink) {
            return false;
        }
        self.marks = None;
        let is_first = self.followed.replace(ink.clone()).is_none();
        self.picked.take_if(|(picked, _)| picked != ink);
        let (Ink::Tile(tile), false, None) = (ink, is_first, &self.picked) else { return false };
        let tileset = definitions::tileset_of(editor.world(), tile).ok();
        if let Some(tileset) = tileset.filter(|tileset| Some(tileset) != self.tileset.as_ref()) {
            self.choose(tileset);
        }
        true
    }

    /// Returns the ink that was picked.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Option<Ink> {
        let is_revealed = self.follow(&workspace.editor);
        let world = workspace.editor.world().clone();
        let all: Vec<_> = definitions::tilesets(&world).collect();
        let index = all.iter().position(|(key, _)| Some(*key) == self.tileset.as_ref()).unwrap_or(0);
        let Some(&(key, tileset)) = all.get(index) else {
            widgets::advice(ui, NO_ART);
            return None;
        };
        let mut chosen = key.clone();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.scope(|ui| {
                ui.set_width((ui.available_width() - 3.0 * (theme::ROW + 4.0)).max(theme::ROW));
                ui.spacing_mut().combo_width = ui.available_width();
                let names = all.iter().map(|&(key, tileset)| (key.clone(), &tileset.name));
                fields::choice(ui, "Sheet to paint from", &mut chosen, names);
            });
            self.view.zoom_buttons(ui);
        });
        let picked = match workspace.graphics.sheet(index).cloned() {
            Some(texture) => self.picture(ui, &workspace.editor, tileset, &texture, is_revealed),
            None => {
                widgets::advice(ui, &format!("{} is missing, or is not a PNG image.", tileset.image));
                None
            }
        };
        self.tileset = Some(key.clone());
        if chosen != *key {
            self.choose(chosen);
        }
        match self.cells.as_ref()?.ink(world.catalog(), picked?) {
            Ok(ink) => Some(self.picked.insert((ink, picked?)).0.clone()),
            Err(refusal) => {
                workspace.notices.warn(refusal);
                None
            }
        }
    }

    /// Returns the cells that a click or a drag has just ended on.
    fn picture(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        tileset: &Arc<Tileset>,
        texture: &egui::TextureHandle,
        is_revealed: bool,
    ) -> Option<TileRect> {
        if self.cells.take_if(|cells| !Arc::ptr_eq(&cells.tileset, tileset)).is_some() {
            self.marks = None;
        }
        self.marks.take_if(|(mixed, _)| *mixed != editor.brush.mix.len());
        let cells = &*self.cells.get_or_insert_with(|| SheetCells::of(tileset));
        let (_, marks) = &*self.marks.get_or_insert_with(|| (editor.brush.mix.len(), pieces_in_hand(editor, tileset)));
        let picked = self.picked.as_ref().filter(|(ink, _)| matches!(ink, Ink::Pattern(_)) && ink == editor.ink());
        self.view.show(ui, "Palette sheet", texture, (tileset.tile_size, LARGEST_TILE), |ui, sheet| {
            match picked {
                Some(&(_, area)) => highlight(ui, sheet, cells.pixels(area)),
                None => marks.iter().for_each(|&piece| highlight(ui, sheet, piece)),
            }
            if let Some(&piece) = marks.first().filter(|_| is_revealed) {
                ui.scroll_to_rect(sheet.on_screen(piece), None);
            }
            use_pointer(ui, sheet, cells, &mut self.pressed)
        })
    }
}

/// Every piece of a sheet that the brush paints with.
fn pieces_in_hand(editor: &Editor, tileset: &Tileset) -> Vec<Rect> {
    let keys: FxHashSet<_> =
        editor.ink().tiles().into_iter().chain(editor.brush.mix.iter().map(|(key, _)| key)).collect();
    let tiles = tileset.tiles.iter().filter(|tile| keys.contains(&tile.key));
    tiles.flat_map(|tile| tile.pieces(tileset.tile_size)).map(|(origin, size)| piece_rect(origin, size)).collect()
}

fn highlight(ui: &Ui, sheet: &ShownSheet, pixels: Rect) {
    ui.painter().rect_filled(sheet.on_screen(pixels), 0, theme::ACCENT.gamma_multiply(0.15));
    sheet.mark(ui, pixels, theme::ACCENT);
}

/// Shows the cells under the pointer or in the drag, and returns them when the button is let go.
///
/// It reads the events themselves, because egui does not report a drag that begins and ends within one slow frame.
fn use_pointer(ui: &Ui, sheet: &ShownSheet, cells: &SheetCells, pressed: &mut Option<TilePos>) -> Option<TileRect> {
    let response = &sheet.response;
    let cell_at = |at| cells.at(sheet.pixel_at(response.rect.shrink(0.5).clamp(at)));
    let (events, latest, is_down) =
        ui.input(|input| (input.events.clone(), input.pointer.latest_pos(), input.pointer.primary_down()));
    let mut picked = None;
    for event in events {
        match event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
                *pressed = sheet.takes_press(ui, pos).then(|| cell_at(pos));
            }
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, .. } => {
                picked = pressed.take().map(|from| TileRect::spanning(from, cell_at(pos))).or(picked);
            }
            _ => {}
        }
    }
    pressed.take_if(|_| !is_down);
    if let Some(to) = latest.filter(|_| pressed.is_some() || response.hovered()).map(cell_at) {
        sheet.mark(ui, cells.pixels(TileRect::spanning(pressed.unwrap_or(to), to)), theme::TEXT_STRONG);
        if pressed.is_some_and(|from| from != to) {
            ui.scroll_to_rect(sheet.on_screen(cells.pixels(TileRect::single(to))), None);
        } else if let Some(tile) = cells.tile(to) {
            response.clone().on_hover_text_at_pointer(&tile.name);
        }
    }
    picked
}
