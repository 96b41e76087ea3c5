//! What a frame of the window leaves for the device and the workers.

use std::sync::{Arc, Mutex, PoisonError};

type Work = Box<dyn FnOnce() + Send>;

/// The window starts it once its own shapes are ready, or a software adapter's threads would take the processor from that.
#[derive(Clone, Default)]
pub struct Handover(Arc<Mutex<Option<Work>>>);

impl Handover {
    pub(super) fn new(work: impl FnOnce() + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(Some(Box::new(work)))))
    }

    /// Only the first call does anything.
    pub fn start(&self) {
        if let Some(work) = self.0.lock().unwrap_or_else(PoisonError::into_inner).take() {
            work();
        }
    }
}
