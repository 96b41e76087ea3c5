//! In place of a thread pool, for WebAssembly, which has no threads: jobs wait until their host has time for them.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

static WAITING: Mutex<VecDeque<Box<dyn FnOnce() + Send>>> = Mutex::new(VecDeque::new());

/// Runs the background job that has waited longest, and says whether there was one.
pub fn run_background_job() -> bool {
    let job = WAITING.lock().unwrap_or_else(PoisonError::into_inner).pop_front();
    job.map(|job| job()).is_some()
}

/// The part of rayon's pool that the renderer uses.
pub struct ThreadPool;

impl ThreadPool {
    pub fn install<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }

    pub fn spawn(&self, work: impl FnOnce()) {
        work();
    }

    pub fn spawn_fifo(&self, work: impl FnOnce() + Send + 'static) {
        WAITING.lock().unwrap_or_else(PoisonError::into_inner).push_back(Box::new(work));
    }

    pub fn current_num_threads(&self) -> usize {
        1
    }
}
