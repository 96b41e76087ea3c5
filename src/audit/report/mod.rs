//! The folder that `skywright audit` writes: its findings for people, for programs and for CI, with their pictures.

mod baseline;
mod cards;
mod folder;
mod heat_board;
mod record;
mod summary;
mod writer;

pub use baseline::Baseline;
pub use folder::Folder;
pub use record::{Record, Status};
pub use writer::Run;
