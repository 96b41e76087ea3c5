//! A picture as heights, or as overmap kinds.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, GenericImageView};

use super::ground;
use crate::edit::primitives::store;
use crate::import::report::Notes;
use crate::world::{CHUNK, ChunkPos, Colour, Content, Height, TilePos, TileRect, TileSize, World};

/// What importing a picture did.
#[derive(Default)]
pub struct Imported {
    pub summary: String,
    pub notes: Notes,
    pub is_update: bool,
    /// The tiles of the world that changed.
    pub area: Option<TileRect>,
}

pub fn size(picture: &DynamicImage) -> TileSize {
    TileSize::new(picture.width() as i32, picture.height() as i32)
}

/// Paint programs often save a grey picture with colour channels.
pub fn is_grey(picture: &DynamicImage) -> bool {
    !picture.color().has_color() || painted(picture).all(|(_, [red, green, blue])| red == green && green == blue)
}

/// The pixels that are at least half opaque. The others leave the world as it is.
fn painted(picture: &DynamicImage) -> impl Iterator<Item = (TilePos, [u8; 3])> {
    let pixels = picture.pixels().filter(|(.., pixel)| pixel[3] >= 128);
    pixels.map(|(x, y, image::Rgba([red, green, blue, _]))| (TilePos::new(x as i32, y as i32), [red, green, blue]))
}

/// Black is 0 and white is 5, and each grey takes the nearest height.
pub fn to_heights(world: &mut World, picture: &DynamicImage, at: TilePos) -> Result<Imported> {
    ensure!(is_grey(picture), "it has colours, and heights come from a greyscale picture");
    let mut content = Content::default();
    let greys = picture.to_luma_alpha16();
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
    let area = ground::paint(world, &content, TileRect::new(at, size(picture)))?;
    Ok(Imported {
        summary: format!("Imported heights for {} tiles at {}", size(picture), area.min),
        notes: Notes::default(),
        is_update: false,
        area: Some(area),
    })
}

/// Each pixel takes the kind whose colour is nearest.
pub fn to_overmap(world: &mut World, picture: &DynamicImage, at: ChunkPos) -> Result<Imported> {
    let size = size(picture);
    let whole = world.size();
    let catalog = world.catalog().clone();
    ensure!(
        size.width <= whole.width() && size.height <= whole.height(),
        "it is {size} pixels, one to an overmap tile, and the overmap is only {}×{}",
        whole.width(),
        whole.height()
    );
    let mut nearest = HashMap::new();
    let mut regions = BTreeMap::<_, Vec<_>>::new();
    let mut inexact = BTreeMap::<_, usize>::new();
    for (step, colour) in painted(picture) {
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
    Ok(Imported {
        summary: format!("Imported {size} overmap tiles at {}", area.min),
        notes,
        is_update: false,
        area: Some(area),
    })
}
