//! Dragging a rectangle on the sheet, and making one tile of it.

use egui::{Color32, PointerButton, Pos2, Rect, Sense, Ui, Vec2};

use crate::edit::commands;
use crate::edit::primitives::large_tiles;
use crate::edit::primitives::sheets::Layout;
use crate::ui::tile_art::piece_rect;
use crate::ui::widgets::sheet_view::ShownSheet;
use crate::ui::workspace::Workspace;
use crate::ui::{theme, widgets};
use crate::world::{Key, Origin, TileDef, TileSize, Tileset};

/// The most points that the picture of the cells takes each way.
const PICTURE: f32 = 160.0;

#[derive(Default)]
pub struct Making {
    /// The pixel of the sheet where the drag began.
    from: Option<Pos2>,
    /// The first cell of the rectangle, and its columns and rows.
    cells: Option<(Origin, TileSize)>,
    name: String,
}

/// The cells from one pixel's toward another's, as many as a tile may have.
fn spanned(layout: Layout, sheet: Vec2, from: Pos2, to: Pos2) -> (Origin, TileSize) {
    let pitch = layout.tile_size + layout.spacing;
    let along = |axis: usize| {
        let count = ((sheet[axis] as u32 + layout.spacing).saturating_sub(layout.margin) / pitch).max(1);
        let index = |at: Pos2| ((at[axis] as u32).saturating_sub(layout.margin) / pitch).min(count - 1) as i32;
        let first = index(from);
        let last = index(to).clamp(first + 1 - TileDef::MAX_SIDE, first + TileDef::MAX_SIDE - 1);
        (layout.margin + first.min(last) as u32 * pitch, (last - first).abs() + 1)
    };
    let [(left, columns), (top, rows)] = [0, 1].map(along);
    ((left, top), TileSize::new(columns, rows))
}

impl Making {
    /// Lets go of the rectangle, and says whether there was one.
    pub fn cancel(&mut self) -> bool {
        std::mem::take(self).cells.is_some()
    }

    /// Follows a drag on a sheet of some pixels, and marks the rectangle. Says whether there is one.
    pub fn follow(&mut self, ui: &Ui, (sheet, pixels): (&ShownSheet, Vec2), tileset: &Tileset) -> bool {
        let response = &sheet.response;
        let layout = Layout::of(tileset);
        if response.clicked() {
            self.cancel();
        } else if response.drag_started_by(PointerButton::Primary) {
            let pressed = ui.input(|input| input.pointer.press_origin());
            self.from = pressed.filter(|&at| sheet.takes_press(ui, at)).map(|at| sheet.pixel_at(at));
        }
        if let Some((from, to)) = self.from.zip(response.interact_pointer_pos()) {
            let cells = spanned(layout, pixels, from, sheet.pixel_at(to));
            self.cells = Some(cells).filter(|(_, size)| size.longest_side() > 1);
        }
        self.from = self.from.filter(|_| response.dragged());
        let Some((origin, size)) = self.cells else { return false };
        sheet.mark(ui, piece_rect(origin, large_tiles::pixels_of(layout, size)), theme::ACCENT);
        true
    }

    /// Offers to make a tile of the rectangle, in place of the settings. Says whether there is one.
    pub fn offer(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        (sheet, key, tileset): (usize, &Key, &Tileset),
        chosen: &mut Vec<Key>,
    ) -> bool {
        let Some((origin, size)) = self.cells else { return false };
        widgets::section(ui, &format!("{size} cells"));
        if let Some(texture) = workspace.graphics.sheet(sheet) {
            let pixels = piece_rect(origin, large_tiles::pixels_of(Layout::of(tileset), size));
            let (rect, _) = ui.allocate_exact_size(pixels.size() * PICTURE / pixels.size().max_elem(), Sense::hover());
            let share = |corner: Pos2| (corner.to_vec2() / texture.size_vec2()).to_pos2();
            ui.painter().rect_filled(rect, 0, theme::HOVERED);
            let part = Rect::from_min_max(share(pixels.min), share(pixels.max));
            ui.painter().image(texture.id(), rect, part, Color32::WHITE);
        }
        widgets::property(ui, "Tile name", |ui| {
            ui.add(widgets::text_field(&mut self.name).hint_text(format!("{} {size}", tileset.name)))
        });
        let is_made = ui.button("Make one large tile").clicked();
        widgets::advice(
            ui,
            "It is painted, sorted and erased as one thing, like a tree or a house. It replaces the tiles of these \
             cells, except any that you have named, changed or painted with.",
        );
        if is_made {
            let name = Some(self.name.trim().to_owned()).filter(|name| !name.is_empty());
            let label = format!("Make the large tile {}", name.clone().unwrap_or(format!("{} {size}", tileset.name)));
            let command = commands::AddLargeTile { tileset: key.clone(), cell: origin, size, name };
            match workspace.editor.run(&label, command) {
                Ok(effects) => {
                    self.cancel();
                    *chosen = Vec::from_iter(effects.key);
                    let catalog = workspace.editor.world().catalog();
                    let parts = large_tiles::tiles_within(tileset, origin, size);
                    let kept = parts.filter(|part| catalog.tile_by_key(part.key.as_str()).is_some());
                    let kept: Vec<_> = kept.map(|part| part.name.as_str()).collect();
                    if !kept.is_empty() {
                        workspace.notices.announce(format!("Kept, because changed or in use: {}", kept.join(", ")));
                    }
                }
                Err(refusal) => workspace.notices.warn(refusal),
            }
        }
        true
    }
}
