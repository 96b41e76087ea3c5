//! Work that must not hold up a frame.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use crate::bug::Bug;
use crate::priority::lower_priority;
use crate::render::FrameGate;
use crate::world::World;

/// Hands a panic in background work to the shell, which shows it.
pub fn report(context: &egui::Context, bug: Bug) {
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, bug));
    context.request_repaint();
}

/// The latest bug that [`report`] was given, once.
pub fn take_bug(context: &egui::Context) -> Option<Bug> {
    let bug = context.data(|data| data.get_temp(egui::Id::NULL))?;
    context.data_mut(|data| data.remove::<Bug>(egui::Id::NULL));
    Some(bug)
}

/// Makes every job that a window starts from now on panic, or stops that.
#[cfg(test)]
pub fn break_jobs(context: &egui::Context, are_broken: bool) {
    context.data_mut(|data| data.insert_temp(egui::Id::unique("broken jobs"), are_broken));
}

pub struct Job<T> {
    result: Receiver<Result<T, Bug>>,
    context: egui::Context,
}

impl<T: Send + 'static> Job<T> {
    /// Runs on a thread of its own once this frame is built, and wakes the window when done.
    pub fn start(context: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        #[cfg(test)]
        let work = {
            let is_broken = context.data(|data| data.get_temp(egui::Id::unique("broken jobs"))) == Some(true);
            move || if is_broken { panic!("a broken job") } else { work() }
        };
        let (sender, result) = channel();
        let waker = context.clone();
        let gate = FrameGate::of_this_thread();
        std::thread::spawn(move || {
            // A new thread can take the window's core for a whole time slice, whatever its priority.
            gate.wait();
            if sender.send(Bug::catch(work)).is_ok() {
                waker.request_repaint();
            }
        });
        Self { result, context: context.clone() }
    }

    /// Takes the result, or the panic, if the job has ended, and with it the job.
    pub fn outcome(job: &mut Option<Self>) -> Option<Result<T, Bug>> {
        let outcome = job.as_ref()?.result.try_recv().ok()?;
        *job = None;
        Some(outcome)
    }

    /// Like [`Self::outcome`], but a panic is [reported](report) and gives no result. Remember what was asked, so that
    /// the same job is not started again.
    pub fn finish(job: &mut Option<Self>) -> Option<T> {
        let context = job.as_ref()?.context.clone();
        Self::outcome(job)?.map_err(|bug| report(&context, bug)).ok()
    }
}

impl<T: Send + 'static> Job<anyhow::Result<T>> {
    /// Like [`Self::outcome`], with a panic as one more way for the job to fail.
    pub fn result(job: &mut Option<Self>) -> Option<anyhow::Result<T>> {
        Some(Self::outcome(job)?.unwrap_or_else(|bug| Err(bug.into())))
    }
}

/// Something that is worked out from the whole world, and again in the background whenever that changes.
pub struct Derived<T> {
    known: Option<Arc<T>>,
    /// The world that the last job was given. If that job panicked, the next waits until the world changes.
    asked: Option<World>,
    job: Option<Job<Arc<T>>>,
    /// One thread of its own, so that a frame never queues behind it, and each run reuses the memory of the last.
    pool: Option<Arc<rayon::ThreadPool>>,
}

impl<T> Default for Derived<T> {
    fn default() -> Self {
        Self { known: None, asked: None, job: None, pool: None }
    }
}

impl<T: Send + Sync + 'static> Derived<T> {
    /// The latest result, which may be for an earlier world.
    pub fn get(
        &mut self,
        context: &egui::Context,
        world: &World,
        work: impl Fn(&World) -> T + Send + Sync + 'static,
    ) -> Option<Arc<T>> {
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
            let world = self.asked.insert(world.clone()).clone();
            let pool = self.pool.clone();
            self.job = Some(Job::start(context, move || {
                Arc::new(pool.map_or_else(|| work(&world), |pool| pool.install(|| work(&world))))
            }));
        }
        self.known.clone()
    }

    pub fn is_for(&self, world: &World) -> bool {
        self.job.is_none() && self.asked.as_ref().is_some_and(|of| of.is_same(world))
    }
}
