//! The art of one imported tileset, as one PNG.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use glam::{IVec2, UVec2, Vec2};
use image::{RgbaImage, imageops};

use crate::import::{images, model};
use crate::render::encode_png;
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
    /// The size that each tile of a packed sheet had before it was stretched.
    natural: BTreeMap<u32, UVec2>,
    /// The tiles of a collection whose picture cannot be read, each with the cause.
    pub unreadable: BTreeMap<u32, String>,
}

fn rect(origin: UVec2, size: UVec2) -> TileRect {
    TileRect::new(<(i32, i32)>::from(origin.as_ivec2()).into(), <(i32, i32)>::from(size.as_ivec2()).into())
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
        if let Some(fault) = &tileset.fault {
            bail!("{fault}");
        }
        let cell = cell.as_uvec2();
        let mut natural = BTreeMap::new();
        let mut pictures = BTreeMap::new();
        let mut room = u64::from(MAX_SIDE).pow(2);
        let mut add = |id, picture: RgbaImage| {
            natural.insert(id, picture.dimensions().into());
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
            let (pixels, file) = images::read(image)?;
            let tiles = grid(tileset, &pixels)?;
            if cell.x == cell.y && (!tileset.fits_cell || tileset.tile_size == cell) {
                let file = file.filter(|file| file.len() as u64 <= MAX_FILE_BYTES);
                let png = file.map_or_else(|| encode_png(&pixels), Ok)?.into();
                let gaps = (tileset.margin.min(256), tileset.spacing.min(256));
                let (natural, unreadable) = Default::default();
                return Ok(Self { png, pixels, tiles, gaps, is_packed: false, natural, unreadable });
            }
            tiles.into_iter().try_for_each(|(id, area)| add(id, crop(&pixels, area)))?;
        }
        let mut unreadable = BTreeMap::new();
        for (&id, tile) in &tileset.tiles {
            let pixels = match tile.image.as_ref().map(images::read) {
                Some(Ok((pixels, _))) => pixels,
                Some(Err(error)) => {
                    unreadable.insert(id, format!("{error:#}"));
                    continue;
                }
                None => continue,
            };
            let whole = rect(UVec2::ZERO, pixels.dimensions().into());
            let part = tile.crop.map(|part| part.intersection(whole)).filter(|part| !part.is_empty());
            add(id, crop(&pixels, part.unwrap_or(whole)))?;
        }
        Ok(Self { natural, unreadable, ..Self::packed(&pictures)? })
    }

    /// The size that a tile has in the source, in pixels.
    pub fn natural_size(&self, id: u32) -> Option<Vec2> {
        let in_sheet = || self.tiles.get(&id).map(|art| art.size().rect().max.corner().as_vec2());
        self.natural.get(&id).map(|size| size.as_vec2()).or_else(in_sheet)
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

        let (natural, unreadable) = Default::default();
        Ok(Self { png: encode_png(&pixels)?.into(), pixels, tiles, gaps: (0, 0), is_packed: true, natural, unreadable })
    }
}

fn too_large() -> String {
    format!("its pictures do not fit a sheet of {MAX_SIDE}×{MAX_SIDE} pixels")
}
