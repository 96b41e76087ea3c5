//! The renderer, and the caches that it keeps between frames.

use std::collections::HashMap;
use std::sync::Arc;

use super::art::Art;
use super::backdrop_textures::Backdrops;
use super::draw_list::{DrawList, Sampling};
use super::entities::Sprites;
use super::error::RenderError;
use super::frame::{Drew, Frame};
use super::frame_gate::FrameGate;
use super::game_actors::{GameActors, SpriteImage};
use super::gpu::{Gpu, Target};
use super::handover::Handover;
use super::hull::Hull;
use super::nearby::Nearby;
use super::recorder::Recorder;
use super::scene_cache::{Patience, SceneCache};
use super::texture::Uploader;
use crate::scene::{Massing, VesselPose};
use crate::world::{Chunk, ChunkPos, Floor, PlacedEntity, Prefab, PrefabId, World};

/// A vessel's picture, with the prefab that it was made from.
type DrawnHull = (Arc<Prefab>, Option<Arc<Hull>>);

/// The vessel that the camera is aboard, and the caches of its own world.
pub(super) struct Decks {
    pub vessel: VesselPose,
    scene_cache: SceneCache,
    near_camera: Nearby,
}

/// Draws one world. It caches chunks and their pictures, up to a limit on memory.
pub struct Renderer {
    pub(super) recorder: Recorder,
    pub(super) uploader: Uploader,
    pub(super) scene_cache: SceneCache,
    pub(super) sprites: Sprites,
    pub(super) backdrops: Backdrops,
    pub(super) hulls: HashMap<PrefabId, DrawnHull>,
    pub(super) decks: Option<Decks>,
    is_software: bool,
    pub(super) near_plan: Nearby,
    pub(super) near_camera: Nearby,
    /// A game's own entities, which take the place of the world's.
    pub(super) given: Option<Arc<[PlacedEntity]>>,
    pub(super) game_actors: GameActors,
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
        let (recorder, uploader) = Recorder::new(gpu);
        Self {
            scene_cache: SceneCache::new(world, uploader.clone()),
            sprites: Sprites::new(&uploader),
            backdrops: Backdrops::default(),
            hulls: HashMap::new(),
            decks: None,
            is_software: gpu.is_software(),
            near_plan: Nearby::default(),
            near_camera: Nearby::default(),
            given: None,
            game_actors: GameActors::default(),
            tile_clock: None,
            handover: Handover::default(),
            uploader,
            recorder,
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
            if world.settings().effects != self.world().settings().effects {
                self.hulls.clear();
            }
            let art = self.art().clone();
            self.scene_cache.set_world(world);
            if !Arc::ptr_eq(&art, self.art()) {
                self.sprites.clear();
                self.hulls.clear();
            }
        }
    }

    /// Draws these entities in the depth view, such as those that a game has moved, instead of the world's own.
    pub fn show_entities(&mut self, entities: Option<Arc<[PlacedEntity]>>) {
        self.given = entities;
    }

    /// Draws a game's own sprites and changed entities among the world's, until it is next called.
    pub fn show_actors(&mut self, actors: GameActors) {
        self.game_actors = actors;
    }

    /// Puts the picture of a game's own sprite on the device.
    pub fn load_sprite(&self, image: &image::RgbaImage) -> SpriteImage {
        SpriteImage::new(image, &self.uploader)
    }

    /// Draws the depth view from aboard a vessel in the air, given the world of its decks and where it is. A view's
    /// position and floor are then those on the decks, and the renderer's own world shows below.
    pub fn show_decks(&mut self, aboard: Option<(&World, VesselPose)>) {
        let held = self.decks.take();
        self.decks = aboard.map(|(world, vessel)| {
            let Some(mut decks) = held else {
                let scene_cache = SceneCache::with_baker(self.scene_cache.baker.for_another(world));
                return Decks { vessel, scene_cache, near_camera: Nearby::default() };
            };
            if !world.is_same(decks.scene_cache.world()) {
                decks.scene_cache.set_world(world);
            }
            Decks { vessel, ..decks }
        });
    }

    /// Does some work with the world of the decks in place of its own.
    pub(super) fn on_decks<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let swap = |renderer: &mut Self| {
            if let Some(decks) = &mut renderer.decks {
                std::mem::swap(&mut decks.scene_cache, &mut renderer.scene_cache);
                std::mem::swap(&mut decks.near_camera, &mut renderer.near_camera);
            }
        };
        swap(self);
        let result = work(self);
        let error = self.scene_cache.error.take();
        swap(self);
        self.scene_cache.error = self.scene_cache.error.take().or(error);
        result
    }

    /// A live view on a GPU filters enlarged art, so that it never crawls. A picture that is waited for does not, so that
    /// it is the same on every adapter.
    pub(super) fn enlarged_sampling(&self) -> Sampling {
        if self.is_software || self.scene_cache.patience == Patience::Wait { Sampling::Point } else { Sampling::Crisp }
    }

    /// Starts a frame of the editor's window. Until [`Self::end_window_frame`], live views are collected so that they
    /// are submitted together, and an edit shows one frame later.
    pub(crate) fn begin_window_frame(&mut self) {
        // A hidden window paints nothing, so the last frame's handover may never have been started.
        self.handover.start_unpainted();
        self.scene_cache.begin_window_frame();
    }

    pub(crate) fn end_window_frame(&mut self) -> Handover {
        let recorder = self.recorder.clone();
        let rebake = self.scene_cache.end_window_frame();
        let gate = FrameGate::of_this_thread();
        self.handover = Handover::new(move |is_painted| {
            if is_painted {
                recorder.submit()
            } else {
                recorder.submit_uploads()
            }
            gate.open();
            rebake.into_iter().for_each(|start| start());
        });
        self.handover.clone()
    }

    /// Submits the views that have been collected, without waiting for the window's frame to end.
    pub(crate) fn submit(&mut self) {
        self.recorder.submit();
    }

    /// Waits until the views that have been collected are ready to be submitted.
    pub(crate) fn finish_recording(&self) {
        self.recorder.record();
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
    pub(crate) fn fresh_chunk(&self, pos: ChunkPos) -> Option<Arc<dyn std::borrow::Borrow<Chunk> + Send + Sync>> {
        Some(self.scene_cache.fresh_chunk(self.world().size().wrap_chunk(pos))?.clone())
    }

    pub(super) fn finish_frame(&mut self, list: DrawList, target: &Target, drew: Vec<(Floor, Drew)>) -> Frame {
        let next_change = list.next_change;
        self.recorder.push(list, target);
        if self.scene_cache.is_in_window() {
            self.recorder.record_meanwhile();
            if self.scene_cache.is_complete {
                self.recorder.prepare_programs(self.enlarged_sampling());
            }
        } else {
            self.submit();
        }
        let bug = self.near_camera.bug.take().or(self.near_plan.bug.take());
        Frame {
            is_complete: self.scene_cache.is_complete,
            error: self.scene_cache.error.take().or(bug.map(Into::into)),
            drew,
            next_change,
            _hold: Some(self.scene_cache.end_frame()),
        }
    }
}
