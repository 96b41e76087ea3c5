//! The palette: kinds for the overmap, tiles, and ways to shape the ground.

mod list;
mod recent;
mod sheet;
mod sheet_cells;

use egui::{Rect, ScrollArea, Sense, Ui, vec2};
use lucide_icons::Icon;

use self::list::TileList;
use self::sheet::SheetPage;
use crate::edit::Editor;
use crate::edit::editor::brush::{Ink, Medium};
use crate::edit::primitives::relief::Sculpt;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::theme;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::{PanelEvent, PanelId, Workspace};

#[derive(Default)]
pub struct Palette {
    search: String,
    /// Whether tiles are chosen on their sheet, and not from the list. Until the user says, it depends on the art.
    shows_sheet: Option<bool>,
    list: TileList,
    sheet: SheetPage,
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

    fn handle(&mut self, event: &PanelEvent, _: &mut Workspace) {
        if let PanelEvent::TilesetAdded(key) = event {
            self.sheet.choose(key.clone());
            self.shows_sheet = Some(true);
            self.search.clear();
        }
    }
}

impl Palette {
    fn tiles(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let shows_sheet = self.shows_sheet.get_or_insert_with(|| self.sheet.choose_drawn(workspace.editor.world()));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.scope(|ui| {
                ui.set_width((ui.available_width() - 2.0 * (theme::ROW + 4.0)).max(theme::ROW));
                fields::search(ui, "Search tiles", &mut self.search);
            });
            for (is_sheet, icon, name, tooltip) in [
                (false, Icon::List, "List of tiles", "Every tile, by group and name"),
                (
                    true,
                    Icon::Image,
                    "Sheet of tiles",
                    "A sheet as it was drawn. Drag on it to pick several tiles, or with Shift to mix them at random",
                ),
            ] {
                let is_shown = is_sheet == (*shows_sheet && self.search.is_empty());
                if widgets::icon_button(ui, icon, name, tooltip, is_shown).clicked() {
                    *shows_sheet = is_sheet;
                    self.search.clear();
                }
            }
        });
        // These go below the tiles, so that the tiles do not move when they appear.
        let below = |name: &'static str, height: f32| {
            let panel = egui::Panel::bottom(name).frame(egui::Frame::NONE).resizable(false);
            panel.show_separator_line(false).exact_size(height)
        };
        if !workspace.editor.brush.recent().is_empty() {
            below("recent", recent::HEIGHT).show(ui, |ui| recent::show(ui, workspace));
        }
        if !workspace.editor.brush.mix.is_empty() {
            below("mix", theme::ROW * (1.2 + 1.2 * workspace.editor.brush.mix.len().min(3) as f32))
                .show(ui, |ui| ScrollArea::vertical().show(ui, |ui| mix_weights(ui, workspace)));
        }
        let choice = if *shows_sheet && self.search.is_empty() {
            self.sheet.show(ui, workspace)
        } else {
            self.list.show(ui, workspace, &self.search)
        };
        match choice {
            Some(ink) if ui.input(|input| input.modifiers.shift) => mix_in(&mut workspace.editor, &ink),
            Some(ink) => workspace.editor.choose_ink(ink),
            None => {}
        }
    }
}

/// Adds an ink's tiles to those that are painted at random. A single tile that is among them is taken out.
fn mix_in(editor: &mut Editor, ink: &Ink) {
    for key in ink.tiles() {
        if !matches!(editor.ink(), Ink::Tile(_)) {
            editor.choose_ink(Ink::Tile(key.clone()));
        } else if matches!(ink, Ink::Tile(_)) || !editor.brush.has_tile(key) {
            let catalog = editor.world().catalog().clone();
            editor.brush.toggle_in_mix(key.clone(), &catalog);
        }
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
