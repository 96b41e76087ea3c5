//! The frames of an Aseprite file side by side in one sheet, and the animations that its tags make of them.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use image::{RgbaImage, imageops};

use crate::aseprite::Sprite;
use crate::world::{Animation, AnimationFrame, Origin, Tileset};

/// Pixels across which small frames are laid before a new row begins, so that the sheet suits the palette.
const USUAL_WIDTH: u32 = 256;
/// The most pixels that all the tags together may show. Each of them is compared, to find the cells that move.
const MAX_TAGGED_PIXELS: u64 = 1 << 28;

/// Frames that show in turn.
pub struct Clip {
    pub tag: Option<String>,
    pub frames: Vec<usize>,
}

pub struct Timeline {
    /// The pixels from one frame to the next.
    pub stride: UVec2,
    columns: u32,
    milliseconds: Vec<u32>,
    /// One for each tag, and one for each frame that no tag has. Without tags, one clip has all the frames.
    pub clips: Vec<Clip>,
}

fn clips(sprite: &Sprite) -> Result<Vec<Clip>> {
    let all = 0..sprite.frames.len();
    let most = Animation::MAX_FRAMES;
    if sprite.tags.is_empty() {
        ensure!(all.len() <= most, "it has no tags and more than {most} frames, which is too many for one animation");
        return Ok(vec![Clip { tag: None, frames: all.collect() }]);
    }
    let mut clips = Vec::new();
    let mut pixels = 0;
    for tag in &sprite.tags {
        let frames = tag.frames();
        ensure!(frames.len() <= most, "the tag {:?} shows more than {most} frames in a round", tag.name);
        pixels += frames.len() as u64 * u64::from(sprite.frames[0].width() * sprite.frames[0].height());
        ensure!(pixels <= MAX_TAGGED_PIXELS, "it has too many tags for frames of its size");
        clips.push(Clip { tag: Some(tag.name.clone()), frames });
    }
    let tagged: BTreeSet<_> = clips.iter().flat_map(|clip| clip.frames.clone()).collect();
    clips.extend(all.filter(|frame| !tagged.contains(frame)).map(|frame| Clip { tag: None, frames: vec![frame] }));
    Ok(clips)
}

impl Timeline {
    /// Lays the frames out in rows, each starting at a multiple of `pitch` pixels. Adding a frame moves no other.
    pub fn lay_out(sprite: Sprite, pitch: u32) -> Result<(Self, RgbaImage)> {
        let side = Tileset::MAX_IMAGE_SIDE;
        let count = sprite.frames.len() as u32;
        let size = UVec2::from(sprite.frames[0].dimensions());
        let stride = size.map(|length| length.next_multiple_of(pitch));
        let extent = |columns: u32| match count {
            1 => size,
            _ => UVec2::new(columns.min(count), count.div_ceil(columns)) * stride,
        };
        let columns = ((USUAL_WIDTH / stride.x).max(1)..=side).find(|&columns| extent(columns).max_element() <= side);
        let columns =
            columns.with_context(|| format!("its {count} frames do not fit a sheet of {side}×{side} pixels"))?;
        let timeline = Self { stride, columns, clips: clips(&sprite)?, milliseconds: sprite.milliseconds };
        let mut sheet = RgbaImage::new(extent(columns).x, extent(columns).y);
        for (frame, picture) in sprite.frames.into_iter().enumerate() {
            let corner = timeline.corner(frame);
            imageops::replace(&mut sheet, &picture, corner.x.into(), corner.y.into());
        }
        Ok((timeline, sheet))
    }

    /// The top-left pixel of a frame.
    pub fn corner(&self, frame: usize) -> UVec2 {
        UVec2::new(frame as u32 % self.columns, frame as u32 / self.columns) * self.stride
    }

    /// The frame that a pixel of the sheet lies in.
    pub fn frame_of(&self, pixel: Origin) -> usize {
        let place = UVec2::from(pixel) / self.stride;
        place.y as usize * self.columns as usize + place.x as usize
    }

    /// The animation that takes art in the frame `home` through a clip.
    pub fn animation(&self, clip: &Clip, home: usize) -> Animation {
        let frame = |&frame: &usize| AnimationFrame {
            offset: (self.corner(frame).as_ivec2() - self.corner(home).as_ivec2()).into(),
            milliseconds: self.milliseconds[frame],
        };
        Animation::new(clip.frames.iter().map(frame).collect())
    }

    /// Whether an animation only steps from frame to frame, as those that a timeline makes do.
    pub fn could_have_made(&self, animation: &Animation) -> bool {
        let stride = self.stride.as_ivec2();
        animation.frames.iter().all(|frame| frame.offset.0 % stride.x == 0 && frame.offset.1 % stride.y == 0)
    }
}

/// For each frame of an animation, a number that stands for the pixels of some pieces of art in it.
pub fn fingerprints(sheet: &RgbaImage, animation: &Animation, pieces: &[(Origin, (u32, u32))]) -> Vec<u64> {
    let of_frame = |frame: &AnimationFrame| {
        let mut hasher = DefaultHasher::new();
        for &(origin, (width, height)) in pieces {
            let (left, top) = frame.moved(origin);
            for y in top..top.saturating_add(height).min(sheet.height()) {
                (left..left.saturating_add(width).min(sheet.width())).for_each(|x| sheet[(x, y)].0.hash(&mut hasher));
            }
        }
        hasher.finish()
    };
    animation.frames.iter().map(of_frame).collect()
}
