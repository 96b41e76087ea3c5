//! An import that has been run on a copy of the world, with pictures of what it made.

use anyhow::Result;
use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, Vec2};
use image::RgbaImage;

use crate::edit::command::context::Context;
use crate::edit::command::cursor::Cursor;
use crate::edit::history::log::Done;
use crate::import::{Import, ImportFile, Report};
use crate::progress::Progress;
use crate::render::{Art, Still};
use crate::ui::dialogs::form::error_line;
use crate::ui::{theme, widgets};
use crate::world::{PrefabId, TileRect, World};

/// In pixels, for a picture that fills the frame.
const LONGEST_SIDE: u32 = 960;
/// The most of the world that is drawn, if prefabs can be shown instead.
const MOST_CHUNKS: usize = 2500;
/// The most prefabs that are shown.
const MOST_PICTURES: usize = 12;

pub struct Preview {
    pub done: Done,
    pub report: Report,
    losses: Vec<String>,
    /// Each with what it shows.
    pictures: Vec<(String, TextureHandle)>,
}

fn draw(world: &World, art: &Art, area: TileRect, prefab: Option<PrefabId>, longest: u32) -> Result<RgbaImage> {
    let tiles = area.size();
    let side = tiles.longest_side().max(1) as u32;
    // A whole number of pixels to a tile keeps the art regular.
    let longest = if side <= longest { side * (longest / side).min(world.settings().tile_size) } else { longest };
    let size = [tiles.width, tiles.height].map(|tiles| (tiles as u32 * longest / side).max(1));
    Ok(Still { area, prefab, floor: None, size: Some(size), clock: 0.0 }.draw(world, art, || {})?)
}

/// The part of the world that changed, or else the first prefabs.
fn pictures(import: &Import, world: &World, report: &Report, progress: &Progress) -> Result<Vec<(String, RgbaImage)>> {
    if let Some(picture) = import.picture() {
        let longest = LONGEST_SIDE.min(picture.width().max(picture.height()));
        return Ok(vec![("The picture".into(), picture.thumbnail(longest, longest).into_rgba8())]);
    }
    let art = Art::load(world);
    if let Some(area) = report.area.filter(|area| report.prefabs.is_empty() || area.chunks().count() <= MOST_CHUNKS) {
        return Ok(vec![("The world afterwards".into(), draw(&world.planet(), &art, area, None, LONGEST_SIDE)?)]);
    }
    let longest = if report.prefabs.len() == 1 { LONGEST_SIDE } else { LONGEST_SIDE / 3 };
    let picture = |&id: &PrefabId| {
        progress.check_not_cancelled()?;
        let prefab = world.prefab(id)?;
        Ok((format!("The prefab {}", prefab.name), draw(world, &art, prefab.size.rect(), Some(id), longest)?))
    };
    report.prefabs.iter().take(MOST_PICTURES).map(picture).collect()
}

impl Preview {
    pub fn make(
        import: &Import,
        command: ImportFile,
        before: World,
        progress: &Progress,
        context: &egui::Context,
    ) -> Result<Self> {
        let run = |context: &mut Context| command.run_on(import, context, progress);
        let (done, report) = Done::run_with(Context::new(before, Cursor::default()), Box::new(command.clone()), run)?;
        let texture = |(name, picture): (String, RgbaImage)| {
            let size = [picture.width(), picture.height()].map(|side| side as usize);
            let options = TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };
            let texture = context.load_texture(&name, ColorImage::from_rgba_unmultiplied(size, &picture), options);
            (name, texture)
        };
        let pictures = pictures(import, &done.context.world, &report, progress)?.into_iter().map(texture).collect();
        Ok(Self { done, losses: report.digest(), report, pictures })
    }

    /// The frame keeps its size without a preview, so that nothing jumps when one comes.
    pub fn show_pictures(preview: Option<&Self>, ui: &mut Ui, is_current: bool) {
        let size = Vec2::new(ui.available_width(), (ui.available_height() * 0.58).round());
        let (frame, _) = ui.allocate_exact_size(size, egui::Sense::hover());
        ui.painter().rect_filled(frame, 4.0, ui.visuals().extreme_bg_color);
        let pictures = preview.map_or(&[][..], |preview| &preview.pictures);
        let columns = (pictures.len() as f32).sqrt().ceil().max(1.0) as usize;
        let inside = frame.shrink(theme::GAP / 2.0);
        let room = inside.size() / Vec2::new(columns as f32, pictures.len().div_ceil(columns).max(1) as f32);
        for (index, (name, texture)) in pictures.iter().enumerate() {
            let middle = inside.min + room * Vec2::new((index % columns) as f32 + 0.5, (index / columns) as f32 + 0.5);
            let scale = ((room - Vec2::splat(theme::GAP)) / texture.size_vec2()).min_elem();
            let rect = Rect::from_center_size(middle, texture.size_vec2() * scale);
            let tint = Color32::WHITE.gamma_multiply(if is_current { 1.0 } else { 0.4 });
            let image = egui::Image::new((texture.id(), rect.size())).tint(tint).alt_text(name);
            ui.place(rect, image).on_hover_text(name);
        }
    }

    pub fn show_report(&self, ui: &mut Ui) {
        ui.add(egui::Label::new(self.report.foreseen()).wrap());
        if self.losses.is_empty() {
            return widgets::advice(ui, "Everything is carried over.");
        }
        widgets::section(ui, "Not carried over as it was");
        let list = egui::ScrollArea::vertical().id_salt("losses").auto_shrink(false);
        list.show(ui, |ui| self.losses.iter().for_each(|loss| error_line(ui, Some(loss))));
    }
}
