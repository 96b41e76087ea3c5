//! Rows that several of the Inspector's forms share.

use egui::{DragValue, RichText, Ui};

use crate::edit::editor::selection;
use crate::ui::actions::Action;
use crate::ui::theme;
use crate::ui::widgets::{self, property};
use crate::ui::workspace::Workspace;
use crate::ui::workspace::action_buttons::action_button;
use crate::world::Orientation;

pub(super) fn title(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).color(theme::TEXT_STRONG));
}

/// Two number fields that snap to multiples of `step`. Returns the new values once the user has finished changing them.
pub(super) fn pair(ui: &mut Ui, label: &str, names: [&str; 2], values: (i32, i32), step: i32) -> Option<(i32, i32)> {
    let id = ui.make_persistent_id(label);
    let mut edited: [i32; 2] = ui.data(|data| data.get_temp(id)).unwrap_or(values.into());
    let mut is_held = false;
    property(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (value, name) in edited.iter_mut().zip(names) {
            let field = DragValue::new(value).range(-1_000_000..=1_000_000).speed(f64::from(step) / 8.0);
            let field = ui.add(field).accessible_name(name).on_hover_text(name);
            is_held |= field.dragged() || field.has_focus();
        }
        ui.response()
    });
    ui.data_mut(|data| if is_held { _ = data.insert_temp(id, edited) } else { data.remove::<[i32; 2]>(id) });
    let snapped = edited.map(|value| (value + step / 2).div_euclid(step) * step);
    Some(snapped.into()).filter(|&snapped| !is_held && snapped != values)
}

/// Buttons that turn the selection, whatever the tool, and then some actions.
pub(super) fn selection_buttons(ui: &mut Ui, workspace: &mut Workspace, actions: &[Action]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (action, turn) in [
            (Action::Rotate, Orientation::CLOCKWISE),
            (Action::FlipX, Orientation::FLIP_X),
            (Action::FlipY, Orientation::FLIP_Y),
        ] {
            if widgets::icon_button(ui, action.entry().icon, action.entry().name, &action.tooltip(ui.ctx()), false)
                .clicked()
            {
                let outcome = selection::turn(&mut workspace.editor, turn);
                workspace.notices.report(outcome);
            }
        }
        actions.iter().for_each(|&action| action_button(ui, workspace, action));
    });
}
