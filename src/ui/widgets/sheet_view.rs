//! A sheet of art as it was drawn, which zooms and pans.

use egui::emath::GuiRounding;
use egui::{
    Color32, CursorIcon, PointerButton, Pos2, Rect, Response, ScrollArea, Sense, StrokeKind, TextureHandle, Ui, Vec2,
};
use lucide_icons::Icon;

use super::parts;
use crate::ui::theme;

/// Points to a pixel of the sheet, at each press of a zoom button.
const ZOOMS: [f32; 13] = [0.125, 0.25, 0.375, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 16.0];
/// The fewest points to a tile when a sheet is fitted. A wider sheet scrolls, until the user asks for all of it.
const LEAST_FITTED_TILE: f32 = 14.0;

/// The zoom and the scrolling of one sheet.
#[derive(Default)]
pub struct SheetView {
    /// Points to a pixel. Without one, the sheet fits the width.
    zoom: Option<f32>,
    /// The zoom, the scrolling and the size of the view in the last frame.
    scale: f32,
    offset: Vec2,
    size: Vec2,
    /// The zoom that shows the whole width, where that is less than a fitted sheet may have.
    whole_width: Option<f32>,
    /// Scrolling that the next frame must take on.
    new_offset: Option<Vec2>,
}

/// A sheet on screen.
pub struct ShownSheet {
    pub response: Response,
    /// Whether the left button is for panning now.
    is_panning: bool,
    scale: f32,
}

impl ShownSheet {
    /// Whether a press of the left button at a point is for choosing art, and not for a pan, a scroll bar or a menu.
    pub fn takes_press(&self, ui: &Ui, at: Pos2) -> bool {
        let (sheet, mut view) = (self.response.rect, ui.clip_rect());
        let bar = |is_there: bool| if is_there { ui.spacing().scroll.bar_width } else { 0.0 };
        view.max -= egui::vec2(bar(sheet.height() > view.height()), bar(sheet.width() > view.width()));
        let is_uncovered = ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id());
        sheet.intersect(view).contains(at) && is_uncovered && !self.is_panning && !ui.ctx().any_popup_open()
    }

    /// The pixel of the sheet at a point on screen.
    pub fn pixel_at(&self, at: Pos2) -> Pos2 {
        ((at - self.response.rect.min) / self.scale).to_pos2()
    }

    /// Where some pixels of the sheet are on screen.
    pub fn on_screen(&self, pixels: Rect) -> Rect {
        (pixels * self.scale).translate(self.response.rect.min.to_vec2())
    }

    /// Outlines some pixels, so that the line shows on any art.
    pub fn mark(&self, ui: &Ui, pixels: Rect, colour: Color32) {
        let rect = self.on_screen(pixels);
        if ui.is_rect_visible(rect) {
            for stroke in [(3.0, theme::BACKDROP), (1.5, colour)] {
                ui.painter().rect_stroke(rect, 0, stroke, StrokeKind::Inside);
            }
        }
    }
}

impl SheetView {
    /// Changes the zoom, and keeps still whatever is at an offset into the view.
    fn zoom_about(&mut self, zoom: f32, still: Vec2) {
        let zoom = zoom.clamp(ZOOMS[0], ZOOMS[ZOOMS.len() - 1]);
        if self.scale > 0.0 {
            self.new_offset = Some(((self.offset + still) * zoom / self.scale - still).max(Vec2::ZERO));
        }
        self.zoom = Some(zoom);
    }

    pub fn zoom_buttons(&mut self, ui: &mut Ui) {
        let how = "Ctrl and the wheel also zoom. Drag with the middle or right button to pan";
        for (icon, name, zoom) in [
            (Icon::ZoomOut, "Shrink the sheet", ZOOMS.into_iter().rfind(|&zoom| zoom < self.scale * 0.99)),
            (Icon::ZoomIn, "Enlarge the sheet", ZOOMS.into_iter().find(|&zoom| zoom > self.scale * 1.01)),
        ] {
            let tooltip = format!("{name}, now at {:.0}%\n{how}", self.scale * 100.0);
            if let (true, Some(zoom)) = (parts::icon_button(ui, icon, name, &tooltip, false).clicked(), zoom) {
                // At the top or the left of the sheet, that edge stays in view.
                self.zoom_about(zoom, self.offset.min(self.size / 2.0));
            }
        }
        if parts::icon_button(ui, Icon::MoveHorizontal, "Fit the sheet", "Fit the sheet to the width", false).clicked()
        {
            self.zoom = self.whole_width;
        }
    }

    /// Shows a sheet in the space that is left. A fitted one has at most `largest_tile` points to a tile.
    pub fn show<R>(
        &mut self,
        ui: &mut Ui,
        name: &str,
        texture: &TextureHandle,
        (tile_size, largest_tile): (u32, f32),
        over: impl FnOnce(&mut Ui, &ShownSheet) -> R,
    ) -> R {
        let fitted = ui.available_width() / texture.size_vec2().x;
        let least = LEAST_FITTED_TILE / tile_size as f32;
        self.whole_width = Some(fitted).filter(|&fitted| fitted < least);
        let fitted = fitted.clamp(least, largest_tile / tile_size as f32);
        // Steps of a quarter keep enlarged pixels in a regular rhythm.
        let scale = self.zoom.unwrap_or(if fitted > 1.0 { (fitted * 4.0).floor() / 4.0 } else { fitted });
        let mut area = ScrollArea::both().id_salt(name).auto_shrink(false);
        if let Some(offset) = self.new_offset.take() {
            let furthest = (texture.size_vec2() * scale - self.size).max(Vec2::ZERO);
            area = area.scroll_offset(offset.min(furthest));
        }
        let output = area.show(ui, |ui| {
            let (rect, response) = ui.allocate_exact_size(texture.size_vec2() * scale, Sense::click_and_drag());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, name));
            let rect = rect.round_to_pixels(ui.pixels_per_point());
            ui.painter().rect_filled(rect, 0, theme::HOVERED);
            ui.painter().image(texture.id(), rect, parts::WHOLE_TEXTURE, Color32::WHITE);
            let is_panning = ui.input(|input| input.key_down(egui::Key::Space)) && !ui.ctx().text_edit_focused();
            let sheet = ShownSheet { response, is_panning, scale };
            (over(ui, &sheet), sheet)
        });
        (self.scale, self.offset, self.size) = (scale, output.state.clamped_offset(), output.inner_rect.size());
        let (result, sheet) = output.inner;
        self.navigate(ui, &sheet, output.inner_rect);
        result
    }

    fn navigate(&mut self, ui: &Ui, sheet: &ShownSheet, view: Rect) {
        let response = &sheet.response;
        if response.dragged() && (sheet.is_panning || !response.dragged_by(PointerButton::Primary)) {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            if response.drag_delta() != Vec2::ZERO {
                self.new_offset = Some((self.offset - response.drag_delta()).max(Vec2::ZERO));
            }
        }
        let (pinch, pointer) = ui.input(|input| (input.zoom_delta(), input.pointer.hover_pos()));
        if let Some(at) = pointer.filter(|_| pinch != 1.0 && ui.rect_contains_pointer(view)) {
            self.zoom_about(self.scale * pinch, at - view.min);
        }
        if self.new_offset.is_some() {
            ui.ctx().request_repaint();
        }
    }
}
