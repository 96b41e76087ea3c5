//! Writing results and progress.

use std::io::{ErrorKind, Write};

use anyhow::{Context, Result};
use indicatif::ProgressBar;

/// Prints a line. A reader that has gone away, as `head` does, is not an error.
pub fn print(text: impl std::fmt::Display) -> Result<()> {
    match writeln!(std::io::stdout().lock(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// It shows only on a terminal, and clears itself.
pub fn progress(steps: usize) -> ProgressBar {
    ProgressBar::new(steps as u64).with_finish(indicatif::ProgressFinish::AndClear)
}
