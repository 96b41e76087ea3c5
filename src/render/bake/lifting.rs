//! Lifting the street's ground by its height. Slopes are stretched to meet, and cliffs get a face.

use glam::IVec2;

use super::painter::Painter;
use super::style::ReliefStyle;
use crate::render::picture::{Area, Picture};
use crate::world::{Chunk, TilePos, TileRect};

impl<'a> Painter<'a> {
    /// Has `paint` paint the ground as if it were level, and then lifts it into this painter's picture.
    pub(super) fn lift_ground(&mut self, paint: impl Fn(&mut Painter<'a>)) {
        let chunk = &self.composed.chunk;
        if Chunk::WITH_APRON.tiles().all(|local| chunk.height(local) == chunk.height(TilePos::ZERO)) {
            return paint(self);
        }
        let window = TileRect { max: self.window.max.offset(0, 2), ..self.window };
        let mut level = self.sibling(window, ReliefStyle::BeforeLifting);
        paint(&mut level);
        let cells = self.overlapping();
        for local in cells.tiles() {
            self.lift_cell(&level.picture, level.cell(local), local);
        }
        self.mark_cliffs(cells.tiles());
        for (animation, area) in level.playhead.painted {
            let lifts = self.cells_under(area).grown(1).tiles().map(|near| self.lift(near));
            let (least, most) = lifts.fold((i32::MAX, 0), |(least, most), lift| (least.min(lift), most.max(lift)));
            self.playhead
                .painted
                .push((animation, Area { min: area.min - IVec2::Y * most, max: area.max - IVec2::Y * least }));
        }
    }

    /// Copies a cell from `source`, its square in the level picture.
    fn lift_cell(&mut self, level: &Picture, source: Area, local: TilePos) {
        let south = local.offset(0, 1);
        let [own, next] = [local, south].map(|cell| self.at_corners(cell, |near| 16 * self.lift(near)));
        let is_cliff = self.rise(local, 0, 1) > 1;
        let mut is_inked = false;
        let mut lifted = Area { min: source.min.with_y(i32::MAX), max: source.max.with_y(i32::MIN) };
        if own.iter().chain(&next[..2]).all(|&lift| lift == own[0]) {
            let lift = IVec2::Y * (own[0] / 16);
            lifted = Area { min: source.min - lift, max: source.max - lift };
            self.picture.rows(lifted, |first, row| {
                row.copy_from_slice(level.row(first + lift, row.len()));
                is_inked = is_inked || row.iter().any(|&pixel| pixel != 0);
            });
        } else {
            let scale = self.scale;
            for x in source.min.x.max(0)..source.max.x.min(self.picture.size.x) {
                let across = 2 * (x - source.min.x) + 1;
                let lift = |west: i32, east: i32| (west + (east - west) * across / (2 * scale) + 8) / 16;
                let top = source.min.y - lift(own[0], own[1]);
                let brink = source.max.y - lift(own[2], own[3]);
                let foot = (source.max.y - lift(next[0], next[1])).max(brink);
                let bottom = if is_cliff { brink } else { foot };
                for y in top.max(0)..foot.min(self.picture.size.y) {
                    let pixel = match y < bottom {
                        true => {
                            level.get(IVec2::new(x, source.min.y + (2 * (y - top) + 1) * scale / (2 * (bottom - top))))
                        }
                        false => self.rock(local, IVec2::new(x - source.min.x, y - brink), foot - brink),
                    };
                    self.picture.pixels[(y * self.picture.size.x + x) as usize] = pixel;
                    is_inked |= pixel != 0;
                }
                (lifted.min.y, lifted.max.y) = (lifted.min.y.min(top), lifted.max.y.max(foot));
            }
        }
        if is_inked {
            self.touch(lifted, false);
        }
    }
}
