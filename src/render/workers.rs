//! Background jobs whose results are collected on the drawing thread.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, LazyLock};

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

/// Runs at most one job for each key, and only so much at once that a moved camera is soon served.
pub struct Workers<K, R> {
    running: HashMap<K, usize>,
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
            capacity: capacity * POOL.current_num_threads(),
            sender,
            receiver,
            waker: Arc::new(|| {}),
        }
    }

    /// Starts a job, unless it is running or the workers are full. The caller asks again next frame.
    pub fn offer<J: FnOnce() -> R + Send + 'static>(&mut self, key: K, cost: usize, job: impl FnOnce() -> J) {
        if self.running.contains_key(&key) || self.running.values().sum::<usize>() >= self.capacity {
            return;
        }
        self.running.insert(key, cost);
        let (job, sender, waker) = (job(), self.sender.clone(), self.waker.clone());
        POOL.spawn_fifo(move || {
            if sender.send((key, job())).is_ok() {
                waker();
            }
        });
    }

    pub fn finished(&mut self) -> Vec<(K, R)> {
        let results: Vec<_> = self.receiver.try_iter().collect();
        results.iter().for_each(|(key, _)| _ = self.running.remove(key));
        results
    }
}
