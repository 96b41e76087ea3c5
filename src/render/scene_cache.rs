//! The cache of composed chunks and their baked floors. Its cost depends on the size of the view and of an edit, never
//! on the size of the world.

use std::any::Any;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::bake::{BakeResult, BakedFloor, Baker, Composed, ScaledStyle};
use super::cache::Cache;
use super::frame_gate::FrameGate;
use super::landscape::Landscape;
use super::overview::Overview;
use super::rebake::{self, RebakeJob, Rebaked, Rebaker};
use super::texture::Uploader;
use super::workers::{Waker, Workers, discard, urgently};
use crate::bug::Bug;
use crate::world::{Chunk, ChunkPos, DirtyRegions, DocumentKey, LoadError, TileRect, World};

const MAX_CHUNK_BYTES: usize = 24 << 20;
const MAX_VERSION_BYTES: usize = 4 << 20;
const MAX_BAKED_FLOOR_BYTES: usize = 48 << 20;

/// An edit that changes more visible chunks than this is redrawn over several frames.
const MAX_CHUNKS_REBAKED_AT_ONCE: usize = 36;

/// A flat view of more chunks than this keeps only their pictures. A city chunk's cells are ten times as large.
const MAX_CHUNKS_KEPT_IN_VIEW: usize = 64;

/// Whether a frame waits for chunks that are not ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    /// Waits for every chunk, so the frame is complete and the same view always gives the same picture.
    Wait,
    /// Prepares new chunks in the background, and shows each when it is ready. Edits still show at once.
    Live,
}

/// How out of date a cached chunk is. A stale chunk is still drawn until it has been composed again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Staleness {
    Fresh,
    /// Its pictures can be patched.
    Edited,
    /// The art or the settings have changed.
    Total,
}

/// What is known of the last time that a chunk was composed. It outlives the chunk's cells, so that its pictures are
/// known to be up to date without them.
struct Version {
    stamp: u64,
    staleness: Staleness,
    without_cells: Chunk,
}

pub struct SceneCache {
    pub baker: Baker,
    pub(super) chunks: Cache<ChunkPos, Arc<Composed>>,
    versions: Cache<ChunkPos, Version>,
    /// Each with the stamp of the chunk that it shows.
    baked_floors: Cache<(ChunkPos, ScaledStyle), (u64, BakedFloor)>,
    /// Chunks that have been composed again since the last draw began. They are freed on another thread.
    replaced: Vec<(Version, Option<Arc<Composed>>)>,
    broken: HashMap<ChunkPos, LoadError>,
    pub landscape: Landscape,
    overview: Option<Overview>,
    overview_is_stale: bool,
    /// Why the overview or the landscape could not be built. Like a broken chunk, it is tried again when the world changes.
    overview_bug: Option<Bug>,
    composers: Workers<ChunkPos, (World, Result<Composed, LoadError>)>,
    bakers: Workers<(ChunkPos, ScaledStyle), (u64, BakeResult)>,
    overview_builder: Workers<(), (World, Overview)>,
    rebaker: Rebaker,
    /// The chunks that were baked again for this frame of the window.
    rebaked: HashSet<ChunkPos>,

    pub patience: Patience,
    /// Whether this frame got everything that it asked for, up to date.
    pub is_complete: bool,
    /// The first thing that this frame could not read.
    pub error: Option<LoadError>,
}

impl SceneCache {
    pub fn new(world: &World, uploader: Uploader) -> Self {
        Self::with_baker(Baker::new(world, uploader))
    }

    pub fn with_baker(baker: Baker) -> Self {
        Self {
            baker,
            chunks: Cache::new(MAX_CHUNK_BYTES),
            versions: Cache::new(MAX_VERSION_BYTES),
            baked_floors: Cache::new(MAX_BAKED_FLOOR_BYTES),
            replaced: Vec::new(),
            broken: HashMap::new(),
            landscape: Landscape::default(),
            overview: None,
            overview_is_stale: false,
            overview_bug: None,
            composers: Workers::new(32),
            bakers: Workers::new(3 * 32 * 32),
            overview_builder: Workers::new(1),
            rebaker: Rebaker::default(),
            rebaked: HashSet::new(),

            patience: Patience::Wait,
            is_complete: true,
            error: None,
        }
    }

    pub fn world(&self) -> &World {
        &self.baker.world
    }

    pub fn set_waker(&mut self, waker: Waker) {
        self.landscape.set_waker(waker.clone());
        (self.composers.waker, self.bakers.waker, self.overview_builder.waker) = (waker.clone(), waker.clone(), waker);
    }

    /// Switches to a later version of the same world.
    pub fn set_world(&mut self, world: &World) {
        if world
            .changes_since(self.world())
            .iter()
            .any(|key| matches!(key, DocumentKey::Tileset(_) | DocumentKey::Image(_)))
        {
            self.baker.load_art(world);
        }
        let dirty = DirtyRegions::between(self.world(), world);
        let is_total = dirty.is_total() || self.baker.is_restyled_by(world);
        let earlier = std::mem::replace(&mut self.baker.world, world.clone());
        self.broken.clear();
        self.overview_bug = None;
        let staleness = if is_total { Staleness::Total } else { Staleness::Edited };
        for version in self.versions.values_mut().filter(|version| is_total || dirty.touches(&version.without_cells)) {
            version.staleness = staleness.max(version.staleness);
        }
        self.landscape.note(world, &dirty);
        self.patch_overview(&earlier, &dirty);
    }

    fn patch_overview(&mut self, earlier: &World, dirty: &DirtyRegions) {
        self.overview_is_stale |= dirty.is_total();
        if let Some(overview) = &mut self.overview {
            overview.patch([earlier, &self.baker.world], dirty, &self.baker.uploader);
        }
    }

    /// Until [`Self::end_window_frame`], live views queue their edited chunks, to be baked again before the window's
    /// next frame.
    pub fn begin_window_frame(&mut self) {
        FrameGate::of_this_thread().shut();
        self.rebaked.clear();
        for (pos, rebaked) in self.rebaker.finish() {
            self.store_rebaked(pos, rebaked);
            self.rebaked.insert(pos);
        }
        self.rebaker.jobs = Some(HashMap::new());
    }

    fn store_rebaked(&mut self, pos: ChunkPos, Rebaked { composed, baked_floors }: Rebaked) {
        let stamp = composed.as_ref().map_or(0, |composed| composed.stamp);
        self.store_chunk(pos, composed);
        for (scaled_style, baked) in baked_floors {
            self.store_baked_floor((pos, scaled_style), stamp, baked);
        }
    }

    /// Whether this draw is a live one inside a frame of the window.
    pub fn is_in_window(&self) -> bool {
        self.patience == Patience::Live && self.rebaker.jobs.is_some()
    }

    /// The world must not change again until the next frame begins.
    pub fn end_window_frame(&mut self) -> Option<impl FnOnce() + Send + use<>> {
        self.rebaker.prepare(&self.baker, &self.bakers.waker)
    }

    pub fn begin_frame(&mut self, patience: Patience) {
        (self.patience, self.is_complete, self.error) = (patience, true, None);
        let unused = (self.chunks.advance(), self.versions.advance(), self.baked_floors.advance());
        if !unused.0.is_empty() || !unused.1.is_empty() || !unused.2.is_empty() {
            discard(unused);
        }
        if !self.replaced.is_empty() {
            discard(std::mem::take(&mut self.replaced));
        }
        for (pos, done) in self.composers.finished() {
            let (world, result) = done.unwrap_or_else(|bug| (self.world().clone(), Err(bug.into())));
            let is_current = result
                .as_ref()
                .is_ok_and(|composed| !DirtyRegions::between(&world, self.world()).touches(&composed.chunk));
            if self.fresh_chunk(pos).is_none() && (is_current || world.is_same(self.world())) {
                self.store_chunk(pos, result);
            }
        }
        for (key, done) in self.bakers.finished() {
            let Ok((stamp, baked)) = done.map_err(|bug| self.store_chunk(key.0, Err(bug.into()))) else { continue };
            let held = self.baked_floors.get(key).map(|&(stamp, _)| stamp);
            if held.is_none() || held != Some(stamp) && self.chunk(key.0).is_some_and(|chunk| chunk.stamp == stamp) {
                self.store_baked_floor(key, stamp, baked);
            }
        }
        for ((), built) in self.overview_builder.finished() {
            self.store_overview(built);
        }
    }

    fn store_overview(&mut self, built: Result<(World, Overview), Bug>) {
        match built {
            Ok((world, overview)) => {
                (self.overview, self.overview_is_stale) = (Some(overview), false);
                self.patch_overview(&world, &DirtyRegions::between(&world, self.world()));
            }
            Err(bug) => self.overview_bug = Some(bug),
        }
    }

    /// What the frame used stays cached while the result lives.
    pub fn end_frame(&mut self) -> Arc<dyn Any + Send + Sync> {
        Arc::new((self.chunks.hold(), self.versions.hold(), self.baked_floors.hold()))
    }

    fn store_chunk(&mut self, pos: ChunkPos, result: Result<Composed, LoadError>) {
        match result {
            Ok(composed) => {
                let without_cells = composed.chunk.without_cells();
                let bytes = size_of::<Version>() + 2 * size_of_val(without_cells.instances());
                let version = Version { stamp: composed.stamp, staleness: Staleness::Fresh, without_cells };
                let old_version = self.versions.insert(pos, bytes, version);
                let old_chunk = self.chunks.insert(pos, composed.bytes(), Arc::new(composed));
                self.replaced.extend(old_version.map(|version| (version, old_chunk)));
            }
            Err(error) => {
                self.chunks.remove(pos);
                self.versions.remove(pos);
                self.broken.insert(pos, error);
            }
        }
    }

    fn store_baked_floor(&mut self, key: (ChunkPos, ScaledStyle), stamp: u64, baked: BakeResult) {
        if let Some(baked_floor) = baked.applied(self.baked_floors.remove(key), &self.baker.uploader) {
            self.baked_floors.insert(key, baked_floor.bytes(), (stamp, baked_floor));
        }
    }

    /// A chunk that is already composed. The position wraps.
    pub fn chunk(&self, pos: ChunkPos) -> Option<&Arc<Composed>> {
        self.chunks.get(self.world().size().wrap_chunk(pos))
    }

    /// A chunk that is already composed, and up to date. The position must be wrapped.
    pub fn fresh_chunk(&self, pos: ChunkPos) -> Option<&Arc<Composed>> {
        self.versions.get(pos).filter(|version| version.staleness == Staleness::Fresh).and(self.chunks.get(pos))
    }

    /// Composes and bakes chunks for a view that reads nothing but their pictures.
    pub fn want_pictures(&mut self, chunks: &[ChunkPos], scaled_styles: &[ScaledStyle]) {
        let keeps_cells = chunks.len() <= MAX_CHUNKS_KEPT_IN_VIEW;
        let chunks = chunks.iter().copied().filter(|&pos| keeps_cells || !self.keep_pictures(pos, scaled_styles));
        let mut chunks = Vec::from_iter(chunks);
        if self.patience == Patience::Live {
            // Each holds its cells until it is baked, so only the nearest are begun. A broken one is never finished.
            let size = self.world().size();
            let mut begun = 0;
            chunks.retain(|&pos| {
                begun += usize::from(!self.broken.contains_key(&size.wrap_chunk(pos)));
                begun <= MAX_CHUNKS_KEPT_IN_VIEW
            });
            self.is_complete &= begun <= MAX_CHUNKS_KEPT_IN_VIEW;
        }
        self.compose(&chunks, &[], scaled_styles);
        let of_chunk = |&pos| scaled_styles.iter().map(move |&scaled_style| (pos, scaled_style));
        self.want_baked_floors(&Vec::from_iter(chunks.iter().flat_map(of_chunk)), &[]);
    }

    /// Marks a chunk's pictures as used, and says whether all are there and up to date.
    fn keep_pictures(&mut self, pos: ChunkPos, scaled_styles: &[ScaledStyle]) -> bool {
        let pos = self.world().size().wrap_chunk(pos);
        let fresh = self.versions.touch(pos).filter(|version| version.staleness == Staleness::Fresh);
        let is_current = |&scaled_style| {
            let baked = self.baked_floors.touch((pos, scaled_style));
            baked.zip(fresh).is_some_and(|((stamp, _), version)| *stamp == version.stamp)
        };
        scaled_styles.iter().map(is_current).filter(|&is_current| is_current).count() == scaled_styles.len()
    }

    /// Composes chunks, in the order given. A frame never waits for those in `might_need`.
    pub fn want_chunks(&mut self, needed: &[ChunkPos], might_need: &[ChunkPos]) {
        self.compose(needed, might_need, &[]);
    }

    /// A chunk that this frame waits for is baked in `styles` too, while others are still being composed.
    fn compose(&mut self, needed: &[ChunkPos], might_need: &[ChunkPos], styles: &[ScaledStyle]) {
        let world = self.world().clone();
        let mut now = HashMap::new();
        for (index, &pos) in needed.iter().chain(might_need).enumerate() {
            let pos = world.size().wrap_chunk(pos);
            let is_needed = index < needed.len();
            let held = self.chunks.touch(pos);
            let staleness = self.versions.touch(pos).map(|version| version.staleness);
            if held.is_some() && staleness == Some(Staleness::Fresh) || self.broken.contains_key(&pos) {
                continue;
            }
            let earlier = held.filter(|_| staleness == Some(Staleness::Edited)).cloned();
            let is_edit_in_view = is_needed && staleness > Some(Staleness::Fresh);
            let job = |earlier| {
                let patch_base =
                    |style| self.baked_floors.get((pos, style)).map(|(stamp, held)| held.patch_base(*stamp));
                RebakeJob { earlier, styles: styles.iter().map(|&style| (style, patch_base(style))).collect() }
            };
            match &mut self.rebaker.jobs {
                _ if self.patience == Patience::Wait => now.extend(is_needed.then(|| (pos, job(earlier)))),
                None if is_edit_in_view && now.len() < MAX_CHUNKS_REBAKED_AT_ONCE => _ = now.insert(pos, job(earlier)),
                Some(jobs)
                    if is_edit_in_view && (jobs.len() < MAX_CHUNKS_REBAKED_AT_ONCE || jobs.contains_key(&pos)) =>
                {
                    jobs.entry(pos).or_insert(RebakeJob { earlier, styles: HashMap::new() });
                    self.is_complete = false;
                }
                _ => {
                    self.is_complete &= !is_needed;
                    self.composers.offer(pos, 1, || {
                        let baker = self.baker.clone();
                        move || (baker.world.clone(), baker.compose(pos, earlier.as_deref()))
                    });
                }
            }
        }
        for (pos, rebaked) in rebake::run(&self.baker, now) {
            self.store_rebaked(pos, rebaked);
        }
        if let Some(error) = needed.iter().find_map(|&pos| self.broken.get(&world.size().wrap_chunk(pos))) {
            self.error.get_or_insert(error.clone());
        }
    }

    /// Bakes floors of composed chunks, in the same way as [`Self::want_chunks`] composes them.
    pub fn want_baked_floors(&mut self, needed: &[(ChunkPos, ScaledStyle)], might_need: &[(ChunkPos, ScaledStyle)]) {
        let size = self.world().size();
        let is_outdated = |&(pos, scaled_style): &(ChunkPos, ScaledStyle)| match self.rebaker.jobs {
            Some(_) => self.rebaked.contains(&pos) && self.baked_floor(pos, scaled_style).is_none(),
            None => self
                .baked_floors
                .get((pos, scaled_style))
                .zip(self.chunk(pos))
                .is_some_and(|(held, chunk)| held.0 != chunk.stamp),
        };
        let wrapped = |&(pos, scaled_style): &(ChunkPos, ScaledStyle)| (size.wrap_chunk(pos), scaled_style);
        let outdated: HashSet<_> = needed.iter().map(wrapped).filter(is_outdated).map(|(pos, _)| pos).collect();
        let is_small_edit = outdated.len() <= MAX_CHUNKS_REBAKED_AT_ONCE;
        let mut now = HashMap::new();
        for (index, key @ (pos, scaled_style)) in needed.iter().chain(might_need).map(wrapped).enumerate() {
            if self.broken.contains_key(&pos) {
                continue;
            }
            let composed = self.fresh_chunk(pos).cloned();
            let held = self.baked_floors.touch(key);
            let is_needed = index < needed.len();
            let patch_base = || held.map(|(stamp, baked_floor)| baked_floor.patch_base(*stamp));
            let Some(composed) = composed else {
                let job = self.rebaker.jobs.as_mut().and_then(|jobs| jobs.get_mut(&pos));
                if let Some(job) = job.filter(|_| is_needed) {
                    job.styles.insert(scaled_style, patch_base());
                }
                continue;
            };
            if held.is_some_and(|(stamp, _)| *stamp == composed.stamp) {
                continue;
            }
            if self.patience == Patience::Wait || is_needed && is_small_edit && outdated.contains(&pos) {
                // An edit can add a floor, so an edited chunk's new pictures are made at once too.
                now.extend(is_needed.then(|| (key, (composed.clone(), patch_base()))));
            } else {
                self.is_complete &= !is_needed;
                self.bakers.offer(key, scaled_style.cost(), || {
                    let baker = self.baker.in_background();
                    let composed = composed.clone();
                    let patch_base = patch_base();
                    move || (composed.stamp, baker.bake(&composed, scaled_style, patch_base))
                });
            }
        }
        let baker = &self.baker;
        let bake = |(_, scaled_style): (ChunkPos, ScaledStyle), (composed, patch_base): (Arc<Composed>, _)| {
            (composed.stamp, baker.bake(&composed, scaled_style, patch_base).uploaded(&baker.uploader))
        };
        for (key, done) in urgently(now, bake) {
            match done {
                Ok((stamp, baked)) => self.store_baked_floor(key, stamp, baked),
                Err(bug) => {
                    // The chunk stays for the rest of this frame, which has already laid out its floors.
                    self.broken.insert(key.0, bug.clone().into());
                    self.error.get_or_insert(bug.into());
                }
            }
        }
    }

    /// A baked floor, or the most similar one in the cache while it is being baked.
    pub fn baked_floor(&self, pos: ChunkPos, scaled_style: ScaledStyle) -> Option<&BakedFloor> {
        let pos = self.world().size().wrap_chunk(pos);
        scaled_style
            .with_stand_ins()
            .find_map(|scaled_style| self.baked_floors.get((pos, scaled_style)))
            .map(|(_, baked_floor)| baked_floor)
    }

    /// Prepares the landscape under an area, and the overview to stand in for it.
    pub fn want_landscape(&mut self, area: TileRect) {
        if self.overview_bug.is_none() {
            match self.landscape.want(&self.baker, area, self.patience == Patience::Wait) {
                Ok(is_complete) => self.is_complete &= is_complete,
                Err(bug) => self.overview_bug = Some(bug),
            }
        }
        self.want_overview();
    }

    pub fn want_overview(&mut self) {
        if (self.overview.is_none() || self.overview_is_stale) && self.overview_bug.is_none() {
            let Baker { world, uploader, .. } = self.baker.clone();
            let build = move || (world.clone(), Overview::build(&world, &uploader));
            if self.patience == Patience::Wait {
                self.store_overview(Bug::catch(build));
            } else {
                self.is_complete = false;
                self.overview_builder.offer((), 1, || build);
            }
        }
        self.error = self.error.take().or_else(|| self.overview_bug.clone().map(Into::into));
        self.error = self.error.take().or_else(|| self.overview.as_ref()?.error.clone());
    }

    pub fn overview(&self) -> Option<&Overview> {
        self.overview.as_ref()
    }
}
