//! The cache of composed chunks and their pictures. Its cost follows the screen and the edit, never the world.

use std::any::Any;
use std::collections::{HashMap, HashSet};

use std::sync::Arc;

use super::Art;
use super::bake::{Baked, Baker, Composed, Look, Plate};
use super::cache::Cache;
use super::overview::Overview;
use super::pipeline::Uploader;
use super::redo::{Order, Redo};
use super::workers::{Waker, Workers, discard, urgently};
use crate::world::{ChunkPos, DirtyRegions, DocumentKey, LoadError, World};

const MAX_CHUNK_BYTES: usize = 32 << 20;
const MAX_PLATE_BYTES: usize = 48 << 20;

/// An edit that spoils more of a view than this is redrawn over several frames.
const MAX_CHUNKS_REDONE_AT_ONCE: usize = 36;

/// Whether a frame waits for chunks that are not ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    /// The frame is whole, and repeats exactly.
    Wait,
    /// New ground is prepared in the background and appears when ready. Edits still show at once.
    Live,
}

/// What edits have done to a cached chunk. It is still drawn until it has been composed again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wear {
    None,
    /// Its pictures can be patched.
    Edited,
    /// The art or the settings have changed.
    Total,
}

pub struct Scenery {
    pub baker: Baker,
    chunks: Cache<ChunkPos, (Arc<Composed>, Wear)>,
    /// Each with the stamp of the chunk that it shows.
    plates: Cache<(ChunkPos, Look), (u64, Plate)>,
    broken: HashMap<ChunkPos, LoadError>,
    overview: Option<Overview>,
    overview_is_spoiled: bool,
    composers: Workers<ChunkPos, (World, Result<Composed, LoadError>)>,
    bakers: Workers<(ChunkPos, Look), (u64, Baked)>,
    surveyor: Workers<(), (World, Overview)>,
    redo: Redo,
    /// The chunks that were redone for this frame of the window.
    redone: HashSet<ChunkPos>,

    patience: Patience,
    /// Whether this frame got everything that it asked for, up to date.
    pub is_complete: bool,
    /// The first thing that this frame could not read.
    pub error: Option<LoadError>,
}

impl Scenery {
    pub fn new(world: &World, uploader: Uploader) -> Self {
        Self {
            baker: Baker { art: Arc::new(Art::load(world)), world: world.clone(), uploader },
            chunks: Cache::new(MAX_CHUNK_BYTES),
            plates: Cache::new(MAX_PLATE_BYTES),
            broken: HashMap::new(),
            overview: None,
            overview_is_spoiled: false,
            composers: Workers::new(64),
            bakers: Workers::new(3 * 32 * 32),
            surveyor: Workers::new(1),
            redo: Redo::default(),
            redone: HashSet::new(),

            patience: Patience::Wait,
            is_complete: true,
            error: None,
        }
    }

    pub fn world(&self) -> &World {
        &self.baker.world
    }

    pub fn set_waker(&mut self, waker: Waker) {
        (self.composers.waker, self.bakers.waker, self.surveyor.waker) = (waker.clone(), waker.clone(), waker);
    }

    /// Moves to an edited copy of the same world.
    pub fn set_world(&mut self, world: &World) {
        if world
            .changes_since(self.world())
            .iter()
            .any(|key| matches!(key, DocumentKey::Tileset(_) | DocumentKey::Image(_)))
        {
            self.baker.art = Arc::new(Art::load(world));
        }
        let dirty = DirtyRegions::between(self.world(), world);
        self.baker.world = world.clone();
        self.broken.clear();
        for (_, wear) in self.chunks.values_mut().filter(|(composed, _)| dirty.touches(&composed.chunk)) {
            *wear = if dirty.is_total() { Wear::Total } else { Wear::Edited.max(*wear) };
        }
        self.patch_overview(&dirty);
    }

    fn patch_overview(&mut self, dirty: &DirtyRegions) {
        self.overview_is_spoiled |= dirty.is_total();
        if let Some(overview) = &mut self.overview {
            overview.patch(&self.baker.world, dirty.overmap(), &self.baker.uploader);
        }
    }

    /// From here to [`Self::end_window_frame`], live views leave edited chunks to be redone before the next such frame.
    pub fn begin_window_frame(&mut self) {
        self.redone.clear();
        for (pos, result, plates) in self.redo.finish() {
            let stamp = result.as_ref().map_or(0, |composed| composed.stamp);
            self.store_chunk(pos, result);
            plates.into_iter().for_each(|(look, baked)| self.store_plate((pos, look), stamp, baked));
            self.redone.insert(pos);
        }
        self.redo.orders = Some(HashMap::new());
    }

    /// Whether this draw is a live one inside a frame of the window.
    pub fn is_in_window(&self) -> bool {
        self.patience == Patience::Live && self.redo.orders.is_some()
    }

    /// The world must not change again until the next frame begins.
    pub fn end_window_frame(&mut self) -> Option<impl FnOnce() + Send + use<>> {
        self.redo.prepare(&self.baker, &self.bakers.waker)
    }

    pub fn begin_frame(&mut self, patience: Patience) {
        (self.patience, self.is_complete, self.error) = (patience, true, None);
        let unused = (self.chunks.advance(), self.plates.advance());
        if !unused.0.is_empty() || !unused.1.is_empty() {
            discard(unused);
        }
        for (pos, (world, result)) in self.composers.finished() {
            let is_current = result
                .as_ref()
                .is_ok_and(|composed| !DirtyRegions::between(&world, self.world()).touches(&composed.chunk));
            let is_needed = self.chunks.get(pos).is_none_or(|(_, wear)| *wear != Wear::None);
            if is_needed && (is_current || world.is_same(self.world())) {
                self.store_chunk(pos, result);
            }
        }
        for (key, (stamp, baked)) in self.bakers.finished() {
            let held = self.plates.get(key).map(|&(stamp, _)| stamp);
            if held.is_none() || held != Some(stamp) && self.chunk(key.0).is_some_and(|chunk| chunk.stamp == stamp) {
                self.store_plate(key, stamp, baked);
            }
        }
        for ((), (world, overview)) in self.surveyor.finished() {
            (self.overview, self.overview_is_spoiled) = (Some(overview), false);
            self.patch_overview(&DirtyRegions::between(&world, self.world()));
        }
    }

    /// What the frame used stays cached while the result lives.
    pub fn end_frame(&mut self) -> Arc<dyn Any + Send + Sync> {
        Arc::new((self.chunks.hold(), self.plates.hold()))
    }

    fn store_chunk(&mut self, pos: ChunkPos, result: Result<Composed, LoadError>) {
        match result {
            Ok(composed) => self.chunks.insert(pos, composed.bytes(), (Arc::new(composed), Wear::None)),
            Err(error) => {
                self.chunks.remove(pos);
                self.broken.insert(pos, error);
            }
        }
    }

    fn store_plate(&mut self, key: (ChunkPos, Look), stamp: u64, baked: Baked) {
        if let Some(plate) = baked.applied(self.plates.remove(key), &self.baker.uploader) {
            self.plates.insert(key, plate.bytes(), (stamp, plate));
        }
    }

    /// A chunk that is already composed. The position wraps.
    pub fn chunk(&self, pos: ChunkPos) -> Option<&Arc<Composed>> {
        self.chunks.get(self.world().size().wrap_chunk(pos)).map(|(composed, _)| composed)
    }

    /// Makes chunks ready, the first ones first. What a frame only might need never holds it up.
    pub fn want_chunks(&mut self, needed: &[ChunkPos], might_need: &[ChunkPos]) {
        let world = self.world().clone();
        let mut now = HashMap::new();
        for (index, &pos) in needed.iter().chain(might_need).enumerate() {
            let (pos, is_needed) = (world.size().wrap_chunk(pos), index < needed.len());
            let held = self.chunks.touch(pos);
            if held.is_some_and(|(_, wear)| *wear == Wear::None) || self.broken.contains_key(&pos) {
                continue;
            }
            let earlier = held.filter(|(_, wear)| *wear == Wear::Edited).map(|(composed, _)| composed.clone());
            let is_edit_in_view = is_needed && held.is_some();
            match &mut self.redo.orders {
                _ if self.patience == Patience::Wait => now.extend(is_needed.then_some((pos, earlier))),
                None if is_edit_in_view && now.len() < MAX_CHUNKS_REDONE_AT_ONCE => _ = now.insert(pos, earlier),
                Some(orders)
                    if is_edit_in_view && (orders.len() < MAX_CHUNKS_REDONE_AT_ONCE || orders.contains_key(&pos)) =>
                {
                    orders.entry(pos).or_insert(Order { earlier, looks: HashMap::new() });
                    self.is_complete = false;
                }
                _ => {
                    self.is_complete &= !is_needed;
                    self.composers.offer(pos, 1, || {
                        let world = world.clone();
                        move || (world.clone(), Composed::new(&world, pos, earlier.as_deref()))
                    });
                }
            }
        }
        let compose = |(pos, earlier): (_, Option<Arc<_>>)| (pos, Composed::new(&world, pos, earlier.as_deref()));
        for (pos, result) in urgently(now.into_iter().collect(), compose) {
            self.store_chunk(pos, result);
        }
        if let Some(error) = needed.iter().find_map(|&pos| self.broken.get(&world.size().wrap_chunk(pos))) {
            self.error.get_or_insert(error.clone());
        }
    }

    /// Makes pictures of composed chunks ready, as [`Self::want_chunks`] does the chunks.
    pub fn want_plates(&mut self, needed: &[(ChunkPos, Look)], might_need: &[(ChunkPos, Look)]) {
        let size = self.world().size();
        let is_outdated = |&(pos, look): &(ChunkPos, Look)| match self.redo.orders {
            Some(_) => self.redone.contains(&pos) && self.plate(pos, look).is_none(),
            None => {
                self.plates.get((pos, look)).zip(self.chunk(pos)).is_some_and(|(held, chunk)| held.0 != chunk.stamp)
            }
        };
        let wrapped = |&(pos, look): &(ChunkPos, Look)| (size.wrap_chunk(pos), look);
        let outdated: HashSet<_> = needed.iter().map(wrapped).filter(is_outdated).map(|(pos, _)| pos).collect();
        let is_small_edit = outdated.len() <= MAX_CHUNKS_REDONE_AT_ONCE;
        let mut now = HashMap::new();
        for (index, key @ (pos, look)) in needed.iter().chain(might_need).map(wrapped).enumerate() {
            let Some((composed, wear)) = self.chunks.get(pos) else { continue };
            let (held, is_needed) = (self.plates.touch(key), index < needed.len());
            let basis = || held.map(|(stamp, plate)| plate.basis(*stamp));
            if *wear == Wear::None && held.is_some_and(|(stamp, _)| *stamp == composed.stamp) {
                continue;
            }
            if *wear != Wear::None {
                let order = self.redo.orders.as_mut().and_then(|orders| orders.get_mut(&pos));
                if let Some(order) = order.filter(|_| is_needed) {
                    order.looks.insert(look, basis());
                }
            } else if self.patience == Patience::Wait || is_needed && is_small_edit && outdated.contains(&pos) {
                // An edit can add a floor, so an edited chunk's new pictures are made at once too.
                now.extend(is_needed.then(|| (key, (composed.clone(), basis()))));
            } else {
                self.is_complete &= !is_needed;
                self.bakers.offer(key, look.cost(), || {
                    let (baker, composed, basis) = (self.baker.clone(), composed.clone(), basis());
                    move || (composed.stamp, baker.bake(&composed, look, basis))
                });
            }
        }
        let baker = &self.baker;
        let bake = |(key @ (_, look), (composed, basis)): (_, (Arc<Composed>, _))| {
            (key, composed.stamp, baker.bake(&composed, look, basis))
        };
        for (key, stamp, baked) in urgently(now.into_iter().collect(), bake) {
            self.store_plate(key, stamp, baked);
        }
    }

    /// A picture, or the nearest stand-in while it is being made.
    pub fn plate(&self, pos: ChunkPos, look: Look) -> Option<&Plate> {
        let pos = self.world().size().wrap_chunk(pos);
        look.with_stand_ins().find_map(|look| self.plates.get((pos, look))).map(|(_, plate)| plate)
    }

    pub fn want_overview(&mut self) {
        if self.overview.is_none() || self.overview_is_spoiled {
            let Baker { world, uploader, .. } = self.baker.clone();
            if self.patience == Patience::Wait {
                (self.overview, self.overview_is_spoiled) = (Some(Overview::build(&world, &uploader)), false);
            } else {
                self.is_complete = false;
                self.surveyor.offer((), 1, || move || (world.clone(), Overview::build(&world, &uploader)));
            }
        }
        self.error = self.error.take().or_else(|| self.overview.as_ref()?.error.clone());
    }

    pub fn overview(&self) -> Option<&Overview> {
        self.overview.as_ref()
    }
}
