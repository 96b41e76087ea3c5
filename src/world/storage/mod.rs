//! How a world holds its documents, and reads and writes their files.

mod document;
mod document_map;
mod file;
mod slot;
mod stated_id;

pub(crate) use document_map::DocumentMap;
pub(crate) use file::READS_ONLY_BUNDLES;
pub use file::Sides;
pub use slot::{Slot, Source};
pub(crate) use stated_id::with_id;
