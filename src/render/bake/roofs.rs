//! Painting roofs: their roofing, and the slopes or parapets that their outlines give them.

use glam::{IVec2, Vec2};

use super::painter::Painter;
use super::pitch::Slopes;
use super::style::{Detail, ReliefStyle};
use crate::render::picture::{brightened, opaque};
use crate::scene::{Piece, Roofs};
use crate::world::{Floor, Orientation, TilePos};

/// The way toward the light that slopes are baked in.
const LIGHT: Vec2 = Vec2::new(-0.5, -1.0);
/// From the outside in: where each band of a parapet ends, in tiles, and its brightness.
const PARAPET: [(f32, f32); 3] = [(0.06, 0.72), (0.25, 1.12), (0.37, 0.84)];

impl Painter<'_> {
    /// Roofing on the cells that pass a test, with a rim wherever one building's roof ends.
    pub(super) fn roofs(&mut self, floor: Floor, is_roof: impl Fn(TilePos) -> bool, detail: Detail) {
        let chunk = &self.composed.chunk;
        let catalog = chunk.catalog();
        let near = self.reach().grown(1);
        let roofs = Roofs::of(chunk, floor, |local| near.contains(local) && is_roof(local));
        let has_shapes = self.settings.effects.roofs && self.relief != ReliefStyle::Off && self.opacity == u8::MAX;
        for (local, roofing) in self.reach().tiles().filter_map(|local| Some((local, roofs.roofing(local)?))) {
            if has_shapes && self.relief == ReliefStyle::Envelope && catalog.tile(roofing).pitched {
                self.colour_in(self.cell(local), opaque(catalog.tile(roofing).colour));
                continue;
            }
            let is_shaped = has_shapes && self.overlapping().contains(local);
            let slopes = is_shaped.then(|| Slopes::of(catalog, &roofs, local)).flatten();
            if detail == Detail::Flat {
                self.colour_in(self.cell(local), opaque(catalog.tile(roofing).colour));
            } else {
                roofs.pieces(local, |piece| {
                    self.piece(piece, floor, local, false);
                    slopes
                        .iter()
                        .filter(|_| piece.is_main)
                        .for_each(|slopes| self.turn_courses(piece, slopes, floor, local));
                });
            }
            match slopes {
                Some(slopes) => self.shade_slopes(&slopes, local),
                None if is_shaped && (detail == Detail::Flat || !catalog.tile(roofing).has_rim()) => {
                    self.parapet(&roofs, local)
                }
                None => {}
            }
        }
    }

    /// Paints a cell's roofing again where it faces east or west, turned so that its courses follow the eaves.
    fn turn_courses(&mut self, piece: Piece, slopes: &Slopes, floor: Floor, local: TilePos) {
        let cut = self.cut(Piece { orientation: Orientation::new(1, false), ..piece }, floor, local);
        let corner = self.cell(local).min;
        let step = 1.0 / self.scale as f32;
        let turned = self.sprites.get(cut);
        if turned.is_opaque && turned.picture.size == IVec2::splat(self.scale) {
            self.picture.combine(&turned.picture, corner, |first, below, art| {
                for ((x, pixel), &art) in (0..).zip(below).zip(art) {
                    if slopes.at(((first + IVec2::new(x, 0)).as_vec2() + 0.5) * step).faces.x != 0.0 {
                        *pixel = art;
                    }
                }
            });
        }
    }

    /// Multiplies each pixel of a cell by what `brightness` gives for its place, from 0 to 1 across the cell.
    fn shade_cell(&mut self, local: TilePos, brightness: impl Fn(Vec2) -> f32) {
        let cell = self.cell(local);
        let step = 1.0 / self.scale as f32;
        self.picture.rows(cell, |first, row| {
            for (x, pixel) in (0..).zip(row) {
                let at = ((first - cell.min + IVec2::new(x, 0)).as_vec2() + 0.5) * step;
                *pixel = brightened(*pixel, brightness(at));
            }
        });
    }

    fn shade_slopes(&mut self, slopes: &Slopes, local: TilePos) {
        // In flight the sun adds to this.
        let contrast = if self.has_sun() { 0.075 } else { 0.13 };
        self.shade_cell(local, |at| {
            let slope = slopes.at(at);
            0.9 + 0.03 * slope.inset + contrast * slope.faces.dot(LIGHT)
        });
    }

    fn parapet(&mut self, roofs: &Roofs, local: TilePos) {
        let around = (-1..=1).flat_map(|y| (-1..=1).map(move |x| TilePos::new(x, y)));
        let ends = Vec::from_iter(
            around.filter(|&step| !roofs.joins(local, local + step)).map(|step| step.centre().as_vec2()),
        );
        // However small the picture, a roof keeps a dark outline.
        let outline = (0.9 / self.scale as f32 - PARAPET[0].0).clamp(0.0, 0.3);
        if !ends.is_empty() {
            self.shade_cell(local, |at| {
                let inset = ends.iter().map(|&end| (at - end).abs().max_element() - 0.5).fold(1.0, f32::min);
                PARAPET.iter().find(|&&(end, _)| inset < end + outline).map_or(1.0, |&(_, brightness)| brightness)
            });
        }
    }
}
