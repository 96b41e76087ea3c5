//! The choice of a tile's layer, which both pages of its settings show.

use egui::Ui;

use crate::ui::widgets::{fields, property};
use crate::world::{Catalog, TileDef};

pub fn layer_row(ui: &mut Ui, catalog: &Catalog, tile: &mut TileDef) {
    let layers =
        catalog.layers().iter().rev().map(|layer| (layer.id.clone(), format!("{} ({:?})", layer.name, layer.role)));
    property(ui, "Layer", |ui| fields::choice(ui, "Layer", &mut tile.layer, layers))
        .on_hover_text("Where it is painted unless another layer is chosen. Those painted on the old one move");
}
