//! Never losing work.

mod closing;
#[cfg(target_os = "linux")]
mod devices;
#[cfg(target_os = "linux")]
mod logging;
mod mistyping;
mod mutation;
mod panics;
mod reading;
mod recovery;
mod reloading;
mod saving;
mod staging;
mod strays;
