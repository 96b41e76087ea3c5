//! Frames as a looping GIF, which plays in any bug tracker.

use std::path::Path;

use anyhow::{Result, ensure};
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, RgbaImage};

use crate::project::staging;

const MAX_PIXELS: u64 = 1 << 28;

pub struct Animation {
    delay: Delay,
    frames: Vec<Frame>,
}

impl Animation {
    pub fn new(fps: f64, [width, height]: [u32; 2], count: usize) -> Result<Self> {
        let pixels = u64::from(width) * u64::from(height) * count as u64;
        ensure!(
            pixels <= MAX_PIXELS,
            "a GIF holds at most {MAX_PIXELS} pixels in all its frames, not {pixels}: lower --fps or --size"
        );
        Ok(Self {
            delay: Delay::from_saturating_duration(std::time::Duration::from_secs_f64(1.0 / fps)),
            frames: Vec::new(),
        })
    }

    pub fn add(&mut self, image: &RgbaImage) {
        self.frames.push(Frame::from_parts(image.clone(), 0, 0, self.delay));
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
