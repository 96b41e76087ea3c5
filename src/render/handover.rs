//! The work that is left when a frame of the window ends: submitting its views, and baking edited chunks again.

use std::sync::{Arc, Mutex, PoisonError};

/// It is told whether the frame is painted.
type Work = Box<dyn FnOnce(bool) + Send>;

/// Deferred rendering work. The window starts it after building its own shapes, because a software adapter's threads
/// would otherwise slow that down.
#[derive(Clone, Default)]
pub struct Handover(Arc<Mutex<Option<Work>>>);

impl Handover {
    pub(super) fn new(work: impl FnOnce(bool) + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(Some(Box::new(work)))))
    }

    /// Starts the work. Only the first call of this or of [`Self::start_unpainted`] does anything.
    pub fn start(&self) {
        self.run(true);
    }

    /// The same for a frame that was never painted, whose views nobody would see.
    pub(super) fn start_unpainted(&self) {
        self.run(false);
    }

    fn run(&self, is_painted: bool) {
        if let Some(work) = self.0.lock().unwrap_or_else(PoisonError::into_inner).take() {
            work(is_painted);
        }
    }
}
