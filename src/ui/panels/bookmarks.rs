//! Views kept in the project.

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use crate::edit::paths::put_bookmark;
use crate::qa::ViewArguments;
use crate::ui::actions::Action;
use crate::ui::widgets;
use crate::ui::workspace::Workspace;
use crate::world::{Bookmark, TilePos};

impl Workspace {
    pub fn bookmarks_panel(&mut self, ui: &mut Ui) {
        let world = self.editor.world().clone();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (action, name) in [
                (Action::AddBookmark, "Keep this view"),
                (Action::CopyView, "Copy as a command"),
                (Action::PasteView, "Paste one…"),
            ] {
                if ui.button(name).on_hover_text(action.tooltip(ui.ctx())).clicked() {
                    self.requested.push(action);
                }
            }
        });
        // Sorted as they were before any renaming in hand, so that a row does not move from under the caret.
        let committed: std::collections::HashMap<_, _> = self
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
                            let outcome = self.go_to_view(&bookmark.view);
                            self.report(outcome);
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
                            self.adjust("Rename bookmark", |world| {
                                put_bookmark(world, id, Some(Bookmark { name, ..bookmark.clone() }))
                            });
                        }
                        if widgets::icon_button(ui, Icon::Trash2, &format!("Delete {}", bookmark.name), "", false)
                            .clicked()
                        {
                            self.adjust("Delete bookmark", |world| put_bookmark(world, id, None));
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
