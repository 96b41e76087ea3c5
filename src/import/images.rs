//! Reading the pictures that a map names or holds.

use anyhow::{Context, Result};
use image::{ImageFormat, RgbaImage};

use super::files::read_bytes;
use super::model::{Image, ImageSource};
use crate::aseprite::{self, Sprite};
use crate::render::decode_image;
use crate::world::Tileset;

/// The pixels, and the file's own bytes if the project can store them unchanged.
pub fn read(image: &Image) -> Result<(RgbaImage, Option<Vec<u8>>)> {
    let decode = || {
        let bytes = match &image.source {
            ImageSource::File(path) => read_bytes(path)?,
            ImageSource::Embedded(bytes) => bytes.to_vec(),
        };
        if image.path().is_some_and(aseprite::is_named) {
            return Ok((Sprite::read(&bytes)?.frames.swap_remove(0), None));
        }
        let format = image::guess_format(&bytes).unwrap_or(ImageFormat::Png);
        let pixels = decode_image(&bytes, format).with_context(|| {
            format!("it is not a PNG, JPEG, GIF or BMP image of at most {} pixels a side", Tileset::MAX_IMAGE_SIDE)
        })?;
        anyhow::Ok((pixels.into_rgba8(), Some(bytes).filter(|_| format == ImageFormat::Png)))
    };
    let name = || image.path().map_or("its embedded picture".into(), |path| path.display().to_string());
    let (mut pixels, mut file) = decode().with_context(name)?;
    if let Some([red, green, blue]) = image.transparent.map(|colour| colour.0) {
        // As in Tiled, a pixel of that colour that is already partly clear stays.
        for pixel in pixels.pixels_mut().filter(|pixel| pixel.0 == [red, green, blue, 255]) {
            pixel.0 = [0; 4];
            file = None;
        }
    }
    Ok((pixels, file))
}
