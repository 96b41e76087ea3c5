//! Baking edited chunks again between two frames of the window. The second frame waits until that is finished.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use rayon::prelude::*;

use super::bake::{BakeResult, Baker, Composed, PatchBase, ScaledStyle};
use super::workers::{URGENT, Waker};
use crate::bug::Bug;
use crate::world::{ChunkPos, LoadError};

pub type Rebaked = (ChunkPos, Result<Composed, LoadError>, Vec<(ScaledStyle, BakeResult)>);

/// A stale chunk that a frame has drawn, with the styles in which it was drawn.
pub struct RebakeJob {
    pub earlier: Option<Arc<Composed>>,
    pub styles: HashMap<ScaledStyle, Option<PatchBase>>,
}

#[derive(Default)]
pub struct Rebaker {
    /// None outside a frame of the window.
    pub jobs: Option<HashMap<ChunkPos, RebakeJob>>,
    running: Option<Receiver<Vec<Rebaked>>>,
}

impl Rebaker {
    /// Returns a function that starts the queued jobs, if there are any.
    pub fn prepare(&mut self, baker: &Baker, waker: &Waker) -> Option<impl FnOnce() + Send + use<>> {
        let jobs = self.jobs.take().filter(|jobs| !jobs.is_empty())?;
        let (sender, receiver) = channel();
        let baker = baker.clone();
        let waker = waker.clone();
        self.running = Some(receiver);
        let work = move || {
            let rebake = |pos, RebakeJob { earlier, styles }| {
                let composed = Composed::new(&baker.world, pos, earlier.as_deref());
                let bake = |(scaled_style, patch_base): (ScaledStyle, Option<PatchBase>)| {
                    let is_due =
                        |composed: &&Composed| patch_base.is_none() || !composed.can_bake_later(scaled_style.style);
                    let baked = baker.bake(composed.as_ref().ok().filter(is_due)?, scaled_style, patch_base);
                    Some((scaled_style, baked.uploaded(&baker.uploader)))
                };
                let baked_floors = styles.into_par_iter().filter_map(bake).collect();
                (pos, composed, baked_floors)
            };
            let attempt =
                |(pos, job)| Bug::catch(|| rebake(pos, job)).unwrap_or_else(|bug| (pos, Err(bug.into()), Vec::new()));
            _ = sender.send(jobs.into_par_iter().map(attempt).collect()).map(|()| waker());
        };
        Some(|| URGENT.spawn(work))
    }

    /// Waits for the jobs that were started, and returns their results.
    pub fn finish(&mut self) -> Vec<Rebaked> {
        self.running.take().and_then(|running| running.recv().ok()).unwrap_or_default()
    }
}
