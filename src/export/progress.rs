//! Following and cancelling an export from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;

#[derive(Debug, thiserror::Error)]
#[error("The export was cancelled, and nothing was changed")]
pub struct Cancelled;

/// How far an export has come. Its clones share the count, and any of them can cancel it.
#[derive(Clone)]
pub struct Progress {
    bar: ProgressBar,
    is_cancelled: Arc<AtomicBool>,
}

impl Default for Progress {
    fn default() -> Self {
        Self::shown_by(ProgressBar::hidden())
    }
}

impl Progress {
    pub fn shown_by(bar: ProgressBar) -> Self {
        Self { bar, is_cancelled: Arc::default() }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Steps done, and steps in all.
    pub fn steps(&self) -> (u64, u64) {
        (self.bar.position(), self.bar.length().unwrap_or(0))
    }

    pub(super) fn check_not_cancelled(&self) -> Result<()> {
        ensure!(!self.is_cancelled.load(Ordering::Relaxed), Cancelled);
        Ok(())
    }

    /// Runs `work` on each step in parallel, counts it, and stops if the export is cancelled.
    pub(super) fn map<T: Sync, R: Send>(&self, steps: &[T], work: impl Fn(&T) -> Result<R> + Sync) -> Result<Vec<R>> {
        self.bar.set_length(self.steps().1 + steps.len() as u64);
        steps
            .par_iter()
            .map(|step| self.check_not_cancelled().and_then(|()| work(step)).inspect(|_| self.bar.inc(1)))
            .collect()
    }
}
