//! Saving pictures.

use std::path::Path;

use anyhow::Result;
use image::RgbaImage;

use crate::project::staging;

/// It may replace an earlier PNG, and nothing else.
pub fn save(image: &RgbaImage, target: &Path) -> Result<()> {
    staging::replace_own(target, &crate::render::encode_png(image)?, b"\x89PNG", "a PNG picture")
}
