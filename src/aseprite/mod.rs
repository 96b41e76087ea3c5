//! Reading Aseprite files: each frame as one picture, and the tags that name runs of frames.
//!
//! The reader is our own, because it must limit how many pixels it unpacks, and never panic on a damaged file.

mod blend;
mod bytes;
mod cels;
mod file;

use std::path::Path;

pub use file::Sprite;

/// In lower case, without the dot.
pub const EXTENSIONS: &[&str] = &["aseprite", "ase"];

/// Whether a file has the name of an Aseprite file.
pub fn is_named(path: &Path) -> bool {
    path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}
