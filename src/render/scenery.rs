//! The cache of composed chunks and their pictures. Its cost follows the screen and the edit, never the world.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::sync::Arc;

use rayon::prelude::*;

use super::Art;
use super::bake::{Baker, Composed, Look, Plate};
use super::overview::Overview;
use super::pipeline::Uploader;
use super::redo::Redo;
use super::workers::{URGENT, Waker, Workers};
use crate::world::{ChunkPos, Damage, DocumentKey, LoadError, World};

const MAX_CHUNK_BYTES: usize = 32 << 20;
const MAX_PLATE_BYTES: usize = 48 << 20;
const FRAMES_BETWEEN_EVICTIONS: u64 = 4;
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

struct Cached<T> {
    value: Arc<T>,
    /// The stamp of the chunk that it was made from.
    stamp: u64,
    used: u64,
}

/// Drops what was used longest ago, but nothing that the last few frames used.
fn evict<K: Copy + Eq + Hash, T>(
    cache: &mut HashMap<K, Cached<T>>,
    frame: u64,
    limit: usize,
    cost: impl Fn(&T) -> usize,
) {
    let mut total: usize = cache.values().map(|cached| cost(&cached.value)).sum();
    if total <= limit {
        return;
    }
    let mut idle: Vec<_> =
        cache.iter().filter(|(_, cached)| cached.used + 8 < frame).map(|(&key, cached)| (cached.used, key)).collect();
    idle.sort_unstable_by_key(|&(used, _)| used);
    for (_, key) in idle {
        if total > limit / 8 * 7 {
            total -= cache.remove(&key).map_or(0, |cached| cost(&cached.value));
        }
    }
}

/// With nothing to do, it does not wait for a thread to wake.
fn urgently<T: Send, R: Send>(jobs: Vec<T>, work: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
    if jobs.is_empty() { Vec::new() } else { URGENT.install(|| jobs.into_par_iter().map(work).collect()) }
}

/// The stamp of a chunk that an edit has spoiled. It is still drawn until it has been composed again.
const SPOILED: u64 = 0;

pub struct Scenery {
    pub baker: Baker,
    chunks: HashMap<ChunkPos, Cached<Composed>>,
    plates: HashMap<(ChunkPos, Look), Cached<Plate>>,
    broken: HashMap<ChunkPos, LoadError>,
    overview: Option<Overview>,
    overview_is_spoiled: bool,
    composers: Workers<ChunkPos, (World, Result<Composed, LoadError>)>,
    bakers: Workers<(ChunkPos, Look), (u64, Plate)>,
    surveyor: Workers<(), (World, Overview)>,
    redo: Redo,
    /// The chunks that were redone for this frame of the window.
    redone: HashSet<ChunkPos>,
    last_stamp: u64,
    frame: u64,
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
            chunks: HashMap::new(),
            plates: HashMap::new(),
            broken: HashMap::new(),
            overview: None,
            overview_is_spoiled: false,
            composers: Workers::new(64),
            bakers: Workers::new(3 * 32 * 32),
            surveyor: Workers::new(1),
            redo: Redo::default(),
            redone: HashSet::new(),
            last_stamp: SPOILED,
            frame: 0,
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
        let damage = Damage::between(self.world(), world);
        self.baker.world = world.clone();
        self.broken.clear();
        for cached in self.chunks.values_mut().filter(|cached| damage.touches(&cached.value.chunk)) {
            cached.stamp = SPOILED;
        }
        self.patch_overview(&damage);
    }

    fn patch_overview(&mut self, damage: &Damage) {
        self.overview_is_spoiled |= damage.is_total();
        if let Some(overview) = &mut self.overview {
            overview.patch(&self.baker.world, damage.overmap(), &self.baker.uploader);
        }
    }

    /// From here to [`Self::end_window_frame`], live views leave edited chunks to be redone before the next such frame.
    pub fn begin_window_frame(&mut self) {
        self.redone.clear();
        for (pos, result) in self.redo.finish() {
            let (composed, plates) =
                result.map_or_else(|error| (Err(error), Vec::new()), |(composed, plates)| (Ok(composed), plates));
            self.store_chunk(pos, composed);
            let (stamp, used) = (self.last_stamp, self.frame);
            self.plates.extend(
                plates.into_iter().map(|(look, plate)| ((pos, look), Cached { value: Arc::new(plate), stamp, used })),
            );
            self.redone.insert(pos);
        }
        self.redo.wanted = Some(HashMap::new());
    }

    /// The world must not change again until the next frame begins.
    pub fn end_window_frame(&mut self) {
        self.redo.start(&self.baker, &self.bakers.waker);
    }

    pub fn begin_frame(&mut self, patience: Patience) {
        (self.patience, self.is_complete, self.error) = (patience, true, None);
        self.frame += 1;
        for (pos, (world, result)) in self.composers.finished() {
            let is_current =
                result.as_ref().is_ok_and(|composed| !Damage::between(&world, self.world()).touches(&composed.chunk));
            let is_needed = self.chunks.get(&pos).is_none_or(|cached| cached.stamp == SPOILED);
            if is_needed && (is_current || world.is_same(self.world())) {
                self.store_chunk(pos, result);
            }
        }
        for (key, (stamp, plate)) in self.bakers.finished() {
            if self.plates.get(&key).is_none_or(|cached| cached.stamp < stamp) {
                self.plates.insert(key, Cached { value: Arc::new(plate), stamp, used: self.frame });
            }
        }
        for ((), (world, overview)) in self.surveyor.finished() {
            (self.overview, self.overview_is_spoiled) = (Some(overview), false);
            self.patch_overview(&Damage::between(&world, self.world()));
        }
        if self.frame.is_multiple_of(FRAMES_BETWEEN_EVICTIONS) {
            evict(&mut self.chunks, self.frame, MAX_CHUNK_BYTES, Composed::bytes);
            evict(&mut self.plates, self.frame, MAX_PLATE_BYTES, Plate::bytes);
        }
    }

    fn store_chunk(&mut self, pos: ChunkPos, result: Result<Composed, LoadError>) {
        self.last_stamp += 1;
        match result {
            Ok(composed) => {
                _ = self
                    .chunks
                    .insert(pos, Cached { value: Arc::new(composed), stamp: self.last_stamp, used: self.frame })
            }
            Err(error) => {
                self.chunks.remove(&pos);
                self.broken.insert(pos, error);
            }
        }
    }

    /// A chunk that is already composed. The position wraps.
    pub fn chunk(&self, pos: ChunkPos) -> Option<&Arc<Composed>> {
        self.chunks.get(&self.world().size().wrap_chunk(pos)).map(|cached| &cached.value)
    }

    /// Makes chunks ready, the first ones first. What a frame only might need never holds it up.
    pub fn want_chunks(&mut self, needed: &[ChunkPos], might_need: &[ChunkPos]) {
        let world = self.world().clone();
        let (mut now, mut later) = (Vec::new(), Vec::new());
        for (index, &pos) in needed.iter().chain(might_need).enumerate() {
            let (pos, is_needed) = (world.size().wrap_chunk(pos), index < needed.len());
            let cached = self.chunks.get_mut(&pos).map(|cached| {
                cached.used = self.frame;
                cached.stamp
            });
            match cached {
                Some(stamp) if stamp != SPOILED => {}
                _ if self.broken.contains_key(&pos) || now.contains(&pos) => {}
                _ if self.patience == Patience::Wait => now.extend(is_needed.then_some(pos)),
                Some(_) if is_needed && self.redo.wanted.is_none() && now.len() < MAX_CHUNKS_REDONE_AT_ONCE => {
                    now.push(pos)
                }
                Some(_)
                    if is_needed
                        && let Some(wanted) = &mut self.redo.wanted
                        && (wanted.len() < MAX_CHUNKS_REDONE_AT_ONCE || wanted.contains_key(&pos)) =>
                {
                    wanted.entry(pos).or_default();
                    self.is_complete = false;
                }
                _ => {
                    self.is_complete &= !is_needed;
                    later.push(pos);
                }
            }
        }
        for (pos, result) in urgently(now, |pos| (pos, Composed::new(&world, pos))) {
            self.store_chunk(pos, result);
        }
        for pos in later {
            self.composers.offer(pos, 1, || {
                let world = world.clone();
                move || (world.clone(), Composed::new(&world, pos))
            });
        }
        if let Some(error) = needed.iter().find_map(|&pos| self.broken.get(&world.size().wrap_chunk(pos))) {
            self.error.get_or_insert(error.clone());
        }
    }

    /// Makes pictures of composed chunks ready, as [`Self::want_chunks`] does the chunks.
    pub fn want_plates(&mut self, needed: &[(ChunkPos, Look)], might_need: &[(ChunkPos, Look)]) {
        let is_outdated = |&&(pos, look): &&(ChunkPos, Look)| {
            let pos = self.world().size().wrap_chunk(pos);
            let held = self.plates.get(&(pos, look)).zip(self.chunks.get(&pos));
            match self.redo.wanted {
                Some(_) => {
                    self.redone.contains(&pos)
                        && !look.with_stand_ins().any(|look| self.plates.contains_key(&(pos, look)))
                }
                None => held.is_some_and(|(plate, chunk)| plate.stamp != chunk.stamp),
            }
        };
        let outdated: HashSet<_> = needed.iter().filter(is_outdated).map(|&(pos, _)| pos).collect();
        let is_small_edit = outdated.len() <= MAX_CHUNKS_REDONE_AT_ONCE;
        let mut now = Vec::new();
        for (index, &(pos, look)) in needed.iter().chain(might_need).enumerate() {
            let (key, is_needed) = ((self.world().size().wrap_chunk(pos), look), index < needed.len());
            if let Some(looks) = self.redo.wanted.as_mut().and_then(|wanted| wanted.get_mut(&key.0)) {
                looks.extend((is_needed && !looks.contains(&look)).then_some(look));
            }
            let Some(chunk) = self.chunks.get(&key.0).filter(|chunk| chunk.stamp != SPOILED) else { continue };
            let (stamp, composed) = (chunk.stamp, chunk.value.clone());
            let held = self.plates.get_mut(&key).map(|cached| {
                cached.used = self.frame;
                cached.stamp
            });
            if held == Some(stamp) || now.iter().any(|(other, _, _)| *other == key) {
                continue;
            }
            // An edit can add a floor, so an edited chunk's new pictures are made at once too.
            if self.patience == Patience::Wait || is_needed && is_small_edit && outdated.contains(&pos) {
                now.extend(is_needed.then_some((key, stamp, composed)));
            } else {
                self.is_complete &= !is_needed;
                self.bakers.offer(key, look.cost(), || {
                    let baker = self.baker.clone();
                    move || (stamp, baker.bake(&composed, look))
                });
            }
        }
        let baker = &self.baker;
        let baked = urgently(now, |(key, stamp, composed)| (key, stamp, baker.bake(&composed, key.1)));
        self.plates.extend(
            baked
                .into_iter()
                .map(|(key, stamp, plate)| (key, Cached { value: Arc::new(plate), stamp, used: self.frame })),
        );
    }

    /// A picture, or the nearest stand-in while it is being made.
    pub fn plate(&self, pos: ChunkPos, look: Look) -> Option<&Plate> {
        let pos = self.world().size().wrap_chunk(pos);
        look.with_stand_ins().find_map(|look| self.plates.get(&(pos, look))).map(|cached| &*cached.value)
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
