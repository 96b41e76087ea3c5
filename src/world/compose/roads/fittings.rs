//! What lies and stands on a road: its lines, crossings, rails, lamps, trees and fences.

use std::ops::Range;

use glam::DVec2;

use super::course::{Course, Ranges, grown, without};
use super::land::cell_at;
use super::mouths::Mouth;
use super::stations::{SIDES, Surveyed};
use crate::world::compose::chunk::Tile;
use crate::world::compose::road_art::{NUDGE, Strip, Stroke};
use crate::world::definitions::{Catalog, Role};
use crate::world::documents::{RoadLine, RoadPurpose, RoadRow, RowPlace};
use crate::world::geometry::ribbon::{End, Ribbon};
use crate::world::geometry::{Orientation, TilePos, polygon};
use crate::world::ids::Key;

/// The length of a crossing along the road, in tiles.
const CROSSING: f64 = 2.0;
/// The width of a line of plain colour, in tiles.
const STROKE: f64 = 0.125;
/// How far along a road a junction can change its fittings.
pub const JUNCTION_REACH: i32 = 12;

/// The tiles between a junction and its crossing, in which the corners are rounded.
fn setback(course: &Course) -> f64 {
    (course.road.style.rounding * 0.6).round().min(3.0)
}

fn has_crossings(course: &Course) -> bool {
    course.road.style.crossing.is_some() && course.road.width() >= 3 && !course.road.has_island()
}

/// How far short of a junction a road's lines stop.
pub fn approach(course: &Course) -> f64 {
    setback(course) + if has_crossings(course) { CROSSING } else { 0.0 }
}

/// The cells that a line passes through. Each shares a side with the one before, so that walls join.
pub fn cells_along(points: &[DVec2]) -> impl Iterator<Item = TilePos> + use<> {
    let mut cells = Vec::from_iter(points.first().copied().map(cell_at));
    for pair in points.windows(2) {
        let from = pair[0] + NUDGE;
        let way = pair[1] - pair[0];
        let last = cell_at(pair[1]);
        let mut cell = cell_at(pair[0]);
        while cell != last {
            let step = TilePos::new((last.x - cell.x).signum(), (last.y - cell.y).signum());
            let to_corner = (cell.centre() + step.corner() / 2.0 - from).abs();
            let leaves_sideways = step.y == 0 || step.x != 0 && to_corner.x * way.y.abs() < to_corner.y * way.x.abs();
            cell = if leaves_sideways { cell.offset(step.x, 0) } else { cell.offset(0, step.y) };
            cells.push(cell);
        }
    }
    cells.into_iter()
}

/// The turn that points a tile's north most nearly in a direction.
fn facing(direction: DVec2) -> Orientation {
    let turns = match direction.x.abs() > direction.y.abs() + NUDGE.x {
        true if direction.x > 0.0 => 1,
        true => 3,
        false if direction.y > 0.0 => 2,
        false => 0,
    };
    Orientation::new(turns, false)
}

/// Where a fitting can be.
#[derive(Clone, Copy, PartialEq)]
pub enum Footing {
    /// Only on the surface, as a marking is.
    Surface,
    /// Off the surface, as a lamp is.
    Beside,
    /// On its own road anywhere but a carriageway.
    Anywhere,
}

/// One cell of a fitting.
pub struct Fitting {
    pub cell: TilePos,
    pub layer: usize,
    pub tile: Tile,
    /// That of its road.
    pub purpose: RoadPurpose,
    pub footing: Footing,
    /// Whether a strip is drawn in its place.
    pub is_in_strip: bool,
}

#[derive(Default)]
pub struct Fittings {
    /// Where two share a cell and a layer, the later shows.
    pub cells: Vec<Fitting>,
    pub strips: Vec<Strip>,
    pub strokes: Vec<Stroke>,
}

/// Adds the fittings of one road.
struct Fitter<'a> {
    fittings: &'a mut Fittings,
    catalog: &'a Catalog,
    course: &'a Course,
}

impl Fittings {
    pub fn add(&mut self, surveyed: &Surveyed, catalog: &Catalog) {
        let course = surveyed.course;
        let style = &course.road.style;
        let mut fitter = Fitter { fittings: self, catalog, course };
        let body = surveyed.body();
        let junctions = surveyed.junctions();
        let clear = without(&body, &grown(&junctions, approach(course)));
        let is_marked = |line: &&RoadLine| course.road.width() >= line.least_width && !course.road.has_island();
        let marked = [clear.clone(), without(&body, &without(&body, &surveyed.rights_of_way()))].concat();
        style.lines.iter().filter(is_marked).for_each(|line| fitter.line(line, &marked));
        if has_crossings(course) {
            fitter.crossings(&junctions);
        }
        let dry = without(&clear, &surveyed.bridges());
        style.rows.iter().for_each(|row| fitter.row(row, &dry));
        for (index, side) in SIDES.into_iter().enumerate() {
            let Some(rail) = &style.rail else { break };
            let offset = side * (course.deck_half_width() - 0.5);
            fitter.unbroken(rail, &surveyed.rails(index), offset, Footing::Anywhere);
        }
    }

    pub fn add_mouth(&mut self, mouth: &Mouth, catalog: &Catalog) {
        if has_crossings(&mouth.course) {
            Fitter { fittings: self, catalog, course: &mouth.course }.crossings(std::slice::from_ref(&mouth.opening));
        }
    }
}

impl Fitter<'_> {
    /// A tile with the layer that it goes on. The ground is the bands' to lay.
    fn tile(&self, key: &Key) -> Option<(usize, Tile)> {
        let layer = self.catalog.layer_index(self.catalog.tile_by_key(key.as_str())?.layer.as_str())?;
        let is_allowed = layer != self.catalog.ground_layer() && layer != self.catalog.roof_layer();
        is_allowed.then(|| (layer, Tile::plain(self.catalog.tile_id(key.as_str()))))
    }

    fn put(&mut self, (layer, tile): (usize, Tile), cell: TilePos, north: DVec2, footing: Footing, is_in_strip: bool) {
        let orientation = if self.catalog.tile(tile.id).upright { Orientation::UPRIGHT } else { facing(north) };
        let tile = Tile { orientation, ..tile };
        self.fittings.cells.push(Fitting { cell, layer, tile, purpose: self.course.purpose(), footing, is_in_strip });
    }

    fn unbroken(&mut self, key: &Key, ranges: &[Range<f64>], offset: f64, footing: Footing) {
        let Some((layer, tile)) = self.tile(key) else { return };
        let line = self.course.line();
        let end = if footing == Footing::Surface { End::Square } else { End::Round };
        for range in ranges {
            // A range ends on the edge between two cells, and only the nearer belongs to it.
            let is_whole = |along: f64| along == 0.0 || along == line.length();
            let [start, stop] = [range.start, range.end].map(|along| if is_whole(along) { 0.0 } else { 0.25 });
            if range.start + start >= range.end - stop {
                continue;
            }
            for pair in line.part(range.start + start..range.end - stop, offset).windows(2) {
                cells_along(pair).for_each(|cell| self.put((layer, tile), cell, pair[1] - pair[0], footing, true));
            }
            for (span_start, piece) in self.course.spans(range.clone()) {
                let before = line.part(span_start..piece.start, offset);
                let along = before.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
                let ribbon = Ribbon::new(&line.part(piece, offset), 0.5, [end; 2]);
                self.fittings.strips.push(Strip { layer, tile: tile.id, ribbon, along });
            }
        }
    }

    fn line(&mut self, marking: &RoadLine, clear: &[Range<f64>]) {
        let line = self.course.line();
        let dashes = |(dash, gap): (f64, f64)| {
            let starts = clear.iter().flat_map(|range| {
                line.repeats(dash + gap, gap / 2.0 / (dash + gap), range.start - dash..range.end)
                    .into_iter()
                    .filter_map(move |start| {
                        Some(start.max(range.start)..(start + dash).min(range.end)).filter(|dash| !dash.is_empty())
                    })
            });
            starts.collect::<Ranges>()
        };
        let ranges = marking.dashes.map_or_else(|| clear.to_vec(), dashes);
        let from_centre = marking.inset.map(|inset| self.course.road.half_width() - inset);
        let offsets =
            from_centre.map_or(vec![0.0], |offset| if offset > 0.0 { vec![-offset, offset] } else { Vec::new() });
        let layer = self.catalog.layers_with(Role::Ground).nth(1).unwrap_or(self.catalog.ground_layer());
        for offset in offsets {
            if let Some(key) = &marking.tile {
                self.unbroken(key, &ranges, offset, Footing::Surface);
            } else if let Some(colour) = marking.colour {
                let ribbon =
                    |range: &Range<f64>| Ribbon::new(&line.part(range.clone(), offset), STROKE / 2.0, [End::Square; 2]);
                self.fittings.strokes.extend(ranges.iter().map(|range| Stroke {
                    layer,
                    colour,
                    ribbon: ribbon(range),
                }));
            }
        }
    }

    /// A straight patch of a marking, whose north points from one place on the road to another.
    fn patch(&mut self, key: &Key, [from, to]: [f64; 2], across: Range<f64>) {
        let Some((layer, tile)) = self.tile(key) else { return };
        let line = self.course.line();
        let middle = (from + to) / 2.0;
        let north = line.direction_at(middle) * (to - from);
        let centre = self.course.beside(middle, (across.start + across.end) / 2.0);
        let half_width = (across.end - across.start) / 2.0;
        let ends = [centre - north / 2.0, centre + north / 2.0];
        let ribbon = Ribbon::new(&ends, half_width, [End::Square; 2]);
        for cell in polygon::tiles_round(&ends).unwrap_or_default().grown(half_width.ceil() as i32).tiles() {
            if ribbon.foot(cell.centre() - NUDGE).is_some_and(|foot| foot.distance < 0.0) {
                self.put((layer, tile), cell, north, Footing::Surface, true);
            }
        }
        self.fittings.strips.push(Strip { layer, tile: tile.id, ribbon, along: 0.0 });
    }

    /// Marks each arm of each junction, where there is room before the next.
    fn crossings(&mut self, junctions: &[Range<f64>]) {
        let road = &self.course.road;
        let near = setback(self.course);
        let far = near + CROSSING;
        let half = road.half_width();
        let median = road.style.middle.as_ref().map_or(0.0, |middle| half - f64::from(middle.inset));
        for (mouth, way) in junctions.iter().flat_map(|junction| [(junction.start, -1.0), (junction.end, 1.0)]) {
            let is_crowding = |other: &Range<f64>| {
                let gap = if way > 0.0 { other.start - mouth } else { mouth - other.end };
                (0.0..2.0 * far + 4.0).contains(&gap)
            };
            if junctions.iter().any(is_crowding) || !(0.0..=road.line.length()).contains(&(mouth + way * (far + 1.0))) {
                continue;
            }
            if let Some(key) = &road.style.crossing {
                self.patch(key, [mouth + way * far, mouth + way * near], -half..half);
            }
            // Traffic keeps to the right.
            if let Some(key) = road.style.stop_line.as_ref().filter(|_| road.width() >= 5) {
                let inner = median.max(0.5);
                let lane = if way < 0.0 { inner..half } else { -half..-inner };
                self.patch(key, [mouth + way * (far + 1.0), mouth + way * far], lane);
            }
        }
    }

    fn row(&mut self, row: &RoadRow, ranges: &[Range<f64>]) {
        let offset = self.course.road.half_width() + row.offset;
        let places = match row.place {
            RowPlace::Centre => vec![(0.0, 0.0)],
            RowPlace::Left => vec![(-offset, 0.0)],
            RowPlace::Right => vec![(offset, 0.0)],
            RowPlace::Both => vec![(-offset, 0.0), (offset, 0.0)],
            RowPlace::Staggered => vec![(-offset, -0.25), (offset, 0.25)],
        };
        let footing =
            if row.place != RowPlace::Centre && row.offset > 0.0 { Footing::Beside } else { Footing::Anywhere };
        for (offset, stagger) in places {
            let Some((spacing, tile)) = row.spacing.zip(self.tile(&row.tile)) else {
                self.unbroken(&row.tile, ranges, offset, footing);
                continue;
            };
            let shift = (0.5 + row.shift + stagger).fract();
            for along in ranges.iter().flat_map(|range| self.course.line().repeats(spacing, shift, range.clone())) {
                // A bench has its back to the outside, and a post beside a slanting kerb stays off the carriageway.
                let outward = self.course.line().direction_at(along).perp() * offset.signum();
                let point = self.course.beside(along, offset);
                let is_short = (cell_at(point).centre() - point).dot(outward) < 0.05 - row.offset;
                let point = if is_short && footing == Footing::Beside { point + outward * 0.6 } else { point };
                self.put(tile, cell_at(point), outward, footing, false);
            }
        }
    }
}
