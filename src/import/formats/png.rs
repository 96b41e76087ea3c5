//! A PNG picture.

use std::path::Path;

use anyhow::{Context, Result};

use crate::import::files::read_bytes;
use crate::import::importer::{Importer, Source};
use crate::render::decode_image;
use crate::world::Tileset;

pub const IMPORTER: Importer =
    Importer { name: "a PNG", extensions: &["png"], related: &[], holds_maps: false, read, skim: None };

fn read(path: &Path) -> Result<Source> {
    decode_image(&read_bytes(path)?, image::ImageFormat::Png)
        .map(Source::Picture)
        .with_context(|| format!("it is not a PNG image of at most {} pixels a side", Tileset::MAX_IMAGE_SIDE))
}
