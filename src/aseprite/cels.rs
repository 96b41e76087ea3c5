//! Layers, and the cels that hold their pixels in each frame.

use std::borrow::Cow;
use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use glam::{I64Vec2, UVec2};
use image::RgbaImage;

use super::blend;
use super::bytes::{Bytes, DAMAGED};
use crate::world::Tileset;

/// The most bytes that are unpacked and painted for one file, over all its layers and frames.
const MAX_WORK: u64 = 2 << 30;
/// The most bytes of one cel, and of all the tilesets.
const MAX_UNPACKED: u64 = 4 * (Tileset::MAX_IMAGE_SIDE as u64).pow(2);

const TOO_LARGE: &str = "its layers hold too many pixels: flatten them, or export a PNG";

#[derive(Clone, Copy)]
struct Layer {
    /// With the groups that it is in.
    is_shown: bool,
    opacity: f32,
    is_background: bool,
    mode: u16,
    tileset: Option<u32>,
}

/// The tiles of a tilemap layer, one under another.
struct Tiles {
    size: UVec2,
    pixels: Vec<u8>,
}

#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub layer: u16,
    /// How many layers later it is drawn.
    z_index: i16,
    at: I64Vec2,
    opacity: u8,
    kind: u16,
    data: Bytes<'a>,
}

impl<'a> Cel<'a> {
    /// A linked cel takes what it shows from `earlier`, which finds a cel by its frame and layer.
    pub fn read(mut chunk: Bytes<'a>, earlier: impl Fn(u16, u16) -> Option<Self>) -> Result<Self> {
        let layer = chunk.word()?;
        let at = I64Vec2::new(chunk.short()?.into(), chunk.short()?.into());
        let opacity = chunk.byte()?;
        let kind = chunk.word()?;
        let z_index = chunk.short()?;
        chunk.take(5)?;
        Ok(match kind {
            1 => Self { z_index, ..earlier(chunk.word()?, layer).context(DAMAGED)? },
            _ => Self { layer, z_index, at, opacity, kind, data: chunk },
        })
    }
}

/// What is needed to paint a frame from its cels.
pub struct Compositor {
    pub palette: [[u8; 4]; 256],
    /// Bytes to a pixel: 1 for indexed colour, 2 for grey and 4 for RGBA.
    depth: usize,
    /// The header's flags, which say whose opacity counts.
    flags: u32,
    transparent_index: u8,
    layers: Vec<Layer>,
    /// The last layer that was read at each level of nesting.
    parents: Vec<Layer>,
    tilesets: HashMap<u32, Tiles>,
    work: u64,
}

impl Compositor {
    pub fn new(bits: u16, flags: u32, transparent_index: u8) -> Result<Self> {
        ensure!(matches!(bits, 8 | 16 | 32), DAMAGED);
        Ok(Self {
            palette: [[0; 4]; 256],
            depth: usize::from(bits / 8),
            flags,
            transparent_index,
            layers: Vec::new(),
            parents: Vec::new(),
            tilesets: HashMap::new(),
            work: 0,
        })
    }

    pub fn add_layer(&mut self, mut chunk: Bytes) -> Result<()> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        let [flags, kind, level] = [chunk.word()?, chunk.word()?, chunk.word()?];
        chunk.take(4)?;
        let mode = chunk.word()?;
        let [opacity, ..] = chunk.array::<4>()?;
        let name = chunk.string()?;
        ensure!(mode <= blend::LAST_MODE, "the layer {name:?} has a blend mode that Skywright does not know");
        let has_opacity = self.flags & if kind == 1 { 2 } else { 1 } != 0;
        self.parents.truncate(level.into());
        let (is_shown, outer) = self.parents.last().map_or((true, 1.0), |group| (group.is_shown, group.opacity));
        let layer = Layer {
            is_shown: is_shown && flags & (VISIBLE | REFERENCE) == VISIBLE,
            opacity: outer * if has_opacity { f32::from(opacity) / 255.0 } else { 1.0 },
            is_background: flags & BACKGROUND != 0,
            mode,
            tileset: (kind == 2).then(|| chunk.dword()).transpose()?,
        };
        self.layers.push(layer);
        self.parents.push(layer);
        Ok(())
    }

    pub fn add_tileset(&mut self, mut chunk: Bytes) -> Result<()> {
        let [id, flags, count] = [chunk.dword()?, chunk.dword()?, chunk.dword()?];
        let size = UVec2::new(chunk.word()?.into(), chunk.word()?.into());
        chunk.take(16)?;
        let name = chunk.string()?;
        ensure!(flags & 2 != 0, "its tileset {name:?} is kept in another file");
        ensure!(size.min_element() > 0, DAMAGED);
        chunk.take(if flags & 1 == 0 { 4 } else { 12 })?;
        let length = (size.as_u64vec2().element_product() * self.depth as u64).saturating_mul(count.into());
        ensure!(length.saturating_add(self.work) <= MAX_UNPACKED, TOO_LARGE);
        let pixels = self.unpack(chunk, length)?;
        self.tilesets.insert(id, Tiles { size, pixels });
        Ok(())
    }

    fn spend(&mut self, bytes: u64) -> Result<()> {
        self.work += bytes;
        ensure!(self.work <= MAX_WORK, TOO_LARGE);
        Ok(())
    }

    fn unpack(&mut self, packed: Bytes, length: u64) -> Result<Vec<u8>> {
        ensure!(length <= MAX_UNPACKED, TOO_LARGE);
        self.spend(length + packed.0.len() as u64)?;
        let bytes = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed.0, length as usize).ok();
        bytes.filter(|bytes| bytes.len() as u64 == length).context(DAMAGED)
    }

    /// The pixel with an index in some unpacked ones. There is nothing beyond their end.
    fn colour(&self, layer: Layer, pixels: &[u8], index: u64) -> [u8; 4] {
        let index = usize::try_from(index).unwrap_or(usize::MAX);
        match pixels.chunks_exact(self.depth).nth(index) {
            Some(&[red, green, blue, alpha]) => [red, green, blue, alpha],
            Some(&[grey, alpha]) => [grey, grey, grey, alpha],
            Some(&[entry]) if layer.is_background || entry != self.transparent_index => {
                self.palette[usize::from(entry)]
            }
            _ => [0; 4],
        }
    }

    pub fn paint(&mut self, picture: &mut RgbaImage, mut cels: Vec<Cel>) -> Result<()> {
        cels.sort_by_key(|cel| (i32::from(cel.layer) + i32::from(cel.z_index), cel.z_index));
        for cel in cels {
            let layer = *self.layers.get(usize::from(cel.layer)).context(DAMAGED)?;
            if layer.is_shown {
                let painted = self.paint_cel(picture, layer, cel)?;
                self.spend(4 * painted)?;
            }
        }
        Ok(())
    }

    /// Returns how many pixels it painted.
    fn paint_cel(&mut self, picture: &mut RgbaImage, layer: Layer, cel: Cel) -> Result<u64> {
        let mut data = cel.data;
        let size = UVec2::new(data.word()?.into(), data.word()?.into());
        let count = size.as_u64vec2().element_product();
        let index = |at: UVec2| u64::from(at.y) * u64::from(size.x) + u64::from(at.x);
        let length = count * self.depth as u64;
        let pixels = match cel.kind {
            0 => Cow::Borrowed(data.take(usize::try_from(length)?)?),
            2 => Cow::Owned(self.unpack(data, length)?),
            3 => {
                ensure!(data.word()? == 32, DAMAGED);
                let [id, across, down, diagonal] = [data.dword()?, data.dword()?, data.dword()?, data.dword()?];
                data.take(10)?;
                let map = self.unpack(data, 4 * count)?;
                let tiles = layer.tileset.and_then(|tileset| self.tilesets.get(&tileset)).context(DAMAGED)?;
                return Ok(lay(picture, layer, cel, size * tiles.size, |at| {
                    let tile = u32::from_le_bytes(map.as_chunks().0[index(at / tiles.size) as usize]);
                    let flips = glam::BVec2::new(tile & across != 0, tile & down != 0);
                    let within = UVec2::select(flips, tiles.size - 1 - at % tiles.size, at % tiles.size);
                    let (x, y) = if tile & diagonal == 0 { (within.x, within.y) } else { (within.y, within.x) };
                    let row = u64::from(tile & id) * u64::from(tiles.size.y) + u64::from(y);
                    self.colour(layer, &tiles.pixels, row.saturating_mul(tiles.size.x.into()).saturating_add(x.into()))
                }));
            }
            _ => bail!("it has a kind of cel that Skywright does not know"),
        };
        Ok(lay(picture, layer, cel, size, |at| self.colour(layer, &pixels, index(at))))
    }
}

/// Lays the part of a cel that is on the picture over it, and returns how many pixels that is.
fn lay(picture: &mut RgbaImage, layer: Layer, cel: Cel, size: UVec2, colour: impl Fn(UVec2) -> [u8; 4]) -> u64 {
    let min = cel.at.max(I64Vec2::ZERO);
    let max = (cel.at + size.as_i64vec2()).min(UVec2::from(picture.dimensions()).as_i64vec2()).max(min);
    let opacity = layer.opacity * f32::from(cel.opacity) / 255.0;
    for at in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| I64Vec2::new(x, y))) {
        let pixel = picture.get_pixel_mut(at.x as u32, at.y as u32);
        pixel.0 = blend::over(layer.mode, pixel.0, colour((at - cel.at).as_uvec2()), opacity);
    }
    (max - min).element_product() as u64
}
