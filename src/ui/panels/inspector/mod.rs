//! The properties of the selection, of what is open, or else of the world.

mod annotations;
mod areas;
mod entities;
mod entity_properties;
mod group;
mod instance;
mod object;
mod road;
mod rows;

use egui::Ui;

use self::annotations::{inspect_note, inspect_reference};
use self::areas::{inspect_area, inspect_district};
use self::entities::inspect_entity;
use self::group::inspect_group;
use self::instance::inspect_instance;
use self::object::inspect_object;
use self::road::inspect_road;
use self::rows::title;
use crate::edit::editor::members;
use crate::edit::{Selection, commands};
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::panels::prefab_choices::PrefabChoices;
use crate::ui::theme;
use crate::ui::widgets::{self, fact, property};
use crate::ui::workspace::{PanelId, Workspace, navigation};

#[derive(Default)]
pub struct Inspector {
    prefabs: PrefabChoices,
}

impl Panel for Inspector {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(PanelId("Inspector"), "Inspector", Home::Right).scrolling()
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if members::count(&workspace.editor) > 1 {
            let first = workspace.editor.selected_refs().first().map(|entity| entity.id);
            ui.push_id(first, |ui| inspect_group(ui, workspace, &mut self.prefabs));
        } else if let [only] = &workspace.editor.selected_entities()[..] {
            ui.push_id(only.id, |ui| inspect_entity(ui, workspace, only));
        } else if let Some(Selection::Note(id)) = workspace.editor.selection {
            ui.push_id(id, |ui| inspect_note(ui, workspace, id));
        } else if let Some(Selection::Reference(id)) = workspace.editor.selection {
            ui.push_id(id, |ui| inspect_reference(ui, workspace, id));
        } else if let Some(area) = workspace.editor.area().cloned() {
            inspect_area(ui, workspace, &area);
        } else if let Some((id, object)) = workspace.editor.selected_object().map(|(id, object)| (id, object.clone())) {
            ui.push_id(id, |ui| inspect_object(ui, workspace, id, &object));
        } else if let Some(road) = workspace.editor.selected_road().cloned() {
            ui.push_id(road.id, |ui| inspect_road(ui, workspace, &road));
        } else if let Some(district) = workspace.editor.selected_district() {
            ui.push_id(district, |ui| inspect_district(ui, workspace, district));
        } else if let Some(instance) = workspace.editor.selected() {
            ui.push_id(instance.id(), |ui| inspect_instance(ui, workspace, &mut self.prefabs, &instance, false));
        } else if let Some(scope) = workspace.editor.scope() {
            ui.push_id(scope.id(), |ui| inspect_instance(ui, workspace, &mut self.prefabs, &scope, true));
        } else {
            inspect_world(ui, workspace);
        }
    }

    fn update(&mut self, _: &mut Workspace) {
        self.prefabs.update();
    }

    fn is_settled(&self) -> bool {
        self.prefabs.is_settled()
    }
}

fn inspect_world(ui: &mut Ui, workspace: &mut Workspace) {
    let world = workspace.editor.world().clone();
    title(ui, "World");
    let mut name = world.header().name.clone();
    if property(ui, "Name", |ui| ui.add(widgets::text_field(&mut name))).changed() {
        workspace.adjust("Rename the world", commands::EditWorld { name: Some(name), ..Default::default() });
    }
    fact(ui, "Seed", world.header().seed);
    fact(ui, "Overmap", format!("{}×{}", world.size().width(), world.size().height()));
    fact(ui, "Tiles", world.size().tiles());
    fact(ui, "Start", world.header().start);
    widgets::section(ui, "POIs");
    let Some(pois) = workspace.pois() else { return widgets::advice(ui, "Reading…") };
    if pois.is_empty() {
        widgets::advice(ui, "None yet. Choose Place POI and drag a footprint on the canvas.");
    }
    widgets::visible_rows(ui, theme::ROW, pois.len(), |ui, index| {
        let poi = &pois[index];
        let row = widgets::plain_row(ui, &poi.name, &poi.size.to_string(), false);
        if widgets::hinted(row, || "Select it and zoom to it".into()).clicked() {
            workspace.editor.reveal(&[poi.id]);
            navigation::zoom_to_selection(workspace);
        }
    });
}
