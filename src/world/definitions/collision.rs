//! The shapes that a game's physics collides with.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::world::error::in_range;

/// A collision shape. In a tile's definition its numbers are pixels from the top-left of the tile's art, as in Tiled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum CollisionShape {
    /// Its left, top, width and height.
    Rectangle(f64, f64, f64, f64),
    /// The left, top, width and height of the rectangle that it fits in.
    Ellipse(f64, f64, f64, f64),
    /// Its corners, in order round it. It may be concave.
    Polygon(Vec<(f64, f64)>),
}

impl CollisionShape {
    /// The sides of the polygon that stands in for an ellipse.
    const ELLIPSE_SIDES: u8 = 24;
    pub(crate) const MAX_CORNERS: usize = 256;

    /// The top-left and the bottom-right of the rectangle that it fits in.
    pub fn bounds(&self) -> [DVec2; 2] {
        match *self {
            Self::Rectangle(x, y, width, height) | Self::Ellipse(x, y, width, height) => {
                [DVec2::new(x, y), DVec2::new(x + width, y + height)]
            }
            Self::Polygon(ref corners) => corners
                .iter()
                .fold([DVec2::MAX, DVec2::MIN], |[min, max], &corner| [min.min(corner.into()), max.max(corner.into())]),
        }
    }

    /// Its corners in order round it. An ellipse has 24.
    pub fn outline(&self) -> Vec<DVec2> {
        let [min, max] = self.bounds();
        match self {
            Self::Rectangle(..) => vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)],
            Self::Ellipse(..) => (0..Self::ELLIPSE_SIDES)
                .map(|side| DVec2::from_angle(std::f64::consts::TAU * f64::from(side) / f64::from(Self::ELLIPSE_SIDES)))
                .map(|direction| (min + max + direction * (max - min)) / 2.0)
                .collect(),
            Self::Polygon(corners) => corners.iter().map(|&corner| corner.into()).collect(),
        }
    }

    /// Whether a point is inside it.
    pub fn contains(&self, point: DVec2) -> bool {
        let [min, max] = self.bounds();
        if let Self::Ellipse(..) = self {
            return ((2.0 * point - min - max) / (max - min)).length_squared() <= 1.0;
        }
        let corners = self.outline();
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let crossed = edges.filter(|(from, to)| {
            (from.y > point.y) != (to.y > point.y)
                && point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)
        });
        crossed.count() % 2 == 1
    }

    /// The shape after a change that may move, scale, mirror, or turn by quarter turns.
    pub(crate) fn mapped(&self, change: impl Fn(DVec2) -> DVec2) -> Self {
        let [a, b] = self.bounds().map(&change);
        let corner = a.min(b);
        let size = (a - b).abs();
        match self {
            Self::Rectangle(..) => Self::Rectangle(corner.x, corner.y, size.x, size.y),
            Self::Ellipse(..) => Self::Ellipse(corner.x, corner.y, size.x, size.y),
            Self::Polygon(corners) => Self::Polygon(corners.iter().map(|&at| change(at.into()).into()).collect()),
        }
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        if let Self::Polygon(corners) = self {
            in_range("the number of a polygon's corners", corners.len(), 3..=Self::MAX_CORNERS)?;
        }
        let [min, max] = self.bounds();
        if self.outline().iter().all(|corner| corner.is_finite()) && min.cmplt(max).all() {
            Ok(())
        } else {
            Err("a collision shape must have finite numbers, and a width and a height above 0".into())
        }
    }
}
