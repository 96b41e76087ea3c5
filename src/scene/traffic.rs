//! Keeping traffic and people out of the vessels that have landed in their way.

use std::ops::Range;

use glam::DVec2;

use super::motion::{Circuit, Leg, Pose, pose_at, range_of};
use crate::world::{EntityType, Floor, PlacedEntity, PlacementId, TileRect, World};

/// Tiles from a hull at which an entity turns back. It is half the length of a car.
const BERTH: i32 = 2;
/// Tiles, before it turns back and after, over which it swings round.
const U_TURN: f64 = 0.5;

/// The distances round the loop at which a leg is inside an area. `home` is where the leg's ends are counted from.
fn crossing(leg: &Leg, home: DVec2, area: TileRect) -> Option<Range<f64>> {
    let (from, way) = (home + leg.from.truncate(), (leg.to - leg.from).truncate());
    let (min, max) = (area.min.corner(), area.max.corner());
    let mut shares = 0.0..1.0f64;
    for axis in 0..2 {
        if way[axis] != 0.0 {
            let [a, b] = [min, max].map(|edge| (edge[axis] - from[axis]) / way[axis]);
            shares = shares.start.max(a.min(b))..shares.end.min(a.max(b));
        } else if !(min[axis]..=max[axis]).contains(&from[axis]) {
            return None;
        }
    }
    (!shares.is_empty()).then_some(leg.start + shares.start * leg.length..leg.start + shares.end * leg.length)
}

/// Goes to and fro on the open part of a loop that the entity was on, or had last been on, at the time `since`. It
/// gives none if no part is open.
fn shuttle(circuit: &Circuit, closed: &[Range<f64>], since: f64, clock: f64) -> Option<Pose> {
    let round = |distance: f64| distance.rem_euclid(circuit.length);
    let holding = |at: f64| closed.iter().find(|part| (part.start..=part.end).contains(&at));
    let backing_out =
        std::iter::successors(Some(round(since * circuit.speed)), |&at| Some(round(holding(at)?.start - 1e-3)));
    let start = backing_out.take(closed.len() + 1).find(|&at| holding(at).is_none())?;
    let ahead = closed.iter().map(|part| round(part.start - start)).fold(circuit.length, f64::min);
    let behind = closed.iter().map(|part| round(start - part.end)).fold(circuit.length, f64::min);
    let open = behind + ahead;
    if open < 2.0 * U_TURN {
        return Some(Pose { is_moving: false, ..circuit.pose(start) });
    }
    let phase = (behind + (clock - since) * circuit.speed).rem_euclid(2.0 * open);
    let (is_returning, gone) = (phase >= open, phase % open);
    let pose = circuit.pose(start - behind + if is_returning { open - gone } else { gone });
    let nearness = |away: f64| (1.0 - away / U_TURN).max(0.0) as f32;
    let swing = 180.0 * f32::from(is_returning) + 90.0 * (nearness(open - gone) - nearness(gone));
    Some(Pose { heading: (pose.heading + swing).rem_euclid(360.0), ..pose })
}

/// The nearest point on the edge of an area.
fn beside(area: TileRect, point: DVec2) -> DVec2 {
    let (min, max) = (area.min.corner(), area.max.corner());
    let edges = [point.with_x(min.x), point.with_x(max.x), point.with_y(min.y), point.with_y(max.y)];
    edges.into_iter().min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point)
}

/// Like [`pose_at`], in a game's world. An entity whose route crosses a landed vessel or a wreck turns back before the
/// hull, and one whose whole route lies under it waits beside it.
pub fn pose_in(world: &World, placed: &PlacedEntity, entity_type: &EntityType, clock: f64) -> Pose {
    let vessels = &world.overlay().vessels;
    if vessels.is_empty() || world.is_vessel_only() || entity_type.flies || placed.floor != Floor::STREET {
        return pose_at(placed, entity_type, clock);
    }
    let circuit = Circuit::of(placed, entity_type);
    let (home, range) = (circuit.at_rest.position, range_of(&placed.entity, world.catalog()));
    let mut closed = Vec::new();
    let (mut since, mut covering) = (0.0f64, None);
    for (id, vessel) in vessels {
        for hull in world.size().shifts(vessel.rect().grown(BERTH), range).map(|shift| vessel.rect().moved(shift)) {
            let is_added = placed.path == [PlacementId::default()];
            let is_aboard = placed.path.first() == Some(id) || is_added && hull.contains(placed.entity.at);
            let known = closed.len();
            let legs = circuit.legs.iter().filter(|_| !is_aboard);
            closed.extend(legs.filter_map(|leg| crossing(leg, home, hull.grown(BERTH))));
            if closed.len() > known {
                (since, covering) = (since.max(vessel.since), Some(hull.grown(BERTH)));
            }
        }
    }
    let Some(area) = covering else { return circuit.pose(clock * circuit.speed) };
    shuttle(&circuit, &closed, since, clock).unwrap_or(Pose { position: beside(area, home), ..circuit.at_rest })
}
