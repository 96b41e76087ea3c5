//! Background jobs whose results are collected on the drawing thread.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;

/// Tells the window that a result is waiting.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// For what a frame waits on. It has threads of its own, so that it never queues behind new ground, a save or an export.
pub static URGENT: LazyLock<rayon::ThreadPool> = LazyLock::new(|| pool("frame"));
static POOL: LazyLock<rayon::ThreadPool> = LazyLock::new(|| pool("scenery"));

fn pool(name: &'static str) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new()
        .thread_name(move |index| format!("{name} {index}"))
        .build()
        .expect("threads can be started")
}

/// With nothing to do, it does not wait for a thread to wake.
pub fn urgently<T: Send, R: Send>(jobs: Vec<T>, work: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
    if jobs.is_empty() { Vec::new() } else { URGENT.install(|| jobs.into_par_iter().map(work).collect()) }
}

/// Frees many things on another thread, because that takes a frame's time.
pub fn discard(things: impl Send + 'static) {
    POOL.spawn_fifo(move || drop(things));
}

/// Runs at most one job for each key, and only so much at once that a moved camera is soon served.
pub struct Workers<K, R> {
    running: HashMap<K, usize>,
    load: usize,
    capacity: usize,
    sender: Sender<(K, R)>,
    receiver: Receiver<(K, R)>,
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
        POOL.spawn_fifo(move || {
            if sender.send((key, job())).is_ok() {
                waker();
            }
        });
    }

    pub fn finished(&mut self) -> Vec<(K, R)> {
        let results: Vec<_> = self.receiver.try_iter().collect();
        results.iter().for_each(|(key, _)| self.load -= self.running.remove(key).unwrap_or(0));
        results
    }
}
