//! The shadows that buildings cast to the south-east, where there is no sun to follow.

use std::ops::Range;

use glam::IVec2;

use super::painter::{Painter, SHADOW};
use crate::render::picture::Area;
use crate::world::{APRON, Floor, TilePos};

const TILES_PER_STOREY: f32 = 0.45;
/// The longest shadow, in tiles. A chunk holds only the apron of its neighbours, and height shifts use one tile of
/// that.
const LONGEST: f32 = APRON as f32 - 1.0;

/// Some of a picture's pixels, as a bit for each.
struct PixelSet {
    size: IVec2,
    words_per_row: usize,
    words: Vec<u64>,
}

impl PixelSet {
    fn new(size: IVec2) -> Self {
        let words_per_row = (size.x as usize).div_ceil(64);
        Self { size, words_per_row, words: vec![0; words_per_row * size.y as usize] }
    }

    /// Whatever lies outside the picture is left out.
    fn set(&mut self, row: i32, columns: Range<i32>, is_held: bool) {
        let [start, end] = [columns.start, columns.end].map(|column| column.clamp(0, self.size.x) as usize);
        for word in (start / 64..end.div_ceil(64)).filter(|_| start < end && (0..self.size.y).contains(&row)) {
            let bits =
                (u64::MAX << start.saturating_sub(word * 64)) & (u64::MAX >> (word * 64 + 64).saturating_sub(end));
            let held = &mut self.words[row as usize * self.words_per_row + word];
            *held = if is_held { *held | bits } else { *held & !bits };
        }
    }

    fn runs(&self) -> impl Iterator<Item = Area> {
        self.words.iter().enumerate().flat_map(move |(index, &word)| {
            let first = IVec2::new((index % self.words_per_row) as i32 * 64, (index / self.words_per_row) as i32);
            let mut left = word;
            std::iter::from_fn(move || {
                let start = Some(left.trailing_zeros()).filter(|_| left != 0)?;
                let length = (left >> start).trailing_ones();
                left &= !((u64::MAX >> (64 - length)) << start);
                Some(Area::new(first + IVec2::X * start as i32, IVec2::new(length as i32, 1)))
            })
        })
    }
}

impl Painter<'_> {
    /// Darkens whatever lies on a floor in the shadow of the storeys at and above it.
    pub fn cast_shadows(&mut self, floor: Floor) {
        let massing = &self.composed.massing;
        if massing.highest() <= floor || floor < Floor::STREET || self.has_sun() {
            return;
        }
        let storeys = |local: TilePos| (massing.column(local).0 >> floor.number()).trailing_ones();
        if self.near().tiles().all(|local| storeys(local) == 0) {
            return;
        }
        let mut shaded = PixelSet::new(self.picture.size);
        let mut rooms = Vec::new();
        let near = self.near();
        for y in near.min.y..near.max.y {
            let built = (near.min.x..near.max.x).map(|x| TilePos::new(x, y)).filter(|&local| storeys(local) > 0);
            let cells = Vec::from_iter(built.map(|local| (self.cell(local), storeys(local))));
            for run in cells.chunk_by(|a, b| (a.0.max.x, a.0.min.y, a.1) == (b.0.min.x, b.0.min.y, b.1)) {
                let (min, max) = (run[0].0.min, run[run.len() - 1].0.max);
                let length = ((run[0].1 as f32 * TILES_PER_STOREY).min(LONGEST) * self.scale as f32).round() as i32;
                for row in min.y..max.y + length {
                    shaded.set(row, min.x + (row + 1 - max.y).max(0)..max.x + (row - min.y).min(length), true);
                }
                // A floor's own rooms get no shadow from that floor.
                rooms.push(Area { min, max });
            }
        }
        // Several floors may be painted into one picture, and the lower ones already have their shadows.
        let beneath = |&local: &TilePos| floor > Floor::STREET && !massing.is_surface(floor, local);
        let lower = Vec::from_iter(self.window.grown(1).tiles().filter(beneath).map(|local| self.cell(local)));
        let runs = lower.chunk_by(|a, b| (a.max.x, a.min.y) == (b.min.x, b.min.y));
        for Area { min, max } in runs.map(|run| Area { max: run[run.len() - 1].max, ..run[0] }).chain(rooms) {
            (min.y..max.y).for_each(|row| shaded.set(row, min.x..max.x, false));
        }
        shaded.runs().for_each(|run| self.picture.wash(run, SHADOW));
    }
}
