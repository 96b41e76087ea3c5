//! Bringing in maps and pictures that were made in other programs.
//!
//! Each format in [`formats`] is an [`Importer`] that reads a file into the neutral [`model`], and never sees the
//! world. The `place` module puts that model into the world, and never sees a file format.

mod backdrop;
mod collision_source;
mod command;
pub mod files;
mod folders;
pub mod formats;
mod gather;
mod images;
mod importer;
mod maps;
pub mod model;
mod options;
mod place;
mod report;
mod run;

pub use collision_source::CollisionSource;
pub use command::ImportFile;
pub use folders::maps_in;

pub use options::{Assignment, Options, Target};

pub use report::Report;
pub use run::Import;
