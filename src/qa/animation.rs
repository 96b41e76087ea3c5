//! Frames as a looping GIF, which plays in any bug tracker.

use std::path::Path;

use anyhow::{Result, ensure};
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, RgbaImage, imageops};

use crate::project::staging;

const MAX_PIXELS: u64 = 1 << 28;

pub struct Animation {
    delay: Delay,
    size: [u32; 2],
    frames: Vec<Frame>,
}

impl Animation {
    /// Frames that are wider than `widest` pixels are scaled down to it.
    pub fn new(fps: f64, [across, down]: [u32; 2], widest: Option<u32>, count: usize) -> Result<Self> {
        let width = widest.unwrap_or(across).min(across);
        let height = ((f64::from(down) * f64::from(width) / f64::from(across)).round() as u32).max(1);
        let pixels = u64::from(width) * u64::from(height) * count as u64;
        ensure!(
            pixels <= MAX_PIXELS,
            "a GIF holds at most {MAX_PIXELS} pixels in all its frames, not {pixels}: lower --fps or --gif-width"
        );
        Ok(Self {
            delay: Delay::from_saturating_duration(std::time::Duration::from_secs_f64(1.0 / fps)),
            size: [width, height],
            frames: Vec::new(),
        })
    }

    pub fn add(&mut self, image: &RgbaImage) {
        let shrunk = imageops::resize(image, self.size[0], self.size[1], imageops::FilterType::Triangle);
        self.frames.push(Frame::from_parts(shrunk, 0, 0, self.delay));
    }

    /// It may replace an earlier GIF, and nothing else.
    pub fn save(self, target: &Path) -> Result<()> {
        let mut bytes = Vec::new();
        let mut encoder = GifEncoder::new_with_speed(&mut bytes, 10);
        encoder.set_repeat(Repeat::Infinite)?;
        encoder.encode_frames(self.frames)?;
        drop(encoder);
        staging::replace_own(target, &bytes, b"GIF8", "a GIF")
    }
}
