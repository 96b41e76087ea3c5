//! The fields and buttons that dialogs have in common.

use egui::{Align, Key, Layout, RichText, Ui};

use crate::ui::{theme, widgets};

pub(super) const WIDTH: f32 = 460.0;

/// A row of buttons, the main one first. Enter presses the main one. Returns the index of the one pressed.
pub(super) fn buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    buttons_if(ui, labels, true)
}

/// The same, with the main one greyed out until it is ready.
pub(super) fn buttons_if(ui: &mut Ui, labels: &[&str], is_ready: bool) -> Option<usize> {
    ui.add_space(theme::GAP);
    let mut pressed = None;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (index, &label) in labels.iter().enumerate() {
                let button = egui::Button::new(label).min_size(egui::vec2(84.0, theme::ROW + 2.0));
                let button = if index == 0 && is_ready { button.fill(theme::ACCENT_FILL) } else { button };
                if ui.add_enabled(index > 0 || is_ready, button).clicked() {
                    pressed = Some(index);
                }
            }
        })
    });
    let is_entered = ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
    pressed.or((is_entered && is_ready).then_some(0))
}

/// Whether Enter has just ended editing in a field. The key is consumed, so it does not press the main button too.
pub(super) fn is_entered(ui: &Ui, field: &egui::Response) -> bool {
    field.lost_focus() && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter))
}

/// A text field that takes keyboard focus, with its text selected, whenever nothing else has the focus.
pub(super) fn first_field(ui: &mut Ui, text: &mut String, hint: &str) -> egui::Response {
    let output = widgets::text_field(text).hint_text(hint).show(ui);
    let takes_keys = ui.memory(|memory| memory.focused().is_none()) && !output.response.lost_focus();
    if takes_keys {
        output.response.request_focus();
    }
    selected_if(ui, output, takes_keys)
}

fn selected_if(ui: &Ui, mut output: egui::text_edit::TextEditOutput, selects_all: bool) -> egui::Response {
    if selects_all {
        output.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), output.response.id);
    }
    output.response.response
}

pub(super) fn seed_field(ui: &mut Ui, seed: &mut String) {
    widgets::property(ui, "Seed", |ui| {
        let output = widgets::text_field(seed).desired_width(140.0).show(ui);
        let is_entered = output.response.gained_focus();
        let field = selected_if(ui, output, is_entered);
        if widgets::icon_button(ui, lucide_icons::Icon::Dices, "Roll another seed", "", false).clicked() {
            *seed = crate::project::template::random_seed().to_string();
        }
        field
    });
}

pub(super) fn parse_seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| "A seed is a whole number from 0 up, of at most 19 digits".into())
}

pub(super) fn error_line(ui: &mut Ui, error: Option<&String>) {
    if let Some(error) = error {
        ui.add(egui::Label::new(RichText::new(error).color(theme::WARNING)).wrap().selectable(true));
    }
}
