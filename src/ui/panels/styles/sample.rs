//! Pictures of what a style builds. They are made in the background, so they follow the form without holding it up.

use std::sync::Arc;

use egui::{Align, Align2, Layout, Rect, RichText, Sense, TextureHandle, Ui, vec2};
use lucide_icons::Icon;

use super::close_up::CloseUp;
use super::page::{Page, Staged};
use super::stage;
use crate::edit::outcome::{Outcome, Refusal};
use crate::render::{Art, Still};
use crate::ui::query::{Change, Query, QueryCache};
use crate::ui::workspace::Workspace;
use crate::ui::{graphics, theme, widgets};
use crate::world::{Document, DocumentKey, Key, World};

/// Pixels along the longest side of a picture in the list, and of one beside the form.
const THUMBNAIL_SIDE: u32 = 96;
const SIDE: u32 = 768;
/// The same for the picture that a close-up shows a part of. Every graphics card takes a texture of this size.
const DETAIL_SIDE: u32 = 2048;
const CAPTION: f32 = 18.0;

/// A thumbnail follows only its own style. A full sample follows the tiles, prefabs and other styles too.
#[derive(Clone)]
pub struct Sampling<const IS_THUMBNAIL: bool> {
    page: &'static Page,
    key: Key,
    style: Document,
    seed: u64,
    art: Arc<Art>,
    context: egui::Context,
}

impl<const IS_THUMBNAIL: bool> PartialEq for Sampling<IS_THUMBNAIL> {
    fn eq(&self, other: &Self) -> bool {
        (&self.key, self.seed, &self.style) == (&other.key, other.seed, &other.style)
            && Arc::ptr_eq(&self.art, &other.art)
    }
}

pub struct Sample {
    pub staged: Staged,
    /// One for each view.
    pub pictures: Vec<TextureHandle>,
    /// The first view at a larger scale, for a close-up.
    detail: Option<TextureHandle>,
}

impl<const IS_THUMBNAIL: bool> Sampling<IS_THUMBNAIL> {
    pub fn new(ui: &Ui, workspace: &Workspace, page: &'static Page, key: &Key, seed: u64) -> Option<Self> {
        let style = workspace.editor.world().document(&page.kind.document_key(key.clone())).ok()??.clone();
        // Styles that are much alike would otherwise make the same choices, and look the same in the list.
        let seed = seed.wrapping_add(crc32fast::hash(key.as_str().as_bytes()).into());
        let art = workspace.graphics.renderer.art().clone();
        Some(Self { page, key: key.clone(), style, seed, art, context: ui.ctx().clone() })
    }

    fn take(&self, project: &World) -> Outcome<Sample> {
        let mut world = stage::of(project)?;
        let staged = (self.page.stage)(&mut world, &self.key, self.seed)?;
        let (side, views) = if IS_THUMBNAIL { (THUMBNAIL_SIDE, 1) } else { (SIDE, usize::MAX) };
        let tiles = staged.area.size();
        let picture = |&(_, floor): &(_, _), side: u32| {
            let scale = (side / tiles.longest_side().max(1) as u32).clamp(1, world.settings().tile_size);
            let size = Some([tiles.width, tiles.height].map(|tiles| tiles as u32 * scale));
            let image =
                Still { area: staged.area, prefab: None, floor, size, clock: 0.0 }.draw(&world, &self.art, || {});
            Ok(graphics::texture(&self.context, &image.map_err(|error| Refusal(error.to_string()))?))
        };
        let pictures = staged.views.iter().take(views).map(|view| picture(view, side)).collect::<Outcome<_>>()?;
        let enlarged = staged.views.first().filter(|_| staged.has_close_up && !IS_THUMBNAIL);
        let detail = enlarged.map(|view| picture(view, DETAIL_SIDE)).transpose()?;
        Ok(Sample { staged, pictures, detail })
    }
}

impl<const IS_THUMBNAIL: bool> Query for Sampling<IS_THUMBNAIL> {
    type Answer = Outcome<Sample>;
    const IGNORES: Change = if IS_THUMBNAIL { Change::Structure } else { Change::Entities };

    fn answer(&self, world: &World) -> Outcome<Sample> {
        self.take(world)
    }
}

/// The sample beside the form.
#[derive(Default)]
pub struct LiveSample {
    pub cache: QueryCache<Sampling<false>>,
    seed: u64,
    /// The style that the cache is for.
    shown: Option<DocumentKey>,
    close_up: CloseUp,
}

fn warn(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(format!("{text}.")).color(theme::WARNING)).wrap());
}

impl LiveSample {
    /// A style's last sample stays until the next is ready, so that dragging a number does not flicker.
    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace, page: &'static Page, key: &Key) {
        let style = Some(page.kind.document_key(key.clone()));
        if self.shown != style {
            *self = Self { seed: self.seed, shown: style, ..Self::default() };
        }
        let sampling = Sampling::new(ui, workspace, page, key, self.seed);
        let answer = sampling.and_then(|sampling| self.cache.get(ui.ctx(), workspace.editor.world(), &sampling));
        let sample = answer.as_deref().and_then(|answer| answer.as_ref().ok());
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), theme::ROW),
            Layout::right_to_left(Align::Center),
            |ui| {
                let button =
                    ui.button((widgets::icon_text(Icon::Dices), "Another sample")).accessible_name("Another sample");
                self.seed += u64::from(button.on_hover_text("Build the sample again from another seed").clicked());
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let caption = sample.map_or("Sample", |sample| &sample.staged.caption);
                    ui.add(egui::Label::new(RichText::new(caption).color(theme::TEXT_WEAK)).truncate());
                });
            },
        );
        match answer.as_deref() {
            Some(Ok(sample)) => {
                sample.staged.notes.iter().for_each(|note| warn(ui, note));
                pictures(ui, sample, &mut self.close_up);
            }
            Some(Err(refusal)) => warn(ui, refusal.0.trim_end_matches('.')),
            None => widgets::advice(ui, "Building…"),
        }
    }
}

/// Lays the pictures out in as many columns as shows them largest.
fn pictures(ui: &mut Ui, Sample { staged, pictures, detail }: &Sample, close_up: &mut CloseUp) {
    let sense = if detail.is_some() { Sense::click_and_drag() } else { Sense::hover() };
    let (room, response) = ui.allocate_exact_size(ui.available_size().max(vec2(1.0, 1.0)), sense);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Sample of the style"));
    let painter = ui.painter_at(room);
    painter.rect_filled(room, theme::RADIUS, theme::BACKDROP);
    let Some(first) = pictures.first() else { return };
    if let Some(detail) = detail {
        return close_up.show(&painter, &response.on_hover_cursor(egui::CursorIcon::Grab), first, detail);
    }
    let room = room.shrink(theme::GAP / 2.0);
    let margin = vec2(theme::GAP, theme::GAP + CAPTION);
    let grid = |columns: usize| vec2(columns as f32, pictures.len().div_ceil(columns) as f32);
    let scale = |columns: &usize| ((room.size() / grid(*columns) - margin) / first.size_vec2()).min_elem().max(0.0);
    let columns = (1..=pictures.len()).max_by(|a, b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
    let size = first.size_vec2() * scale(&columns);
    let corner = room.center() - (size + margin) * grid(columns) / 2.0 + vec2(theme::GAP, theme::GAP) / 2.0;
    for (index, (picture, (caption, _))) in pictures.iter().zip(&staged.views).enumerate() {
        let at = corner + (size + margin) * vec2((index % columns) as f32, (index / columns) as f32);
        painter.text(at, Align2::LEFT_TOP, caption, theme::SMALL, theme::TEXT_WEAK);
        widgets::fitted(&painter, picture, Rect::from_min_size(at + vec2(0.0, CAPTION), size));
    }
}
