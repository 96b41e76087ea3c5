//! Painting the cells that roads cross, whose art follows the curve.

use super::painter::Painter;
use crate::render::patches::CellPicture;
use crate::render::picture::{Picture, coloured, scaled};
use crate::scene::{Patch, Patches};
use crate::world::{Floor, TilePos};

/// With fewer pixels to a tile than this, a road is drawn as its cells.
pub const LEAST_SCALE_FOR_CURVES: i32 = 4;

impl<'a> Painter<'a> {
    /// The cells of a layer that are drawn from patches.
    pub(super) fn curved(&self, floor: Floor, layer: usize) -> Option<&'a Patches> {
        (self.scale >= LEAST_SCALE_FOR_CURVES && floor == Floor::STREET)
            .then(|| self.composed.road_patches().on(floor, layer))?
    }

    /// Whether a cell's patches can show in the window. Unlike other art, they never reach far from their cell.
    fn is_in_sight(&self, local: TilePos) -> bool {
        self.overlapping().contains(local)
    }

    pub(super) fn give_layers_look(&self, picture: &mut Picture) {
        if self.opacity < u8::MAX || self.colour.is_some() {
            picture
                .pixels
                .iter_mut()
                .for_each(|pixel| *pixel = scaled(coloured(*pixel, self.colour), self.opacity.into()));
        }
    }

    /// The picture of a cell's patches, without shade. It has none if it cannot show.
    pub(super) fn patch_picture(&mut self, patches: &[Patch], local: TilePos) -> Option<Picture> {
        if !self.is_in_sight(local) {
            return None;
        }
        let catalog = self.composed.chunk.catalog();
        let mut cell = CellPicture::new(self.scale, self.settings.tile_size);
        cell.paint(patches, &mut self.sprites, |piece| self.playhead.frame_of(catalog, piece));
        self.give_layers_look(&mut cell.picture);
        for piece in patches.iter().filter_map(Patch::piece) {
            self.note_animated(piece, self.cell(local));
        }
        Some(cell.picture)
    }

    /// Paints a cell's picture in its place, with the shade at each of its corners.
    pub(super) fn shaded(&mut self, picture: &Picture, local: TilePos, corners: [i32; 4]) {
        let cell = self.cell(local);
        self.picture.blend_shaded(picture, cell.min, corners);
        self.touch(cell, false);
    }

    /// Paints the grounds of a cell's patches over its picture, in flat colours.
    pub(super) fn with_flat_patches(&self, picture: Picture, patches: &[Patch]) -> Picture {
        let mut cell = CellPicture::new(self.scale, self.settings.tile_size);
        cell.picture = picture;
        cell.paint_flat(patches);
        cell.picture
    }
}
