//! Joining the streets that would stop just short of another.

use glam::DVec2;

use super::network::{Street, Surroundings, rounded};
use crate::world::{CentreLine, TilePos, TileRect};

/// How far a street goes straight on to meet another. Any less leaves no room for a building between their pavements.
const AHEAD: i32 = 30;
/// The same, if it must turn.
const ASIDE: i32 = 20;
/// The turns that are tried, in degrees.
const TURNS: [f64; 7] = [0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0];
/// An end this near to a centre line is on that street.
const ON: f64 = 1.5;

impl Surroundings<'_> {
    /// Where a way from a point first meets a street or a road, unless water or a building comes before.
    fn first_met(&self, from: DVec2, way: DVec2, reach: i32, streets: &[&CentreLine]) -> Option<DVec2> {
        let places = (1..=reach).map(|step| from + way * f64::from(step));
        places.take_while(|&at| self.is_passable(at)).find_map(|at| {
            let street = streets.iter().map(|street| street.nearest(at)).find(|nearest| nearest.distance <= 0.75);
            street.map(|nearest| nearest.point).or_else(|| self.is_road(at).then(|| self.road_ahead(at, way))?)
        })
    }

    /// Takes each end that joins nothing on to a street nearby. One that must turn for it gets a short street of its own.
    pub(super) fn tie_loose_ends(&self, streets: &mut Vec<Street>) {
        let course = |street: &Street| CentreLine::through(&street.points, street.is_curved);
        let mut courses = Vec::from_iter(streets.iter().map(course));
        for (index, is_last) in (0..streets.len()).flat_map(|index| [(index, false), (index, true)]) {
            let Some(own) = courses[index].as_ref().filter(|own| !own.is_closed()) else { continue };
            let end = own.ends()[usize::from(is_last)];
            let onward = if is_last { own.direction_at(own.length()) } else { -own.direction_at(0.0) };
            let within = |reach: i32| {
                let area = TileRect::single(TilePos::under(end)).grown(reach + 1);
                let others = courses.iter().enumerate().filter(|&(other, _)| other != index);
                others.filter_map(|(_, other)| other.as_ref()).filter(move |other| other.bounds().intersects(area))
            };
            if self.is_road(end) || within(2).any(|other| other.nearest(end).distance <= ON) {
                continue;
            }
            let near = Vec::from_iter(within(AHEAD));
            let joints = TURNS.into_iter().filter_map(|turn| {
                let way = DVec2::from_angle(turn.to_radians()).rotate(onward);
                let joint = rounded(self.first_met(end, way, if turn == 0.0 { AHEAD } else { ASIDE }, &near)?);
                // In whole tiles, so that platforms choose alike.
                Some(((joint.distance(end) * (1.0 + turn.abs() / 180.0)) as i32, turn == 0.0, joint))
            });
            let Some((_, is_ahead, joint)) = joints.min_by_key(|&(cost, ..)| cost) else { continue };
            let street = &mut streets[index];
            let at = if is_last { street.points.len() - 1 } else { 0 };
            if joint.distance(end) < 3.0 {
                street.points[at] = joint;
            } else if is_ahead {
                street.points.insert(at + usize::from(is_last), joint);
            } else {
                let link = Street { points: vec![street.points[at], joint], is_curved: false, ..*street };
                courses.push(course(&link));
                streets.push(link);
            }
            courses[index] = course(&streets[index]);
        }
    }
}
