//! Never losing work.

#[cfg(target_os = "linux")]
mod devices;
mod mistyping;
mod mutation;
mod reading;
mod recovery;
mod reloading;
mod saving;
mod staging;
