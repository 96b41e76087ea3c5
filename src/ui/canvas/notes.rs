//! The pins of notes, and the box in which a new one is written.

use egui::{Align2, Color32, Key, Painter, Pos2, Ui, vec2};
use lucide_icons::Icon;

use super::input::REACH;
use super::labels::Labels;
use crate::edit::Selection;
use crate::edit::editor::annotations::{self, PIN_RADIUS};
use crate::edit::tools::NoteTool;
use crate::ui::workspace::Workspace;
use crate::ui::{theme, widgets};

const RADIUS: f32 = (REACH * PIN_RADIUS) as f32;
const BOX_WIDTH: f32 = 260.0;
/// Points to a tile, from which each pin has the start of its text beside it.
const HEADLINE_SCALE: f64 = 6.0;

fn draw_pin(painter: &Painter, at: Pos2, is_resolved: bool, is_selected: bool) {
    let (icon, fill) = if is_resolved { (Icon::Check, theme::TEXT_WEAK) } else { (Icon::MessageSquare, theme::NOTE) };
    painter.circle_filled(at + vec2(0.0, 1.5), RADIUS + 1.0, Color32::from_black_alpha(90));
    painter.circle(at, RADIUS, fill, if is_selected { (2.5, theme::TEXT_STRONG) } else { (1.0, theme::BACKDROP) });
    painter.text(at, Align2::CENTER_CENTER, icon.unicode(), theme::icon_font(12.0), theme::BACKDROP);
}

pub(super) fn draw_notes(painter: &Painter, workspace: &Workspace, labels: &mut Labels) {
    let editor = &workspace.editor;
    let camera = &workspace.canvas.camera;
    let hovered = workspace.canvas.hovered.and_then(|pointer| annotations::note_at(editor, pointer));
    let mut crowded = Vec::<egui::Rect>::new();
    for (id, note) in annotations::notes(editor) {
        let at = camera.nearest_on_screen(note.at.centre());
        if !painter.clip_rect().contains(at) {
            continue;
        }
        draw_pin(painter, at, note.resolved, editor.selection == Some(Selection::Note(id)));
        let beside = (at + vec2(RADIUS + 4.0, -RADIUS), Align2::LEFT_TOP);
        let room = egui::Rect::from_min_size(beside.0, vec2(BOX_WIDTH, 2.0 * RADIUS));
        if hovered == Some(id) {
            let bounds = egui::Rect::from_x_y_ranges(at.x - BOX_WIDTH..=room.right(), painter.clip_rect().y_range());
            labels.add_within(bounds, beside, &note.text, theme::TEXT_STRONG);
        } else if camera.scale() >= HEADLINE_SCALE && !crowded.iter().any(|other| other.intersects(room)) {
            labels.add(beside, note.headline(), if note.resolved { theme::TEXT_WEAK } else { theme::NOTE });
            crowded.push(room);
        }
    }
    if let Some(spot) = editor.options::<NoteTool>().writing {
        draw_pin(painter, camera.nearest_on_screen(spot.at.centre()), false, true);
    }
}

/// Asks for the text of the note that the tool has begun. `text` is what has been typed so far.
pub(super) fn ask_for_text(ui: &Ui, workspace: &mut Workspace, text: &mut String) {
    let Some(spot) = workspace.editor.options::<NoteTool>().writing else { return text.clear() };
    let camera = &workspace.canvas.camera;
    let at = camera.nearest_on_screen(spot.at.centre()) + vec2(RADIUS + 6.0, -RADIUS);
    let area = egui::Area::new(ui.make_persistent_id("new note")).order(egui::Order::Foreground);
    area.fixed_pos(at).constrain_to(camera.rect).show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).inner_margin(theme::GAP).show(ui, |ui| {
            ui.set_width(BOX_WIDTH);
            ui.spacing_mut().item_spacing = vec2(theme::GAP, theme::GAP);
            let field = ui.add(
                widgets::lines_field(text).desired_rows(3).desired_width(BOX_WIDTH).hint_text("What needs doing here?"),
            );
            let field = field.accessible_name("New note");
            let is_entered = widgets::is_entered(ui, &field);
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            ui.horizontal(|ui| {
                let has_text = !text.trim().is_empty();
                let pin = ui.add_enabled(has_text, egui::Button::new("Pin it").fill(theme::ACCENT_FILL));
                if pin.clicked() || is_entered && has_text {
                    let outcome = NoteTool::finish(&mut workspace.editor, text);
                    workspace.notices.report(outcome);
                }
                if ui.button("Cancel").clicked() || ui.input(|input| input.key_pressed(Key::Escape)) {
                    workspace.editor.options_mut::<NoteTool>().writing = None;
                }
            });
            if workspace.editor.options::<NoteTool>().writing.is_none() {
                text.clear();
                field.surrender_focus();
                ui.ctx().request_repaint();
            }
        });
    });
}
