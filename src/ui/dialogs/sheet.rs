//! Saying how a sheet is cut into tiles, over a picture of the cuts.

use std::path::{Path, PathBuf};

use egui::{Color32, Rect, StrokeKind, TextureHandle, Ui, vec2};

use super::form::{WIDTH, buttons, error_line, first_field};
use super::import::ImportForm;
use crate::edit::command::context::Effects;
use crate::edit::commands;
use crate::edit::primitives::art_file::ArtFile;
use crate::edit::primitives::sheets::Layout;
use crate::ui::widgets::{self, property};
use crate::ui::workspace::{Dialog, PanelEvent, Workspace};
use crate::ui::{graphics, theme};
use crate::world::{Key, Tileset};

const PICTURE_HEIGHT: f32 = 220.0;
/// Tiles along the longer side of the part that is shown.
const TILES_SHOWN: f32 = 16.0;

pub struct NewSheet {
    source: PathBuf,
    texture: TextureHandle,
    is_animated: bool,
    name: String,
    layout: Layout,
    error: Option<String>,
}

impl NewSheet {
    pub fn new(workspace: &Workspace, source: &Path, file: &ArtFile) -> Self {
        Self {
            source: source.into(),
            texture: graphics::texture(&workspace.context, &file.sheet.pixels),
            is_animated: file.is_animated(),
            name: source.file_stem().unwrap_or_default().to_string_lossy().into(),
            layout: Layout::usual(workspace.editor.world()),
            error: None,
        }
    }
}

/// The corner of a sheet, with the cuts drawn on it.
fn picture(ui: &mut Ui, texture: &TextureHandle, layout: Layout) {
    let (rect, _) = ui.allocate_exact_size(vec2(WIDTH, PICTURE_HEIGHT), egui::Sense::hover());
    let painter = ui.painter_at(rect);
    let side = layout.tile_size as f32;
    let scale = (rect.size() / texture.size_vec2()).min_elem().max(WIDTH / (TILES_SHOWN * side));
    painter.rect_filled(rect, 0, theme::BACKDROP);
    painter.image(
        texture.id(),
        Rect::from_min_size(rect.min, texture.size_vec2() * scale),
        widgets::WHOLE_TEXTURE,
        Color32::WHITE,
    );
    let (width, height): (u32, u32) = texture.size().map(|side| side as u32).into();
    let shown = rect.size() / scale + vec2(side, side);
    for (x, y) in layout.cells((width.min(shown.x as u32), height.min(shown.y as u32))) {
        let cell = Rect::from_min_size(rect.min + vec2(x as f32, y as f32) * scale, vec2(side, side) * scale);
        painter.rect_stroke(cell, 0, (1.0, theme::ACCENT), StrokeKind::Inside);
    }
}

fn layout_fields(ui: &mut Ui, layout: &mut Layout) {
    let Layout { tile_size, margin, spacing } = layout;
    for (name, pixels, least) in [("Tile size", tile_size, 4), ("Margin", margin, 0), ("Spacing", spacing, 0)] {
        property(ui, name, |ui| ui.add(egui::DragValue::new(pixels).range(least..=256).speed(0.1).suffix(" px")));
    }
}

impl Dialog for NewSheet {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        ui.heading("Cut the sheet into tiles");
        picture(ui, &self.texture, self.layout);
        property(ui, "Name", |ui| first_field(ui, &mut self.name, ""));
        layout_fields(ui, &mut self.layout);
        widgets::advice(
            ui,
            "Each cell with anything on it becomes a tile. The picture is copied into the project, and reloads when you save it.",
        );
        if self.is_animated {
            widgets::advice(ui, "The cells that change within a tag become animated tiles.");
        }
        error_line(ui, self.error.as_ref());
        let pressed = buttons(ui, &["Add", "Cancel", "Use as heights or overmap…"]);
        if pressed == Some(2) {
            workspace.open_dialog(ImportForm::new(workspace, std::slice::from_ref(&self.source)));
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

/// Cuts a sheet that the project already has.
pub struct Recut {
    tileset: Key,
    name: String,
    texture: TextureHandle,
    layout: Layout,
    error: Option<String>,
}

impl Recut {
    pub fn new(key: &Key, tileset: &Tileset, texture: TextureHandle) -> Self {
        Self { tileset: key.clone(), name: tileset.name.clone(), texture, layout: Layout::of(tileset), error: None }
    }
}

impl Dialog for Recut {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        ui.heading(format!("Cut {} again", self.name));
        picture(ui, &self.texture, self.layout);
        layout_fields(ui, &mut self.layout);
        widgets::advice(
            ui,
            "A tile that you have named, changed or painted with keeps its column and row. The others are made again.",
        );
        error_line(ui, self.error.as_ref());
        let pressed = buttons(ui, &["Cut", "Cancel"]);
        if pressed == Some(0) {
            let [tile_size, margin, spacing] =
                [self.layout.tile_size, self.layout.margin, self.layout.spacing].map(Some);
            let command = commands::CutTileset { tileset: self.tileset.clone(), tile_size, margin, spacing };
            self.error =
                workspace.editor.run(&format!("Cut {} again", self.name), command).err().map(|refusal| refusal.0);
            return self.error.is_none();
        }
        pressed.is_some()
    }
}
