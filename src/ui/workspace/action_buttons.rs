//! Buttons and menu items that ask for an action.

use egui::Ui;
use lucide_icons::Icon;

use super::availability;
use super::state::Workspace;
use crate::ui::actions::Action;
use crate::ui::widgets;

pub fn action_button(ui: &mut Ui, workspace: &mut Workspace, action: Action) {
    let entry = action.entry();
    let is_on = availability::is_on(workspace, action).unwrap_or(false);
    let button = |ui: &mut Ui| widgets::bare_icon_button(ui, entry.icon, entry.name, is_on);
    if widgets::hinted(ui.add_enabled(availability::is_enabled(workspace, action), button), || action.tooltip(ui.ctx()))
        .clicked()
    {
        workspace.requests.actions.push(action);
    }
}

pub fn action_text_button(ui: &mut Ui, workspace: &mut Workspace, action: Action) {
    let entry = action.entry();
    let tooltip = action.tooltip(ui.ctx());
    let button = egui::Button::new((widgets::icon_text(entry.icon), entry.name));
    let response = ui.add_enabled(availability::is_enabled(workspace, action), |ui: &mut Ui| {
        ui.add(button).accessible_name(entry.name)
    });
    if response.on_hover_text(tooltip).clicked() {
        workspace.requests.actions.push(action);
    }
}

pub fn action_item(ui: &mut Ui, workspace: &mut Workspace, action: Action) {
    let entry = action.entry();
    let mark =
        widgets::icon_text(if availability::is_on(workspace, action) == Some(true) { Icon::Check } else { entry.icon });
    let item = egui::Button::new((mark, entry.name)).shortcut_text(action.shortcut_text(ui.ctx()));
    if ui
        .add_enabled(availability::is_enabled(workspace, action), |ui: &mut Ui| {
            ui.add(item).accessible_name(entry.name)
        })
        .clicked()
    {
        workspace.requests.actions.push(action);
        ui.close();
    }
}
