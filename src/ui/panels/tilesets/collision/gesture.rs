//! What a drag does to a tile's collision shapes. Points are whole pixels of its art.

use glam::DVec2;

use crate::world::CollisionShape;

/// A point by which a shape is reshaped.
#[derive(Clone, Copy, PartialEq)]
pub enum Handle {
    Corner(usize),
    /// The middle of the side of a polygon that follows a corner. Dragging it adds a corner.
    Side(usize),
}

/// The corners of a polygon, or those of the rectangle round another shape.
fn corners(shape: &CollisionShape) -> Vec<DVec2> {
    match *shape {
        CollisionShape::Ellipse(x, y, width, height) => CollisionShape::Rectangle(x, y, width, height).outline(),
        _ => shape.outline(),
    }
}

pub fn handles(shape: &CollisionShape) -> Vec<(Handle, DVec2)> {
    let corners = corners(shape);
    let has_sides = matches!(shape, CollisionShape::Polygon(_)) && corners.len() < CollisionShape::MAX_CORNERS;
    let sides = corners.iter().zip(corners.iter().cycle().skip(1)).enumerate().filter(|_| has_sides);
    let sides = sides.map(|(index, (from, to))| (Handle::Side(index), from.midpoint(*to)));
    corners.iter().enumerate().map(|(index, &at)| (Handle::Corner(index), at)).chain(sides).collect()
}

/// A rectangle or an ellipse between two opposite corners.
fn between(is_ellipse: bool, a: DVec2, b: DVec2) -> CollisionShape {
    let make = if is_ellipse { CollisionShape::Ellipse } else { CollisionShape::Rectangle };
    make(a.x.min(b.x), a.y.min(b.y), (a.x - b.x).abs(), (a.y - b.y).abs())
}

pub fn has_area(shape: &CollisionShape) -> bool {
    let [min, max] = shape.bounds();
    min.cmplt(max).all()
}

/// A polygon less one corner, unless too little would be left.
pub fn without_corner(shape: &CollisionShape, corner: usize) -> Option<CollisionShape> {
    let CollisionShape::Polygon(corners) = shape else { return None };
    let mut corners = Some(corners.clone()).filter(|corners| corners.len() > 3)?;
    corners.remove(corner);
    Some(CollisionShape::Polygon(corners)).filter(has_area)
}

#[derive(Clone, Copy)]
pub enum Gesture {
    Draw { is_ellipse: bool, from: DVec2 },
    Move { index: usize, from: DVec2 },
    Reshape { index: usize, handle: Handle },
}

impl Gesture {
    /// The shapes with the pointer at a pixel, and the index of the one that is held. None if that has no area.
    pub fn applied(self, shapes: &[CollisionShape], to: DVec2, art: DVec2) -> Option<(Vec<CollisionShape>, usize)> {
        let inside = to.clamp(DVec2::ZERO, art);
        let (index, shape) = match self {
            Self::Draw { is_ellipse, from } => (shapes.len(), between(is_ellipse, from, inside)),
            Self::Move { index, from } => {
                let shape = shapes.get(index)?;
                // It stays on the art, or goes no further off it than it was.
                let [min, max] = shape.bounds();
                let step = (to - from).clamp((-min).min(DVec2::ZERO), (art - max).max(DVec2::ZERO));
                (index, shape.mapped(|point| point + step))
            }
            Self::Reshape { index, handle } => (index, reshaped(shapes.get(index)?, handle, inside)?),
        };
        let mut shapes = shapes.to_vec();
        shapes.splice(index..shapes.len().min(index + 1), [Some(shape).filter(has_area)?]);
        Some((shapes, index))
    }

    /// The start of its step in History.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Draw { is_ellipse: false, .. } => "Add a collision rectangle to",
            Self::Draw { .. } => "Add a collision ellipse to",
            Self::Move { .. } => "Move a collision shape of",
            Self::Reshape { .. } => "Reshape the collision of",
        }
    }
}

fn reshaped(shape: &CollisionShape, handle: Handle, to: DVec2) -> Option<CollisionShape> {
    let mut corners = corners(shape);
    match (shape, handle) {
        (CollisionShape::Polygon(_), Handle::Corner(index)) => *corners.get_mut(index)? = to,
        (_, Handle::Side(index)) => corners.insert(corners.len().min(index + 1), to),
        (_, Handle::Corner(index)) => {
            return Some(between(matches!(shape, CollisionShape::Ellipse(..)), corners[(index + 2) % 4], to));
        }
    }
    Some(CollisionShape::Polygon(corners.into_iter().map(Into::into).collect()))
}
