//! Drawing the open dialog over the window.

use std::any::Any;

use egui::{Align2, Color32, Id, Key, Modal, Order, Rect, Vec2};

use super::form::WIDTH;
use crate::ui::theme;
use crate::ui::workspace::Workspace;

pub fn show(workspace: &mut Workspace) {
    let Some(mut dialog) = workspace.dialog.take() else { return };
    let context = workspace.context.clone();
    let id = Id::unique((&*dialog as &dyn Any).type_id());
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(2.0 * theme::GAP);
    if dialog.picks_on_canvas() {
        let canvas = workspace.canvas.camera.rect;
        let hint = egui::Area::new(id.with("hint")).order(Order::Foreground).pivot(Align2::CENTER_TOP);
        let hint = hint.fixed_pos(canvas.center_top() + egui::vec2(0.0, theme::GAP));
        if !hint.show(&context, |ui| frame.show(ui, |ui| dialog.show(ui, workspace)).inner).inner {
            workspace.dialog.get_or_insert(dialog);
        }
        return;
    }
    let modal = Modal::new(id).frame(frame);
    let modal = if dialog.previews_draft() {
        // In a corner and without dimming, so that the canvas can be seen.
        let area = Modal::default_area(id).anchor(Align2::RIGHT_BOTTOM, Vec2::splat(-2.0 * theme::ROW));
        modal.area(area).backdrop_color(Color32::TRANSPARENT)
    } else {
        // Anchored by its top edge, so that its fields stay put when rows appear below them.
        let top = egui::vec2(0.0, (context.content_rect().height() * 0.3 - 150.0).max(theme::ROW).round());
        modal.area(Modal::default_area(id).anchor(Align2::CENTER_TOP, top))
    };
    let shown = modal.show(&context, |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = theme::GAP;
        dialog.show(ui, workspace)
    });
    // egui places a dialog by last frame's size. Without another frame now, it would jump at the next click.
    let rect = shown.response.rect;
    let last_rect =
        context.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id.with("rect"), Rect::NOTHING), rect));
    if last_rect != rect {
        context.request_repaint();
    }
    let is_done = shown.inner || !shown.any_popup_open && context.input(|input| input.key_pressed(Key::Escape));
    if is_done {
        if dialog.previews_draft() {
            workspace.editor.history.cancel();
        }
        context.request_repaint();
    } else {
        // A dialog that it opened takes its place.
        workspace.dialog.get_or_insert(dialog);
    }
}
