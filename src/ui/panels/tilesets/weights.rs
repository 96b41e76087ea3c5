//! How often each of a tile's variants is picked.

use egui::{DragValue, Ui, vec2};

use crate::ui::theme;
use crate::world::TileDef;

/// A number for each variant, to lie under a row of their pictures, each `width` wide.
pub fn weight_row(ui: &mut Ui, tile: &mut TileDef, width: f32) {
    if tile.art.len() < 2 {
        return;
    }
    let total: f32 = (0..tile.art.len()).map(|variant| tile.weight(variant)).sum();
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().drag_value_text_style = egui::TextStyle::Small;
        let spacing = ui.spacing_mut();
        spacing.item_spacing = vec2(2.0, 2.0);
        spacing.button_padding = vec2(1.0, 1.0);
        spacing.interact_size = vec2(width, theme::ROW - 6.0);
        for variant in 0..tile.art.len() {
            let mut weight = tile.weight(variant);
            let share = if total > 0.0 { weight / total } else { 1.0 / tile.art.len() as f32 };
            let number = DragValue::new(&mut weight).range(0.0..=1000.0).clamp_existing_to_range(false);
            let field = ui.add(number.speed(0.02).min_decimals(0).max_decimals(2));
            let field = field.accessible_name(format!("Weight of variant {}", variant + 1));
            if field.on_hover_text(format!("Its weight. It is on {:.0}% of the cells", share * 100.0)).changed() {
                tile.set_weight(variant, weight);
            }
        }
    });
}
