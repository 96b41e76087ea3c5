//! What a format must say and do to be imported.

use std::path::Path;

use anyhow::Result;
use image::DynamicImage;

use super::model::Map;

/// One import format. The command line, the file chooser and drag and drop know nothing else about it.
pub struct Importer {
    /// What to call one of its files in a sentence, such as `a Tiled map`.
    pub name: &'static str,
    /// In lower case, without the dot.
    pub extensions: &'static [&'static str],
    /// The extensions of its files that cannot be imported by themselves, each group with what to do instead.
    pub related: &'static [(&'static [&'static str], &'static str)],
    /// Its errors need not name the file.
    pub read: fn(&Path) -> Result<Source>,
}

/// What a file holds.
pub enum Source {
    Map(Box<Map>),
    /// Pixels that stand for heights or for overmap tiles.
    Picture(DynamicImage),
}
