//! Work that must not hold up a frame.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use thread_priority::{ThreadPriority, set_current_thread_priority};

use crate::world::World;

/// Lowers this thread's priority, so that it does not slow the window. It is harmless if the system refuses.
pub fn lower_priority() {
    const BELOW_NORMAL: u8 = 25;
    _ = BELOW_NORMAL.try_into().map(|priority| set_current_thread_priority(ThreadPriority::Crossplatform(priority)));
}

pub struct Job<T>(Receiver<T>);

impl<T: Send + 'static> Job<T> {
    /// Runs on a thread of its own, and wakes the window when done.
    pub fn start(context: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        let context = context.clone();
        std::thread::spawn(move || {
            if sender.send(work()).is_ok() {
                context.request_repaint();
            }
        });
        Self(receiver)
    }

    /// Takes the result if it is ready, and with it the job.
    pub fn finish(job: &mut Option<Self>) -> Option<T> {
        let result = job.as_ref()?.0.try_recv().ok()?;
        *job = None;
        Some(result)
    }
}

/// Something that is worked out from the whole world, and again in the background whenever that changes.
pub struct Derived<T> {
    known: Option<(World, Arc<T>)>,
    job: Option<Job<(World, Arc<T>)>>,
    /// One thread of its own, so that a frame never queues behind it, and each run reuses the memory of the last.
    pool: Option<Arc<rayon::ThreadPool>>,
}

impl<T> Default for Derived<T> {
    fn default() -> Self {
        Self { known: None, job: None, pool: None }
    }
}

impl<T: Send + Sync + 'static> Derived<T> {
    /// The latest result, which may be for an earlier world.
    pub fn get(&mut self, context: &egui::Context, world: &World, work: fn(&World) -> T) -> Option<Arc<T>> {
        self.known = Job::finish(&mut self.job).or(self.known.take());
        if self.job.is_none() && !self.is_for(world) {
            let start = || {
                rayon::ThreadPoolBuilder::new()
                    .num_threads(1)
                    .start_handler(|_| lower_priority())
                    .build()
                    .ok()
                    .map(Arc::new)
            };
            self.pool = self.pool.take().or_else(start);
            let world = world.clone();
            let pool = self.pool.clone();
            self.job = Some(Job::start(context, move || {
                let value = pool.map_or_else(|| work(&world), |pool| pool.install(|| work(&world)));
                (world, Arc::new(value))
            }));
        }
        self.known.as_ref().map(|(_, value)| value.clone())
    }

    pub fn is_for(&self, world: &World) -> bool {
        self.known.as_ref().is_some_and(|(of, _)| of.is_same(world))
    }
}
