//! The art of one imported tileset, as one PNG.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{IVec2, UVec2};
use image::{ImageFormat, RgbaImage, imageops};

use crate::aseprite::{self, Sprite};
use crate::import::files::read_bytes;
use crate::import::model::{self, Image};
use crate::render::{decode_image, encode_png};
use crate::world::{Catalog, MAX_FILE_BYTES, TileRect, Tileset};

const MAX_SIDE: u32 = Tileset::MAX_IMAGE_SIDE;

pub struct Sheet {
    pub png: Arc<[u8]>,
    pub pixels: RgbaImage,
    /// The pixels of each tile, by its id.
    pub tiles: BTreeMap<u32, TileRect>,
    /// The margin and the spacing.
    pub gaps: (u32, u32),
    /// Its tiles are not where the source's image has them.
    pub is_packed: bool,
}

fn rect(origin: UVec2, size: UVec2) -> TileRect {
    TileRect::new(<(i32, i32)>::from(origin.as_ivec2()).into(), <(i32, i32)>::from(size.as_ivec2()).into())
}

/// The pixels, and the file's own bytes if the project can store them unchanged.
fn read(image: &Image) -> Result<(RgbaImage, Option<Vec<u8>>)> {
    let decode = || {
        let bytes = read_bytes(&image.path)?;
        if aseprite::is_named(&image.path) {
            return Ok((Sprite::read(&bytes)?.frames.swap_remove(0), None));
        }
        let format = image::guess_format(&bytes).unwrap_or(ImageFormat::Png);
        let is_png = format == ImageFormat::Png;
        let pixels = decode_image(&bytes, format)
            .with_context(|| format!("it is not a PNG, JPEG, GIF or BMP image of at most {MAX_SIDE} pixels a side"))?;
        anyhow::Ok((pixels.into_rgba8(), Some(bytes).filter(|_| is_png && image.transparent.is_none())))
    };
    let (mut pixels, file) = decode().with_context(|| image.path.display().to_string())?;
    if let Some(clear) = image.transparent {
        pixels.pixels_mut().filter(|pixel| pixel.0[..3] == clear.0).for_each(|pixel| pixel.0 = [0; 4]);
    }
    Ok((pixels, file))
}

/// The whole tiles of a sheet, row by row. A narrower strip at its edge is skipped.
fn grid(tileset: &model::Tileset, pixels: &RgbaImage) -> Result<BTreeMap<u32, TileRect>> {
    let size = tileset.tile_size;
    ensure!(
        size.min_element() > 0 && size.max_element().max(tileset.margin).max(tileset.spacing) <= MAX_SIDE,
        "its tile size, margin or spacing is out of range"
    );
    let count = (UVec2::from(pixels.dimensions()) + tileset.spacing).saturating_sub(UVec2::splat(tileset.margin))
        / (size + tileset.spacing);
    ensure!(
        count.element_product() as usize <= Catalog::MAX_TILES,
        "a project may define at most {} tiles",
        Catalog::MAX_TILES
    );
    let origin = |id: u32| UVec2::new(id % count.x, id / count.x) * (size + tileset.spacing) + tileset.margin;
    Ok((0..count.element_product()).map(|id| (id, rect(origin(id), size))).collect())
}

fn crop(pixels: &RgbaImage, area: TileRect) -> RgbaImage {
    imageops::crop_imm(
        pixels,
        area.min.x as u32,
        area.min.y as u32,
        area.size().width as u32,
        area.size().height as u32,
    )
    .to_image()
}

impl Sheet {
    /// `cell` is the map's cell in pixels. If that is not square, the art is stretched by as much as makes it so.
    pub fn of(tileset: &model::Tileset, cell: IVec2) -> Result<Self> {
        let cell = cell.as_uvec2();
        let mut pictures = BTreeMap::new();
        let mut room = u64::from(MAX_SIDE).pow(2);
        let mut add = |id, picture: RgbaImage| {
            let size = (if tileset.fits_cell { cell } else { picture.dimensions().into() } * cell.max_element() / cell)
                .max(UVec2::ONE);
            room = room
                .checked_sub(size.as_u64vec2().element_product())
                .filter(|_| size.max_element() <= MAX_SIDE)
                .with_context(too_large)?;
            let is_sized = size == picture.dimensions().into();
            pictures.insert(
                id,
                if is_sized {
                    picture
                } else {
                    imageops::resize(&picture, size.x, size.y, imageops::FilterType::Nearest)
                },
            );
            anyhow::Ok(())
        };
        if let Some(image) = &tileset.sheet {
            let (pixels, file) = read(image)?;
            let tiles = grid(tileset, &pixels)?;
            if let Some(file) =
                file.filter(|file| cell.x == cell.y && !tileset.fits_cell && file.len() as u64 <= MAX_FILE_BYTES)
            {
                return Ok(Self {
                    png: file.into(),
                    pixels,
                    tiles,
                    gaps: (tileset.margin.min(256), tileset.spacing.min(256)),
                    is_packed: false,
                });
            }
            tiles.into_iter().try_for_each(|(id, area)| add(id, crop(&pixels, area)))?;
        }
        for (&id, tile) in &tileset.tiles {
            let Some((pixels, _)) = tile.image.as_ref().map(read).transpose()? else { continue };
            let whole = rect(UVec2::ZERO, pixels.dimensions().into());
            let part = tile.crop.map(|part| part.intersection(whole)).filter(|part| !part.is_empty());
            add(id, crop(&pixels, part.unwrap_or(whole)))?;
        }
        Self::packed(&pictures)
    }

    /// Packs pictures into rows, in the order of their ids.
    fn packed(pictures: &BTreeMap<u32, RgbaImage>) -> Result<Self> {
        let area: u32 = pictures.values().map(|picture| picture.width() * picture.height()).sum();
        let width =
            pictures.values().map(RgbaImage::width).fold(area.isqrt().next_power_of_two(), u32::max).min(MAX_SIDE);
        let mut tiles = BTreeMap::new();
        let mut at = UVec2::ZERO;
        let mut size = UVec2::ONE;
        for (&id, picture) in pictures {
            if at.x + picture.width() > width {
                at = UVec2::new(0, size.y);
            }
            tiles.insert(id, rect(at, picture.dimensions().into()));
            size = size.max(at + UVec2::from(picture.dimensions()));
            at.x += picture.width();
        }
        ensure!(size.y <= MAX_SIDE, too_large());
        let mut pixels = RgbaImage::new(size.x, size.y);
        tiles
            .iter()
            .for_each(|(id, area)| imageops::replace(&mut pixels, &pictures[id], area.min.x.into(), area.min.y.into()));

        Ok(Self { png: encode_png(&pixels)?.into(), pixels, tiles, gaps: (0, 0), is_packed: true })
    }
}

fn too_large() -> String {
    format!("its pictures do not fit a sheet of {MAX_SIDE}×{MAX_SIDE} pixels")
}
