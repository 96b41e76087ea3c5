//! Thumbnails of a flight's frames in one picture.

use image::{RgbaImage, imageops};

use super::legend::{LINE, caption, panel};

const COLUMNS: u32 = 6;
const CELL_WIDTH: u32 = 300;
const GAP: u32 = 6;
/// A flight with more frames is sampled evenly. Flagged frames are kept as well, up to a limit.
const USUAL_CELLS: usize = 60;
const MOST_CELLS: usize = 240;

pub struct ContactSheet {
    stride: usize,
    cells: Vec<(RgbaImage, String, bool)>,
}

impl ContactSheet {
    pub fn new(frames: usize) -> Self {
        Self { stride: frames.div_ceil(USUAL_CELLS).max(1), cells: Vec::new() }
    }

    pub fn add(&mut self, index: usize, frame: &RgbaImage, label: String, is_flagged: bool) {
        if index.is_multiple_of(self.stride) || is_flagged && self.cells.len() < MOST_CELLS {
            let longest = frame.width().max(frame.height());
            let [width, height] = [frame.width(), frame.height()].map(|side| (side * CELL_WIDTH / longest).max(1));
            self.cells.push((imageops::thumbnail(frame, width, height), label, is_flagged));
        }
    }

    pub fn to_image(&self) -> RgbaImage {
        let count = self.cells.len() as u32;
        let picture_height = self.cells.first().map_or(0, |(picture, ..)| picture.height());
        let step = [CELL_WIDTH + GAP, picture_height + LINE + GAP];
        let mut sheet = RgbaImage::from_pixel(
            count.min(COLUMNS) * step[0] + GAP,
            count.div_ceil(COLUMNS) * step[1] + GAP,
            [0x14, 0x16, 0x1b, 255].into(),
        );
        for (index, (picture, label, is_flagged)) in (0..).zip(&self.cells) {
            let [x, y] = [GAP + index % COLUMNS * step[0], GAP + index / COLUMNS * step[1]];
            if *is_flagged {
                panel(
                    &mut sheet,
                    [x - 2, y - 2],
                    [picture.width() + 4, picture_height + 4],
                    super::legend::WARNING,
                    1.0,
                );
            }
            imageops::replace(&mut sheet, picture, x.into(), y.into());
            caption(&mut sheet, [x, y + picture_height + 3], label, *is_flagged);
        }
        sheet
    }
}
