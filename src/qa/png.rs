//! Saving pictures.

use std::path::Path;

use anyhow::Result;
use image::RgbaImage;

use crate::project::staging;

/// It may replace an earlier PNG, and nothing else.
pub fn save(image: &RgbaImage, target: &Path) -> Result<()> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, image::ImageFormat::Png)?;
    staging::replace_own(target, bytes.get_ref(), b"\x89PNG", "a PNG picture")
}
