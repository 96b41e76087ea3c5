//! A small patch of an auto-tile, drawn by the code that draws the world.

use std::collections::BTreeSet;

use egui::{Color32, Rect, Sense, Ui, Vec2, vec2};

use crate::scene::{AROUND, Piece, Surroundings};
use crate::ui::graphics::Graphics;
use crate::ui::theme;
use crate::ui::tile_art::piece_rect;
use crate::world::{Catalog, Matches, Tile, TileId, TilePos, TileRect, hash};

const COLUMNS: i32 = 10;
const ROWS: i32 = 7;
/// Between them these have every edge and corner, a hole, a strip and a lone cell.
const AREA: [&str; ROWS as usize] =
    ["..........", ".#####..#.", ".#####....", ".##.#####.", ".#####..#.", "..###..##.", ".........."];
const LINES: [&str; ROWS as usize] =
    ["..........", ".#####..#.", ".#.#.#....", ".#######..", ".#.#.#..#.", ".#####..#.", ".........."];
/// Pixels left off each edge of a piece, so that filtering does not reach its neighbours in the sheet.
const INSET: f32 = 0.05;

#[derive(Default)]
pub struct Sample {
    /// The cells that have been clicked, to try another shape.
    flipped: BTreeSet<TilePos>,
}

impl Sample {
    pub fn show(&mut self, ui: &mut Ui, graphics: &mut Graphics, catalog: &Catalog, id: TileId) {
        let Some(tiling) = catalog.auto_tiling(id) else { return };
        let side = (ui.available_width() / COLUMNS as f32).floor().min(24.0);
        let (rect, response) = ui.allocate_exact_size(vec2(COLUMNS as f32, ROWS as f32) * side, Sense::click());
        let rect = rect.translate(rect.min.round() - rect.min);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Sample"));
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let cell = (at - rect.min) / side;
            self.flipped = &self.flipped ^ &BTreeSet::from([TilePos::new(cell.x as i32, cell.y as i32)]);
        }
        response.on_hover_text("Click a cell to try another shape");
        let shape = if tiling.table.matches == Matches::Sides { LINES } else { AREA };
        let id_at = |pos: TilePos| {
            let letter = shape.get(pos.y as usize).and_then(|row| row.as_bytes().get(pos.x as usize));
            // Each terrain that it meets has a band of the background.
            let band = pos.x.clamp(0, COLUMNS - 1) as usize * tiling.meets.len() / COLUMNS as usize;
            if (letter == Some(&b'#')) != self.flipped.contains(&pos) {
                Some(id)
            } else {
                tiling.meets.get(band).copied()
            }
        };
        let layer = catalog.layer_index(catalog.tile(id).layer.as_str()).unwrap_or_default();
        for pos in TileRect::new(TilePos::ZERO, (COLUMNS, ROWS).into()).tiles() {
            let square = Rect::from_min_size(rect.min + vec2(pos.x as f32, pos.y as f32) * side, Vec2::splat(side));
            ui.painter().rect_filled(square, 0, if (pos.x + pos.y) % 2 == 0 { theme::CONTROL } else { theme::HOVERED });
            let tile = id_at(pos).map(Tile::plain);
            let near = AROUND.map(|(dx, dy)| id_at(pos.offset(dx, dy)));
            let cell = Surroundings { catalog, layer, tile, near, hash: |step| hash::at(0, pos + step) };
            let own = tile.map(|tile| Piece::painted(catalog, tile, hash::at(0, pos)));
            cell.draw(own, &mut |piece| {
                let clock = graphics.clock.filter(|_| ui.is_rect_visible(square));
                let animation = piece.animation(catalog).zip(clock);
                graphics.repaint_at(animation.and_then(|(animation, clock)| animation.next_frame_at(clock)));
                draw_piece(ui, graphics, catalog, piece.at(catalog, clock.unwrap_or(0.0)), square);
            });
        }
    }
}

/// Draws one cell of art in a square, if its sheet can be read.
pub fn draw_piece(ui: &Ui, graphics: &mut Graphics, catalog: &Catalog, piece: Piece, square: Rect) -> Option<()> {
    let sheet = catalog.tileset_of(piece.tile)?;
    let side = catalog.tilesets()[sheet].tile_size;
    let texture = graphics.sheet(sheet)?;
    let draw = |origin, offset, size| {
        let from = piece_rect(origin, size).shrink(INSET);
        let share = |corner: egui::Pos2| (corner.to_vec2() / texture.size_vec2()).to_pos2();
        let to = (piece_rect(offset, size) * (square.width() / side as f32)).translate(square.min.to_vec2());
        ui.painter().image(texture.id(), to, Rect::from_min_max(share(from.min), share(from.max)), Color32::WHITE);
    };
    match piece.quarters(side) {
        Some(quarters) => quarters.for_each(|quarter| draw(quarter.origin, quarter.offset, quarter.size)),
        None => draw(piece.origin, (0, 0), (side, side)),
    }
    Some(())
}
