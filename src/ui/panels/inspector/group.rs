//! Several buildings and entities at once: how they are arranged, and the fields that they share.

use std::collections::{BTreeMap, BTreeSet};

use egui::Ui;

use super::entities::entity_fields;
use super::instance::ground_row;
use super::rows::{arranging_rows, mixed, swap_row, title};
use crate::edit::command::batch::Batch;
use crate::edit::commands::{EditInstance, Rename};
use crate::edit::editor::members;
use crate::edit::primitives::group::Member;
use crate::edit::primitives::locate::Located;
use crate::ui::panels::prefab_choices::PrefabChoices;
use crate::ui::widgets::properties::{Change, Holder, PropertyEditor, Standing, shared_rows};
use crate::ui::widgets::{self, property};
use crate::ui::workspace::Workspace;
use crate::world::Value;

pub(super) fn inspect_group(ui: &mut Ui, workspace: &mut Workspace, prefabs: &mut PrefabChoices) {
    let mut buildings = Vec::new();
    let mut entities = Vec::new();
    for member in workspace.editor.selected_members() {
        match member {
            Member::Building(building) => buildings.push(building),
            Member::Entity(placed) => entities.push(placed),
        }
    }
    title(ui, &members::in_words(&workspace.editor, buildings.len(), entities.len()));
    arranging_rows(ui, workspace);
    if !buildings.is_empty() {
        widgets::section(ui, if buildings[0].is_poi() { "POIs" } else { "Buildings" });
        ui.push_id("buildings", |ui| building_fields(ui, workspace, prefabs, &buildings));
    }
    if !entities.is_empty() {
        widgets::section(ui, "Entities");
        ui.push_id("entities", |ui| entity_fields(ui, workspace, &entities));
    }
    widgets::advice(ui, "A change goes to all of them. ≠ marks a value that differs, and shows the first one's.");
}

fn building_fields(ui: &mut Ui, workspace: &mut Workspace, prefabs: &mut PrefabChoices, buildings: &[Located]) {
    let first = &buildings[0];
    let owners = members::in_words(&workspace.editor, buildings.len(), 0);
    let edit_each = |command: EditInstance| -> Batch {
        buildings.iter().map(|building| EditInstance { instance: building.into(), ..command.clone() }).collect()
    };
    if !first.is_poi() {
        swap_row(ui, workspace, prefabs, buildings);
    }

    let mut name = first.placement.name.clone().unwrap_or_default();
    let label = mixed("Own name", buildings, |building| &building.placement.name);
    if property(ui, &label, |ui| ui.add(widgets::text_field(&mut name).hint_text("As its prefab"))).changed() {
        let renames = buildings.iter().map(|building| Rename { what: building.into(), to: name.clone() });
        workspace.adjust(&format!("Name {owners}"), renames.collect::<Batch>());
    }
    let label = mixed("Ground", buildings, |building| &building.placement.base);
    if let Some(base) = ground_row(ui, &label, first) {
        let command = EditInstance { ground: Some(base), ..Default::default() };
        workspace.adjust(&format!("Change the ground height of {owners}"), edit_each(command));
    }

    let values = |building: &Located| -> BTreeMap<String, Value> {
        building.prefab.properties.clone().into_iter().chain(building.placement.properties.clone()).collect()
    };
    let all = Vec::from_iter(buildings.iter().map(values));
    let overridden = BTreeSet::from_iter(buildings.iter().flat_map(|building| building.placement.properties.keys()));
    let mut editor = PropertyEditor::new(Holder::Prefab, all.iter().flat_map(BTreeMap::keys));
    for mut row in shared_rows(&Vec::from_iter(&all)) {
        let is_overridden = overridden.iter().any(|name| *name == row.name);
        row.standing = if is_overridden { Standing::Overridden } else { Standing::Inherited };
        row.label = widgets::capitalised(&row.label);
        editor.row(ui, &row);
    }
    editor.new_row(ui);
    let Some(edit) = editor.edit else { return };
    let label = edit.in_words(&owners);
    let command = match edit.change {
        Change::Set(value) | Change::Add(value) => {
            EditInstance { properties: [(edit.name, value)].into(), ..Default::default() }
        }
        _ => EditInstance { reset: vec![edit.name], ..Default::default() },
    };
    workspace.adjust(&label, edit_each(command));
}
