//! What a panel says in a project that has no art yet.

use egui::Ui;
use lucide_icons::Icon;

use super::action_buttons::action_text_button;
use super::state::Workspace;
use crate::ui::actions::Action;
use crate::ui::{theme, widgets};

/// Invites the user to add a sheet, and returns true, if there is none.
pub fn invite_art(ui: &mut Ui, workspace: &mut Workspace) -> bool {
    let has_none = workspace.editor.world().catalog().tilesets().is_empty();
    if has_none {
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, theme::PANEL);
        widgets::invitation(ui, Icon::ImagePlus, |ui| {
            widgets::advice(
                ui,
                "This world has no art yet. Drop a PNG or Aseprite sheet on the window, or choose one.",
            );
            action_text_button(ui, workspace, Action::AddSheet);
        });
    }
    has_none
}
