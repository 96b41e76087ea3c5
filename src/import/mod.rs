//! Bringing in maps and pictures that were made in other programs.
//!
//! Each format in [`formats`] is an [`Importer`] that reads a file into the neutral [`model`], and never sees the
//! world. The `place` module puts that model into the world, and never sees a file format.

mod backdrop;
mod collision_source;
mod command;
pub mod files;
pub mod formats;
mod images;
mod importer;
pub mod model;
mod options;
mod place;
mod report;
mod run;

pub use collision_source::CollisionSource;
pub use command::ImportFile;

pub use options::{Assignment, Options, Target};

pub use run::Import;
