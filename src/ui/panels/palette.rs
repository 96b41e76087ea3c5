//! The palette: kinds for the overmap, and tiles.

use egui::{Rect, ScrollArea, Sense, Ui, vec2};

use crate::edit::Ink;
use crate::ui::workspace::Workspace;
use crate::ui::{theme, widgets};

#[derive(Default)]
pub struct Palette {
    search: String,
}

impl Workspace {
    pub fn palette_panel(&mut self, ui: &mut Ui) {
        let is_overmap = matches!(self.editor.ink(), Ink::Kind(_));
        let sides =
            [("Overmap", "Paint whole overmap tiles, each 32×32 tiles", true), ("Tiles", "Paint single tiles", false)];
        ui.columns(2, |columns| {
            for (ui, (name, tooltip, side)) in columns.iter_mut().zip(sides) {
                let button = egui::Button::new(name).selected(side == is_overmap);
                if ui.add_sized([ui.available_width(), theme::ROW], button).on_hover_text(tooltip).clicked()
                    && side != is_overmap
                {
                    self.editor.switch_cells();
                }
            }
        });
        ui.add_space(theme::GAP / 2.0);
        if is_overmap { self.kinds(ui) } else { self.tiles(ui) }
    }

    fn kinds(&mut self, ui: &mut Ui) {
        let catalog = self.editor.world().catalog().clone();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (heading, is_natural) in [("Natural", true), ("Made", false)] {
                widgets::section(ui, heading);
                for (_, key, kind) in catalog.kinds().filter(|(_, _, kind)| kind.climate.is_some() == is_natural) {
                    let ink = Ink::Kind(key.clone());
                    let row = widgets::list_row(
                        ui,
                        (&kind.name, ""),
                        *self.editor.ink() == ink,
                        (34.0, 32.0),
                        Sense::click(),
                    );
                    let swatch = Rect::from_center_size(row.rect.left_center() + vec2(18.0, 0.0), vec2(24.0, 24.0));
                    ui.painter().rect_filled(swatch, theme::RADIUS, theme::colour(kind.colour));
                    if let Some((tile, _)) = kind.scatter.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
                        widgets::fitted(
                            ui.painter(),
                            self.graphics.icon(catalog.tile_id(tile.as_str())),
                            swatch.shrink(3.0),
                        );
                    }
                    if row.clicked() {
                        self.editor.choose_ink(ink);
                    }
                }
            }
        });
    }

    fn tiles(&mut self, ui: &mut Ui) {
        ui.add(
            widgets::text_field(&mut self.panels.palette.search).hint_text("Search tiles").desired_width(f32::INFINITY),
        )
        .accessible_name("Search tiles");
        let (catalog, search) =
            (self.editor.world().catalog().clone(), self.panels.palette.search.trim().to_lowercase());
        let tiles: Vec<_> = catalog
            .tiles()
            .filter(|(_, tile)| format!("{} {} {}", tile.name, tile.group, tile.key).to_lowercase().contains(&search))
            .collect();
        if tiles.is_empty() {
            widgets::advice(ui, "No tile has that in its name or group.");
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for group in tiles.chunk_by(|a, b| a.1.group == b.1.group) {
                widgets::section(ui, &group[0].1.group);
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
                    for &(id, tile) in group {
                        let ink = Ink::Tile(tile.key.clone());
                        let is_chosen = *self.editor.ink() == ink;
                        let swatch = widgets::highlighted(
                            ui,
                            egui::Vec2::splat(theme::SWATCH),
                            &tile.name,
                            is_chosen,
                            Sense::click(),
                        );
                        if ui.is_rect_visible(swatch.rect) {
                            widgets::fitted(ui.painter(), self.graphics.icon(id), swatch.rect.shrink(2.0));
                        }
                        if is_chosen {
                            ui.painter().rect_stroke(
                                swatch.rect,
                                theme::RADIUS,
                                (2.0, theme::ACCENT),
                                egui::StrokeKind::Inside,
                            );
                        }
                        if swatch.on_hover_text(format!("{}\nGoes on the {} layer", tile.name, tile.layer)).clicked() {
                            self.editor.choose_ink(ink);
                        }
                    }
                });
            }
        });
    }
}
