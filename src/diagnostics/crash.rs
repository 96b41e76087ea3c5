//! What happens at a panic, before anything unwinds: the program may abort instead.

use std::backtrace::Backtrace;
use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError};

use super::logging::{self, DivertedStderr};

/// Writes a recovery snapshot, and says whether there is one.
type Rescue = Arc<dyn Fn() -> bool + Send + Sync>;

static RESCUE: Mutex<Option<Rescue>> = Mutex::new(None);

/// Says how to write the window's unsaved work at a panic. `rescue` returns whether there is a snapshot.
pub fn rescue_with(rescue: impl Fn() -> bool + Send + Sync + 'static) {
    *RESCUE.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(rescue));
}

/// From now on, a panic on any thread is logged with its backtrace, unsaved work gets a snapshot, and stderr says so.
pub fn install_handler() {
    std::panic::set_hook(Box::new(|panic| {
        let thread = std::thread::current();
        let name = thread.name().unwrap_or("unnamed");
        log::error!(target: logging::PANIC, "the thread {name:?} {panic}\n{}", Backtrace::force_capture());
        let rescue = RESCUE.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let mut report = format!("error: Skywright has hit a bug, and {panic}\n");
        if rescue.is_some_and(|rescue| rescue()) {
            report +=
                "Your unsaved work has a recovery snapshot. If Skywright closes, it is offered at the next start.\n";
        }
        if let Some(path) = logging::path() {
            report += &format!("Please report this with the log, which is {}\n", path.display());
        }
        DivertedStderr::end();
        _ = std::io::stderr().write_all(report.as_bytes());
    }));
}
