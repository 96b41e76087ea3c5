//! The rows of Settings that list the machines that a game must run on.

use std::collections::BTreeMap;

use egui::{Ui, vec2};
use lucide_icons::Icon;

use crate::edit::primitives::store;
use crate::ui::widgets::{self, fields};
use crate::world::{BudgetTarget, Settings};

/// Returns whether anything but its name changed.
fn numbers(ui: &mut Ui, name: &str, target: &mut BudgetTarget) -> bool {
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let width =
            fields::number(ui, &format!("Screen width of {name}"), &mut target.screen.0, BudgetTarget::SIDES, 4.0);
        ui.weak("×");
        let height =
            fields::number(ui, &format!("Screen height of {name}"), &mut target.screen.1, BudgetTarget::SIDES, 4.0);
        ui.weak("under");
        let limit = fields::number(ui, &format!("Limit of {name}"), &mut target.limit_ms, 0.0..=1000.0, 0.02);
        ui.weak("ms");
        (width | height | limit).changed()
    });
    row.inner
}

/// Returns whether it changed them.
pub(super) fn target_rows(ui: &mut Ui, settings: &mut Settings) -> bool {
    widgets::section(ui, "Targets");
    let mut is_changed = false;
    let mut edited = BTreeMap::new();
    for (name, mut target) in settings.targets.clone() {
        ui.push_id(&name, |ui| {
            let mut typed = name.clone();
            let row = ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
                ui.spacing_mut().text_edit_width = ui.available_width() - 28.0;
                fields::settled_text(ui, "Target name", &mut typed, "Name");
                widgets::icon_button(ui, Icon::Trash2, &format!("Remove {name}"), "", false).clicked()
            });
            // A name that another has would replace that one.
            let new_name = if settings.targets.contains_key(&typed) { name.clone() } else { typed };
            is_changed |= numbers(ui, &name, &mut target) || row.inner || new_name != name;
            edited.extend((!row.inner).then_some((new_name, target)));
        });
    }
    let add = ui.add_enabled(edited.len() < BudgetTarget::MAX_COUNT, egui::Button::new("Add a target"));
    if add
        .on_hover_text("A machine with its own screen and limit. Without any, audits use 1920×1080 and the limit above")
        .clicked()
    {
        let name = store::unused_name("Target", edited.keys().map(String::as_str));
        edited.insert(name, BudgetTarget { screen: BudgetTarget::USUAL_SCREEN, limit_ms: settings.budget.limit_ms });
        is_changed = true;
    }
    settings.targets = edited;
    is_changed
}
