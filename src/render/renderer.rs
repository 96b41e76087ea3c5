//! The renderer, and the caches that it keeps between frames.

use std::sync::Arc;

use super::art::Art;
use super::backdrop_textures::Backdrops;
use super::draw_list::DrawList;
use super::entities::{Hulls, Sprites};
use super::frame::{Drew, Frame};
use super::frame_gate::FrameGate;
use super::gpu::{Gpu, RenderError, Target};
use super::handover::Handover;
use super::nearby::Nearby;
use super::pipeline::Pipeline;
use super::scene_cache::SceneCache;
use crate::scene::Massing;
use crate::world::{Chunk, ChunkPos, Floor, PlacedEntity, World};

/// Draws one world. It caches chunks and their pictures, up to a limit on memory.
pub struct Renderer {
    pub(super) pipeline: Pipeline,
    pub(super) scene_cache: SceneCache,
    pub(super) sprites: Sprites,
    pub(super) backdrops: Backdrops,
    pub(super) hulls: Hulls,
    pub(super) near_plan: Nearby,
    pub(super) near_camera: Nearby,
    /// A game's own entities, which take the place of the world's.
    pub(super) given: Option<Arc<[PlacedEntity]>>,
    /// The seconds that animated tiles show, if they do not follow the view's clock.
    pub(crate) tile_clock: Option<f64>,
    handover: Handover,
}

impl Renderer {
    /// Makes a renderer for a world. It fails if the world's art cannot be read.
    pub fn new(gpu: &Gpu, world: &World) -> Result<Self, RenderError> {
        let renderer = Self::with_placeholders(gpu, world);
        renderer.art().verify()?;
        Ok(renderer)
    }

    /// Like [`Self::new`], but art that cannot be read is drawn as a chequerboard.
    pub(crate) fn with_placeholders(gpu: &Gpu, world: &World) -> Self {
        let pipeline = Pipeline::new(gpu);
        Self {
            scene_cache: SceneCache::new(world, pipeline.uploader.clone()),
            sprites: Sprites::new(&pipeline.uploader),
            backdrops: Backdrops::default(),
            hulls: Hulls::default(),
            near_plan: Nearby::default(),
            near_camera: Nearby::default(),
            given: None,
            tile_clock: None,
            handover: Handover::default(),
            pipeline,
        }
    }

    /// Calls `waker`, from any thread, whenever background work has made a better frame possible.
    pub fn on_progress(&mut self, waker: impl Fn() + Send + Sync + 'static) {
        let waker = Arc::new(waker);
        self.near_plan.set_waker(waker.clone());
        self.near_camera.set_waker(waker.clone());
        self.scene_cache.set_waker(waker);
    }

    /// The world that it draws.
    pub fn world(&self) -> &World {
        self.scene_cache.world()
    }

    /// Switches to a later version of the same world. Only the chunks that changed are baked again.
    pub fn set_world(&mut self, world: &World) {
        if !world.is_same(self.world()) {
            let art = self.art().clone();
            self.scene_cache.set_world(world);
            if !Arc::ptr_eq(&art, self.art()) {
                self.sprites.clear();
                self.hulls = Hulls::default();
            }
        }
    }

    /// Draws these entities in the depth view, such as those that a game has moved, instead of the world's own.
    pub fn show_entities(&mut self, entities: Option<Arc<[PlacedEntity]>>) {
        self.given = entities;
    }

    /// Starts a frame of the editor's window. Until [`Self::end_window_frame`], live views are collected so that they
    /// are submitted together, and an edit shows one frame later.
    pub(crate) fn begin_window_frame(&mut self) {
        // A hidden window paints nothing, so the last frame's handover may never have been started.
        self.handover.start();
        self.scene_cache.begin_window_frame();
    }

    pub(crate) fn end_window_frame(&mut self) -> Handover {
        let submit = self.pipeline.finish();
        let rebake = self.scene_cache.end_window_frame();
        let gate = FrameGate::of_this_thread();
        self.handover = Handover::new(move || {
            submit();
            gate.open();
            rebake.into_iter().for_each(|start| start());
        });
        self.handover.clone()
    }

    /// Submits the views that have been collected, without waiting for the window's frame to end.
    pub(crate) fn submit(&mut self) {
        self.pipeline.finish()();
    }

    pub(crate) fn art(&self) -> &Arc<Art> {
        &self.scene_cache.baker.art
    }

    /// How many times it has painted cells of a floor.
    #[cfg(all(test, feature = "editor"))]
    pub(crate) fn paintings(&self) -> u64 {
        self.scene_cache.baker.paintings.load(std::sync::atomic::Ordering::Relaxed)
    }

    /// Evicts each chunk's cells as soon as no view uses them.
    #[cfg(all(test, feature = "editor"))]
    pub(crate) fn keep_no_spare_chunks(&mut self) {
        self.scene_cache.chunks = super::cache::Cache::new(0);
    }

    /// A chunk and its buildings' shapes, if it is in the cache. The position wraps.
    pub fn cached_chunk(&self, pos: ChunkPos) -> Option<(&Chunk, &Massing)> {
        self.scene_cache.chunk(pos).map(|composed| (&composed.chunk, &composed.massing))
    }

    /// A chunk of the current world, if it is in the cache. The position wraps.
    #[cfg(feature = "editor")]
    pub(crate) fn fresh_chunk(&self, pos: ChunkPos) -> Option<&Chunk> {
        self.scene_cache.fresh_chunk(self.world().size().wrap_chunk(pos)).map(|composed| &composed.chunk)
    }

    pub(super) fn finish_frame(&mut self, list: &DrawList, target: &Target, drew: Vec<(Floor, Drew)>) -> Frame {
        self.pipeline.draw(list, target);

        if !self.scene_cache.is_in_window() {
            self.submit();
        }
        let bug = self.near_camera.bug.take().or(self.near_plan.bug.take());
        Frame {
            is_complete: self.scene_cache.is_complete,
            error: self.scene_cache.error.take().or(bug.map(Into::into)),
            drew,
            next_change: list.next_change,
            _hold: Some(self.scene_cache.end_frame()),
        }
    }
}
