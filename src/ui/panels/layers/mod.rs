//! The layers that every floor has.

use egui::Ui;
use lucide_icons::Icon;

use super::listing::{Listing, key_row, show_listing};
use crate::edit::commands;
use crate::edit::primitives::uses::Subject;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::widgets::{self, fields, property};
use crate::ui::workspace::{PanelEvent, PanelId, Workspace};
use crate::world::{Key, Role};

const ROLES: [(Role, &str); 7] = [
    (Role::Ground, "The lowest ground layer is the ground itself, and the others are markings on it."),
    (Role::Wall, "Walls enclose rooms, block sight, and show as facades from the air."),
    (Role::Object, "Objects are sorted among people on foot, and vanish in the reduced tier."),
    (Role::Overhead, "Overhead tiles are drawn above people, and fade over the walker."),
    (Role::Pipe, "Pipes form networks."),
    (Role::Cable, "Cables form networks."),
    (Role::Roof, "Tiles here override the roof. A project has exactly one such layer."),
];

#[derive(Default)]
pub struct Layers {
    chosen: Option<Key>,
}

impl Panel for Layers {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(PanelId("Layers"), "Layers", Home::Centre)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let catalog = workspace.editor.world().catalog().clone();
        let entries = catalog.layers().iter().rev().map(|layer| (&layer.id, layer.name.as_str())).collect();
        let listing =
            Listing { noun: "layer", entries, chosen: &mut self.chosen, add: |_| commands::AddLayer::default().into() };
        show_listing(ui, workspace, listing, layer_form);
    }

    fn handle(&mut self, event: &PanelEvent, _: &mut Workspace) {
        if let PanelEvent::Renamed(Subject::Layer(_), key) = event {
            self.chosen = Some(key.clone());
        }
    }
}

fn layer_form(ui: &mut Ui, workspace: &mut Workspace, id: &Key) {
    let catalog = workspace.editor.world().catalog().clone();
    let Some(index) = catalog.layer_index(id.as_str()) else { return };
    let mut layers = catalog.layers().to_vec();
    let layer = &mut layers[index];
    property(ui, "Layer name", |ui| fields::settled_text(ui, "Layer name", &mut layer.name, ""));
    key_row(ui, workspace, Subject::Layer(id.clone()), &layer.name);
    property(ui, "Role", |ui| {
        fields::choice(ui, "Role", &mut layer.role, ROLES.map(|(role, _)| (role, format!("{role:?}"))))
    });
    widgets::advice(ui, ROLES.iter().find(|(role, _)| *role == layer.role).map_or("", |(_, about)| about));
    property(ui, "Hidden", |ui| {
        ui.checkbox(&mut layer.hidden, "").on_hover_text("It is not drawn, but its tiles still block and enclose")
    });
    property(ui, "Opacity", |ui| fields::number(ui, "Opacity", &mut layer.opacity, 0.0..=1.0, 0.01));
    property(ui, "Order", |ui| {
        for (icon, name, other) in
            [(Icon::ArrowUp, "Move layer up", index + 1), (Icon::ArrowDown, "Move layer down", index.wrapping_sub(1))]
        {
            if ui
                .add_enabled(other < layers.len(), |ui: &mut Ui| widgets::icon_button(ui, icon, name, "", false))
                .clicked()
            {
                layers.swap(index, other);
            }
        }
        ui.response()
    });
    widgets::advice(ui, "Higher layers are drawn over lower ones. A tile's layer is set in Tilesets.");
    if layers != catalog.layers() {
        let place = layers.iter().position(|layer| layer.id == *id).unwrap_or(index);
        let moved = (place != index).then_some(place);
        workspace.adjust(
            "Change a layer",
            commands::EditLayer::between(id.clone(), moved, &catalog.layers()[index], &layers[place]),
        );
    }
}
