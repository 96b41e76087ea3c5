//! A layer's name, key, role, tint, parallax and properties.

use egui::Ui;

use crate::edit::commands;
use crate::edit::primitives::uses::Subject;
use crate::ui::panels::listing::key_row;
use crate::ui::panels::properties;
use crate::ui::widgets::{self, fields, property};
use crate::ui::workspace::Workspace;
use crate::world::{Colour, Layer, Role};

const ROLES: [(Role, &str); 7] = [
    (Role::Ground, "The lowest ground layer is the ground itself, and the others are markings on it."),
    (Role::Wall, "Walls enclose rooms, block sight, and show as facades from the air."),
    (Role::Object, "Objects are sorted among people on foot, and vanish in the reduced tier."),
    (Role::Overhead, "Overhead tiles are drawn above people, and fade over the walker."),
    (Role::Pipe, "Pipes form networks."),
    (Role::Cable, "Cables form networks."),
    (Role::Roof, "Tiles here override the roof. A project has exactly one such layer."),
];

fn tint_and_parallax(ui: &mut Ui, layer: &mut Layer) {
    const WHITE: Colour = Colour([255; 3]);
    let mut tint = layer.tint.unwrap_or(WHITE);
    let button = property(ui, "Tint", |ui| ui.color_edit_button_srgb(&mut tint.0));
    if button.on_hover_text("Its art is multiplied by this colour. White changes nothing").changed() {
        layer.tint = Some(tint).filter(|&tint| tint != WHITE);
    }
    property(ui, "Parallax", |ui| {
        fields::number(ui, "Parallax across", &mut layer.parallax.x, -100.0..=100.0, 0.01)
            | fields::number(ui, "Parallax down", &mut layer.parallax.y, -100.0..=100.0, 0.01)
    })
    .on_hover_text("How fast your game should scroll it, where 1 is with the map. It is exported, and not shown here");
}

pub fn layer_form(ui: &mut Ui, workspace: &mut Workspace, stored: &Layer) {
    let mut layer = stored.clone();
    property(ui, "Layer name", |ui| fields::settled_text(ui, "Layer name", &mut layer.name, ""));
    key_row(ui, workspace, Subject::Layer(layer.id.clone()), &layer.name);
    property(ui, "Role", |ui| {
        fields::choice(ui, "Role", &mut layer.role, ROLES.map(|(role, _)| (role, format!("{role:?}"))))
    });
    ui.checkbox(&mut layer.hidden, "Hidden in the game")
        .on_hover_text("The preview and games do not draw it, but its tiles still block and enclose");
    widgets::advice(ui, ROLES.iter().find(|(role, _)| *role == layer.role).map_or("", |(_, about)| about));
    tint_and_parallax(ui, &mut layer);
    if layer != *stored {
        let label = match (layer.name != stored.name, layer.role != stored.role, layer.hidden) {
            (true, ..) => format!("Rename the layer {} to {}", stored.name, layer.name),
            (_, true, _) => format!("Give the layer {} the role {:?}", layer.name, layer.role),
            _ if layer.tint != stored.tint => format!("Tint the layer {}", layer.name),
            _ if layer.parallax != stored.parallax => format!("Change the parallax of {}", layer.name),
            (.., true) => format!("Hide the layer {} in the game", layer.name),
            (.., false) => format!("Show the layer {} in the game", layer.name),
        };
        workspace.adjust(&label, commands::EditLayer::between(layer.id.clone(), None, stored, &layer));
    }
    properties::of_layer(ui, workspace, stored);
}
