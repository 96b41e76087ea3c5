//! Keeping background threads out of the window's way.

use thread_priority::{ThreadPriority, set_current_thread_priority};

/// Lowers this thread's priority, so that it does not slow the window. It is harmless if the system refuses.
pub fn lower_priority() {
    const BELOW_NORMAL: u8 = 25;
    _ = BELOW_NORMAL.try_into().map(|priority| set_current_thread_priority(ThreadPriority::Crossplatform(priority)));
}
