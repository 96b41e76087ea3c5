//! The types of entity and zone, and their properties.

use egui::Ui;
use lucide_icons::Icon;

use super::listing::{Listing, key_row, show_listing};
use crate::edit::commands;
use crate::edit::primitives::uses::Subject;
use crate::ui::dialogs::uses::UsesPrompt;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::theme;
use crate::ui::tile_picker::TilePicker;
use crate::ui::widgets::{self, fields, property};
use crate::ui::workspace::{PanelEvent, PanelId, Workspace};
use crate::world::{EntityType, Key};

#[derive(Default)]
pub struct Types {
    chosen: Option<Key>,
}

impl Types {
    pub const ID: PanelId = PanelId("Types");
}

impl Panel for Types {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(Self::ID, "Entity types", Home::Centre)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let catalog = workspace.editor.world().catalog().clone();
        let mut entries: Vec<_> = catalog.entity_types().map(|(key, known)| (key, known.name.as_str())).collect();
        entries.sort_by_key(|&(_, name)| name);
        let listing =
            Listing { noun: "type", entries, chosen: &mut self.chosen, add: |_| commands::AddType::default().into() };
        show_listing(ui, workspace, listing, type_form);
    }

    fn handle(&mut self, event: &PanelEvent, _: &mut Workspace) {
        if let PanelEvent::Renamed(Subject::EntityType(_), key) = event {
            self.chosen = Some(key.clone());
        }
    }
}

fn type_form(ui: &mut Ui, workspace: &mut Workspace, key: &Key) {
    let catalog = workspace.editor.world().catalog().clone();
    let Some(stored) = catalog.entity_type(key.as_str()) else { return };
    let mut edited = stored.clone();
    property(ui, "Type name", |ui| fields::settled_text(ui, "Type name", &mut edited.name, ""));
    key_row(ui, workspace, Subject::EntityType(key.clone()), &edited.name);
    property(ui, "Sprite", |ui| {
        let mut picker = TilePicker { catalog: &catalog, graphics: &mut workspace.graphics };
        picker.optional_tile(ui, ("Sprite", "None"), &mut edited.sprite, |tile| {
            tile.auto_tile.is_none() && tile.joins.is_none() && tile.spill.is_none()
        })
    });
    property(ui, "Colour", |ui| ui.color_edit_button_srgb(&mut edited.colour.0))
        .on_hover_text("Its dot from the air, and a zone's outline");
    property(ui, "Zone", |ui| ui.checkbox(&mut edited.zone, "")).on_hover_text("It is dragged out as an area");
    property(ui, "Flies", |ui| ui.checkbox(&mut edited.flies, ""))
        .on_hover_text("It is airborne, by its number property altitude");
    widgets::section(ui, "Properties, with their defaults");
    for name in stored.properties.keys() {
        ui.push_id(name, |ui| property_rows(ui, workspace, key, &mut edited, name));
    }
    if edited != *stored {
        workspace.adjust("Change an entity type", commands::EditType::to(key.clone(), stored, &edited));
    }
    if let Some((name, default)) = fields::new_property(ui, true) {
        workspace.adjust("Add a property", commands::AddProperty { type_key: key.clone(), name, default });
    }
    widgets::advice(ui, "In the preview, an entity follows a route named route, at its number property speed.");
}

/// Buttons that rename and delete something.
fn name_buttons(ui: &mut Ui, workspace: &mut Workspace, subject: Subject) {
    let (_, name) = subject.in_words();
    if widgets::icon_button(ui, Icon::Pencil, &format!("Rename {name}"), "", false).clicked() {
        workspace.open_dialog(UsesPrompt::rename(workspace.editor.world(), subject.clone()));
    }
    if widgets::icon_button(ui, Icon::Trash2, &format!("Delete {name}"), "", false).clicked() {
        workspace.open_dialog(UsesPrompt::delete(workspace.editor.world(), subject, &name));
    }
}

fn property_rows(ui: &mut Ui, workspace: &mut Workspace, key: &Key, edited: &mut EntityType, name: &str) {
    let Some(default) = edited.properties.get_mut(name) else { return };
    property(ui, name, |ui| {
        let room = ui.available_width() - 2.0 * (theme::ROW + 2.0 + theme::GAP);
        let field = ui.allocate_ui(egui::vec2(room, theme::ROW), |ui| {
            ui.set_min_width(room);
            ui.spacing_mut().text_edit_width = room;
            ui.spacing_mut().combo_width = room;
            fields::value(ui, name, default, &edited.choices)
        });
        name_buttons(ui, workspace, Subject::Property(key.clone(), name.into()));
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
            name_buttons(ui, workspace, Subject::Choice(key.clone(), name.into(), option.clone()));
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
