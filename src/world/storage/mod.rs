//! How a world holds its documents, and reads and writes their files.

mod document;
mod document_map;
mod file;
mod slot;

pub(crate) use document_map::DocumentMap;
pub use file::Sides;
pub use slot::{Slot, Source};
