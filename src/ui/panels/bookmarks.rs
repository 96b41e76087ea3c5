//! Views kept in the project.

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use crate::edit::commands;
use crate::qa::ViewArguments;
use crate::ui::actions::Action;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::widgets;
use crate::ui::workspace::{PanelId, Workspace, navigation};
use crate::world::TilePos;

#[derive(Default)]
pub struct Bookmarks;

impl Bookmarks {
    pub const ID: PanelId = PanelId("Bookmarks");
}

impl Panel for Bookmarks {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(Self::ID, "Bookmarks", Home::Drawer)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let world = workspace.editor.world().clone();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (action, name) in [
                (Action::AddBookmark, "Keep this view"),
                (Action::CopyView, "Copy as a command"),
                (Action::PasteView, "Paste one…"),
            ] {
                if ui.button(name).on_hover_text(action.tooltip(ui.ctx())).clicked() {
                    workspace.requests.actions.push(action);
                }
            }
        });
        // Sorted as they were before any renaming in progress, so that a row does not move from under the caret.
        let committed: std::collections::HashMap<_, _> = workspace
            .editor
            .history
            .committed()
            .bookmarks()
            .map(|(id, bookmark)| (id, bookmark.name.to_lowercase()))
            .collect();
        let mut bookmarks: Vec<_> = world.bookmarks().collect();
        bookmarks.sort_by_key(|&(id, _)| (committed.get(&id), id));
        if bookmarks.is_empty() {
            widgets::advice(
                ui,
                "A bookmark keeps the camera, mode, time, fog and overlays, and is saved with the project.",
            );
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (id, bookmark) in bookmarks {
                ui.push_id(id, |ui| {
                    ui.horizontal(|ui| {
                        ui.spacing_mut().item_spacing.x = 2.0;
                        if widgets::icon_button(ui, Icon::PlaneTakeoff, &format!("Go to {}", bookmark.name), "", false)
                            .clicked()
                        {
                            let outcome = navigation::go_to_view(workspace, &bookmark.view);
                            workspace.notices.report(outcome);
                        }
                        let mut name = bookmark.name.clone();
                        if ui
                            .add(
                                widgets::text_field(&mut name)
                                    .desired_width((ui.available_width() - 250.0).clamp(70.0, 200.0)),
                            )
                            .accessible_name("Bookmark name")
                            .changed()
                        {
                            workspace.adjust("Rename bookmark", commands::Rename { what: id.into(), to: name });
                        }
                        if widgets::icon_button(ui, Icon::Trash2, &format!("Delete {}", bookmark.name), "", false)
                            .clicked()
                        {
                            workspace.adjust("Delete bookmark", commands::Delete(id.into()));
                        }
                        if ui.is_rect_visible(ui.min_rect()) {
                            let about = ViewArguments::read(&bookmark.view).map(|view| {
                                format!(
                                    "{}  ·  altitude {}  ·  {}",
                                    TilePos::under(view.position),
                                    view.altitude,
                                    view.time
                                )
                            });
                            ui.add(
                                egui::Label::new(egui::RichText::new(about.unwrap_or_else(|error| error)).weak())
                                    .truncate(),
                            );
                        }
                    })
                });
            }
        });
    }
}
