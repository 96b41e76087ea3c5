//! Saying how a new sheet is cut into tiles, over a picture of the cuts.

use std::path::{Path, PathBuf};

use egui::{Color32, Rect, StrokeKind, TextureHandle, Ui, vec2};

use super::form::{WIDTH, buttons, error_line, first_field};
use super::import::ImportForm;
use crate::edit::sheets::{self, Cutting, Sheet};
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
    cutting: Cutting,
    error: Option<String>,
}

impl NewSheet {
    pub fn new(workspace: &Workspace, source: &Path, sheet: Sheet) -> Self {
        Self {
            source: source.into(),
            texture: graphics::texture(&workspace.context, &sheet.pixels),
            sheet,
            name: source.file_stem().unwrap_or_default().to_string_lossy().into(),
            cutting: Cutting { tile_size: workspace.editor.world().settings().tile_size, margin: 0, spacing: 0 },
            error: None,
        }
    }

    fn picture(&self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(vec2(WIDTH, PICTURE_HEIGHT), egui::Sense::hover());
        let painter = ui.painter_at(rect);
        let side = self.cutting.tile_size as f32;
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
        for (x, y) in self.cutting.cells((width.min(shown.x as u32), height.min(shown.y as u32))) {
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
        let Cutting { tile_size, margin, spacing } = &mut self.cutting;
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
            match workspace
                .editor
                .history
                .apply("Add a tileset", |world| sheets::add(world, self.name.trim(), &self.sheet, self.cutting))
            {
                Ok(key) => {
                    workspace.art_sources.insert(key.clone(), self.source.clone());
                    workspace.requests.tell_panels(PanelEvent::TilesetAdded(key));
                }
                Err(refusal) => {
                    self.error = Some(refusal.0);
                    return false;
                }
            }
        }
        pressed.is_some()
    }
}
