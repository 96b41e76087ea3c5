//! The project's buildings, to place copies of.

use egui::{Rect, ScrollArea, Sense, Ui, vec2};

use crate::edit::{BuildingStamp, Tool, loaded_prefabs};
use crate::ui::widgets;
use crate::ui::workspace::Workspace;
use crate::world::Orientation;

const ROW: f32 = 40.0;

impl Workspace {
    pub fn prefabs_panel(&mut self, ui: &mut Ui) {
        ui.add(
            widgets::text_field(&mut self.panels.prefab_search)
                .hint_text("Search prefabs")
                .desired_width(f32::INFINITY),
        )
        .accessible_name("Search prefabs");
        let (world, search) = (self.editor.world().clone(), self.panels.prefab_search.trim().to_lowercase());
        let buildings =
            loaded_prefabs(&world).filter(|&(id, _)| world.pois().all(|(_, poi)| poi.placement.prefab != id));
        let mut found: Vec<_> = buildings
            .filter(|(_, prefab)| format!("{} {}", prefab.name, prefab.tags.join(" ")).to_lowercase().contains(&search))
            .collect();
        found.sort_by_cached_key(|(_, prefab)| prefab.name.to_lowercase());
        if found.is_empty() {
            let empty =
                "Drag out a building with the building tool (U). It is then listed here, for placing linked copies.";
            widgets::advice(ui, if search.is_empty() { empty } else { "No prefab has that in its name or tags." });
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, found.len(), |ui, rows| {
            for &(id, prefab) in &found[rows] {
                let is_chosen = self.editor.tool() == Tool::Building && self.editor.stamp == BuildingStamp::Copy(id);
                let row = widgets::list_row(ui, (&prefab.name, ""), is_chosen, (ROW, ROW), Sense::click());
                if let Some(thumbnail) = self.graphics.thumbnail(&world, id) {
                    widgets::fitted(
                        ui.painter(),
                        thumbnail,
                        Rect::from_min_size(row.rect.min, vec2(ROW, ROW)).shrink(3.0),
                    );
                }
                let about = format!(
                    "{}\n{} tiles, {}\nClick, then click on the canvas to place a copy",
                    prefab.name,
                    prefab.size,
                    widgets::counted(prefab.content.floors.len(), "floor")
                );
                if row.on_hover_text(about).clicked() {
                    self.editor.choose_tool(Tool::Building);
                    (self.editor.stamp, self.editor.orientation) = (BuildingStamp::Copy(id), Orientation::UPRIGHT);
                }
            }
        });
    }
}
