//! An Aseprite file. As heights or an overmap, it is its first frame.

use std::path::Path;

use anyhow::Result;

use crate::aseprite::{EXTENSIONS, Sprite};
use crate::import::files::read_bytes;
use crate::import::importer::{Importer, Source};

pub const IMPORTER: Importer =
    Importer { name: "an Aseprite file", extensions: EXTENSIONS, related: &[], holds_maps: false, read, skim: None };

fn read(path: &Path) -> Result<Source> {
    Ok(Source::Picture(Sprite::read(&read_bytes(path)?)?.frames.swap_remove(0).into()))
}
