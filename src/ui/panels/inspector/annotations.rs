//! A note, and a reference picture.

use egui::Ui;

use super::rows::{pair, title};
use crate::edit::commands::{EditNote, EditReference};
use crate::edit::editor::selection;
use crate::edit::primitives::{notes, references};
use crate::ui::actions::Action;
use crate::ui::widgets::{self, fields, property};
use crate::ui::workspace::action_buttons::action_button;
use crate::ui::workspace::{Workspace, annotations};
use crate::world::{Floor, Note, NoteId, ReferenceId, ReferencePicture, TilePos};

pub(super) fn inspect_note(ui: &mut Ui, workspace: &mut Workspace, id: NoteId) {
    let Ok(old) = notes::get(workspace.editor.world(), id).cloned() else { return };
    let mut new = Note::clone(&old);
    title(ui, if old.resolved { "Note, resolved" } else { "Note" });
    let field = ui.add(widgets::lines_field(&mut new.text).desired_rows(3).desired_width(f32::INFINITY));
    widgets::is_entered(ui, &field.accessible_name("Note text").on_hover_text("Shift+Enter starts a new line"));
    let floors = Floor::LOWEST.number()..=Floor::HIGHEST.number();
    if let Some(to) = pair(ui, "Position", ["X", "Y"], old.at.into(), 1) {
        let outcome = selection::shift(&mut workspace.editor, TilePos::from(to) - old.at);
        workspace.notices.report(outcome);
    }
    let mut floor = old.floor.number();
    property(ui, "Floor", |ui| fields::number(ui, "Floor", &mut floor, floors, 0.0));
    new.floor = Floor::level(floor);
    if new != *old {
        workspace.adjust("Edit a note", EditNote::between(id.into(), &old, &new));
    }
    ui.horizontal(|ui| {
        if ui.button(if old.resolved { "Reopen" } else { "Resolve" }).clicked() {
            annotations::toggle_resolved(workspace, id, &old);
        }
        if ui.button("All notes").clicked() {
            workspace.requests.actions.push(Action::ListNotes);
        }
        action_button(ui, workspace, Action::Delete);
    });
}

fn placement_rows(ui: &mut Ui, reference: &mut ReferencePicture) {
    property(ui, "Position", |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        fields::number(ui, "Picture x", &mut reference.at.x, -1e6..=1e6, 0.1);
        fields::number(ui, "Picture y", &mut reference.at.y, -1e6..=1e6, 0.1);
        ui.response()
    })
    .on_hover_text("Its top left corner, in tiles");
    let size = reference.size();
    let mut height = size.y;
    let mut density = f64::from(reference.pixels.0) / size.x;
    property(ui, "Size", |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        fields::number(ui, "Picture width", &mut reference.width, ReferencePicture::WIDTHS, 0.1);
        let field = fields::number(ui, "Picture height", &mut height, 0.01..=*ReferencePicture::WIDTHS.end(), 0.1);
        if field.changed() {
            reference.width = size.x * height / size.y;
        }
        ui.response()
    })
    .on_hover_text("In tiles. Its shape is kept");
    let field = property(ui, "Scale", |ui| {
        let field = fields::number(ui, "Pixels to a tile", &mut density, 0.001..=4096.0, 0.05);
        ui.weak("pixels to a tile");
        field
    });
    if field.changed() {
        reference.width = f64::from(reference.pixels.0) / density;
    }
}

pub(super) fn inspect_reference(ui: &mut Ui, workspace: &mut Workspace, id: ReferenceId) {
    let Ok(old) = references::get(workspace.editor.world(), id).cloned() else { return };
    let mut new = ReferencePicture::clone(&old);
    ui.horizontal(|ui| {
        title(ui, "Reference picture");
        action_button(ui, workspace, Action::Delete);
    });
    property(ui, "Name", |ui| ui.add(widgets::text_field(&mut new.name)));
    property(ui, "Locked", |ui| ui.checkbox(&mut new.locked, ""))
        .on_hover_text("It stays where it is, and clicks go through it. Unlock it in the Pictures panel");
    property(ui, "Opacity", |ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - 60.0).max(40.0);
        ui.add(egui::Slider::new(&mut new.opacity, 0.0..=1.0).max_decimals(2).clamping(egui::SliderClamping::Edits))
    });
    ui.add_enabled_ui(!old.locked, |ui| placement_rows(ui, &mut new));
    let floors = [None, old.floor, Some(workspace.editor.working_floor())];
    let floors = std::collections::BTreeSet::from(floors).into_iter();
    let floors = floors.map(|floor| (floor, floor.map_or("Every floor".into(), |floor| format!("Only floor {floor}"))));
    property(ui, "Shows on", |ui| fields::choice(ui, "Shows on", &mut new.floor, floors));
    if new != *old {
        workspace.adjust("Change a picture", EditReference::between(id.into(), &old, &new));
    }
    widgets::advice(ui, "To scale it exactly, measure something on it whose length you know.");
}
