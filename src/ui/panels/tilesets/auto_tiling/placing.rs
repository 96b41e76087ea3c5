//! Choosing a template, and dropping it on the sheet.

use egui::{Align2, Color32, Painter, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

use super::diagram::{self, MIDDLE};
use crate::edit::primitives::auto_tiles::cell_from;
use crate::edit::primitives::sheets::Layout;
use crate::edit::primitives::templates::Template;
use crate::ui::tile_art::piece_rect;
use crate::ui::widgets::sheet_view::ShownSheet;
use crate::ui::{theme, widgets};
use crate::world::Origin;

const COLUMNS: usize = 3;
const BUTTON_HEIGHT: f32 = 66.0;
const PICTURE_HEIGHT: f32 = 32.0;

const TEMPLATES: [(Template, &str); 9] = [
    (Template::Block, "A middle, four edges and four corners. Thin strips are put together from their quarters"),
    (Template::BlockWithCorners, "A 3×3 block, and at its right a 2×2 block with a hole in the middle"),
    (Template::InnerCorners, "A 2×2 block with a hole in the middle. It adds to a 3×3 that is already set up"),
    (Template::Sides, "For walls, fences and paths: a column, a row, a lone piece and a 3×3 grid"),
    (Template::NumberedSides, "For walls, fences and paths, in the order of north 1, east 2, south 4 and west 8"),
    (Template::Corners, "A corner set, or dual grid, whose borders run through the middle of the pieces"),
    (Template::Blob, "Every edge and corner, in the 12×4 layout of Godot"),
    (Template::SquareBlob, "Every edge and corner, packed into a square"),
    (Template::RpgMaker, "A lone piece, the inner corners and a 2×2 block, which are cut into quarters"),
];

/// Draws a template, given the square of each of its cells.
fn draw(painter: &Painter, template: Template, colour: Color32, square: impl Fn((u32, u32)) -> Rect) {
    for (place, bits) in template.cells() {
        let is_own = |index: usize| index == MIDDLE || bits >> index & 1 == 1;
        diagram::paint(painter, template.matches(), square(place), |index| is_own(index).then_some(colour));
    }
}

/// A button for each template. Returns the one that was clicked, or that a drag began on.
pub fn buttons(ui: &mut Ui, current: Option<Template>) -> Option<Template> {
    let mut chosen = None;
    let size = vec2((ui.available_width() / COLUMNS as f32).floor() - 2.0, BUTTON_HEIGHT);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        for row in TEMPLATES.chunks(COLUMNS) {
            ui.horizontal(|ui| {
                for &(template, about) in row {
                    let is_current = current == Some(template);
                    let button = widgets::highlighted(ui, size, template.name(), is_current, Sense::click_and_drag());
                    face(ui.painter(), template, button.rect.shrink(3.0));
                    if button.clicked() || button.drag_started() && !is_current {
                        chosen = Some(template);
                    }
                    button.on_hover_text(about);
                }
            });
        }
    });
    chosen
}

fn face(painter: &Painter, template: Template, rect: Rect) {
    let (columns, rows) = template.size();
    let cells = vec2(columns as f32, rows as f32);
    let side = (vec2(rect.width(), PICTURE_HEIGHT) / cells).min_elem().floor().min(12.0);
    let corner = (rect.center_top() + vec2(0.0, PICTURE_HEIGHT / 2.0) - cells * side / 2.0).round();
    let square = |(x, y): (u32, u32)| Rect::from_min_size(corner + vec2(x as f32, y as f32) * side, Vec2::splat(side));
    painter.rect_filled(Rect::from_min_size(corner, cells * side), 0, theme::BACKDROP);
    draw(painter, template, theme::ACCENT, square);
    let mut name = egui::text::LayoutJob::simple(template.name().into(), theme::SMALL, theme::TEXT, rect.width());
    name.halign = egui::Align::Center;
    painter.galley(rect.center_top() + vec2(0.0, PICTURE_HEIGHT + 2.0), painter.layout_job(name), theme::TEXT);
}

/// Shows a template under the pointer, kept inside the sheet. Returns its top left cell when it is dropped.
pub fn place(
    ui: &Ui,
    sheet: &ShownSheet,
    (layout, pixels): (Layout, (u32, u32)),
    template: Template,
) -> Option<Origin> {
    let pointer = ui.input(|input| input.pointer.interact_pos()).filter(|&at| sheet.takes_press(ui, at))?;
    let (columns, rows) = template.size();
    let last = cell_from(layout, (0, 0), (columns - 1, rows - 1));
    let along = |at: f32, side: u32, last: u32| {
        (at as u32).min(side.saturating_sub(last + layout.tile_size)).max(layout.margin)
    };
    let at = sheet.pixel_at(pointer);
    let first = layout.cell_at((along(at.x, pixels.0, last.0), along(at.y, pixels.1, last.1)), pixels)?;
    let side = (layout.tile_size, layout.tile_size);
    let square = |place| sheet.on_screen(piece_rect(cell_from(layout, first, place), side));
    draw(ui.painter(), template, theme::TERRAIN_MARKS[0].gamma_multiply(0.55), square);
    for (place, _) in template.cells() {
        ui.painter().rect_stroke(square(place), 0, (1.0, theme::SCRIM), StrokeKind::Inside);
    }
    let whole = piece_rect(first, (last.0 + side.0, last.1 + side.1));
    sheet.mark(ui, whole, theme::TERRAIN_MARKS[0]);
    let below = sheet.on_screen(whole).left_bottom() + vec2(0.0, 4.0);
    let hint = "Line the pink up with the tile's art, and click";
    widgets::tag(ui.painter(), below, Align2::LEFT_TOP, hint, theme::TEXT_STRONG);
    let is_dragged_here = ui.ctx().drag_stopped_id().is_some_and(|id| id != sheet.response.id);
    (sheet.response.clicked() || is_dragged_here && ui.input(|input| input.pointer.primary_released())).then_some(first)
}
