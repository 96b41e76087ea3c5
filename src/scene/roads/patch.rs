//! The parts from which the picture of a cell on a curve is made.

use glam::DVec2;

use crate::scene::piece::Piece;
use crate::world::ribbon::End;
use crate::world::{Colour, TilePos};

/// The squares along each side of a [`Field`].
pub const SQUARES: usize = 4;
const STEPS_PER_TILE: f64 = 1024.0;
/// A field that bends less than this many tiles within a cell is taken to be flat. It is under a pixel of any art.
const FLATNESS: f64 = 0.008;
/// One that bends less than this, as beside a curve, is a parabola each way to within that too.
const GENTLE: f64 = 4.0 * FLATNESS;

/// The value some share of the way along the parabola through three that are evenly spaced.
fn parabola([first, middle, last]: [f64; 3], share: f64) -> f64 {
    first + (last - first) * share + (middle - first.midpoint(last)) * 4.0 * share * (1.0 - share)
}

/// It rounds by way of a positive number, because `round` is slow on a processor without SSE4.
fn steps(length: f64) -> i16 {
    (i32::from((length * STEPS_PER_TILE + 32_768.5) as u16) - 32_768) as i16
}

/// A length in tiles that varies smoothly over a cell. It is known at the corners of a grid of squares, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field([[i16; SQUARES + 1]; SQUARES + 1]);

impl Field {
    fn from_fn(mut value: impl FnMut(DVec2) -> f64) -> Self {
        let mut at = |x: usize, y: usize| value(DVec2::new(x as f64, y as f64) / SQUARES as f64);
        Self(std::array::from_fn(|y| std::array::from_fn(|x| steps(at(x, y)))))
    }

    /// Measures a cell, given the length at [its corners](corners_of) and its centre. Where the length changes evenly, as
    /// beside most of a road, those are enough.
    pub(super) fn measure(cell: TilePos, (corners, centre): ([f64; 4], f64), value: impl Fn(DVec2) -> f64) -> Self {
        let [north_west, north_east, south_west, south_east] = corners;
        let bend = [(north_west, south_east), (north_east, south_west)].map(|(a, b)| (a.midpoint(b) - centre).abs());
        let bend = bend[0].max(bend[1]);
        if bend < 2.0 * FLATNESS {
            let between = |from: f64, to: f64, share: f64| from + (to - from) * share;
            let row = |west, east, at: DVec2| between(west, east, at.x);
            return Self::from_fn(|at| between(row(north_west, north_east, at), row(south_west, south_east, at), at.y));
        }
        let [north, west, east, south] =
            [(0.5, 0.0), (0.0, 0.5), (1.0, 0.5), (0.5, 1.0)].map(|at| value(cell.corner() + DVec2::from(at)));
        let known = [[north_west, north, north_east], [west, centre, east], [south_west, south, south_east]];
        Self::from_fn(|at| {
            let is_known = |share: f64| [0.0, 0.5, 1.0].contains(&share);
            if bend < GENTLE || is_known(at.x) && is_known(at.y) {
                parabola(known.map(|row| parabola(row, at.x)), at.y)
            } else {
                value(cell.corner() + at)
            }
        })
    }

    pub(super) fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        Self(self.0.map(|row| row.map(|old| steps(change(f64::from(old) / STEPS_PER_TILE)))))
    }

    /// Its value at the corner of a square that is nearest to a point, given in tiles from the cell's corner.
    pub(super) fn nearest(&self, at: DVec2) -> f64 {
        let [x, y] = (at * SQUARES as f64 + 0.5).to_array().map(|at| (at as usize).min(SQUARES));
        f64::from(self.0[y][x]) / STEPS_PER_TILE
    }

    /// Its values at the north-west, north-east, south-west and south-east corners of a square.
    pub fn corners(&self, x: usize, y: usize) -> [f32; 4] {
        [self.0[y][x], self.0[y][x + 1], self.0[y + 1][x], self.0[y + 1][x + 1]]
            .map(|steps| f32::from(steps) / STEPS_PER_TILE as f32)
    }

    /// Its least and greatest value.
    pub(super) fn range(&self) -> (f64, f64) {
        let all = self.0.as_flattened().iter();
        let (least, most) = all.fold((i16::MAX, i16::MIN), |(least, most), &steps| (least.min(steps), most.max(steps)));
        (f64::from(least) / STEPS_PER_TILE, f64::from(most) / STEPS_PER_TILE)
    }
}

/// The north-west, north-east, south-west and south-east corners of a cell.
pub(super) fn corners_of(cell: TilePos) -> [TilePos; 4] {
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| cell.offset(dx, dy))
}

/// The nearest of the four ways of the grid to a direction. A diagonal counts as north or south, by a margin, so that
/// rounding cannot make a straight diagonal road change between two kinds of art.
pub(super) fn way_of(direction: DVec2) -> TilePos {
    match direction.x.abs() > 1.08 * direction.y.abs() {
        true => TilePos::new(direction.x.signum() as i32, 0),
        false => TilePos::new(0, direction.y.signum() as i32),
    }
}

/// What is laid along a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Laid {
    /// A piece of art, with the way in it that points along the line.
    Art(Piece, TilePos),
    Paint(Colour),
}

/// A line with a width, where it crosses a cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub laid: Laid,
    /// How far along the line. The art repeats at each whole number.
    pub along: Field,
    /// How far to the right of it.
    pub across: Field,
    pub half_width: f32,
    /// How far along it starts and stops, and how.
    pub ends: [(f32, End); 2],
}

/// One part of a cell's picture.
#[derive(Clone, Debug, PartialEq)]
pub enum Patch {
    /// A piece of art in its usual place.
    Ground {
        piece: Piece,
        /// If given, it shows only where this is negative.
        within: Option<Field>,
        /// The colour that stands for it where only flat colours are drawn. A transition has none.
        flat: Option<Colour>,
    },
    /// The art of a straight edge between two grounds, slid sideways row by row to follow a curve. Sliding keeps pixel
    /// art crisp and lit from its own side, which turning would not.
    Edge {
        piece: Piece,
        /// 0 if its rows slide along x, or 1 if its columns slide along y.
        axis: usize,
        /// The place in the art along that axis, from 0 to 1, that each point shows.
        place: Field,
        /// A bit for each square that it shows in, row by row.
        squares: u16,
    },
    Run(Box<Run>),
}

impl Patch {
    /// The art that it shows, unless it is plain paint.
    pub fn piece(&self) -> Option<Piece> {
        match self {
            Self::Ground { piece, .. } | Self::Edge { piece, .. } => Some(*piece),
            Self::Run(run) => match run.laid {
                Laid::Art(piece, _) => Some(piece),
                Laid::Paint(_) => None,
            },
        }
    }

    /// Its art, if that is drawn whole, as on any other cell.
    pub fn whole_piece(&self) -> Option<Piece> {
        if let Self::Ground { piece, within: None, .. } = self { Some(*piece) } else { None }
    }
}
