//! A tile's layer, which both pages of its settings show, and whether it is the default roof.

use egui::Ui;

use crate::edit::commands::EditWorld;
use crate::ui::widgets::{self, fields, property};
use crate::ui::workspace::Workspace;
use crate::world::{Catalog, Layer, TileDef};

/// A layer's name, with its role unless the name says that already.
fn label(layer: &Layer) -> String {
    let name = widgets::capitalised(&layer.name);
    let role = format!("{:?}", layer.role);
    if name == role { name } else { format!("{name} ({})", role.to_lowercase()) }
}

pub fn layer_row(ui: &mut Ui, catalog: &Catalog, tile: &mut TileDef) {
    let layers = catalog.layers().iter().rev().map(|layer| (layer.id.clone(), label(layer)));
    property(ui, "Layer", |ui| fields::choice(ui, "Layer", &mut tile.layer, layers))
        .on_hover_text("Where it is painted unless another layer is chosen. Those painted on the old one move");
}

/// Shows nothing for a tile that is not on the roof layer.
pub fn default_roof_row(ui: &mut Ui, workspace: &mut Workspace, tile: &TileDef) {
    let world = workspace.editor.world();
    if world.catalog().layer_index(tile.layer.as_str()) != Some(world.catalog().roof_layer()) {
        return;
    }
    let mut is_default = world.header().roof == tile.key;
    let switch = ui.add_enabled(!is_default, egui::Checkbox::new(&mut is_default, "Default roof"));
    let switch = switch.on_disabled_hover_text("To change it, tick this box on another roof tile");
    if switch.on_hover_text("It covers every building that has no roof chosen in the Inspector").changed() {
        let command = EditWorld { roof: Some(tile.key.clone()), ..EditWorld::default() };
        workspace.adjust(&format!("Make {} the default roof", tile.name), command);
    }
}
