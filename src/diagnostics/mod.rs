//! What the program leaves behind for finding a fault: the log, and the report of a crash.

pub mod crash;
pub mod logging;
