//! The shapes of a map's objects, as points.

use std::f64::consts::TAU;

use glam::{DVec2, Vec2};

use crate::import::model::{Map, Object, Shape};

/// The corners of the polygon that stands in for an ellipse or a capsule.
const ROUND_CORNERS: u8 = 32;

pub struct Outline {
    /// Never empty.
    pub points: Vec<DVec2>,
    /// It is an area, and not a line or a point.
    pub is_closed: bool,
}

/// To a thousandth of a pixel, which drops the noise of a narrow float or a sine.
fn settled(point: DVec2) -> DVec2 {
    (point * 1000.0).round().max(DVec2::splat(-1e12)).min(DVec2::splat(1e12)) / 1000.0 + 0.0
}

/// Pixels as the file has them.
pub fn exact(point: Vec2) -> DVec2 {
    settled(point.as_dvec2())
}

/// Turns a step clockwise.
pub fn turned(step: DVec2, degrees: f32) -> DVec2 {
    DVec2::from_angle(f64::from(degrees).to_radians()).rotate(step)
}

/// A box whose corners are quarters of an ellipse.
fn rounded_box(size: DVec2, radius: DVec2) -> Vec<DVec2> {
    let per_quarter = ROUND_CORNERS / 4;
    let corners = [DVec2::ONE, DVec2::Y, DVec2::ZERO, DVec2::X].into_iter().zip(0..);
    let arcs = corners.flat_map(|(corner, quarter): (_, u8)| {
        let steps = quarter * per_quarter..=(quarter + 1) * per_quarter;
        let directions = steps.map(|step| DVec2::from_angle(TAU * f64::from(step) / f64::from(ROUND_CORNERS)));
        directions.map(move |direction| settled(radius + corner * (size - 2.0 * radius) + direction * radius))
    });
    let mut points = Vec::from_iter(arcs);
    points.dedup();
    points
}

/// An object's outline in the pixels of its layer or its tile. That of a tile object is wrong, because it has an anchor.
pub fn of(object: &Object) -> Outline {
    let size = exact(object.size);
    let (mut points, mut is_closed) = match &object.shape {
        Shape::Polygon(points) | Shape::Polyline(points) if !points.is_empty() => {
            (points.iter().copied().map(exact).collect(), matches!(object.shape, Shape::Polygon(_)))
        }
        Shape::Polygon(_) | Shape::Polyline(_) | Shape::Point => (vec![DVec2::ZERO], false),
        _ if size == DVec2::ZERO => (vec![DVec2::ZERO], false),
        _ if size.min_element() == 0.0 => (vec![DVec2::ZERO, size], false),
        Shape::Ellipse => (rounded_box(size, size / 2.0), true),
        Shape::Capsule => (rounded_box(size, DVec2::splat(size.min_element() / 2.0)), true),
        Shape::Rectangle | Shape::Text(_) => {
            ([DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|at| at * size).into(), true)
        }
    };
    if is_closed && points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    is_closed &= points.len() >= 3;
    let place = |point| settled(exact(object.position) + turned(point, object.rotation));
    Outline { points: points.into_iter().map(place).collect(), is_closed }
}

/// A pixel of a layer with an offset, in tiles from the map's north-west corner.
pub fn in_tiles(map: &Map, offset: Vec2, pixel: DVec2) -> DVec2 {
    let tiles = settled(pixel + exact(offset)) / map.cell.as_dvec2() - map.bounds.min.corner();
    tiles.max(DVec2::splat(-32768.0)).min(DVec2::splat(32768.0))
}

impl Outline {
    /// See [`in_tiles`].
    pub fn in_tiles(self, map: &Map, offset: Vec2) -> Self {
        Self { points: self.points.into_iter().map(|pixel| in_tiles(map, offset, pixel)).collect(), ..self }
    }

    /// The top-left and the bottom-right of the rectangle round it.
    pub fn bounds(&self) -> [DVec2; 2] {
        self.points.iter().fold([DVec2::MAX, DVec2::MIN], |[min, max], &point| [min.min(point), max.max(point)])
    }

    /// Whether each of its sides runs along an axis.
    pub fn is_square_cut(&self) -> bool {
        let closing = self.points.first().filter(|_| self.is_closed);
        let ends = self.points.iter().skip(1).chain(closing);
        self.points.iter().zip(ends).all(|(from, to)| from.cmpeq(*to).any())
    }
}
