//! Background jobs whose results are collected on the drawing thread.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, LazyLock};

#[cfg(not(target_family = "wasm"))]
use rayon::ThreadPool;
use rayon::prelude::*;

use super::frame_gate::FrameGate;
#[cfg(target_family = "wasm")]
use super::one_thread::ThreadPool;
use crate::bug::Bug;

/// Tells the window that a result is waiting.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// The thread pool for work that a frame waits for. It is separate, so that this work never queues behind background
/// baking, a save or an export.
pub static URGENT: LazyLock<ThreadPool> = LazyLock::new(|| pool("frame", cores(), || {}));
/// It leaves one core for the thread that draws, and in the editor gives way to [`URGENT`].
static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
    pool("scenery", cores() - 1, || {
        #[cfg(feature = "editor")]
        crate::priority::lower_priority();
    })
});

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

#[cfg(target_family = "wasm")]
fn pool(_: &str, _: usize, _: fn()) -> ThreadPool {
    ThreadPool
}

#[cfg(not(target_family = "wasm"))]
fn pool(name: &'static str, threads: usize, on_start: fn()) -> ThreadPool {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads.max(1))
        .thread_name(move |index| format!("{name} {index}"))
        .start_handler(move |_| on_start())
        // Without a handler, rayon aborts the program. Jobs catch their own panics, so this is for wakers and drops.
        .panic_handler(drop)
        .build()
        .expect("threads can be started")
}

/// Runs jobs on [`URGENT`] and waits for them. With no jobs it returns at once, without waking a thread.
pub fn urgently<K: Copy + Send, T: Send, R: Send>(
    jobs: HashMap<K, T>,
    work: impl Fn(K, T) -> R + Send + Sync,
) -> Vec<(K, Result<R, Bug>)> {
    if jobs.is_empty() {
        return Vec::new();
    }
    let jobs = Vec::from_iter(jobs);
    URGENT.install(|| jobs.into_par_iter().map(|(key, job)| (key, Bug::catch(|| work(key, job)))).collect())
}

/// Queues work that no frame waits for.
pub fn after_frame(work: impl FnOnce() + Send + 'static) {
    let gate = FrameGate::of_this_thread();
    POOL.spawn_fifo(move || {
        gate.wait();
        work();
    });
}

/// Drops a value on another thread, because freeing many pictures can take as long as a frame.
pub fn discard(things: impl Send + 'static) {
    after_frame(move || drop(things));
}

/// Runs at most one job for each key. The queue is short, so that jobs for a camera's new position start soon.
pub struct Workers<K, R> {
    running: HashMap<K, usize>,
    load: usize,
    capacity: usize,
    sender: Sender<(K, Result<R, Bug>)>,
    receiver: Receiver<(K, Result<R, Bug>)>,
    pub waker: Waker,
}

impl<K: Copy + Eq + Hash + Send + 'static, R: Send + 'static> Workers<K, R> {
    /// `capacity` is the total cost of the jobs that may wait or run, for each thread.
    pub fn new(capacity: usize) -> Self {
        let (sender, receiver) = channel();
        Self {
            running: HashMap::new(),
            load: 0,
            capacity: capacity * POOL.current_num_threads(),
            sender,
            receiver,
            waker: Arc::new(|| {}),
        }
    }

    /// Starts a job, unless it is running or the workers are full. The caller asks again next frame.
    pub fn offer<J: FnOnce() -> R + Send + 'static>(&mut self, key: K, cost: usize, job: impl FnOnce() -> J) {
        if self.load >= self.capacity || self.running.contains_key(&key) {
            return;
        }
        self.running.insert(key, cost);
        self.load += cost;
        let job = job();
        let sender = self.sender.clone();
        let waker = self.waker.clone();
        after_frame(move || {
            if sender.send((key, Bug::catch(job))).is_ok() {
                waker();
            }
        });
    }

    pub fn finished(&mut self) -> Vec<(K, Result<R, Bug>)> {
        let results: Vec<_> = self.receiver.try_iter().collect();
        results.iter().for_each(|(key, _)| self.load -= self.running.remove(key).unwrap_or(0));
        results
    }
}
