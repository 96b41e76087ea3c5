//! Large art, and the sprites of entities, as whole pictures, outside the atlas.
//!
//! Each way that it is turned gets a picture of its own, because engines flip a tile's image without its offset.

use anyhow::Result;
use image::{RgbaImage, imageops};

use super::folder::Folder;
use crate::render::{Art, encode_png};
use crate::scene::Piece;
use crate::world::{Animation, Catalog, TilePos, TileRect, TileSize, Tileset};

/// The folder of the pictures of entities.
pub const SPRITES: &str = "sprites";

/// One variant of a large tile, turned one way. The frames of its animation lie in rows.
#[derive(Clone)]
pub struct LargePicture {
    pub piece: Piece,
    /// Unique among large art, and the same whatever is painted or added.
    pub number: u32,
    folder: &'static str,
    /// The name of its file, without the extension.
    pub name: String,
    /// The cells that a frame covers, counted from the pivot.
    pub cells: TileRect,
    /// The width and the height of a frame, in pixels.
    pub pixels: [u32; 2],
    pub animation: Option<Animation>,
    /// The columns and the rows of frames.
    pub grid: TileSize,
}

impl LargePicture {
    /// The picture of an entity, which may be of any size.
    pub fn sprite(catalog: &Catalog, piece: Piece, side: u32) -> Self {
        Self { folder: SPRITES, ..Self::new(catalog, piece, 0, side) }
    }

    /// `slot` is a number that no other variant of a large tile has.
    pub fn new(catalog: &Catalog, piece: Piece, slot: u32, side: u32) -> Self {
        let tile = catalog.tile(piece.tile);
        let turn = piece.orientation;
        let upright = tile.art_cells(catalog.tile_size_of(piece.tile));
        let cells = TileRect::spanning(turn.apply(upright.min), turn.apply(upright.last()));
        let pixels = [cells.size().width, cells.size().height].map(|count| count as u32 * side);
        let animation = piece.animation(catalog).cloned();
        let frames = animation.as_ref().map_or(1, |animation| animation.frames.len() as u32);
        let columns = (Tileset::MAX_IMAGE_SIDE / pixels[0]).clamp(1, frames);
        let variant = tile.art.iter().position(|&origin| origin == piece.origin).unwrap_or(0);
        Self {
            piece,
            number: 8 * slot + 4 * u32::from(turn.mirrored()) + u32::from(turn.turns()),
            folder: "large",
            name: format!("{}_{variant}_{turn}", tile.key),
            cells,
            pixels,
            animation,
            grid: TileSize::new(columns as i32, frames.div_ceil(columns) as i32),
        }
    }

    pub fn is_sprite(&self) -> bool {
        self.folder == SPRITES
    }

    pub fn file(&self) -> String {
        format!("{}/{}.png", self.folder, self.name)
    }

    pub fn image_size(&self) -> [u32; 2] {
        [self.pixels[0] * self.grid.width as u32, self.pixels[1] * self.grid.height as u32]
    }

    pub fn write(&self, art: &Art, side: u32, folder: &Folder) -> Result<()> {
        let frames = match &self.animation {
            Some(animation) => (0..animation.frames.len()).map(|frame| self.piece.in_frame(animation, frame)).collect(),
            None => vec![self.piece],
        };
        let [width, height] = self.image_size();
        let mut image = RgbaImage::new(width, height);
        let size = self.cells.size();
        for (frame, place) in frames.into_iter().zip(self.grid.rect().tiles()) {
            let pivot = TilePos::new(place.x * size.width, place.y * size.height) - self.cells.min;
            for (step, cell) in
                art.slices(frame, side as i32).into_iter().filter(|&(step, _)| self.cells.contains(step))
            {
                let at = (pivot + step).scaled(side as i32);
                imageops::replace(&mut image, &cell, at.x.into(), at.y.into());
            }
        }
        folder.put(&self.file(), encode_png(&image)?)
    }
}
