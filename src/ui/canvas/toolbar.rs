//! The strip of tools, and the breadcrumb of what is open.

use egui::scroll_area::ScrollBarVisibility;
use egui::{Align, Layout, ScrollArea, Ui};
use lucide_icons::Icon;

use super::tool_options::tool_options;
use crate::edit::editor::tool_info::ToolGroup;
use crate::ui::actions::{Action, tool_actions};
use crate::ui::workspace::Workspace;
use crate::ui::workspace::action_buttons::{action_button, action_text_button};
use crate::ui::{theme, widgets};

pub(super) fn tool_strip(ui: &mut Ui, workspace: &mut Workspace) {
    let frame = egui::Frame::new().inner_margin(3);
    let strip = egui::Panel::left("tools")
        .frame(frame)
        .resizable(false)
        .exact_size(theme::ROW + 8.0)
        .show_separator_line(false);
    strip.show(ui, |ui| {
        ScrollArea::vertical().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for group in ToolGroup::ALL {
                tool_actions(group).into_iter().for_each(|action| action_button(ui, workspace, action));
                ui.add_space(theme::GAP);
            }
        });
    });
}

pub(super) fn canvas_toolbar(ui: &mut Ui, workspace: &mut Workspace) {
    egui::Frame::new().inner_margin(3).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 3.0);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for action in [
                    Action::ZoomToWorld,
                    Action::ZoomToSelection,
                    Action::ShadeHeights,
                    Action::ShowGrid,
                    Action::ShowRoofs,
                ] {
                    action_button(ui, workspace, action);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let row = ScrollArea::horizontal()
                        .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden)
                        .stick_to_right(true);
                    row.show(ui, |ui| breadcrumb(ui, workspace));
                });
            });
        });
        // What this row holds depends on the tool alone, so that the map never shifts under the pointer.
        ui.horizontal_wrapped(|ui| {
            ui.set_min_height(theme::ROW);
            ui.spacing_mut().item_spacing.x = 5.0;
            ui.add_space(theme::GAP / 2.0);
            tool_options(ui, workspace);
        });
    });
}

fn breadcrumb(ui: &mut Ui, workspace: &mut Workspace) {
    let open = workspace.editor.breadcrumb();
    let crumbs =
        [("Whole world", &[][..])].into_iter().chain(open.iter().map(|instance| (instance.name(), &instance.path[..])));
    for (depth, (name, path)) in crumbs.enumerate() {
        if depth > 0 {
            ui.label(widgets::icon_text(Icon::ChevronRight).color(theme::TEXT_WEAK));
        }
        let is_current = depth == open.len();
        let text = egui::RichText::new(name).color(if is_current { theme::TEXT_STRONG } else { theme::ACCENT });
        let crumb = ui.add(egui::Button::new(text).frame_when_inactive(false));
        if crumb.on_hover_text(if is_current { "What the tools are editing" } else { "Go back out to this" }).clicked()
        {
            workspace.editor.open(path);
        }
    }
    if let Some(instances) =
        open.last().map(|scope| workspace.instances_of(scope.placement.prefab)).filter(|&instances| instances > 1)
    {
        ui.colored_label(theme::FLIGHT, format!("Changes {instances} instances"));
        ui.add_space(theme::GAP / 2.0);
        action_text_button(ui, workspace, Action::MakeUnique);
    }
}
