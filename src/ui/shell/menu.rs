//! The menu bar.

use egui::Ui;

use super::dock::{LayoutRequest, Tab};
use crate::edit::Tool;
use crate::ui::actions::Action;
use crate::ui::canvas::TOOLS;
use crate::ui::workspace::Workspace;
use crate::ui::workspace::files::Departure;
use crate::ui::{theme, widgets};

impl Workspace {
    fn groups(&mut self, ui: &mut Ui, groups: &[&[Action]]) {
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            group.iter().for_each(|&action| self.action_item(ui, action));
        }
    }

    fn recent_menu(&mut self, ui: &mut Ui) {
        if self.preferences.recent.is_empty() {
            ui.weak("Projects that you save or open are listed here");
        }
        for folder in self.preferences.recent.clone() {
            if ui.button(folder.display().to_string()).clicked() {
                self.depart(Departure::Open(folder));
            }
        }
    }

    pub fn menu_bar(&mut self, ui: &mut Ui) {
        use Action::*;
        let submenu = |icon, name: &'static str| (widgets::icon_text(icon), name);
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = theme::GAP;
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.menu_button("File", |ui| {
                self.groups(ui, &[&[New, Open]]);
                ui.menu_button(submenu(lucide_icons::Icon::Clock, "Open recent"), |ui| self.recent_menu(ui))
                    .response
                    .accessible_name("Open recent");
                self.groups(
                    ui,
                    &[&[OpenSample, Reload, Recover], &[Save, SaveAs], &[AddSheet, Import, Export], &[Quit]],
                );
            });
            ui.menu_button("Edit", |ui| {
                self.groups(
                    ui,
                    &[
                        &[Undo, Redo],
                        &[Cut, Copy, Paste, Delete],
                        &[SelectAll, Deselect],
                        &[Rotate, FlipX, FlipY],
                        &[OpenSelection, MakePrefab, MakeUnique, KeepStamp],
                    ],
                )
            });
            ui.menu_button("View", |ui| {
                self.groups(
                    ui,
                    &[
                        &[ZoomIn, ZoomOut, ZoomToSelection, ZoomToWorld],
                        &[ShowRoofs, FloorUp, FloorDown, SoloFloor, ShowGrid],
                        &[ShowLoaded, ShowNetworks, ShowAir],
                        &[ResetLayout],
                    ],
                );
                ui.menu_button(submenu(lucide_icons::Icon::PanelsTopLeft, "Panels"), |ui| {
                    for tab in Tab::ALL.into_iter().filter(|tab| ui.button(tab.title()).clicked()) {
                        self.layout_request = Some(LayoutRequest::Show(tab));
                    }
                });
            });
            ui.menu_button("Tools", |ui| {
                let groups = TOOLS.map(|tools| tools.iter().map(|&tool| Use(tool)).collect::<Vec<_>>());
                self.groups(ui, &groups.each_ref().map(Vec::as_slice));
            });
            ui.menu_button("World", |ui| {
                self.groups(
                    ui,
                    &[
                        &[AddFloor, AddFloorBelow, DuplicateFloor, RepeatFloor, RaiseFloor, LowerFloor, RemoveFloor],
                        &[Reroll, SetStart, Reseed],
                    ],
                );
            });
            ui.menu_button("Preview", |ui| {
                self.groups(
                    ui,
                    &[
                        &[FlyHere, Playtest, FindCamera],
                        &[Walk, Play, LodOverlay],
                        &[Use(Tool::Path), AddBookmark],
                        &[CopyView, PasteView, SavePicture],
                    ],
                );
            });
            ui.menu_button("Help", |ui| self.groups(ui, &[&[Search, Shortcuts]]));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| self.action_button(ui, Search));
        });
    }
}
