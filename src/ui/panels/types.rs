//! The types of entity and zone, and their properties.

use egui::Ui;
use lucide_icons::Icon;

use super::listing::{Listing, key_row, show_listing};
use super::properties;
use crate::edit::commands;
use crate::edit::primitives::uses::Subject;
use crate::ui::dialogs::uses::UsesPrompt;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::theme;
use crate::ui::tile_picker::TilePicker;
use crate::ui::widgets::properties::{Holder, PropertyEditor, Row};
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
        if let PanelEvent::Renamed(Subject::EntityType(_), key) | PanelEvent::TypeChosen(key) = event {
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
    property(ui, "Zone", |ui| ui.checkbox(&mut edited.zone, ""))
        .on_hover_text("Its entities are areas: rectangles or polygons");
    property(ui, "Flies", |ui| ui.checkbox(&mut edited.flies, ""))
        .on_hover_text("It is airborne, by its number property altitude");
    widgets::section(ui, "Properties, with their defaults");
    let mut editor = PropertyEditor::new(Holder::EntityType, stored.properties.keys());
    for (name, default) in &stored.properties {
        let options = stored.choices.get(name).map_or(&[][..], Vec::as_slice);
        editor.row(ui, &Row { options, ..Row::own((name, default)) });
        if let Some(options) = edited.choices.get_mut(name) {
            ui.push_id((name, "options"), |ui| option_rows(ui, workspace, key, name, options));
        }
    }
    editor.new_row(ui);
    if edited != *stored {
        workspace.adjust(&in_words(stored, &edited), commands::EditType::to(key.clone(), stored, &edited));
    }
    if let Some(edit) = editor.edit {
        let name = edit.name.clone();
        let subject = Subject::Property(key.clone(), name.clone());
        properties::change_with_uses(workspace, (subject, &stored.name), edit, |default| {
            let mut edited = stored.clone();
            match edited.properties.insert(name.clone(), default.clone()) {
                Some(_) => commands::EditType::to(key.clone(), stored, &edited).into(),
                None => commands::AddProperty { type_key: key.clone(), name, default }.into(),
            }
        });
    }
    widgets::advice(ui, "In the preview, an entity follows a route named route, at its number property speed.");
}

/// What History calls a change to a type.
fn in_words(old: &EntityType, new: &EntityType) -> String {
    let name = &old.name;
    let changes = [
        (old.name != new.name, format!("Rename the type {name} to {}", new.name)),
        (old.sprite != new.sprite, format!("Change the sprite of {name}")),
        (old.colour != new.colour, format!("Change the colour of {name}")),
        (old.zone != new.zone, format!("Make {name} {}a zone", if new.zone { "" } else { "not " })),
        (old.flies != new.flies, format!("Make {name} {}fly", if new.flies { "" } else { "not " })),
    ];
    changes
        .into_iter()
        .find(|(is_changed, _)| *is_changed)
        .map_or(format!("Add an option to {name}"), |(_, words)| words)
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

/// The options of a choice, and a field for another.
fn option_rows(ui: &mut Ui, workspace: &mut Workspace, key: &Key, name: &str, options: &mut Vec<String>) {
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
