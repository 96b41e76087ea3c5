//! The size of a tile's art, and its pivot and footprint, which are set by clicking its picture.

use egui::{Color32, Pos2, Rect, Sense, StrokeKind, TextureHandle, Ui, Vec2, vec2};

use crate::edit::primitives::large_tiles;
use crate::edit::primitives::sheets::Layout;
use crate::ui::theme;
use crate::ui::widgets::{self, fields, property};
use crate::world::{TileDef, TilePos, TileRect, TileSize, Tileset};

/// The most points to a cell of the picture.
const LARGEST_CELL: f32 = 48.0;
const TALLEST_PICTURE: f32 = 224.0;

#[derive(Default)]
pub struct Marking {
    /// Whether a click sets the pivot, and not the footprint.
    sets_pivot: bool,
    /// During a stroke over the footprint: whether it blocks cells, or frees them.
    blocks: Option<bool>,
}

impl Marking {
    /// `art` is the picture of the stored tile.
    pub fn rows(&mut self, ui: &mut Ui, art: &TextureHandle, tileset: &Tileset, tile: &mut TileDef) {
        let side = tileset.tile_size;
        let (width, height) = tile.size.unwrap_or((side, side));
        let mut cells = TileSize::new(width.div_ceil(side) as i32, height.div_ceil(side) as i32);
        let is_several = cells.longest_side() > 1;
        if is_several {
            widgets::section(ui, "Pivot and footprint");
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.sets_pivot, false, "Footprint");
                ui.selectable_value(&mut self.sets_pivot, true, "Pivot");
            });
            self.picture(ui, art, side, tile);
            let advice = match self.sets_pivot {
                true => "Click the cell that it is painted on. Whatever is north of that row goes behind it.",
                false => "Click or drag over the cells that block walking. They are red.",
            };
            widgets::advice(ui, advice);
        }
        let size = property(ui, "Art size", |ui| {
            fields::number(ui, "Art width", &mut cells.width, 1..=TileDef::MAX_SIDE, 0.05)
                | fields::number(ui, "Art height", &mut cells.height, 1..=TileDef::MAX_SIDE, 0.05)
        });
        let about = "Columns and rows of the sheet that each variant covers. Or drag a rectangle on the sheet";
        if size.on_hover_text(about).changed() {
            large_tiles::resize(tile, Layout::of(tileset), cells);
        }
    }

    fn picture(&mut self, ui: &mut Ui, art: &TextureHandle, side: u32, tile: &mut TileDef) {
        let own = tile.footprint.iter().chain([&TilePos::ZERO]).map(|&cell| TileRect::single(cell));
        let cells = own.fold(tile.art_cells(side), TileRect::union);
        let count = vec2(cells.size().width as f32, cells.size().height as f32);
        let step = (vec2(ui.available_width(), TALLEST_PICTURE) / count).min_elem().min(LARGEST_CELL).floor();
        let (rect, response) = ui.allocate_exact_size(count * step, Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Picture of the large tile"));
        let square = |cell: TilePos| {
            let within = cell - cells.min;
            Rect::from_min_size(rect.min + vec2(within.x as f32, within.y as f32) * step, Vec2::splat(step))
        };
        let cell_at = |at: Pos2| {
            let within = ((at - rect.min) / step).floor();
            Some(cells.min.offset(within.x as i32, within.y as i32)).filter(|&cell| cells.contains(cell))
        };

        let painter = ui.painter();
        let scale = step / side as f32;
        let pivot = square(TilePos::ZERO);
        let corner = pivot.min + vec2(tile.offset.0 as f32, tile.offset.1 as f32) * scale;
        painter.rect_filled(rect, 0, theme::HOVERED);
        painter.image(
            art.id(),
            Rect::from_min_size(corner, art.size_vec2() * scale),
            widgets::WHOLE_TEXTURE,
            Color32::WHITE,
        );
        for cell in cells.tiles() {
            painter.rect_stroke(square(cell), 0, (0.5, theme::grid_line(110)), StrokeKind::Inside);
        }
        for &cell in tile.blocked_cells() {
            painter.rect(square(cell), 0, theme::BLOCKED, (1.0, theme::BLOCKED.to_opaque()), StrokeKind::Inside);
        }
        painter.hline(rect.x_range(), pivot.top(), (1.0, theme::ACCENT));
        painter.circle(pivot.center(), (step / 6.0).max(3.5), theme::ACCENT, (1.5, theme::BACKDROP));
        if let Some(cell) = response.hover_pos().and_then(cell_at) {
            painter.rect_stroke(square(cell), 0, (1.5, theme::TEXT_STRONG), StrokeKind::Inside);
        }

        let is_held = response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        let pressed = response.interact_pointer_pos().filter(|_| is_held || response.clicked()).and_then(cell_at);
        match pressed {
            Some(cell) if !self.sets_pivot => {
                let blocks = *self.blocks.get_or_insert_with(|| !tile.blocked_cells().contains(&cell));
                large_tiles::set_blocked(tile, cell, blocks);
            }
            Some(cell) => large_tiles::move_pivot(tile, side, cell),
            None => {}
        }
        self.blocks = self.blocks.filter(|_| is_held);
    }
}
