//! A PNG as heights, or as overmap kinds.

use std::collections::{BTreeMap, HashMap};

use std::path::Path;

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, GenericImageView};

use super::node::read_bytes;
use super::{Notes, Report, ground};
use crate::edit::store;
use crate::render::decode_image;
use crate::world::{CHUNK, ChunkPos, Colour, Content, Height, TilePos, TileRect, TileSize, Tileset, World};

pub struct Picture(DynamicImage);

impl Picture {
    pub fn read(path: &Path) -> Result<Self> {
        let (pixels, side) = (decode_image(&read_bytes(path)?, image::ImageFormat::Png), Tileset::MAX_IMAGE_SIDE);
        Ok(Self(pixels.with_context(|| format!("it is not a PNG image of at most {side} pixels a side"))?))
    }

    pub fn size(&self) -> TileSize {
        TileSize::new(self.0.width() as i32, self.0.height() as i32)
    }

    /// Paint programs often save a grey picture with colour channels.
    pub fn is_grey(&self) -> bool {
        !self.0.color().has_color() || self.painted().all(|(_, [red, green, blue])| red == green && green == blue)
    }

    /// The pixels that are more opaque than not. The others leave the world as it is.
    fn painted(&self) -> impl Iterator<Item = (TilePos, [u8; 3])> {
        let pixels = self.0.pixels().filter(|(.., pixel)| pixel[3] >= 128);
        pixels.map(|(x, y, image::Rgba([red, green, blue, _]))| (TilePos::new(x as i32, y as i32), [red, green, blue]))
    }

    /// Black is 0 and white is 5, and each grey takes the nearest height.
    pub fn to_heights(&self, world: &mut World, at: TilePos) -> Result<Report> {
        ensure!(self.is_grey(), "it has colours, and heights come from a greyscale picture");
        let (mut content, mut notes, greys) = (Content::default(), Notes::default(), self.0.to_luma_alpha16());
        let height = |pixel: &[u16; 2]| {
            (pixel[1] >= 0x8000).then(|| Height::clamped((i32::from(pixel[0]) * Height::MAX.steps() + 0x7fff) / 0xffff))
        };
        for (y, row) in (0..).zip(greys.as_chunks().0.chunks(greys.width() as usize)) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| height(a) == height(b)) {
                content.heights.set_run(TilePos::new(x, y), run.len() as i32, height(&run[0]));
                x += run.len() as i32;
            }
        }
        let area = ground::lay(world, &content, TileRect::new(at, self.size()), &mut notes)?;
        Ok(Report {
            summary: format!("Imported heights for {} tiles at {}", self.size(), area.min),
            notes,
            prefab: None,
            area: Some(area),
        })
    }

    /// Each pixel takes the kind whose colour is nearest.
    pub fn to_overmap(&self, world: &mut World, at: ChunkPos) -> Result<Report> {
        let (size, whole, catalog) = (self.size(), world.size(), world.catalog().clone());
        ensure!(
            size.width <= whole.width() && size.height <= whole.height(),
            "it is {size} pixels, one to an overmap tile, and the overmap is only {}×{}",
            whole.width(),
            whole.height()
        );
        let (mut nearest, mut regions, mut inexact) =
            (HashMap::new(), BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, usize>::new());
        for (step, colour) in self.painted() {
            let distance = |Colour(other): Colour| {
                (0..3).map(|channel| u32::from(colour[channel].abs_diff(other[channel])).pow(2)).sum::<u32>()
            };
            let found =
                nearest.entry(colour).or_insert_with(|| catalog.kinds().min_by_key(|(.., kind)| distance(kind.colour)));
            let (_, key, kind) = found.context("the project has no kinds")?;
            if kind.colour != Colour(colour) {
                *inexact.entry(&kind.name).or_default() += 1;
            }
            let pos = whole.wrap_chunk(at.offset(step.x, step.y));
            regions.entry(pos.region()).or_default().push((pos.in_region(), key));
        }
        for (pos, cells) in regions {
            store::change_region(world, pos, |region| {
                cells.into_iter().for_each(|(cell, key)| region.overmap.set(cell, Some(key.clone())))
            })?;
        }
        let mut notes = Notes::default();
        inexact.iter().for_each(|(name, count)| {
            notes.add("Pixels that have no kind's colour take the nearest", format!("{name} ({count})"))
        });
        let area = TileRect::new(whole.wrap(at.origin()), (size.width * CHUNK, size.height * CHUNK).into());
        Ok(Report {
            summary: format!("Imported {size} overmap tiles at {}", area.min),
            notes,
            prefab: None,
            area: Some(area),
        })
    }
}
