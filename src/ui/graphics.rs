//! The one bridge between egui and the renderer.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState, WgpuConfiguration, WgpuSetup};
use egui::{Color32, Rect, TextureHandle, TextureId, TextureOptions, Ui};

use crate::render::{Art, Frame, Gpu, Handover, RenderError, Renderer, Still, Target, wgpu};
use crate::ui::job::Job;
use crate::ui::theme;
use crate::ui::widgets::{self, WHOLE_TEXTURE};
use crate::world::{Document, DocumentKey, Extent, Floor, LoadError, Prefab, PrefabId, Stamp, TileId, World};

/// Pixels, enough for a row of a list on a dense screen.
const THUMBNAIL_SIDE: i32 = 96;
const GHOST_SIDE: i32 = 256;
const STAMP_SIDE: i32 = 1024;
/// The least width, in points, of a view that shows load errors. In a narrower one they would cover the picture.
const ROOM_FOR_ERRORS: f32 = 420.0;
const MAX_PICTURES: usize = 400;

/// What a picture shows: one floor of a prefab, or with no floor the whole prefab from above. Then its longest
/// side in pixels.
type Subject = (PrefabId, Option<Floor>, i32);

struct Picture {
    /// The version that it shows, or is being drawn from.
    prefab: Arc<Prefab>,
    texture: Option<TextureHandle>,
    /// The frame that last asked for it.
    used: u64,
}

pub struct Graphics {
    pub gpu: Gpu,
    pub renderer: Renderer,
    pub handover: Handover,
    /// The seconds that animated tiles show in this frame. With none, they follow each view's own clock.
    pub clock: Option<f64>,
    state: RenderState,
    context: egui::Context,
    /// What the icons and pictures were made from.
    art: Arc<Art>,
    icons: HashMap<TileId, TextureHandle>,
    opaque: HashMap<TileId, bool>,
    sheets: HashMap<usize, Option<TextureHandle>>,
    pictures: HashMap<Subject, Picture>,
    picture_job: Option<Job<(Subject, Option<image::RgbaImage>)>>,
}

struct WhenPainting(Handover);

impl CallbackTrait for WhenPainting {
    fn finish_prepare(
        &self,
        _: &wgpu::Device,
        _: &wgpu::Queue,
        _: &mut wgpu::CommandEncoder,
        _: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        self.0.start();
        Vec::new()
    }

    fn paint(&self, _: egui::PaintCallbackInfo, _: &mut wgpu::RenderPass<'static>, _: &CallbackResources) {}
}

/// Video memory is taken in small blocks. The default ones are several times what the caches hold, and a chunk's
/// picture at full size then has a block of its own, which is given back with it.
pub fn configuration() -> WgpuConfiguration {
    let mut configuration = WgpuConfiguration::default();
    if let WgpuSetup::CreateNew(setup) = &mut configuration.wgpu_setup {
        setup.instance_descriptor.flags -= Gpu::UNWANTED_CHECKS;
        let memory_hints = wgpu::MemoryHints::Manual { suballocated_device_memory_block_size: 4 << 20..4 << 20 };
        setup.device_descriptor = Arc::new(move |adapter| wgpu::DeviceDescriptor {
            required_limits: Gpu::limits_for(adapter),
            memory_hints: memory_hints.clone(),
            ..Default::default()
        });
    }
    configuration
}

pub fn texture(context: &egui::Context, image: &image::RgbaImage) -> TextureHandle {
    let pixels = egui::ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], image);
    context.load_texture(
        "art",
        pixels,
        TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR },
    )
}

impl Graphics {
    pub fn new(state: &RenderState, context: &egui::Context, world: &World) -> Self {
        let gpu = Gpu { device: state.device.clone(), queue: state.queue.clone() };
        let mut renderer = Renderer::with_placeholders(&gpu, world);
        let waker = context.clone();
        renderer.on_progress(move || waker.request_repaint());
        Self {
            gpu,
            art: renderer.art().clone(),
            renderer,
            handover: Handover::default(),
            clock: None,
            state: state.clone(),
            context: context.clone(),
            icons: HashMap::new(),
            opaque: HashMap::new(),
            sheets: HashMap::new(),
            pictures: HashMap::new(),
            picture_job: None,
        }
    }

    /// Queues this frame's views, which go to the device together when egui begins to paint.
    pub fn end_frame(&mut self) {
        self.handover = self.renderer.end_window_frame();
        let callback = Callback::new_paint_callback(self.context.content_rect(), WhenPainting(self.handover.clone()));
        self.context.layer_painter(egui::LayerId::background()).add(callback);
    }

    /// Asks for a frame when the clock of animated tiles reaches a time.
    pub fn repaint_at(&self, due: Option<f64>) {
        if let Some((due, clock)) = due.zip(self.clock) {
            self.context.request_repaint_after(Duration::from_secs_f64((due - clock).max(0.0)));
        }
    }

    /// A second renderer on the same device.
    pub fn for_another(&self, world: &World) -> Self {
        Self::new(&self.state, &self.context, world)
    }

    /// Moves to an unrelated world.
    pub fn start_over(&mut self, world: &World) {
        *self = self.for_another(world);
    }

    /// Moves to an edited copy of the same world, and forgets whatever was made from art that has changed.
    pub fn follow(&mut self, world: &World) {
        self.renderer.set_world(world);
        if !Arc::ptr_eq(&self.art, self.renderer.art()) {
            self.art = self.renderer.art().clone();
            self.icons = HashMap::new();
            self.opaque = HashMap::new();
            self.sheets = HashMap::new();
            self.pictures = HashMap::new();
            self.picture_job = None;
        }
    }

    pub fn icon(&mut self, tile: TileId) -> &TextureHandle {
        self.icons.entry(tile).or_insert_with(|| texture(&self.context, &self.art.icon(tile)))
    }

    /// Whether nothing shows through a tile's first variant.
    pub fn is_opaque(&mut self, tile: TileId) -> bool {
        *self.opaque.entry(tile).or_insert_with(|| self.art.icon(tile).pixels().all(|pixel| pixel[3] == u8::MAX))
    }

    /// A whole sheet, by its index among the tilesets.
    pub fn sheet(&mut self, index: usize) -> Option<&TextureHandle> {
        let load = || self.art.sheet(index).map(|pixels| texture(&self.context, &pixels));
        self.sheets.entry(index).or_insert_with(load).as_ref()
    }

    pub fn thumbnail(&mut self, world: &World, id: PrefabId, floor: Option<Floor>) -> Option<&TextureHandle> {
        self.picture(world, (id, floor, THUMBNAIL_SIDE), world.prefab(id).ok()?)
    }

    /// A prefab from above, large enough to follow the pointer on the canvas.
    pub fn prefab_picture(&mut self, world: &World, id: PrefabId) -> Option<&TextureHandle> {
        self.picture(world, (id, None, GHOST_SIDE), world.prefab(id).ok()?)
    }

    /// A stamp has no id, so its address stands in for one. The cache holds the stamp, so the address is not reused.
    pub fn stamp_picture(&mut self, world: &World, stamp: &Stamp) -> Option<&TextureHandle> {
        let floor = Some(Floor::STREET)
            .filter(|_| stamp.extent != Extent::Stack && stamp.picture.content.placements().next().is_none());
        self.picture(
            world,
            (PrefabId::from_bits(Arc::as_ptr(&stamp.picture).addr() as u64), floor, STAMP_SIDE),
            &stamp.picture,
        )
    }

    /// Pictures are made one at a time in the background, so the result may be missing or out of date.
    fn picture(&mut self, world: &World, subject: Subject, prefab: &Arc<Prefab>) -> Option<&TextureHandle> {
        if let Some((done, image)) = Job::finish(&mut self.picture_job) {
            self.pictures
                .entry(done)
                .and_modify(|held| held.texture = image.map(|image| texture(&self.context, &image)));
            self.context.request_repaint();
        }
        let (id, floor, longest) = subject;
        let is_current = |drawn: &Arc<Prefab>| {
            let is_same_floor = |floor| {
                drawn.size == prefab.size && drawn.content.floors.get(&floor) == prefab.content.floors.get(&floor)
            };
            Arc::ptr_eq(drawn, prefab) || floor.is_some_and(is_same_floor)
        };
        let used = self.context.cumulative_frame_nr();
        if self.picture_job.is_none() && self.pictures.get(&subject).is_none_or(|held| !is_current(&held.prefab)) {
            if self.pictures.len() >= MAX_PICTURES {
                let oldest = self.pictures.iter().min_by_key(|(_, held)| held.used).map(|(&subject, _)| subject);
                oldest.into_iter().for_each(|oldest| _ = self.pictures.remove(&oldest));
            }
            let texture = self.pictures.remove(&subject).and_then(|held| held.texture);
            self.pictures.insert(subject, Picture { prefab: prefab.clone(), texture, used });
            let longest = longest.min(prefab.size.longest_side() * world.settings().tile_size as i32);
            let size = [prefab.size.width, prefab.size.height]
                .map(|tiles| (tiles * longest / prefab.size.longest_side()).max(1) as u32);
            let still = Still { area: prefab.size.rect(), prefab: Some(id), floor, size: Some(size), clock: 0.0 };
            let mut world = world.clone();
            let art = self.art.clone();
            world.put(DocumentKey::Prefab(id), Document::Prefab(prefab.clone()));
            self.picture_job = Some(Job::start(&self.context, move || (subject, still.draw(&world, &art, || {}).ok())));
        }
        let held = self.pictures.get_mut(&subject)?;
        held.used = used;
        held.texture.as_ref()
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

/// A view kept in an offscreen texture, and drawn again only when it, the world or an animated tile in it has changed.
pub struct Viewport<V> {
    surface: Option<Surface>,
    drawn: Option<(V, World)>,
    /// Whether it was drawn while animated tiles were playing.
    was_playing: bool,
    pub frame: Frame,
}

impl<V> Default for Viewport<V> {
    fn default() -> Self {
        Self { surface: None, drawn: None, was_playing: false, frame: Frame::default() }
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
        let prepared = self.resize(graphics, size);
        graphics.follow(world);
        let (Ok(()), Some(surface)) = (&prepared, &self.surface) else {
            let message = prepared.err().map(|error| error.to_string()).unwrap_or_default();
            widgets::tag(&ui.painter_at(rect), rect.center(), egui::Align2::CENTER_CENTER, &message, theme::WARNING);
            return;
        };
        let has_moved = self.frame.next_change.is_some_and(|due| {
            self.was_playing != graphics.clock.is_some() || graphics.clock.is_some_and(|clock| clock >= due)
        });
        if has_moved
            || !self.frame.is_complete
            || self.drawn.as_ref().is_none_or(|(drawn, of)| drawn != view || !of.is_same(world))
        {
            graphics.renderer.tile_clock = graphics.clock;
            self.frame = draw(&mut graphics.renderer, &surface.target);
            self.was_playing = graphics.renderer.tile_clock.take().is_some();
            self.drawn = Some((view.clone(), world.clone()));
        }
        graphics.repaint_at(self.frame.next_change);
        let painter = ui.painter_at(rect);
        painter.image(surface.texture, rect, WHOLE_TEXTURE, Color32::WHITE);
        if let Some(error) = self.frame.error.as_ref().filter(|_| rect.width() > ROOM_FOR_ERRORS) {
            let advice = match error {
                LoadError::Panicked { .. } => "Part of the world cannot be drawn. Your work can still be saved.",
                _ => "Part of the world cannot be shown or changed. Fix the file, and it is read again.",
            };
            let message = format!("{advice}\n{error}");
            widgets::tag(&painter, rect.center_bottom(), egui::Align2::CENTER_BOTTOM, &message, theme::WARNING);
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
            self.surface = Some(Surface { target, texture, state: graphics.state.clone() });
            self.drawn = None;
        }
        Ok(())
    }
}
