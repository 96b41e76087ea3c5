//! Controls for the values that a project holds.

use egui::emath::Numeric;
use egui::{ComboBox, DragValue, Response, Ui};
use lucide_icons::Icon;

use super::parts;

/// Points. A list narrower than this gives up its padding for its text.
const NARROW_LIST: f32 = 100.0;

/// A drop-down list. Its response is marked as changed when another option is chosen.
pub fn choice<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    options: impl IntoIterator<Item = (T, impl ToString)>,
) -> Response {
    let options: Vec<_> = options.into_iter().map(|(option, text)| (option, text.to_string())).collect();
    let shown = options.iter().find(|(option, _)| option == value).map_or("Not defined", |(_, text)| text).to_owned();
    let mut is_changed = false;
    let padding = ui.spacing().button_padding;
    if ui.spacing().combo_width < NARROW_LIST {
        ui.spacing_mut().button_padding.x = 3.0;
    }
    let list = ComboBox::from_id_salt(name).selected_text(shown).truncate().height(420.0).show_ui(ui, |ui| {
        // The click that opens the list also raises its dialog, which could then cover the list.
        ui.ctx().move_to_top(ui.layer_id());
        options.into_iter().for_each(|(option, text)| is_changed |= ui.selectable_value(value, option, text).changed());
    });
    ui.spacing_mut().button_padding = padding;
    let mut response = list.response.accessible_name(name);
    if is_changed {
        response.mark_changed();
    }
    response
}

pub fn number<T: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    range: std::ops::RangeInclusive<T>,
    speed: f64,
) -> Response {
    ui.add(drag_value(value, range, speed).update_while_editing(false)).accessible_name(name)
}

/// Merely showing a value that is out of range does not change it.
fn drag_value<T: Numeric>(value: &mut T, range: std::ops::RangeInclusive<T>, speed: f64) -> DragValue<'_> {
    DragValue::new(value).range(range).clamp_existing_to_range(false).speed(speed).max_decimals(if T::INTEGRAL {
        0
    } else {
        3
    })
}

/// A number with its label before it, for a toolbar.
pub fn labelled_number<T: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    range: std::ops::RangeInclusive<T>,
    speed: f64,
) -> Response {
    let label = ui.weak(name);
    ui.add(drag_value(value, range, speed)).labelled_by(label.id)
}

/// A text field that applies its text, and reports a change, only on losing focus. Half-typed text may not be valid.
pub fn settled_text(ui: &mut Ui, name: &str, text: &mut String, hint: &str) -> Response {
    let id = ui.make_persistent_id(name);
    let mut typed = ui.data(|data| data.get_temp(id)).unwrap_or(text.clone());
    let mut response = ui.add(parts::text_field(&mut typed).hint_text(hint).id(id.with("field"))).accessible_name(name);
    response.flags.remove(egui::response::Flags::CHANGED);
    if response.has_focus() {
        ui.data_mut(|data| _ = data.insert_temp(id, typed));
    } else {
        ui.data_mut(|data| data.remove::<String>(id));
        if typed != *text && !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            *text = typed;
            response.mark_changed();
        }
    }
    response
}

/// A property's control with a button at its right. Returns whether the button was pressed too.
pub fn with_button(
    ui: &mut Ui,
    label: &str,
    button: Option<(Icon, &str)>,
    control: impl FnOnce(&mut Ui) -> Response,
) -> (Response, bool) {
    let mut is_pressed = false;
    let response = parts::property(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let room = (ui.available_width() - 28.0).max(30.0);
        ui.spacing_mut().text_edit_width = room;
        ui.spacing_mut().combo_width = room;
        let response = control(ui);
        is_pressed = button.is_some_and(|(icon, name)| parts::icon_button(ui, icon, name, "", false).clicked());
        response
    });
    (response, is_pressed)
}

pub fn search(ui: &mut Ui, name: &str, text: &mut String) {
    ui.add(parts::text_field(text).hint_text(name).desired_width(f32::INFINITY)).accessible_name(name);
}

/// Orders names as people do: ignoring case, and with "Block 2" before "Block 10".
pub fn sort_key(name: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(name.len() + 2);
    for run in name.to_lowercase().as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            key.extend([b'0', u8::try_from(digits.len()).unwrap_or(u8::MAX)]);
            key.extend(digits);
        } else {
            key.extend(run);
        }
    }
    key
}

/// Whether each typed word starts a word of the text, ignoring case. Words that are not in Latin letters match
/// anywhere, because some writing systems have no spaces.
pub fn matches(typed: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    let is_found = |word: &str| {
        let may_be_inside = !word.starts_with(|letter: char| letter.is_ascii_alphabetic());
        text.match_indices(word)
            .any(|(at, _)| may_be_inside || !text[..at].ends_with(|letter: char| letter.is_ascii_alphabetic()))
    };
    typed.to_lowercase().split_whitespace().all(is_found)
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_sort_by_their_numbers_and_not_by_case() {
        let sorted = ["7 Hills", "block", "Block 2", "block 2b", "Block 09", "Block 10", "Block A", "Écluse"];
        assert!(sorted.map(super::sort_key).is_sorted_by(|a, b| a < b));
    }
}
