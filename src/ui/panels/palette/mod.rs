//! The palette: kinds for the overmap, tiles, and ways to shape the ground.

use egui::{Rect, ScrollArea, Sense, Ui, vec2};
use lucide_icons::Icon;
use rustc_hash::FxHashMap;

use crate::edit::editor::brush::{Ink, Medium};
use crate::edit::primitives::relief::Sculpt;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::theme;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::{PanelId, Workspace};

#[derive(Default)]
pub struct Palette {
    search: String,
}

impl Panel for Palette {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(PanelId("Palette"), "Palette", Home::Left)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let pages = [
            (Medium::Overmap, "Overmap", "Paint whole overmap tiles, each 32×32 tiles"),
            (Medium::Tiles, "Tiles", "Paint single tiles"),
            (Medium::Relief, "Height", "Shape the ground"),
        ];
        widgets::pages(ui, workspace.editor.ink().medium(), pages)
            .into_iter()
            .for_each(|medium| workspace.editor.switch_medium(medium));
        match workspace.editor.ink().medium() {
            Medium::Overmap => kinds(ui, workspace),
            Medium::Tiles => self.tiles(ui, workspace),
            Medium::Relief => sculpts(ui, workspace),
        }
    }
}

impl Palette {
    fn tiles(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        fields::search(ui, "Search tiles", &mut self.search);
        let catalog = workspace.editor.world().catalog().clone();
        let search = self.search.clone();
        let mut tiles: Vec<_> = catalog
            .tiles()
            .filter(|(_, tile)| {
                search.is_empty() || fields::matches(&search, &format!("{} {} {}", tile.name, tile.group, tile.key))
            })
            .collect();
        let mut groups = FxHashMap::default();
        catalog.tiles().for_each(|(id, tile)| _ = groups.entry(&tile.group).or_insert(id));
        tiles.sort_by_cached_key(|(_, tile)| groups[&tile.group]);
        // The weights go below the tiles, so that the tiles do not move while the user clicks them into a mix.
        if !workspace.editor.brush.mix.is_empty() {
            egui::Panel::bottom("mix")
                .frame(egui::Frame::NONE)
                .resizable(false)
                .exact_size(theme::ROW * (1.2 + 1.2 * workspace.editor.brush.mix.len().min(6) as f32))
                .show(ui, |ui| ScrollArea::vertical().show(ui, |ui| mix_weights(ui, workspace)));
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
                        let is_chosen = *workspace.editor.ink() == ink
                            || workspace.editor.brush.mix.iter().any(|(key, _)| *key == tile.key);
                        let swatch = widgets::highlighted(
                            ui,
                            egui::Vec2::splat(theme::SWATCH),
                            &tile.name,
                            is_chosen,
                            Sense::click(),
                        );
                        if ui.is_rect_visible(swatch.rect) {
                            widgets::fitted(ui.painter(), workspace.graphics.icon(id), swatch.rect.shrink(2.0));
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
                            (true, true) => workspace.editor.brush.toggle_in_mix(tile.key.clone()),
                            (true, false) => workspace.editor.choose_ink(ink),
                            (false, _) => {}
                        }
                    }
                    if group[0].1.rim.is_some() {
                        open_roof_swatch(ui, workspace);
                    }
                });
            }
        });
    }
}

fn sculpts(ui: &mut Ui, workspace: &mut Workspace) {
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
            *workspace.editor.ink() == Ink::Relief(sculpt),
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
            workspace.editor.choose_ink(Ink::Relief(sculpt));
        }
    }
    ui.add_space(theme::GAP);
    widgets::advice(ui, "One step between neighbours is a slope. More is a cliff, which cannot be walked.");
}

fn open_roof_swatch(ui: &mut Ui, workspace: &mut Workspace) {
    let swatch = widgets::highlighted(
        ui,
        egui::Vec2::splat(theme::SWATCH),
        "No roof",
        *workspace.editor.ink() == Ink::OpenRoof,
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
        workspace.editor.choose_ink(Ink::OpenRoof);
    }
}

fn mix_weights(ui: &mut Ui, workspace: &mut Workspace) {
    let catalog = workspace.editor.world().catalog().clone();
    widgets::section(ui, "Painted at random, by weight");
    for (key, weight) in &mut workspace.editor.brush.mix {
        let name = &catalog.tile(catalog.tile_id(key.as_str())).name;
        let width = ui.available_width() - 56.0;
        widgets::property_of_width(ui, name, width, |ui| {
            ui.add(egui::DragValue::new(weight).range(1..=100).speed(0.1))
        });
    }
}

fn kinds(ui: &mut Ui, workspace: &mut Workspace) {
    let catalog = workspace.editor.world().catalog().clone();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (heading, is_natural) in [("Natural", true), ("Made", false)] {
            widgets::section(ui, heading);
            for (_, key, kind) in catalog.kinds().filter(|(_, _, kind)| kind.climate.is_some() == is_natural) {
                let ink = Ink::Kind(key.clone());
                let row = widgets::list_row(
                    ui,
                    (&kind.name, ""),
                    *workspace.editor.ink() == ink,
                    (34.0, 32.0),
                    Sense::click(),
                );
                let swatch = Rect::from_center_size(row.rect.left_center() + vec2(18.0, 0.0), vec2(24.0, 24.0));
                ui.painter().rect_filled(swatch, theme::RADIUS, theme::colour(kind.colour));
                if let Some((tile, _)) = kind.scatter.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
                    widgets::fitted(
                        ui.painter(),
                        workspace.graphics.icon(catalog.tile_id(tile.as_str())),
                        swatch.shrink(3.0),
                    );
                }
                if row.clicked() {
                    workspace.editor.choose_ink(ink);
                }
            }
        }
    });
}
