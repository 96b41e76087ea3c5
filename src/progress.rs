//! Following and cancelling long work, such as an export or an import, from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;

/// Only that of an export is ever shown: an import is cancelled by closing its dialog.
#[derive(Debug, thiserror::Error)]
#[error("The export was cancelled, and nothing was changed")]
pub struct Cancelled;

/// How far the work has come. Its clones share the count, and any of them can cancel it.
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

    pub fn check_not_cancelled(&self) -> Result<()> {
        ensure!(!self.is_cancelled.load(Ordering::Relaxed), Cancelled);
        Ok(())
    }

    /// Adds to the steps in all.
    pub fn expect(&self, steps: usize) {
        self.bar.set_length(self.steps().1 + steps as u64);
    }

    /// Counts a step, unless the work is cancelled.
    pub fn advance(&self) -> Result<()> {
        self.check_not_cancelled().inspect(|()| self.bar.inc(1))
    }

    /// Runs `work` on each expected step in parallel, counts it, and stops if the work is cancelled.
    pub fn run<T: Sync, R: Send>(&self, steps: &[T], work: impl Fn(&T) -> Result<R> + Sync) -> Result<Vec<R>> {
        steps
            .par_iter()
            .map(|step| self.check_not_cancelled().and_then(|()| work(step)).inspect(|_| self.bar.inc(1)))
            .collect()
    }

    /// Expects some steps, and runs them.
    pub fn map<T: Sync, R: Send>(&self, steps: &[T], work: impl Fn(&T) -> Result<R> + Sync) -> Result<Vec<R>> {
        self.expect(steps.len());
        self.run(steps, work)
    }
}
