//! Holding background work back while the window builds a frame.
//!
//! wgpu holds one lock for the whole of an upload, and recording a view needs that lock too. A thread that is woken
//! during a frame may also take the window's core.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// How long the gate stays shut if nothing opens it. A hidden window never finishes its frame.
const LONGEST_WAIT: Duration = Duration::from_millis(5);

/// It holds the time at which it was shut. Clones share one gate.
#[derive(Clone)]
pub struct FrameGate(Arc<(Mutex<Option<Instant>>, Condvar)>);

impl FrameGate {
    /// The gate for work that this thread starts. Only a window's thread ever shuts its gate.
    pub fn of_this_thread() -> Self {
        thread_local!(static GATE: FrameGate = FrameGate(Arc::default()));
        GATE.with(Self::clone)
    }

    pub fn shut(&self) {
        *self.0.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
    }

    pub fn open(&self) {
        *self.0.0.lock().unwrap_or_else(PoisonError::into_inner) = None;
        self.0.1.notify_all();
    }

    /// Returns when the current frame is over. The window must never wait for work that calls this.
    pub fn wait(&self) {
        let shut_at = self.0.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(frame) = *shut_at else { return };
        let left = LONGEST_WAIT.saturating_sub(frame.elapsed());
        drop(self.0.1.wait_timeout_while(shut_at, left, |shut_at| *shut_at == Some(frame)));
    }
}
