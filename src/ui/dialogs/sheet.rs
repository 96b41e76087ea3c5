//! Saying how a new sheet is cut into tiles, over a picture of the cuts.

use std::path::{Path, PathBuf};

use egui::{Color32, Rect, StrokeKind, TextureHandle, Ui, vec2};

use super::form::{WIDTH, buttons, error_line, first_field};
use super::import::ImportForm;
use crate::edit::command::context::Effects;
use crate::edit::commands;
use crate::edit::primitives::sheets::{Layout, Sheet};
use crate::ui::widgets::{self, property};
use crate::ui::workspace::{Dialog, PanelEvent, Workspace};
use crate::ui::{graphics, theme};

const PICTURE_HEIGHT: f32 = 220.0;
/// Tiles along the longer side of the part that is shown.
const TILES_SHOWN: f32 = 16.0;

pub struct NewSheet {
    source: PathBuf,
    sheet: Sheet,
    texture: TextureHandle,
    name: String,
    layout: Layout,
    error: Option<String>,
}

impl NewSheet {
    pub fn new(workspace: &Workspace, source: &Path, sheet: Sheet) -> Self {
        Self {
            source: source.into(),
            texture: graphics::texture(&workspace.context, &sheet.pixels),
            sheet,
            name: source.file_stem().unwrap_or_default().to_string_lossy().into(),
            layout: Layout { tile_size: workspace.editor.world().settings().tile_size, margin: 0, spacing: 0 },
            error: None,
        }
    }

    fn picture(&self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(vec2(WIDTH, PICTURE_HEIGHT), egui::Sense::hover());
        let painter = ui.painter_at(rect);
        let side = self.layout.tile_size as f32;
        let scale = (rect.size() / self.texture.size_vec2()).min_elem().max(WIDTH / (TILES_SHOWN * side));
        painter.rect_filled(rect, 0, theme::BACKDROP);
        painter.image(
            self.texture.id(),
            Rect::from_min_size(rect.min, self.texture.size_vec2() * scale),
            widgets::WHOLE_TEXTURE,
            Color32::WHITE,
        );
        let (width, height) = self.sheet.pixels.dimensions();
        let shown = rect.size() / scale + vec2(side, side);
        for (x, y) in self.layout.cells((width.min(shown.x as u32), height.min(shown.y as u32))) {
            let cell = Rect::from_min_size(rect.min + vec2(x as f32, y as f32) * scale, vec2(side, side) * scale);
            painter.rect_stroke(cell, 0, (1.0, theme::ACCENT), StrokeKind::Inside);
        }
    }
}

impl Dialog for NewSheet {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        ui.heading("Cut the sheet into tiles");
        self.picture(ui);
        property(ui, "Name", |ui| first_field(ui, &mut self.name, ""));
        let Layout { tile_size, margin, spacing } = &mut self.layout;
        for (name, pixels, least) in [("Tile size", tile_size, 4), ("Margin", margin, 0), ("Spacing", spacing, 0)] {
            property(ui, name, |ui| ui.add(egui::DragValue::new(pixels).range(least..=256).speed(0.1).suffix(" px")));
        }
        widgets::advice(
            ui,
            "Each cell with anything on it becomes a tile. The picture is copied into the project, and reloads when you save it.",
        );
        error_line(ui, self.error.as_ref());
        let pressed = buttons(ui, &["Add", "Cancel", "Use as heights or overmap…"]);
        if pressed == Some(2) {
            workspace.open_dialog(ImportForm::new(workspace, &self.source));
        }
        if pressed == Some(0) {
            let Layout { tile_size, margin, spacing } = self.layout;
            let name = Some(self.name.trim().into());
            let command =
                commands::AddTileset { file: self.source.clone(), name, tile_size: Some(tile_size), margin, spacing };
            match workspace.editor.run("Add a tileset", command) {
                Ok(Effects { key: Some(key), .. }) => {
                    workspace.art_sources.insert(key.clone(), self.source.clone());
                    workspace.requests.tell_panels(PanelEvent::TilesetAdded(key));
                }
                Ok(_) => {}
                Err(refusal) => {
                    self.error = Some(refusal.0);
                    return false;
                }
            }
        }
        pressed.is_some()
    }
}
