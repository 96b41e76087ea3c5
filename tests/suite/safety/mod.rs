//! Never losing work.

mod mistyping;
mod mutation;
mod reading;
mod recovery;
mod reloading;
mod saving;
mod staging;
