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

/// Prints the result of work that is already on disk. If that fails it is only a warning, because a caller that was
/// told of a failure would do the work twice.
pub fn confirm(text: impl std::fmt::Display) -> Result<()> {
    if let Err(error) = print(text) {
        message(format_args!("warning: the files were written, but the report was not: {error:#}"));
    }
    Ok(())
}

/// Prints a line on stderr. Unlike `eprintln!`, it does not panic when that goes to a full disk.
pub fn message(text: impl std::fmt::Display) {
    _ = writeln!(std::io::stderr().lock(), "{text}");
}

/// It shows only on a terminal, and clears itself.
pub fn progress(steps: usize) -> ProgressBar {
    ProgressBar::new(steps as u64).with_finish(indicatif::ProgressFinish::AndClear)
}
