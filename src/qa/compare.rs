//! Telling whether a frame still looks as it did.

use image::{Rgba, RgbaImage};

const MARK: Rgba<u8> = Rgba([255, 0, 200, 255]);

// How much two frames may differ and still count as the same.
#[derive(Clone, Copy, clap::Args)]
pub struct Tolerance {
    /// With --compare, a pixel differs when a channel is off by more than this, out of 255
    #[arg(long = "tolerance", value_name = "LEVELS", default_value_t = Self::DEFAULT.levels)]
    pub levels: u8,
    /// With --compare, a frame differs when more than this percentage of its pixels do
    #[arg(long = "max-differing", value_name = "PERCENT", default_value_t = Self::DEFAULT.percent, value_parser = |text: &str| super::parse::number(text, 0.0..=100.0))]
    pub percent: f64,
}

pub struct Difference {
    pub pixels: u64,
    pub percent: f64,
    pub is_beyond_tolerance: bool,
    /// The new frame faded to grey, with the differing pixels marked.
    pub image: RgbaImage,
}

impl Tolerance {
    /// It allows for the different rounding of another graphics adapter, and still catches one changed tile.
    pub const DEFAULT: Self = Self { levels: 8, percent: 0.01 };

    /// Pixels that the old frame lacks count as differing.
    pub fn compare(self, old: &RgbaImage, new: &RgbaImage) -> Difference {
        let mut pixels = 0;
        let image = RgbaImage::from_fn(new.width(), new.height(), |x, y| {
            let pixel = new.get_pixel(x, y).0;
            if old
                .get_pixel_checked(x, y)
                .is_some_and(|old| old.0.iter().zip(pixel).all(|(old, new)| old.abs_diff(new) <= self.levels))
            {
                let grey = pixel[0] / 6 + pixel[1] / 4 + pixel[2] / 12;
                return Rgba([grey, grey, grey, 255]);
            }
            pixels += 1;
            MARK
        });
        let percent = 100.0 * pixels as f64 / (f64::from(new.width()) * f64::from(new.height()));
        Difference {
            pixels,
            percent,
            is_beyond_tolerance: percent > self.percent || old.dimensions() != new.dimensions(),
            image,
        }
    }
}
