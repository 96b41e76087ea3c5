//! The art of one Tiled tileset, as one PNG.

use std::collections::BTreeMap;

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{IVec2, UVec2};
use image::{ImageFormat, RgbaImage, imageops};

use super::node::read_bytes;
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
}

fn rect(origin: UVec2, size: UVec2) -> TileRect {
    TileRect::new(<(i32, i32)>::from(origin.as_ivec2()).into(), <(i32, i32)>::from(size.as_ivec2()).into())
}

/// The pixels, and the file itself if it can be kept as it is.
fn read(image: &tiled::Image) -> Result<(RgbaImage, Option<Vec<u8>>)> {
    let decode = || {
        let bytes = read_bytes(&image.source)?;
        let format = image::guess_format(&bytes).unwrap_or(ImageFormat::Png);
        let (is_png, pixels) = (format == ImageFormat::Png, decode_image(&bytes, format));
        let pixels = pixels
            .with_context(|| format!("it is not a PNG, JPEG, GIF or BMP image of at most {MAX_SIDE} pixels a side"))?;
        anyhow::Ok((pixels.into_rgba8(), Some(bytes).filter(|_| is_png && image.transparent_colour.is_none())))
    };
    let (mut pixels, file) = decode().with_context(|| image.source.display().to_string())?;
    if let Some(clear) = image.transparent_colour {
        pixels
            .pixels_mut()
            .filter(|pixel| pixel.0[..3] == [clear.red, clear.green, clear.blue])
            .for_each(|pixel| pixel.0 = [0; 4]);
    }
    Ok((pixels, file))
}

/// The whole tiles of a sheet, row by row. A narrower strip at its edge is passed over.
fn grid(tileset: &tiled::Tileset, pixels: &RgbaImage) -> Result<BTreeMap<u32, TileRect>> {
    let size = UVec2::new(tileset.tile_width, tileset.tile_height);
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
    /// For a map with some pixels to a cell. Art is stretched as that cell must be to become square.
    pub fn of(tileset: &tiled::Tileset, cell: IVec2) -> Result<Self> {
        let (cell, fits_grid) = (cell.as_uvec2(), tileset.tile_render_size == tiled::TileRenderSize::Grid);
        let (mut pictures, mut room) = (BTreeMap::new(), u64::from(MAX_SIDE).pow(2));
        let mut add = |id, picture: RgbaImage| {
            let size = (if fits_grid { cell } else { picture.dimensions().into() } * cell.max_element() / cell)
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
        if let Some(image) = &tileset.image {
            let (pixels, file) = read(image)?;
            let tiles = grid(tileset, &pixels)?;
            if let Some(file) =
                file.filter(|file| cell.x == cell.y && !fits_grid && file.len() as u64 <= MAX_FILE_BYTES)
            {
                return Ok(Self {
                    png: file.into(),
                    pixels,
                    tiles,
                    gaps: (tileset.margin.min(256), tileset.spacing.min(256)),
                });
            }
            tiles.into_iter().try_for_each(|(id, area)| add(id, crop(&pixels, area)))?;
        }
        for (id, tile) in tileset.tiles() {
            let Some((pixels, _)) = tile.image.as_ref().map(read).transpose()? else { continue };
            let part = tile
                .image_rect
                .as_ref()
                .map(|part| [part.x, part.y, part.width, part.height].map(|value| value.clamp(0, MAX_SIDE as i32)));
            let whole = rect(UVec2::ZERO, pixels.dimensions().into());
            let part = part
                .map(|[x, y, width, height]| TileRect::new((x, y).into(), (width, height).into()).intersection(whole));
            add(
                id,
                crop(&pixels, part.filter(|part| part.size().longest_side() > 1 && !part.is_empty()).unwrap_or(whole)),
            )?;
        }
        Self::packed(&pictures)
    }

    /// In rows, in the order of their ids.
    fn packed(pictures: &BTreeMap<u32, RgbaImage>) -> Result<Self> {
        let area: u32 = pictures.values().map(|picture| picture.width() * picture.height()).sum();
        let width =
            pictures.values().map(RgbaImage::width).fold(area.isqrt().next_power_of_two(), u32::max).min(MAX_SIDE);
        let (mut tiles, mut at, mut size) = (BTreeMap::new(), UVec2::ZERO, UVec2::ONE);
        for (&id, picture) in pictures {
            if at.x + picture.width() > width {
                at = UVec2::new(0, size.y);
            }
            tiles.insert(id, rect(at, picture.dimensions().into()));
            (size, at.x) = (size.max(at + UVec2::from(picture.dimensions())), at.x + picture.width());
        }
        ensure!(size.y <= MAX_SIDE, too_large());
        let mut pixels = RgbaImage::new(size.x, size.y);
        tiles
            .iter()
            .for_each(|(id, area)| imageops::replace(&mut pixels, &pictures[id], area.min.x.into(), area.min.y.into()));

        Ok(Self { png: encode_png(&pixels)?.into(), pixels, tiles, gaps: (0, 0) })
    }
}

fn too_large() -> String {
    format!("its pictures do not fit a sheet of {MAX_SIDE}×{MAX_SIDE} pixels")
}
