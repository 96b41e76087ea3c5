//! Composing chunks, and baking the pictures of each as soon as it is composed.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::bake::{BakeResult, Baker, Composed, PatchBase, ScaledStyle};
use super::workers::{URGENT, Waker};
use crate::bug::Bug;
use crate::world::{ChunkPos, LoadError};

/// A chunk to compose, with the styles in which it is wanted.
pub struct RebakeJob {
    pub earlier: Option<Arc<Composed>>,
    pub styles: HashMap<ScaledStyle, Option<PatchBase>>,
}

pub struct Rebaked {
    pub composed: Result<Composed, LoadError>,
    pub baked_floors: Vec<(ScaledStyle, BakeResult)>,
}

impl Rebaked {
    fn of(composed: Result<Composed, LoadError>, baked: Vec<(ScaledStyle, Result<BakeResult, Bug>)>) -> Self {
        match baked.into_iter().map(|(scaled_style, baked)| Ok((scaled_style, baked?))).collect::<Result<_, Bug>>() {
            Ok(baked_floors) => Self { composed, baked_floors },
            Err(bug) => Self { composed: Err(bug.into()), baked_floors: Vec::new() },
        }
    }
}

/// Runs some jobs on [`URGENT`], and waits for them. It patches textures, so no frame may be drawn until the results
/// are stored.
pub fn run(baker: &Baker, jobs: HashMap<ChunkPos, RebakeJob>) -> Vec<(ChunkPos, Rebaked)> {
    if jobs.is_empty() {
        return Vec::new();
    }
    let results = Vec::from_iter(jobs.keys().map(|&pos| (pos, OnceLock::new(), Mutex::new(Vec::new()))));
    // Each picture is a task of its own, behind the chunks that wait. The last tasks are then short, and no core idles.
    let work = || {
        rayon::scope_fifo(|scope| {
            for (RebakeJob { earlier, styles }, (pos, composed, baked)) in jobs.into_values().zip(&results) {
                scope.spawn_fifo(move |scope| {
                    let made = Bug::catch(|| baker.compose(*pos, earlier.as_deref()));
                    let Ok(composed) = composed.get_or_init(|| made.unwrap_or_else(|bug| Err(bug.into()))) else {
                        return;
                    };
                    for (scaled_style, patch_base) in styles {
                        if patch_base.is_none() || !composed.can_bake_later(scaled_style.style) {
                            scope.spawn_fifo(move |_| {
                                let made = Bug::catch(|| {
                                    baker.bake(composed, scaled_style, patch_base).uploaded(&baker.uploader)
                                });
                                baked.lock().unwrap_or_else(PoisonError::into_inner).push((scaled_style, made));
                            });
                        }
                    }
                });
            }
        })
    };
    URGENT.install(work);
    let gather = |(pos, composed, baked): (_, OnceLock<_>, Mutex<_>)| {
        Some((pos, Rebaked::of(composed.into_inner()?, baked.into_inner().ok()?)))
    };
    results.into_iter().filter_map(gather).collect()
}

/// The jobs for what has been edited in the window. They run between two frames, and the second waits for them.
#[derive(Default)]
pub struct Rebaker {
    /// None outside a frame of the window.
    pub jobs: Option<HashMap<ChunkPos, RebakeJob>>,
    running: Option<Receiver<Vec<(ChunkPos, Rebaked)>>>,
}

impl Rebaker {
    /// Returns a function that starts the queued jobs, if there are any.
    pub fn prepare(&mut self, baker: &Baker, waker: &Waker) -> Option<impl FnOnce() + Send + use<>> {
        let jobs = self.jobs.take().filter(|jobs| !jobs.is_empty())?;
        let (sender, receiver) = channel();
        let baker = baker.clone();
        let waker = waker.clone();
        self.running = Some(receiver);
        Some(|| URGENT.spawn(move || _ = sender.send(run(&baker, jobs)).map(|()| waker())))
    }

    /// Waits for the jobs that were started, and returns their results.
    pub fn finish(&mut self) -> Vec<(ChunkPos, Rebaked)> {
        self.running.take().and_then(|running| running.recv().ok()).unwrap_or_default()
    }
}
