//! A chunk's buildings as boxes, from which a frame draws shadows and the visibility fog.

use std::collections::BTreeMap;

use glam::Vec2;

use super::cells::{Cells, rectangles};
use super::composed::Composed;
use crate::render::span::Span;
use crate::scene::Massing;
use crate::world::{Chunk, Floor, Settings, TilePos, TileRect};

/// How thick a balcony or a bridge is, in floors.
const SLAB: f32 = 0.15;
/// Roofs from this floor up have beacons.
const BEACONS_FROM: i32 = 8;

/// Part of a building.
#[derive(Clone, Copy)]
pub struct Caster {
    /// From the chunk's corner, lifted with its ground.
    pub tiles: Span,
    /// Its bottom and its top.
    pub levels: [f32; 2],
}

/// The runs of set bits, each as its first bit and the one after its last.
fn runs(mut bits: u64) -> impl Iterator<Item = (u32, u32)> {
    std::iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros())?;
        let end = first + (bits >> first).trailing_ones();
        bits &= u64::MAX << end;
        Some((first, end))
    })
}

/// Whether a cell is an outer corner of a tower's highest roof.
fn has_beacon(massing: &Massing, local: TilePos) -> bool {
    let top = massing.skyline(local);
    let is_lower = |dx, dy| massing.skyline(local.offset(dx, dy)) < top;
    top.number() >= BEACONS_FROM
        && (is_lower(-1, 0) || is_lower(1, 0))
        && (is_lower(0, -1) || is_lower(0, 1))
        && TileRect::single(local).grown(3).tiles().all(|near| massing.skyline(near) <= top)
}

/// Each beacon, with the floor of its roof and its place from the chunk's corner.
pub(super) fn beacons(settings: &Settings, Composed { chunk, massing, .. }: &Composed) -> Vec<(Floor, Vec2)> {
    let cells = Chunk::TILES.tiles().filter(|&local| has_beacon(massing, local));
    let place = |local: TilePos| local.centre().as_vec2() - Vec2::Y * settings.lift(chunk.height(local));
    cells.map(|local| (massing.skyline(local), place(local))).collect()
}

pub fn boxes(settings: &Settings, Composed { chunk, massing, .. }: &Composed) -> Vec<Caster> {
    let mut groups: BTreeMap<_, Cells> = BTreeMap::new();
    for local in Chunk::TILES.tiles().filter(|_| massing.highest() > Floor::STREET) {
        let (solid, surface) = massing.column(local);
        let slabs = runs(surface & !(solid << 1) & !1).flat_map(|(first, end)| first..end).map(|level| (level, level));
        for levels in runs(solid).chain(slabs) {
            groups.entry((levels, chunk.height(local))).or_default()[local.y as usize] |= 1 << local.x;
        }
    }
    let casters = groups.into_iter().flat_map(|(((bottom, top), height), cells)| {
        let levels = [(bottom as f32).min(top as f32 - SLAB), top as f32];
        let lift = Vec2::NEG_Y * settings.lift(height);
        rectangles(cells).into_iter().map(move |area| Caster { tiles: Span::of(area).moved(lift), levels })
    });
    casters.collect()
}
