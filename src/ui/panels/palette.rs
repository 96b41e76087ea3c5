//! The palette: kinds for the overmap, tiles, and ways to shape the ground.

use egui::{Rect, ScrollArea, Sense, Ui, vec2};
use lucide_icons::Icon;
use rustc_hash::FxHashMap;

use crate::edit::{Ink, Medium, Sculpt};
use crate::ui::theme;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::Workspace;

#[derive(Default)]
pub struct Palette {
    search: String,
}

impl Workspace {
    pub fn palette_panel(&mut self, ui: &mut Ui) {
        let sides = [
            (Medium::Overmap, "Overmap", "Paint whole overmap tiles, each 32×32 tiles"),
            (Medium::Tiles, "Tiles", "Paint single tiles"),
            (Medium::Relief, "Height", "Shape the ground"),
        ];
        widgets::sides(ui, self.editor.ink().medium(), sides)
            .into_iter()
            .for_each(|medium| self.editor.switch_medium(medium));
        match self.editor.ink().medium() {
            Medium::Overmap => self.kinds(ui),
            Medium::Tiles => self.tiles(ui),
            Medium::Relief => self.sculpts(ui),
        }
    }

    fn sculpts(&mut self, ui: &mut Ui) {
        for sculpt in Sculpt::ALL {
            let (icon, tooltip) = match sculpt {
                Sculpt::Raise => (Icon::ArrowUpFromLine, "One step up for each stroke, to at most 5"),
                Sculpt::Lower => (Icon::ArrowDownToLine, "One step down for each stroke"),
                Sculpt::Flatten => (Icon::Minus, "To the height where the stroke starts"),
                Sculpt::Smooth => (Icon::Spline, "Wears cliffs down to slopes"),
                Sculpt::Ramp => (Icon::TriangleRight, "Drag a line between two heights to join them"),
                Sculpt::Revert => (Icon::RotateCcw, "Removes the heights and street-level tiles made by hand"),
            };
            let row = widgets::list_row(
                ui,
                (sculpt.name(), ""),
                *self.editor.ink() == Ink::Relief(sculpt),
                (26.0, 28.0),
                Sense::click(),
            );
            ui.painter().text(
                row.rect.left_center() + vec2(16.0, 0.0),
                egui::Align2::CENTER_CENTER,
                icon.unicode(),
                theme::icon_font(16.0),
                theme::TEXT,
            );
            if row.on_hover_text(tooltip).clicked() {
                self.editor.choose_ink(Ink::Relief(sculpt));
            }
        }
        ui.add_space(theme::GAP);
        widgets::advice(ui, "One step between neighbours is a slope. More is a cliff, which cannot be walked.");
    }

    fn open_roof_swatch(&mut self, ui: &mut Ui) {
        let swatch = widgets::highlighted(
            ui,
            egui::Vec2::splat(theme::SWATCH),
            "No roof",
            *self.editor.ink() == Ink::OpenRoof,
            Sense::click(),
        );
        ui.painter().text(
            swatch.rect.center(),
            egui::Align2::CENTER_CENTER,
            Icon::Ban.unicode(),
            theme::icon_font(22.0),
            theme::TEXT,
        );
        if swatch.on_hover_text("No roof\nLeaves a room open to the sky").clicked() {
            self.editor.choose_ink(Ink::OpenRoof);
        }
    }

    fn mix_weights(&mut self, ui: &mut Ui) {
        let catalog = self.editor.world().catalog().clone();
        widgets::section(ui, "Painted at random, by weight");
        for (key, weight) in &mut self.editor.mix {
            let (name, width) = (&catalog.tile(catalog.tile_id(key.as_str())).name, ui.available_width() - 56.0);
            widgets::property_of_width(ui, name, width, |ui| {
                ui.add(egui::DragValue::new(weight).range(1..=100).speed(0.1))
            });
        }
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
        fields::search(ui, "Search tiles", &mut self.panels.palette.search);
        let (catalog, search) = (self.editor.world().catalog().clone(), self.panels.palette.search.clone());
        let mut tiles: Vec<_> = catalog
            .tiles()
            .filter(|(_, tile)| {
                search.is_empty() || fields::matches(&search, &format!("{} {} {}", tile.name, tile.group, tile.key))
            })
            .collect();
        let mut groups = FxHashMap::default();
        catalog.tiles().for_each(|(id, tile)| _ = groups.entry(&tile.group).or_insert(id));
        tiles.sort_by_cached_key(|(_, tile)| groups[&tile.group]);
        // Under the tiles, so that they hold still while a mix is clicked together.
        if !self.editor.mix.is_empty() {
            egui::Panel::bottom("mix")
                .frame(egui::Frame::NONE)
                .resizable(false)
                .exact_size(theme::ROW * (1.2 + 1.2 * self.editor.mix.len().min(6) as f32))
                .show(ui, |ui| ScrollArea::vertical().show(ui, |ui| self.mix_weights(ui)));
        }
        let is_mixing = ui.input(|input| input.modifiers.shift);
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
                        let is_chosen =
                            *self.editor.ink() == ink || self.editor.mix.iter().any(|(key, _)| *key == tile.key);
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
                        let tooltip = || {
                            format!(
                                "{}\nGoes on the {} layer\nShift and a click mixes it in at random",
                                tile.name, tile.layer
                            )
                        };
                        match (widgets::hinted(swatch, tooltip).clicked(), is_mixing) {
                            (true, true) => self.editor.toggle_in_mix(tile.key.clone()),
                            (true, false) => self.editor.choose_ink(ink),
                            (false, _) => {}
                        }
                    }
                    if group[0].1.rim.is_some() {
                        self.open_roof_swatch(ui);
                    }
                });
            }
        });
    }
}
