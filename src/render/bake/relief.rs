//! Height on the ground floor: lift, growth and shade, blended over slopes and broken at cliffs.

use glam::{IVec2, Vec3};

use super::painter::{Painter, Shows, cell_art};
use super::style::ReliefStyle;
use crate::render::art::SpriteKey;
use crate::render::picture::{Area, Picture, Pixel, opaque, tinted, translucent};
use crate::scene::{Piece, may_have_art};
use crate::world::{ChunkFloor, Colour, Feature, Floor, Tile, TilePos, TileRect, hash};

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
        let steps = if self.is_in_depth_view() && floor == Floor::STREET {
            self.composed.chunk.height(local).steps()
        } else {
            0
        };
        (self.settings.relief.growth * steps as f32 * 1000.0).round() as u16
    }

    pub(super) fn tint(&self, floor: Floor, local: TilePos) -> u8 {
        if (self.relief == ReliefStyle::Shaded || self.is_in_depth_view()) && floor == Floor::STREET {
            self.settings.relief.tint(self.composed.chunk.height(local))
        } else {
            255
        }
    }

    /// How many steps a cell stands above its neighbour.
    pub(super) fn rise(&self, local: TilePos, dx: i32, dy: i32) -> i32 {
        self.composed.chunk.height(local).steps() - self.composed.chunk.height(local.offset(dx, dy)).steps()
    }

    /// A value at each corner of a cell: its mean over the cells round that corner, except those across a cliff.
    pub(super) fn at_corners(&self, local: TilePos, value: impl Fn(TilePos) -> i32) -> [i32; 4] {
        if TileRect::single(local).grown(1).tiles().all(|near| value(near) == value(local)) {
            return [value(local); 4];
        }
        let around: [_; 9] = std::array::from_fn(|index| {
            let (dx, dy) = (index as i32 % 3 - 1, index as i32 / 3 - 1);
            (self.rise(local, dx, dy).abs() <= 1).then(|| value(local.offset(dx, dy)))
        });
        [0, 1, 3, 4].map(|first| {
            let joined = [0, 1, 3, 4].into_iter().filter_map(|step| around[first + step]);
            joined.clone().sum::<i32>() / joined.count() as i32
        })
    }

    pub(super) fn corner_tints(&self, local: TilePos) -> [i32; 4] {
        let tint = |near| i32::from(self.tint(Floor::STREET, near));
        let mut corners = self.at_corners(local, tint);
        // Shade that broke off at a cliff would show the steps of the grid along a bridge's smooth edge.
        let is_by_cliff =
            || TileRect::single(TilePos::ZERO).grown(1).tiles().any(|step| self.rise(local, step.x, step.y).abs() > 1);
        if self.composed.chunk.road_art().is_some() && is_by_cliff() {
            for (corner, (dx, dy)) in corners.iter_mut().zip([(-1, -1), (1, -1), (-1, 1), (1, 1)]) {
                let round = TileRect::spanning(local, local.offset(dx, dy));
                if round.tiles().any(|near| self.is_cut_by_road(near)) {
                    *corner = round.tiles().map(tint).sum::<i32>() / 4;
                }
            }
        }
        corners
    }

    fn is_cut_by_road(&self, local: TilePos) -> bool {
        let curved = self.curved(Floor::STREET, self.composed.chunk.catalog().ground_layer());
        let patches = curved.and_then(|curved| curved.get(&local));
        patches.is_some_and(|patches| patches.iter().any(|patch| patch.whole_piece().is_none()))
    }

    /// The street's ground, from north to south so that higher tiles cover what is behind them.
    pub(super) fn terrain(&mut self, tiles: &ChunkFloor, layer: usize, shown: impl Fn(TilePos) -> bool) {
        let chunk = &self.composed.chunk;
        let is_sky = |tile: Tile| chunk.catalog().tile(tile.id).feature == Some(Feature::Sky);
        let is_hidden = |local| self.hides_sky && tiles.tile(layer, local).is_some_and(is_sky);
        let has_art = |&local: &TilePos| may_have_art(chunk, tiles, layer, local) && !is_hidden(local);
        let cells = Vec::from_iter(self.reach().tiles().filter(has_art));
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
        }
        if !self.is_in_depth_view() {
            self.mark_cliffs(cells.into_iter());
        }
    }

    pub(super) fn mark_cliffs(&mut self, cells: impl Iterator<Item = TilePos>) {
        // A cliff's marks follow the grid, and would cut across a bridge's smooth edge in steps.
        for local in cells {
            if !self.is_cut_by_road(local) {
                self.cliff_marks(local);
            }
        }
    }

    fn sloped(&mut self, piece: Piece, local: TilePos, corners: [i32; 4]) {
        let cut = SpriteKey { tint: 255, ..self.cut(piece, Floor::STREET, local) };
        let cell = self.cell(local);
        let sprite = self.sprites.get(cut);
        let at = cell.min + sprite.offset;
        let size = sprite.picture.size;
        self.picture.blend_shaded(&sprite.picture, at, corners);
        self.touch(Area::new(at, size), false);
        self.note_animated(piece, Area::new(at, size));
    }

    /// A pixel of the face of a cell's cliff, which is `depth` pixels tall.
    pub(super) fn rock(&self, local: TilePos, at: IVec2, depth: i32) -> Pixel {
        let seed = hash::at(1, self.composed.chunk.world_pos(local));
        let grain = (hash::at(seed, TilePos::new(at.x / (self.scale / 10).max(1), 0)) % 44) as i32;
        tinted(opaque(ROCK), (225 - grain - 80 * at.y / depth.max(1)) as u8)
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
            if dy < 0 || dx < 0 && !self.has_sun() {
                (1..=3).for_each(|part| {
                    self.picture.wash(
                        band(self.scale * (steps + 2) * part / 24),
                        translucent(Vec3::new(0.03, 0.05, 0.14), 0.14),
                    )
                });
            }
            if dy != -1 || self.relief != ReliefStyle::Lifted {
                let face = band((self.scale / if dy == -1 { 4 } else { 10 }).max(1));
                let size = face.max - face.min;
                let rock = Picture::from_fn(size.max(IVec2::ZERO), |at| self.rock(local, at, size.y));
                self.picture.copy(&rock, face.min);
            }
        }
    }
}
