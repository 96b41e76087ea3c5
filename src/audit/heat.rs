//! The estimates of a sweep, as a map.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec3;
use image::{Rgba, RgbaImage};

use super::survey::Surveys;
use super::sweep::{Place, SPACING, Sweep, square_of};
use crate::world::{BudgetTarget, CHUNK, Chunk, ChunkPos, TilePos, TileRect, WorldSize};

/// The colours from no cost up to all that the limit leaves. They grow steadily lighter, so need no colour vision.
const RAMP: [[u8; 3]; 5] =
    [[0x24, 0x1e, 0x78], [0x23, 0x62, 0xb8], [0x1e, 0xa8, 0xa0], [0x86, 0xd5, 0x4a], [0xff, 0xe8, 0x3c]];
const OVER: [u8; 3] = [0xff, 0x24, 0x5c];
/// The opacity of the heat over the map, under the limit and over it.
const OPACITIES: [u8; 2] = [135, 190];
/// The longest side of the map, in pixels.
const LONGEST_SIDE: u32 = 2048;

/// The colour of a view that uses some share of what the limit leaves.
pub fn heat_colour(share: f32) -> [u8; 3] {
    if share >= 1.0 {
        return OVER;
    }
    let along = share.max(0.0) * (RAMP.len() - 1) as f32;
    let first = (along as usize).min(RAMP.len() - 2);
    let [from, to] = [first, first + 1].map(|stop| Vec3::from(RAMP[stop].map(f32::from)));
    from.lerp(to, along - first as f32).to_array().map(|channel| channel as u8)
}

/// The first and the length of the shortest run that holds some positions on an axis that wraps.
fn span(positions: BTreeSet<i32>, side: i32) -> (i32, i32) {
    let before = positions.last().map(|last| last - side).into_iter().chain(positions.iter().copied());
    let gaps = before.zip(&positions).map(|(before, &next)| (next - before, std::cmp::Reverse(next)));
    gaps.max().map_or((0, 1), |(gap, first)| (first.0, side - gap + 1))
}

pub struct Heat {
    /// The tiles that its pictures cover. They may reach past the world's edge.
    pub bounds: TileRect,
    size: WorldSize,
    other_ms: f32,
    sweep: Arc<Sweep>,
    swept: BTreeMap<ChunkPos, Arc<[Place]>>,
}

impl Heat {
    pub(super) fn new(
        sweep: Arc<Sweep>,
        swept: BTreeMap<ChunkPos, Arc<[Place]>>,
        surveys: &Surveys,
        other_ms: f32,
    ) -> Self {
        let size = surveys.size;
        let (x, width) = span(surveys.chunks.keys().map(|pos| pos.x).collect(), size.width());
        let (y, height) = span(surveys.chunks.keys().map(|pos| pos.y).collect(), size.height());
        let bounds = TileRect::new(ChunkPos::new(x, y).origin(), (width * CHUNK, height * CHUNK).into());
        Self { bounds, size, other_ms, sweep, swept }
    }

    pub fn targets(&self) -> &[(String, BudgetTarget)] {
        &self.sweep.targets
    }

    /// Those that were swept, from the lowest up.
    pub fn altitudes(&self) -> &[f32] {
        &self.sweep.altitudes
    }

    /// The index of the swept altitude that is nearest to another.
    pub fn nearest(&self, altitude: f32) -> usize {
        let distances = self.altitudes().iter().map(|swept| (swept - altitude).abs()).enumerate();
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
    }

    /// What a target's limit leaves for the view, in milliseconds.
    pub fn room_ms(&self, target: usize) -> f32 {
        (self.targets()[target].1.limit_ms - self.other_ms).max(0.0)
    }

    fn places(&self) -> impl Iterator<Item = &Place> {
        self.swept.values().flat_map(|places| places.iter())
    }

    pub fn views(&self) -> usize {
        self.places().count() * self.altitudes().len() * self.targets().len()
    }

    /// The estimate of the swept view that is nearest to a tile.
    pub fn ms_at(&self, tile: TilePos, target: usize, altitude: usize) -> Option<f32> {
        let at = square_of(self.size.wrap(tile)).centre();
        Some(self.swept.get(&at.chunk())?.iter().find(|place| place.at == at)?.ms[target][altitude].1)
    }

    /// The dearest view at an altitude.
    pub fn peak(&self, target: usize, altitude: usize) -> Option<(TilePos, f32)> {
        self.places().map(|place| place.ms[target][altitude]).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The dearest view at any altitude, with that altitude's index.
    pub fn highest_peak(&self, target: usize) -> Option<(usize, TilePos, f32)> {
        let peaks = (0..self.altitudes().len()).filter_map(|index| Some((index, self.peak(target, index)?)));
        peaks.map(|(index, (at, ms))| (index, at, ms)).max_by(|a, b| a.2.total_cmp(&b.2))
    }

    /// The step to a tile from the corner of [`Self::bounds`].
    pub fn within_bounds(&self, tile: TilePos) -> TilePos {
        self.size.wrap(tile - self.bounds.min)
    }

    fn blank(&self, tiles_to_a_pixel: i32) -> RgbaImage {
        let size = self.bounds.size();
        RgbaImage::new((size.width / tiles_to_a_pixel) as u32, (size.height / tiles_to_a_pixel) as u32)
    }

    /// A translucent picture with a pixel for each place.
    pub fn picture(&self, target: usize, altitude: usize) -> RgbaImage {
        let mut picture = self.blank(SPACING);
        for place in self.places() {
            let share = place.ms[target][altitude].1 / self.room_ms(target).max(1e-6);
            let [red, green, blue] = heat_colour(share);
            let at = self.within_bounds(place.at);
            let pixel = Rgba([red, green, blue, OPACITIES[usize::from(share >= 1.0)]]);
            picture.put_pixel((at.x / SPACING) as u32, (at.y / SPACING) as u32, pixel);
        }
        picture
    }

    /// What was surveyed, from above.
    pub(super) fn map(&self, surveys: &Surveys) -> RgbaImage {
        let step = (self.bounds.size().longest_side() as u32).div_ceil(LONGEST_SIDE).next_power_of_two() as i32;
        let mut picture = self.blank(step);
        for (pos, survey) in &surveys.chunks {
            let corner = self.within_bounds(pos.origin());
            for (local, &[red, green, blue]) in Chunk::TILES.tiles().zip(&survey.map) {
                let at = corner + local;
                picture.put_pixel((at.x / step) as u32, (at.y / step) as u32, Rgba([red, green, blue, 255]));
            }
        }
        picture
    }
}
