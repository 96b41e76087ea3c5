//! The menu bar.

use egui::Ui;

use crate::edit::editor::tool_info::ToolGroup;
use crate::edit::tools::PathTool;
use crate::ui::actions::{Action, Lesson, tool_actions};
use crate::ui::dialogs::unsaved::depart;
use crate::ui::layout::Layout;
use crate::ui::workspace::action_buttons::{action_button, action_item};
use crate::ui::workspace::{Departure, Workspace};
use crate::ui::{panels, theme, widgets};

fn show_groups(ui: &mut Ui, workspace: &mut Workspace, groups: &[&[Action]]) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.iter().for_each(|&action| action_item(ui, workspace, action));
    }
}

fn recent_menu(ui: &mut Ui, workspace: &mut Workspace) {
    if workspace.preferences.recent.is_empty() {
        ui.weak("Projects that you save or open are listed here");
    }
    for folder in workspace.preferences.recent.clone() {
        if ui.button(folder.display().to_string()).clicked() {
            depart(workspace, Departure::Open(folder));
        }
    }
}

/// A button for each layout, in the middle of the bar.
fn layout_switch(ui: &mut Ui, workspace: &mut Workspace) {
    let size = egui::vec2(theme::LAYOUT_BUTTON, theme::ROW);
    let width = size.x * Layout::ALL.len() as f32;
    ui.add_space((ui.max_rect().center().x - width / 2.0 - ui.cursor().left()).max(theme::GAP).round());
    let track = egui::Rect::from_min_size(ui.cursor().min, egui::vec2(width, size.y));
    ui.painter().rect_filled(track, theme::RADIUS, theme::PANEL);
    for layout in Layout::ALL {
        let action = Action::Switch(layout);
        let is_current = workspace.preferences.current_layout == layout && !workspace.shows_welcome;
        let button = widgets::highlighted(ui, size, action.entry().name, is_current, egui::Sense::click());
        let colour = if is_current || button.hovered() { theme::TEXT_STRONG } else { theme::TEXT_WEAK };
        widgets::icon_and_name(ui.painter(), button.rect, action.entry().icon, layout.name(), colour);
        if widgets::hinted(button, || action.tooltip(ui.ctx())).clicked() {
            workspace.requests.actions.push(action);
        }
    }
}

pub fn menu_bar(ui: &mut Ui, workspace: &mut Workspace) {
    use Action::*;
    let submenu = |icon, name: &'static str| (widgets::icon_text(icon), name);
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = theme::GAP;
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.menu_button("File", |ui| {
            show_groups(ui, workspace, &[&[New, Open]]);
            ui.menu_button(submenu(lucide_icons::Icon::Clock, "Open recent"), |ui| recent_menu(ui, workspace))
                .response
                .accessible_name("Open recent");
            show_groups(
                ui,
                workspace,
                &[
                    &[OpenSample, OpenHarbour, Reload, Recover],
                    &[Save, SaveAs],
                    &[AddSheet, RemoveStockArt, AddReference],
                    &[Import, Export],
                    &[SetUpGit],
                    &[Quit],
                ],
            );
        });
        ui.menu_button("Edit", |ui| {
            show_groups(
                ui,
                workspace,
                &[
                    &[Undo, Redo],
                    &[Cut, Copy, Paste, Duplicate, Delete],
                    &[SelectAll, Deselect, SelectThings],
                    &[Rotate, RotateEach, FlipX, FlipY],
                ],
            );
            ui.menu_button(submenu(lucide_icons::Icon::AlignStartVertical, "Arrange"), |ui| {
                show_groups(ui, workspace, &[&Action::ARRANGING[..6], &Action::ARRANGING[6..]])
            })
            .response
            .accessible_name("Arrange");
            ui.separator();
            show_groups(
                ui,
                workspace,
                &[&[FindUses], &[OpenSelection, MakePrefab, MakeUnique, KeepStamp], &[MakeRule, RestoreDecorations]],
            )
        });
        ui.menu_button("View", |ui| {
            show_groups(
                ui,
                workspace,
                &[
                    &[ZoomIn, ZoomOut, ZoomToSelection, ZoomToWorld],
                    &[ShowRoofs, FloorUp, FloorDown, SoloFloor, ShowGrid, ShadeHeights, ShowContours, AnimateTiles],
                    &[ShowNotes, ShowCollision, ShowLoaded, ShowNetworks, ShowAir],
                    &Layout::ALL.map(Switch),
                    &[FillWindow, ShowProblems, ListNotes, ResetLayout],
                ],
            );
            ui.menu_button(submenu(lucide_icons::Icon::PanelsTopLeft, "Panels"), |ui| {
                for spec in panels::specs().filter(|spec| ui.button(spec.title).clicked()) {
                    workspace.requests.show_panel(spec.id);
                }
            });
        });
        ui.menu_button("Tools", |ui| {
            let groups = ToolGroup::ALL.map(tool_actions);
            show_groups(ui, workspace, &groups.each_ref().map(Vec::as_slice));
        });
        ui.menu_button("World", |ui| {
            show_groups(
                ui,
                workspace,
                &[
                    &[AddFloor, AddFloorBelow, DuplicateFloor, RepeatFloor, RaiseFloor, LowerFloor, RemoveFloor],
                    &[ShowRules, ShowStyles],
                    &[Reroll, SetStart, Reseed],
                ],
            );
        });
        ui.menu_button("Preview", |ui| {
            show_groups(
                ui,
                workspace,
                &[
                    &[FlyHere, Playtest, FindCamera],
                    &[Walk, PassThrough, Play, LodOverlay],
                    &[Use(PathTool::ID), AddBookmark],
                    &[CopyView, PasteView, SavePicture],
                ],
            );
        });
        let learning = [Welcome, Tutorial(Lesson::FirstTown), Tutorial(Lesson::OwnArt)];
        ui.menu_button("Help", |ui| show_groups(ui, workspace, &[&[Search, Shortcuts], &learning]));
        layout_switch(ui, workspace);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            [Search, FillWindow].into_iter().for_each(|action| action_button(ui, workspace, action));
        });
    });
}
