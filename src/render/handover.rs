//! The work that is left when a frame of the window ends: submitting its views, and baking edited chunks again.

use std::sync::{Arc, Mutex, PoisonError};

type Work = Box<dyn FnOnce() + Send>;

/// Deferred rendering work. The window starts it after building its own shapes, because a software adapter's threads
/// would otherwise slow that down.
#[derive(Clone, Default)]
pub struct Handover(Arc<Mutex<Option<Work>>>);

impl Handover {
    pub(super) fn new(work: impl FnOnce() + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(Some(Box::new(work)))))
    }

    /// Starts the work. Only the first call does anything.
    pub fn start(&self) {
        if let Some(work) = self.0.lock().unwrap_or_else(PoisonError::into_inner).take() {
            work();
        }
    }
}
