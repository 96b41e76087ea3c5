//! The lines that streets follow. They run on without end, so that changing an outline moves none of them.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use glam::DVec2;

use super::outline::Outline;
use crate::world::{Lattice, Layout, StreetPattern, TilePos, hash};

/// The radius of the ring round the middle of radial streets.
const HUB: f64 = 17.0;

/// Every so many lines, one is a main street.
const MAIN_EVERY: i32 = 4;

/// The lines of a grid stray by a share of the distance between them, or of this if that is less.
const LONGEST_PLAY: f64 = 128.0;

pub struct Line {
    /// The same whatever the outline.
    pub number: i32,
    pub points: Vec<DVec2>,
    /// Junctions lie at every so many points.
    pub stride: usize,
    pub is_main: bool,
    pub is_curved: bool,
}

impl Line {
    /// The number of the street along the outline.
    pub const EDGE: i32 = 0;

    /// `family` tells apart the lines that cross each other, and is from 1 to 3.
    fn new(family: i32, index: i32, points: impl Iterator<Item = DVec2>) -> Self {
        // To a hundredth of a tile, which keeps files short and hides the digits in which platforms differ.
        let points = points.map(|point| (point * 100.0).round() / 100.0 + 0.0).collect();
        Self { number: index * 4 + family, points, stride: 1, is_main: false, is_curved: false }
    }
}

/// Spaces the lines so that whole blocks fill an outline. `block` is the usual distance between them.
pub fn fit(outline: &Outline, pattern: StreetPattern, degrees: f64, centre: DVec2, block: (i32, i32)) -> Lattice {
    // Buildings are square to the map, so they take more room beside a slanting street.
    let slant = if pattern == StreetPattern::Grid { (2.0 * degrees.to_radians()).sin().abs() } else { 0.8 };
    let usual = DVec2::new(block.0.into(), block.1.into()) * (1.0 + 0.16 * slant);
    let along = DVec2::from_angle(degrees.to_radians());
    let corners = outline.on_centres();
    let across = corners.points().iter().map(|point| DVec2::new(point.dot(along), point.dot(along.perp())));
    let (least, most) = across.fold((DVec2::MAX, DVec2::MIN), |(least, most), at| (least.min(at), most.max(at)));
    let extent = most - least;
    let count = (extent / usual + 0.35).floor().max(DVec2::ONE);
    let (origin, pitch) = match pattern {
        StreetPattern::Radial => (TilePos::under(centre).centre(), usual),
        _ => (along.rotate(least), (extent / count).max(usual * 0.75)),
    };
    let rounded = |value: DVec2| (value * 100.0).round() / 100.0 + 0.0;
    Lattice { origin: rounded(origin), degrees, pitch: rounded(pitch) }
}

/// The lines of a layout that may pass through an outline.
pub fn lines(layout: &Layout, outline: &Outline, seed: u64) -> Vec<Line> {
    let frame = Frame::new(layout.lattice, outline, seed);
    match layout.pattern {
        StreetPattern::Grid => frame.grid(),
        StreetPattern::Organic => frame.organic(),
        StreetPattern::Radial => frame.radial(outline),
        StreetPattern::None => Vec::new(),
    }
}

/// A number from -1 to 1.
fn jitter(seed: u64, x: i32, y: i32) -> f64 {
    hash::unit(hash::at(seed, TilePos::new(x, y))) * 2.0 - 1.0
}

/// A number from -1 to 1 that changes smoothly, about once for each unit.
pub fn noise(seed: u64, at: DVec2) -> f64 {
    let cell = TilePos::under(at);
    let share = (at - cell.corner()).map(|share| share * share * (3.0 - 2.0 * share));
    let row = |y| jitter(seed, cell.x, y) * (1.0 - share.x) + jitter(seed, cell.x + 1, y) * share.x;
    row(cell.y) * (1.0 - share.y) + row(cell.y + 1) * share.y
}

struct Frame {
    lattice: Lattice,
    along: DVec2,
    columns: RangeInclusive<i32>,
    rows: RangeInclusive<i32>,
    seed: u64,
}

impl Frame {
    fn new(lattice: Lattice, outline: &Outline, seed: u64) -> Self {
        let along = DVec2::from_angle(lattice.degrees.to_radians());
        let cells = outline.points().iter().map(|&point| {
            let offset = point - lattice.origin;
            TilePos::under(DVec2::new(offset.dot(along), offset.dot(along.perp())) / lattice.pitch)
        });
        let span = |axis: fn(TilePos) -> i32| {
            let values = cells.clone().map(axis);
            values.clone().min().unwrap_or(0) - 2..=values.max().unwrap_or(0) + 3
        };
        Self { lattice, along, columns: span(|cell| cell.x), rows: span(|cell| cell.y), seed }
    }

    /// From tiles along and across the lattice to the world's.
    fn place(&self, offset: DVec2) -> DVec2 {
        self.lattice.origin + self.along.rotate(offset)
    }

    fn grid(&self) -> Vec<Line> {
        let node = |column: i32, row: i32| {
            let play = DVec2::new(jitter(self.seed, column, 0) * 0.1, jitter(self.seed, 0, row) * 0.03);
            // Otherwise a line from far outside would wander into a park, which is meant to be one block.
            let play = play * (LONGEST_PLAY / self.lattice.pitch).min(DVec2::ONE);
            self.place(((TilePos::new(column, row).corner() + play) * self.lattice.pitch).round())
        };
        let rows = self.rows.clone().map(|row| Line {
            is_main: row.rem_euclid(MAIN_EVERY) == 2,
            ..Line::new(1, row, self.columns.clone().map(|column| node(column, row)))
        });
        let columns = self.columns.clone().map(|column| Line {
            is_main: column.rem_euclid(MAIN_EVERY) == 2,
            ..Line::new(2, column, self.rows.clone().map(|row| node(column, row)))
        });
        rows.chain(columns).collect()
    }

    /// Long winding streets, with lanes between them that are staggered like the joints in a wall. Now and then a high
    /// street runs across them all.
    fn organic(&self) -> Vec<Line> {
        let pitch = self.lattice.pitch;
        let node = |column: f64, row: i32| {
            let at = DVec2::new(column, row.into());
            let drift = |salt: u64, scale: DVec2| noise(self.seed ^ salt, at / scale);
            // Neighbouring streets bend together, which keeps the depth of the blocks between them.
            let sway = drift(1, DVec2::new(1.5, 5.0)) * 0.62 + drift(2, DVec2::new(0.9, 1.0)) * 0.09;
            self.place((at + DVec2::new(drift(3, DVec2::new(4.0, 1.8)) * 0.36, sway)) * pitch)
        };
        let is_high = |column: i32| column.rem_euclid(MAIN_EVERY) == 2;
        // Where the lanes south of a street leave it, and where they reach the next.
        let lanes = |row: i32| {
            let is_staggered = row.rem_euclid(2) == 1;
            self.columns.clone().filter(move |&column| is_staggered || !is_high(column)).map(move |column| {
                let middle = f64::from(column) + f64::from(u8::from(is_staggered)) / 2.0;
                let away = match column.rem_euclid(MAIN_EVERY) {
                    1 if is_staggered => -0.16,
                    2 => 0.16,
                    _ => jitter(self.seed ^ 4, column, row) * 0.1,
                };
                let slant = jitter(self.seed ^ 5, column, row) * 0.06;
                (column, [middle + away - slant, middle + away + slant])
            })
        };
        let highs = self.columns.clone().filter(|&column| is_high(column));
        let mut lines = Vec::new();
        for row in self.rows.clone() {
            let ends = lanes(row).map(|(_, ends)| ends[0]).chain(lanes(row - 1).map(|(_, ends)| ends[1]));
            let mut stops = Vec::from_iter(ends.chain(highs.clone().map(f64::from)));
            stops.sort_by(f64::total_cmp);
            let street = Line::new(1, row, stops.into_iter().map(|column| node(column, row)));
            lines.push(Line { is_curved: true, is_main: row.rem_euclid(MAIN_EVERY) == 2, ..street });
            lines.extend(lanes(row).map(|(column, [north, south])| {
                Line::new(3, row * 1024 + column, [node(north, row), node(south, row + 1)].into_iter())
            }));
        }
        lines.extend(highs.map(|column| Line {
            is_curved: true,
            is_main: true,
            ..Line::new(2, column, self.rows.clone().map(|row| node(column.into(), row)))
        }));
        lines
    }

    /// Rings, and spokes that double in number wherever the blocks would grow too long.
    fn radial(&self, outline: &Outline) -> Vec<Line> {
        let pitch = self.lattice.pitch;
        let distances = outline.points().iter().map(|point| point.distance(self.lattice.origin));
        let last = ((distances.fold(0.0, f64::max) - HUB) / pitch.y) as i32 + 1;
        let radius = |ring: i32| (HUB + f64::from(ring) * pitch.y).round();
        let spokes = |ring: i32| {
            let is_enough = |count: &i32| TAU * radius(ring) / f64::from(*count) < pitch.x * 1.15;
            [4, 8, 16, 32, 64].into_iter().find(is_enough).unwrap_or(64)
        };
        let node =
            |ring: i32, step: i32| self.place(DVec2::from_angle(TAU * f64::from(step % 64) / 64.0) * radius(ring));
        let rings = (0..=last).map(|ring| {
            let count = spokes(ring).max(16);
            Line {
                stride: (count / spokes(ring)) as usize,
                is_curved: true,
                is_main: ring % MAIN_EVERY == 2,
                ..Line::new(1, ring, (0..=count).map(|step| node(ring, step * 64 / count)))
            }
        });
        let spokes = (0..64).filter_map(|step| {
            let first = (0..last).find(|&ring| step % (64 / spokes(ring)) == 0)?;
            Some(Line { is_main: first == 0, ..Line::new(2, step, (first..=last).map(|ring| node(ring, step))) })
        });
        rings.chain(spokes).collect()
    }
}
