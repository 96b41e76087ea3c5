//! The types of entity and zone, and their properties.

use egui::Ui;
use lucide_icons::Icon;

use super::Listing;
use crate::edit::definitions;
use crate::edit::uses::Subject;
use crate::ui::dialogs::uses::UsesPrompt;
use crate::ui::theme;
use crate::ui::widgets::{self, fields, property};
use crate::ui::workspace::Workspace;
use crate::world::{EntityType, Key};

impl Workspace {
    pub fn types_panel(&mut self, ui: &mut Ui) {
        let catalog = self.editor.world().catalog().clone();
        let mut entries: Vec<_> = catalog.entity_types().map(|(key, known)| (key, known.name.as_str())).collect();
        entries.sort_by_key(|&(_, name)| name);
        let listing = Listing {
            noun: "type",
            entries,
            chosen: |chosen| &mut chosen.entity_type,
            add: |world, _| definitions::add_type(world),
        };
        self.listing(ui, listing, Self::type_form);
    }

    fn type_form(&mut self, ui: &mut Ui, key: &Key) {
        let catalog = self.editor.world().catalog().clone();
        let Some(stored) = catalog.entity_type(key.as_str()) else { return };
        let mut edited = stored.clone();
        property(ui, "Type name", |ui| fields::settled_text(ui, "Type name", &mut edited.name, ""));
        self.key_row(ui, Subject::EntityType(key.clone()), &edited.name);
        property(ui, "Sprite", |ui| {
            fields::optional_tile(ui, ("Sprite", "None"), &catalog, &mut edited.sprite, |tile| {
                tile.joins.is_none() && tile.spill.is_none()
            })
        });
        property(ui, "Colour", |ui| ui.color_edit_button_srgb(&mut edited.colour.0))
            .on_hover_text("Its dot from the air, and a zone's outline");
        property(ui, "Zone", |ui| ui.checkbox(&mut edited.zone, "")).on_hover_text("It is dragged out as an area");
        property(ui, "Flies", |ui| ui.checkbox(&mut edited.flies, ""))
            .on_hover_text("It is airborne, by its number property altitude");
        widgets::section(ui, "Properties, with their defaults");
        for name in stored.properties.keys() {
            ui.push_id(name, |ui| self.property_rows(ui, key, &mut edited, name));
        }
        if edited != *stored {
            self.adjust("Change an entity type", |world| definitions::change_type(world, key, |held| *held = edited));
        }
        if let Some((name, default)) = fields::new_property(ui, true) {
            self.adjust("Add a property", |world| definitions::add_property(world, key, &name, default));
        }
        widgets::advice(ui, "In the preview, an entity follows a route named route, at its number property speed.");
    }

    /// Buttons that rename and delete something.
    fn name_buttons(&mut self, ui: &mut Ui, subject: Subject) {
        let (_, name) = subject.in_words();
        if widgets::icon_button(ui, Icon::Pencil, &format!("Rename {name}"), "", false).clicked() {
            self.open_dialog(UsesPrompt::rename(self.editor.world(), subject.clone()));
        }
        if widgets::icon_button(ui, Icon::Trash2, &format!("Delete {name}"), "", false).clicked() {
            self.open_dialog(UsesPrompt::delete(self.editor.world(), subject, &name));
        }
    }

    fn property_rows(&mut self, ui: &mut Ui, key: &Key, edited: &mut EntityType, name: &str) {
        let Some(default) = edited.properties.get_mut(name) else { return };
        property(ui, name, |ui| {
            let room = ui.available_width() - 2.0 * (theme::ROW + 2.0 + theme::GAP);
            let field = ui.allocate_ui(egui::vec2(room, theme::ROW), |ui| {
                ui.set_min_width(room);
                (ui.spacing_mut().text_edit_width, ui.spacing_mut().combo_width) = (room, room);
                fields::value(ui, name, default, &edited.choices)
            });
            self.name_buttons(ui, Subject::Property(key.clone(), name.into()));
            field.inner
        });
        let Some(options) = edited.choices.get_mut(name) else { return };
        for option in options.iter() {
            property(ui, "", |ui| {
                let room = ui.available_width() - 2.0 * (theme::ROW + 2.0 + theme::GAP);
                let label = ui.allocate_ui(egui::vec2(room, theme::ROW), |ui| {
                    ui.set_min_width(room);
                    ui.add(egui::Label::new(option).truncate())
                });
                self.name_buttons(ui, Subject::Choice(key.clone(), name.into(), option.clone()));
                label.response
            });
        }
        let mut added = String::new();
        let mut field = None;
        property(ui, "", |ui| {
            field = Some(fields::settled_text(ui, &format!("New option of {name}"), &mut added, "New option"));
            ui.response()
        });
        if field.is_some_and(|field| field.changed())
            && !added.trim().is_empty()
            && !options.iter().any(|option| option == added.trim())
        {
            options.push(added.trim().into());
        }
    }
}
