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
use crate::world::{Floor, PrefabId, TilePos, TileRect, World};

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
    pictures: Vec<Picture>,
}

struct Picture {
    /// What it shows.
    name: String,
    art: TextureHandle,
    /// What blocks walking there, to lay over it.
    collision: Option<TextureHandle>,
}

/// A [`Picture`] before it is sent to the GPU.
type Drawn = (String, RgbaImage, Option<ColorImage>);

/// The blocked cells and the barriers of the street, unless the area is too large to make them out.
fn collision(world: &World, area: TileRect, prefab: Option<PrefabId>) -> Result<Option<ColorImage>> {
    const SIDE: i32 = 8;
    const MOST_TILES: i32 = 240;
    if area.size().longest_side() > MOST_TILES {
        return Ok(None);
    }
    let size = [area.size().width, area.size().height].map(|tiles| (tiles * SIDE) as usize);
    let mut picture = ColorImage::filled(size, Color32::TRANSPARENT);
    for pos in area.chunks() {
        let chunk =
            prefab.map_or_else(|| world.chunk_with_dynamic_pois(pos), |prefab| world.prefab_chunk(prefab, pos))?;
        let Some(tiles) = chunk.floor(Floor::STREET) else { continue };
        for at in area.intersection(pos.rect()).tiles() {
            let local = at.local();
            let has_tile = (0..world.catalog().layers().len()).any(|layer| tiles.tile(layer, local).is_some());
            let is_blocked = has_tile && !chunk.is_walkable(Floor::STREET, local);
            let [east, south] = [(1, 0), (0, 1)].map(|(x, y)| {
                let ways = [[local, local.offset(x, y)], [local.offset(x, y), local]];
                match ways.map(|[from, to]| chunk.bars_step(Floor::STREET, from, to)) {
                    [true, true] => Some(theme::BLOCKED.to_opaque()),
                    [false, false] => None,
                    _ => Some(theme::ONE_WAY),
                }
            });
            for pixel in TileRect::new(TilePos::ZERO, (SIDE, SIDE).into()).tiles() {
                let bar = east.filter(|_| pixel.x >= SIDE - 2).or(south.filter(|_| pixel.y >= SIDE - 2));
                let place = (at - area.min).scaled(SIDE) + pixel;
                if bar.is_some() || is_blocked {
                    // Many roofs are red, and none has white stripes.
                    let colour = match (bar, (pixel.x + pixel.y) % SIDE < 2) {
                        (Some(colour), _) => colour,
                        (None, true) => Color32::from_white_alpha(220),
                        (None, false) => theme::BLOCKED,
                    };
                    picture[(place.x as usize, place.y as usize)] = colour;
                }
            }
        }
    }
    Ok(Some(picture))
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
fn pictures(import: &Import, world: &World, report: &Report, progress: &Progress) -> Result<Vec<Drawn>> {
    if let Some(picture) = import.picture() {
        let longest = LONGEST_SIDE.min(picture.width().max(picture.height()));
        return Ok(vec![("The picture".into(), picture.thumbnail(longest, longest).into_rgba8(), None)]);
    }
    let art = Art::load(world);
    if let Some(area) = report.area.filter(|area| report.prefabs.is_empty() || area.chunks().count() <= MOST_CHUNKS) {
        let planet = world.planet();
        let picture = draw(&planet, &art, area, None, LONGEST_SIDE)?;
        return Ok(vec![("The world afterwards".into(), picture, collision(&planet, area, None)?)]);
    }
    let longest = if report.prefabs.len() == 1 { LONGEST_SIDE } else { LONGEST_SIDE / 3 };
    let picture = |&id: &PrefabId| {
        progress.check_not_cancelled()?;
        let prefab = world.prefab(id)?;
        let picture = draw(world, &art, prefab.size.rect(), Some(id), longest)?;
        Ok((format!("The prefab {}", prefab.name), picture, collision(world, prefab.size.rect(), Some(id))?))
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
        let texture = |(name, picture, collision): Drawn| {
            let size = [picture.width(), picture.height()].map(|side| side as usize);
            let options = TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };
            let art = context.load_texture(&name, ColorImage::from_rgba_unmultiplied(size, &picture), options);
            let collision = collision.map(|cells| context.load_texture("Collision", cells, options));
            Picture { name, art, collision }
        };
        let pictures = pictures(import, &done.context.world, &report, progress)?.into_iter().map(texture).collect();
        Ok(Self { done, losses: report.digest(), report, pictures })
    }

    /// The frame keeps its size without a preview, so that nothing jumps when one comes.
    pub fn show_pictures(preview: Option<&Self>, ui: &mut Ui, is_current: bool, shows_collision: bool) {
        let size = Vec2::new(ui.available_width(), (ui.available_height() * 0.58).round());
        let (frame, _) = ui.allocate_exact_size(size, egui::Sense::hover());
        ui.painter().rect_filled(frame, 4.0, ui.visuals().extreme_bg_color);
        let pictures = preview.map_or(&[][..], |preview| &preview.pictures);
        let columns = (pictures.len() as f32).sqrt().ceil().max(1.0) as usize;
        let inside = frame.shrink(theme::GAP / 2.0);
        let room = inside.size() / Vec2::new(columns as f32, pictures.len().div_ceil(columns).max(1) as f32);
        for (index, Picture { name, art: texture, collision }) in pictures.iter().enumerate() {
            let middle = inside.min + room * Vec2::new((index % columns) as f32 + 0.5, (index / columns) as f32 + 0.5);
            let scale = ((room - Vec2::splat(theme::GAP)) / texture.size_vec2()).min_elem();
            let rect = Rect::from_center_size(middle, texture.size_vec2() * scale);
            let tint = Color32::WHITE.gamma_multiply(if is_current { 1.0 } else { 0.4 });
            let image = egui::Image::new((texture.id(), rect.size())).tint(tint).alt_text(name);
            ui.place(rect, image).on_hover_text(name);
            if let Some(collision) = collision.as_ref().filter(|_| shows_collision) {
                egui::Image::new((collision.id(), rect.size())).tint(tint).paint_at(ui, rect);
            }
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
