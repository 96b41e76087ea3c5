//! Keeping roads joined. A junction is not stored: it is points that coincide, or an end that lies on a centre line.

use std::collections::{BTreeMap, VecDeque};

use glam::DVec2;

use super::cover::moved_areas;
use super::record::{change, get};
use crate::edit::outcome::Outcome;
use crate::world::{CentreLine, PlacedRoad, Road, RoadId, RoadPurpose, TilePos, TileRect, World};

/// An end that snaps to a road takes a point of that road if one is this near.
const POINT_PULL: f64 = 2.0;
/// An end that lay on a road follows it to its nearest place, if that is no further than this.
const FURTHEST_FOLLOWED: f64 = 12.0;
/// A road follows others only so often in one change, which ends a ring of roads that each end on the next.
const MOST_FOLLOWS: usize = 4;

/// Footpaths join streets, but a fence or a river joins only its like.
pub fn can_join(ours: RoadPurpose, theirs: RoadPurpose) -> bool {
    ours == theirs || ours.min(theirs) >= RoadPurpose::Walking
}

/// The roads whose centre lines pass through a point.
pub fn roads_through(world: &World, point: DVec2) -> Vec<PlacedRoad> {
    let mut near = world.roads_in(TileRect::single(TilePos::under(point)));
    near.retain(|road| road.line.nearest(point).distance <= CentreLine::TOUCHING);
    near
}

/// Moves each end of a road that lies on another road, except `own`, to that road's centre line.
///
/// `old` holds the points that it has had. An end that has not moved stays, and none snaps to a road that moves with it.
pub fn snap_ends(world: &World, points: &mut [DVec2], old: &[DVec2], purpose: RoadPurpose, own: Option<RoadId>) {
    let [first, .., last] = *points else { return };
    let mut snapped = points.to_vec();
    for (index, was) in [(0, old.first()), (points.len() - 1, old.last())] {
        let point = points[index];
        let follows = |other: &PlacedRoad| {
            let is_shared =
                |was: &DVec2, held: DVec2| world.size().point_delta(*was, held).length() <= CentreLine::TOUCHING;
            was.is_some_and(|was| {
                other.points().into_iter().chain(other.island_centre()).any(|held| is_shared(was, held))
            })
        };
        if first != last && !old.contains(&point) {
            snapped[index] = snap(world, point, purpose, |other| Some(other.id) != own && !follows(other));
        }
    }
    // Both ends of a short road may snap to one place.
    if snapped.windows(2).all(|pair| pair[0].distance(pair[1]) >= 1.0) {
        points.copy_from_slice(&snapped);
    }
}

/// Moves a point that lies on one of the roads that pass a test, or on its pavement, to that road's centre line.
pub fn snap(world: &World, point: DVec2, purpose: RoadPurpose, is_wanted: impl Fn(&PlacedRoad) -> bool) -> DVec2 {
    let near = world.roads_in(TileRect::single(TilePos::under(point)));
    let others = near.iter().filter(|other| is_wanted(other) && can_join(purpose, other.style.purpose));
    let places = others.filter_map(|other| {
        let nearest = other.line.nearest(point);
        let corner = other.points().into_iter().min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
        let corner = corner.filter(|corner| corner.distance(nearest.point) <= POINT_PULL);
        let place = (corner.is_none(), nearest.distance, corner.unwrap_or(nearest.point).to_array());
        (nearest.distance <= other.outer_half_width().max(1.0)).then_some(place)
    });
    places.reduce(|best, next| if next < best { next } else { best }).map_or(point, |(.., place)| place.into())
}

/// Where a point that lay on a road belongs now that the road has changed, if it should move.
fn followed(old: &PlacedRoad, new: &PlacedRoad, point: DVec2, is_end: bool) -> Option<DVec2> {
    let [old_points, new_points] = [old, new].map(PlacedRoad::points);
    let is_same_count = old_points.len() == new_points.len();
    let shared = old_points.iter().position(|held| held.distance(point) <= CentreLine::TOUCHING);
    if let Some(index) = shared.filter(|_| is_same_count) {
        return (new_points[index] != old_points[index]).then_some(new_points[index]);
    }
    let was = is_end.then(|| old.line.nearest(point)).filter(|was| was.distance <= CentreLine::TOUCHING)?;
    let now = Some(new.line.nearest(point)).filter(|now| now.distance > CentreLine::TOUCHING)?;
    if now.distance <= FURTHEST_FOLLOWED || !is_same_count {
        // A road that has been cut short does not pull in what met the part that is gone.
        let is_beside = now.along > 0.0 && now.along < new.line.length();
        return (now.distance <= FURTHEST_FOLLOWED || is_beside).then_some(now.point);
    }
    // It keeps its share of the way between two points.
    let at_corner = |line: &CentreLine, index: usize| line.distances()[line.corners()[index]];
    let span = (1..old_points.len() - 1).take_while(|&index| at_corner(&old.line, index) <= was.along).count();
    let [from, to] = [span, span + 1].map(|index| at_corner(&old.line, index));
    let [new_from, new_to] = [span, span + 1].map(|index| at_corner(&new.line, index));
    Some(new.line.point_at(new_from + (was.along - from) / (to - from) * (new_to - new_from)))
}

/// Where the centre of a roundabout that lay on a road belongs now. It goes as an end would, but keeps to a road that
/// crosses there and stays behind.
fn followed_centre(world: &World, old: &PlacedRoad, new: &PlacedRoad, centre: DVec2) -> Option<DVec2> {
    let to = followed(old, new, centre, true)?;
    if old.has_point_at(centre) {
        return Some(to);
    }
    let mut crossing = roads_through(world, centre);
    crossing.retain(|other| {
        other.id != old.id && can_join(old.style.purpose, other.style.purpose) && !other.has_point_at(centre)
    });
    let meetings = crossing.iter().flat_map(|other| new.line.meetings(&other.line));
    let places = meetings.map(|(along, _)| new.line.point_at(along));
    Some(places.min_by(|a, b| a.distance(to).total_cmp(&b.distance(to))).unwrap_or(to))
}

/// The points of another road that follow a road's change, by their index, and how far each goes.
fn steps(world: &World, old: &PlacedRoad, new: &PlacedRoad, other: &PlacedRoad) -> Vec<(usize, DVec2)> {
    let points = other.points();
    if let Some(centre) = other.island_centre() {
        // A roundabout keeps its shape.
        let step = followed_centre(world, old, new, centre).map(|to| to - centre);
        return Vec::from_iter((0..points.len()).filter_map(|index| Some((index, step?))));
    }
    let centres = old.island_centre().zip(new.island_centre()).filter(|(from, to)| from != to);
    let step_of = |index: usize, point: DVec2| {
        let is_end = index.is_multiple_of(points.len() - 1) && !other.road.is_closed();
        let is_at = |centre: DVec2| centre.distance(point) <= CentreLine::TOUCHING;
        // What meets in the middle of a roundabout goes with it, and may have gone ahead.
        match centres {
            Some((_, to)) if is_at(to) => None,
            Some((from, to)) if is_at(from) => Some(to - point),
            _ => Some(followed(old, new, point, is_end)? - point),
        }
    };
    Vec::from_iter(points.iter().enumerate().filter_map(|(index, &point)| Some((index, step_of(index, point)?))))
}

/// Changes a road, and moves the points of other roads that meet it, so that its junctions hold.
pub fn reshape(world: &mut World, id: RoadId, edit: impl FnOnce(&mut Road)) -> Outcome {
    let mut first = get(world, id)?;
    edit(&mut first);
    let mut waiting = VecDeque::from([(id, first)]);
    let mut follows = BTreeMap::from([(id, MOST_FOLLOWS)]);
    while let Some((id, road)) = waiting.pop_front() {
        let old = world.road(id).cloned();
        change(world, id, |held| *held = road)?;
        let Some((old, new)) = old.zip(world.road(id)) else { continue };
        // Storing it may have moved it to the other side of the world's edge.
        let new = new.moved(world.size().near(new.bounds(), old.bounds().centre()).min - new.bounds().min);
        if old.line == new.line {
            continue;
        }
        let moved = moved_areas([&old, &new]).into_iter().reduce(TileRect::union).unwrap_or_default();
        for other in world.roads_in(moved.intersection(old.bounds())) {
            if other.id == id || !can_join(old.style.purpose, other.style.purpose) {
                continue;
            }
            for (index, step) in steps(world, &old, &new, &other) {
                let count = follows.entry(other.id).or_default();
                let queued = waiting.iter().position(|(queued, _)| *queued == other.id);
                let stored = get(world, other.id)?;
                let to = stored.points[index] + step;
                match queued {
                    Some(place) => waiting[place].1.points[index] = to,
                    None if *count < MOST_FOLLOWS => {
                        *count += 1;
                        let mut moved = stored;
                        moved.points[index] = to;
                        waiting.push_back((other.id, moved));
                    }
                    None => {}
                }
            }
        }
    }
    Ok(())
}
