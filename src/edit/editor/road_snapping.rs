//! Where a point of a road goes: on the grid, at a round angle, or on another road.

use glam::DVec2;

use super::pointer::Pointer;
use crate::edit::generators::roads as painted;
use crate::edit::primitives::roads::{self, roads_through};
use crate::scene::heading_of;
use crate::world::{PlacedRoad, RoadPurpose, TilePos, TileRect, World};

/// The steps, in degrees, that Shift keeps a road to.
const ANGLE_STEP: f64 = 15.0;
/// Roads keep their points to this part of a tile.
const FINEST: f64 = 16.0;

/// Where a point went.
pub struct Snapped {
    pub at: DVec2,
    /// The name of the road that it joins there, if it does.
    pub joins: Option<String>,
}

/// The road that a point is placed for.
pub struct Snapper<'a> {
    pub world: &'a World,
    pub purpose: RoadPurpose,
    pub width: i32,
    /// Whether the point may join a road.
    pub may_join: &'a dyn Fn(&PlacedRoad) -> bool,
}

/// A point as a road stores it.
pub fn fine(point: DVec2) -> DVec2 {
    (point * FINEST).round() / FINEST
}

/// The length and the compass bearing of a step, in words.
pub fn describe(step: DVec2) -> String {
    format!("{:.0} tiles at {}°", step.length(), heading_of(step).round() as i32 % 360)
}

impl Snapper<'_> {
    /// The nearest place at which the edges of a road that runs with the grid lie between cells.
    pub fn on_grid(&self, point: DVec2) -> DVec2 {
        if self.width % 2 == 1 { point.floor() + 0.5 } else { point.round() }
    }

    /// The direction nearest to a step that is a round angle, or square to a road that it starts on.
    fn round_direction(&self, from: DVec2, step: DVec2) -> DVec2 {
        let degrees = (step.to_angle().to_degrees() / ANGLE_STEP).round() * ANGLE_STEP;
        let roads = roads_through(self.world, from).into_iter().filter(self.may_join);
        let ways = roads.map(|road| road.line.direction_at(road.line.nearest(from).along));
        let square = ways.flat_map(|way| [way, -way, way.perp(), -way.perp()]);
        // A road wins over a round angle that is a little nearer, or it would be hard to hit.
        let square = square.filter(|way| way.angle_to(step).abs().to_degrees() <= ANGLE_STEP / 2.0);
        square.max_by(|a, b| a.dot(step).total_cmp(&b.dot(step))).unwrap_or(DVec2::from_angle(degrees.to_radians()))
    }

    /// The centre line of the road object that a point is on. With a `ray`, it keeps to that if it can.
    fn on_an_object(&self, point: DVec2, ray: Option<DVec2>) -> Option<Snapped> {
        let mut at = roads::snap(self.world, point, self.purpose, self.may_join);
        let is_joined = |road: &PlacedRoad| (self.may_join)(road) && roads::can_join(self.purpose, road.style.purpose);
        let road = roads_through(self.world, at).into_iter().find(is_joined)?;
        if let Some(ray) = ray {
            let nearest = road.line.nearest(point);
            let way = road.line.direction_at(nearest.along);
            let ahead = way.perp_dot(nearest.point - point) / way.perp_dot(ray);
            if ahead.abs() <= 2.0 * road.outer_half_width() {
                at = road.line.nearest(point + ray * ahead).point;
            }
        }
        Some(Snapped { at: fine(at), joins: Some(road.road.name.clone()) })
    }

    /// The middle of the painted or overmap road that a point is on.
    fn on_a_painted_road(&self, point: DVec2) -> Option<Snapped> {
        let pos = TilePos::under(point);
        let is_under = |road: &PlacedRoad| road.line.nearest(point).distance <= road.half_width() + 1.0;
        if self.purpose < RoadPurpose::Walking || self.world.roads_in(TileRect::single(pos)).iter().any(is_under) {
            return None;
        }
        let centre = painted::centre_near(self.world, pos).ok()??;
        // Along the road it stays where it is, which may be between two cells.
        let at = DVec2::select(centre.corner().cmpeq(pos.corner()), point, centre.centre());
        Some(Snapped { at, joins: Some("the road".into()) })
    }

    /// Places a point. Shift keeps it at a round angle from the one before, and Ctrl leaves it under the pointer.
    pub fn place(&self, before: Option<DVec2>, pointer: Pointer) -> Snapped {
        let ray = before.filter(|_| pointer.shift).map(|from| (from, self.round_direction(from, pointer.at - from)));
        let at = match ray {
            Some((from, way)) => {
                // It stops on whole tiles along the nearer axis, so that a diagonal comes back to the grid.
                let step = way / way.abs().max_element();
                fine(from + step * ((pointer.at - from).dot(step) / step.length_squared()).round())
            }
            None if pointer.ctrl => fine(pointer.at),
            None => self.on_grid(pointer.at),
        };
        let joined = || self.on_an_object(at, ray.map(|(_, way)| way)).or_else(|| self.on_a_painted_road(at));
        (!pointer.ctrl).then(joined).flatten().unwrap_or(Snapped { at, joins: None })
    }
}
