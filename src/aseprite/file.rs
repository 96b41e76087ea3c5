//! The header, the frames and their chunks.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use image::RgbaImage;

use super::bytes::{Bytes, DAMAGED};
use super::cels::{Cel, Compositor};
use crate::world::Tileset;

const FILE_MAGIC: [u8; 2] = 0xa5e0_u16.to_le_bytes();
const FRAME_MAGIC: u16 = 0xf1fa;

const OLD_PALETTE: u16 = 0x0004;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const TILESET: u16 = 0x2023;

pub struct Sprite {
    /// Each frame's visible layers as one picture. There is at least one, and all have one size.
    pub frames: Vec<RgbaImage>,
    /// How long each frame shows, which is at least 1.
    pub milliseconds: Vec<u32>,
    pub tags: Vec<Tag>,
}

/// A named run of frames.
pub struct Tag {
    pub name: String,
    first: usize,
    last: usize,
    is_reversed: bool,
    is_ping_pong: bool,
}

impl Tag {
    /// The frames of one round, in the order in which they show.
    pub fn frames(&self) -> Vec<usize> {
        let mut frames = Vec::from_iter(self.first..=self.last);
        if self.is_reversed {
            frames.reverse();
        }
        if self.is_ping_pong && frames.len() > 2 {
            let back = Vec::from_iter(frames[1..frames.len() - 1].iter().rev().copied());
            frames.extend(back);
        }
        frames
    }

    /// Reads a tag of a sprite with `count` frames. It is cut to those, and there is none if it lies beyond them.
    fn read(chunk: &mut Bytes, count: usize) -> Result<Option<Self>> {
        let first = usize::from(chunk.word()?);
        let last = usize::from(chunk.word()?).min(count - 1);
        let [direction, ..] = chunk.array::<13>()?;
        let name = chunk.string()?;
        let tag = Self { name, first, last, is_reversed: direction & 1 != 0, is_ping_pong: direction & 2 != 0 };
        Ok((first <= last).then_some(tag))
    }
}

fn read_palette(mut chunk: Bytes, palette: &mut [[u8; 4]; 256]) -> Result<()> {
    let [_, first, last] = [chunk.dword()?, chunk.dword()?, chunk.dword()?];
    chunk.take(8)?;
    for entry in palette.iter_mut().take((last as usize).saturating_add(1)).skip(first as usize) {
        let has_name = chunk.word()? & 1 != 0;
        *entry = chunk.array()?;
        has_name.then(|| chunk.string()).transpose()?;
    }
    Ok(())
}

fn read_old_palette(mut chunk: Bytes, palette: &mut [[u8; 4]; 256]) -> Result<()> {
    let mut index = 0u8;
    for _ in 0..chunk.word()? {
        index = index.wrapping_add(chunk.byte()?);
        // A count of 0 means 256.
        for _ in 0..=chunk.byte()?.wrapping_sub(1) {
            let [red, green, blue] = chunk.array()?;
            palette[usize::from(index)] = [red, green, blue, 255];
            index = index.wrapping_add(1);
        }
    }
    Ok(())
}

impl Sprite {
    /// Its errors do not name the file. The frames together may have as many pixels as a sheet.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.get(4..6) == Some(&FILE_MAGIC[..]), "it is not an Aseprite file");
        let mut file = Bytes(bytes);
        let mut header = Bytes(&file.take(128)?[6..]);
        let [count, width, height, bits] = [header.word()?, header.word()?, header.word()?, header.word()?];
        let flags = header.dword()?;
        let usual_milliseconds = header.word()?;
        header.take(8)?;
        let mut compositor = Compositor::new(bits, flags, header.byte()?)?;
        ensure!(count.min(width).min(height) > 0, DAMAGED);
        let side = Tileset::MAX_IMAGE_SIDE;
        let pixels: u64 = [count, width, height].into_iter().map(u64::from).product();
        ensure!(
            u32::from(width.max(height)) <= side && pixels <= u64::from(side).pow(2),
            "its frames, {count} of {width}×{height} pixels, do not fit a sheet of {side}×{side}"
        );

        let mut sprite = Self { frames: Vec::new(), milliseconds: Vec::new(), tags: Vec::new() };
        let mut earlier = HashMap::new();
        let mut has_new_palette = false;
        for number in 0..count {
            let mut frame = file.block()?;
            ensure!(frame.word()? == FRAME_MAGIC, DAMAGED);
            let [few, milliseconds, _] = [frame.word()?, frame.word()?, frame.word()?];
            let many = frame.dword()?;
            let mut cels = Vec::new();
            for _ in 0..if many == 0 { few.into() } else { many } {
                let mut chunk = frame.block()?;
                match chunk.word()? {
                    LAYER => compositor.add_layer(chunk)?,
                    TILESET => compositor.add_tileset(chunk)?,
                    CEL => cels.push(Cel::read(chunk, |frame, layer| earlier.get(&(frame, layer)).copied())?),
                    OLD_PALETTE if !has_new_palette => read_old_palette(chunk, &mut compositor.palette)?,
                    PALETTE => {
                        has_new_palette = true;
                        read_palette(chunk, &mut compositor.palette)?;
                    }
                    TAGS => {
                        let tags = chunk.word()?;
                        chunk.take(8)?;
                        for _ in 0..tags {
                            sprite.tags.extend(Tag::read(&mut chunk, count.into())?);
                        }
                    }
                    _ => {}
                }
            }
            earlier.extend(cels.iter().map(|&cel| ((number, cel.layer), cel)));
            let mut picture = RgbaImage::new(width.into(), height.into());
            compositor.paint(&mut picture, cels)?;
            sprite.frames.push(picture);
            sprite.milliseconds.push(if milliseconds == 0 { usual_milliseconds.max(1) } else { milliseconds }.into());
        }
        Ok(sprite)
    }
}
