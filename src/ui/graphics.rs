//! The one bridge between egui and the renderer.

use std::collections::HashMap;

use eframe::egui_wgpu::RenderState;
use egui::{Color32, Rect, TextureHandle, TextureId, TextureOptions, Ui};

use super::job::Job;
use super::widgets::WHOLE_TEXTURE;
use crate::render::{Frame, Gpu, RenderError, Renderer, Still, Target, wgpu};
use crate::world::{Prefab, PrefabId, TileId, World};

const THUMBNAIL_SIDE: i32 = 256;

pub struct Graphics {
    pub gpu: Gpu,
    pub renderer: Renderer,
    state: RenderState,
    context: egui::Context,
    icons: HashMap<TileId, TextureHandle>,
    thumbnails: HashMap<PrefabId, (std::sync::Arc<Prefab>, Option<TextureHandle>)>,
    thumbnail_job: Option<Job<(PrefabId, Option<image::RgbaImage>)>>,
}

fn texture(context: &egui::Context, image: &image::RgbaImage) -> TextureHandle {
    let pixels = egui::ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], image);
    context.load_texture(
        "art",
        pixels,
        TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR },
    )
}

fn renderer(gpu: &Gpu, context: &egui::Context, world: &World) -> Result<Renderer, RenderError> {
    let (mut renderer, context) = (Renderer::new(gpu, world)?, context.clone());
    renderer.on_progress(move || context.request_repaint());
    Ok(renderer)
}

impl Graphics {
    pub fn new(state: &RenderState, context: &egui::Context, world: &World) -> Result<Self, RenderError> {
        let gpu = Gpu { device: state.device.clone(), queue: state.queue.clone() };
        let renderer = renderer(&gpu, context, world)?;
        Ok(Self {
            gpu,
            renderer,
            state: state.clone(),
            context: context.clone(),
            icons: HashMap::new(),
            thumbnails: HashMap::new(),
            thumbnail_job: None,
        })
    }

    /// Moves to an unrelated world.
    pub fn start_over(&mut self, world: &World) -> Result<(), RenderError> {
        *self = Self::new(&self.state, &self.context, world)?;
        Ok(())
    }

    pub fn icon(&mut self, tile: TileId) -> &TextureHandle {
        self.icons.entry(tile).or_insert_with(|| texture(&self.context, &self.renderer.art().icon(tile)))
    }

    /// A prefab from above. Pictures are made one at a time in the background, so it may be late or old.
    pub fn thumbnail(&mut self, world: &World, id: PrefabId) -> Option<&TextureHandle> {
        if let Some((done, image)) = Job::finish(&mut self.thumbnail_job) {
            self.thumbnails.entry(done).and_modify(|held| held.1 = image.map(|image| texture(&self.context, &image)));
        }
        let prefab = world.prefab(id).ok()?;
        if self.thumbnail_job.is_none()
            && self.thumbnails.get(&id).is_none_or(|(drawn, _)| !std::sync::Arc::ptr_eq(drawn, prefab))
        {
            self.thumbnails.entry(id).or_insert((prefab.clone(), None)).0 = prefab.clone();
            let side = |tiles: i32| (tiles * THUMBNAIL_SIDE / prefab.size.longest_side()).max(1) as u32;
            let still = Still {
                area: prefab.size.rect(),
                prefab: Some(id),
                floor: None,
                size: Some([side(prefab.size.width), side(prefab.size.height)]),
            };
            let (world, art) = (world.clone(), self.renderer.art().clone());
            self.thumbnail_job = Some(Job::start(&self.context, move || (id, still.draw(&world, &art, || {}).ok())));
        }
        self.thumbnails.get(&id)?.1.as_ref()
    }
}

/// A target that egui can show.
struct Surface {
    target: Target,
    texture: TextureId,
    state: RenderState,
}

impl Drop for Surface {
    fn drop(&mut self) {
        self.state.renderer.write().free_texture(&self.texture);
    }
}

/// A view kept in an offscreen texture, and drawn again only when it or the world has changed.
pub struct Viewport<V> {
    surface: Option<Surface>,
    drawn: Option<(V, World)>,
    pub frame: Frame,
}

impl<V> Default for Viewport<V> {
    fn default() -> Self {
        Self { surface: None, drawn: None, frame: Frame::default() }
    }
}

impl<V: Clone + PartialEq> Viewport<V> {
    pub fn target(&self) -> Option<&Target> {
        self.surface.as_ref().map(|surface| &surface.target)
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        graphics: &mut Graphics,
        rect: Rect,
        (view, world): (&V, &World),
        draw: impl FnOnce(&mut Renderer, &Target) -> Frame,
    ) {
        let size = [rect.width(), rect.height()].map(|points| ((points * ui.pixels_per_point()).round() as u32).max(1));
        let prepared = self.resize(graphics, size).and_then(|()| graphics.renderer.set_world(world));
        let (Ok(()), Some(surface)) = (&prepared, &self.surface) else {
            let message = prepared.err().map(|error| error.to_string()).unwrap_or_default();
            super::widgets::tag(
                &ui.painter_at(rect),
                rect.center(),
                egui::Align2::CENTER_CENTER,
                &message,
                super::theme::WARNING,
            );
            return;
        };
        if !self.frame.is_complete || self.drawn.as_ref().is_none_or(|(drawn, of)| drawn != view || !of.is_same(world))
        {
            self.frame = draw(&mut graphics.renderer, &surface.target);
            self.drawn = Some((view.clone(), world.clone()));
        }
        let painter = ui.painter_at(rect);
        painter.image(surface.texture, rect, WHOLE_TEXTURE, Color32::WHITE);
        if let Some(error) = &self.frame.error {
            let message = format!(
                "Part of the world cannot be shown or changed. Mend the file, then open the project again.\n{error}"
            );
            super::widgets::tag(
                &painter,
                rect.center_bottom(),
                egui::Align2::CENTER_BOTTOM,
                &message,
                super::theme::WARNING,
            );
        }
    }

    fn resize(&mut self, graphics: &Graphics, size: [u32; 2]) -> Result<(), RenderError> {
        if self.target().is_none_or(|target| target.size() != size) {
            let target = Target::new(&graphics.gpu, size)?;
            let texture = graphics.state.renderer.write().register_native_texture(
                &graphics.gpu.device,
                target.view(),
                wgpu::FilterMode::Nearest,
            );
            (self.surface, self.drawn) = (Some(Surface { target, texture, state: graphics.state.clone() }), None);
        }
        Ok(())
    }
}
