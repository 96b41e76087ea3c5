//! Never losing work.

mod mutation;
mod reading;
mod recovery;
mod reloading;
mod saving;
