//! Height on the ground floor: lift, growth and shade, blended over slopes and broken at cliffs.

use glam::{IVec2, Vec3};

use super::painter::{Painter, Shows, cell_art};
use super::style::ReliefStyle;
use crate::render::art::SpriteKey;
use crate::render::picture::{Area, opaque, tinted, translucent};
use crate::scene::{Piece, may_have_art};
use crate::world::{ChunkFloor, Colour, Floor, TilePos, hash};

const ROCK: Colour = Colour([0x8a, 0x76, 0x66]);

impl Painter<'_> {
    /// Pixels by which a cell is drawn higher. Upper floors rise with the ground that they stand on.
    pub(super) fn lift(&self, local: TilePos) -> i32 {
        if self.relief != ReliefStyle::Lifted {
            return 0;
        }
        (self.settings.lift(self.composed.chunk.height(local)) * self.scale as f32).round() as i32
    }

    pub(super) fn growth(&self, floor: Floor, local: TilePos) -> u16 {
        let steps = if self.relief == ReliefStyle::Lifted && floor == Floor::STREET {
            self.composed.chunk.height(local).steps()
        } else {
            0
        };
        (self.settings.relief.growth * steps as f32 * 1000.0).round() as u16
    }

    pub(super) fn tint(&self, floor: Floor, local: TilePos) -> u8 {
        if matches!(self.relief, ReliefStyle::Shaded | ReliefStyle::Lifted) && floor == Floor::STREET {
            self.settings.relief.tint(self.composed.chunk.height(local))
        } else {
            255
        }
    }

    /// How many steps a cell stands above its neighbour.
    fn rise(&self, local: TilePos, dx: i32, dy: i32) -> i32 {
        self.composed.chunk.height(local).steps() - self.composed.chunk.height(local.offset(dx, dy)).steps()
    }

    /// The shade at each corner of a cell: the mean of the cells round that corner, except those across a cliff.
    fn corner_tints(&self, local: TilePos) -> [i32; 4] {
        [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(dx, dy)| {
            let joined = [(0, 0), (dx, 0), (0, dy), (dx, dy)]
                .into_iter()
                .filter(|&(dx, dy)| self.rise(local, dx, dy).abs() <= 1);
            let (sum, count) = joined.fold((0, 0), |(sum, count), (dx, dy)| {
                (sum + i32::from(self.tint(Floor::STREET, local.offset(dx, dy))), count + 1)
            });
            sum / count
        })
    }

    /// The street's ground, from north to south so that higher tiles cover what is behind them.
    pub(super) fn terrain(&mut self, tiles: &ChunkFloor, layer: usize, shown: impl Fn(TilePos) -> bool) {
        let chunk = &self.composed.chunk;
        let cells: Vec<_> = self.reach().tiles().filter(|&local| may_have_art(chunk, tiles, layer, local)).collect();
        let curved = self.curved(Floor::STREET, layer);
        for &local in &cells {
            let corners = self.corner_tints(local);
            if !shown(local) {
                self.fill(self.cell(local), opaque(ROCK));
            } else if tiles.large_at(local).any(|large| large.layer == layer) {
                // It is painted afterwards, so that no later ground cuts into it.
            } else {
                let is_level = corners.iter().all(|&tint| tint == i32::from(self.tint(Floor::STREET, local)));
                cell_art(chunk, (tiles, layer), curved, local, |art| match art {
                    Shows::Piece(piece) if is_level => self.piece(piece, Floor::STREET, local, false),
                    Shows::Piece(piece) => self.sloped(piece, local, corners),
                    Shows::Patches(patches) => {
                        if let Some(picture) = self.patch_picture(patches, local) {
                            self.shaded(&picture, local, corners);
                        }
                    }
                });
            }
            self.south_face(local);
        }
        // A cliff's marks follow the grid, and would cut across a bridge's smooth edge in steps.
        let is_cut = |local: &TilePos| {
            let mut patches = curved.and_then(|curved| curved.get(local)).into_iter().flatten();
            patches.any(|patch| patch.whole_piece().is_none())
        };
        cells.into_iter().filter(|local| !is_cut(local)).for_each(|local| self.cliff_marks(local));
    }

    fn sloped(&mut self, piece: Piece, local: TilePos, corners: [i32; 4]) {
        let cut = SpriteKey { tint: 255, ..self.cut(piece, Floor::STREET, local) };
        let cell = self.cell(local);
        let sprite = self.sprites.get(cut);
        let at = cell.min + sprite.offset;
        let size = sprite.picture.size;
        self.picture.blend_shaded(&sprite.picture, at, corners);
        self.touch(Area::new(at, size), false);
        self.note_animated(piece, local, Area::new(at, size));
    }

    /// Fills the gap that lifting leaves above a lower neighbour to the south: a slope, or a cliff's face.
    fn south_face(&mut self, local: TilePos) {
        let cell = self.cell(local);
        let drop = self.lift(local) - self.lift(local.offset(0, 1));
        if drop <= 0 {
            return;
        }
        let face = Area::new(IVec2::new(cell.min.x, cell.max.y), IVec2::new(self.scale, drop));
        if self.rise(local, 0, 1) > 1 {
            self.rock(face, local);
        } else {
            // The slope is the tile's own art, mirrored and darkened because it faces away from the light.
            for at in (face.min.y..face.max.y).flat_map(|y| (face.min.x..face.max.x).map(move |x| IVec2::new(x, y))) {
                let art = self.picture.get(IVec2::new(at.x, (2 * face.min.y - 1 - at.y).max(0)));
                self.picture.fill(Area::new(at, IVec2::ONE), tinted(art, 236));
            }
        }
        self.touch(face, false);
    }

    fn rock(&mut self, face: Area, local: TilePos) {
        let seed = hash::at(1, self.composed.chunk.world_pos(local));
        let streak = (self.scale / 10).max(1);
        let depth = (face.max.y - face.min.y).max(1);
        self.picture.rows(face, |first, row| {
            for (x, pixel) in (first.x - face.min.x..).zip(row) {
                let grain = (hash::at(seed, TilePos::new(x / streak, 0)) % 44) as i32;
                *pixel = tinted(opaque(ROCK), (225 - grain - 80 * (first.y - face.min.y) / depth) as u8);
            }
        });
    }

    /// On a cell under a cliff: the cliff's edge, and its shadow where the light is behind it.
    fn cliff_marks(&mut self, local: TilePos) {
        for (dx, dy) in [(0, -1), (-1, 0), (1, 0), (0, 1)] {
            let steps = -self.rise(local, dx, dy);
            if steps <= 1 {
                continue;
            }
            let mut cell = self.cell(local);
            if dy == 1 {
                cell.max.y = self.cell(local.offset(0, 1)).min.y;
            }
            let band = |width: i32| match (dx, dy) {
                (0, -1) => Area { max: cell.max.with_y(cell.min.y + width), ..cell },
                (-1, 0) => Area { max: cell.max.with_x(cell.min.x + width), ..cell },
                (1, 0) => Area { min: cell.min.with_x(cell.max.x - width), ..cell },
                _ => Area { min: cell.min.with_y(cell.max.y - width), ..cell },
            };
            if dx + dy < 0 {
                (1..=3).for_each(|part| {
                    self.picture.wash(
                        band(self.scale * (steps + 2) * part / 24),
                        translucent(Vec3::new(0.03, 0.05, 0.14), 0.14),
                    )
                });
            }
            if dy != -1 || self.relief != ReliefStyle::Lifted {
                self.rock(band((self.scale / if dy == -1 { 4 } else { 10 }).max(1)), local);
            }
        }
    }
}
