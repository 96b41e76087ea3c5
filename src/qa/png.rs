//! Saving pictures.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use image::RgbaImage;

use crate::project::staging;

/// It may replace an earlier PNG, and nothing else.
pub fn save(image: &RgbaImage, target: &Path) -> Result<()> {
    replace(target, &crate::render::encode_png(image)?)
}

/// Like [`save`], for RGBA pixels that `draw` writes from the top down. Only their compressed form is kept in memory.
pub fn save_rows(
    [width, height]: [u32; 2],
    target: &Path,
    draw: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut bytes = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(::png::ColorType::Rgba);
    encoder.set_compression(::png::Compression::Fast);
    encoder.set_filter(::png::Filter::Adaptive);
    let mut file = encoder.write_header()?;
    let mut pixels = file.stream_writer_with_size(1 << 16)?;
    draw(&mut pixels)?;
    pixels.finish()?;
    file.finish()?;
    replace(target, &bytes)
}

fn replace(target: &Path, bytes: &[u8]) -> Result<()> {
    staging::replace_own(target, bytes, b"\x89PNG", "a PNG picture")
}
