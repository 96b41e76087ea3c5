//! Grading, paving and lining the legs of a road.

use std::collections::HashSet;

use super::markings;
use super::network::Materials;
use super::plan::{Leg, RoadPlan};
use crate::edit::generators::land::Land;
use crate::edit::primitives::work_area::WorkArea;
use crate::world::{Floor, Role, TilePos, TileRect};

const STREET: Floor = Floor::STREET;

/// How many tiles on each side of a leg may change when it is laid.
pub(super) const DISTURBED: i32 = 12;

/// A road climbs at most one step in this many tiles.
const GRADIENT: usize = 4;

/// The land, tiles and cross-section that a road is laid with.
#[derive(Clone, Copy)]
pub struct Works<'a> {
    pub land: &'a Land,
    pub materials: &'a Materials,
    pub plan: RoadPlan,
}

impl Works<'_> {
    fn is_road(self, work_area: &WorkArea, pos: TilePos) -> bool {
        self.materials.is_road(self.land.ground(work_area, pos))
    }

    pub fn lay(self, work_area: &mut WorkArea, legs: &[Leg]) {
        for &leg in legs {
            if self.plan.grading {
                self.grade(work_area, leg);
            }
            for pos in leg.carriageway.tiles() {
                work_area.clear(STREET, pos);
                work_area.put(STREET, pos, self.materials.road.as_str());
            }
        }
        legs.iter().for_each(|&leg| self.pave(work_area, leg));
        legs.iter().for_each(|&leg| self.rail(work_area, leg));
        let new: HashSet<_> = legs.iter().flat_map(|leg| leg.carriageway.tiles()).collect();
        if self.plan.markings {
            markings::paint(
                self.land,
                self.materials,
                work_area,
                legs.iter().flat_map(|leg| leg.carriageway.grown(DISTURBED).tiles()),
                &new,
            );
        }
        for (is_wanted, object, phase) in
            [(self.plan.lamps, &self.materials.lamp, 0), (self.plan.trees, &self.materials.tree, 8)]
        {
            let Some(object) = object else { continue };
            legs.iter()
                .filter(|_| is_wanted && self.plan.pavement >= 2)
                .for_each(|&leg| self.line_with(work_area, leg, object.as_str(), phase));
        }
    }

    /// Levels the road from side to side, and smooths its slope. At a junction it takes the other road's height.
    fn grade(self, work_area: &mut WorkArea, leg: Leg) {
        let slices: Vec<_> = leg.slices(leg.carriageway.grown(self.plan.pavement.max(1))).collect();
        let centres: Vec<_> = slices.iter().map(|&slice| leg.centre_of(slice)).collect();
        let lowest = |pos| i32::from(self.land.is_water(work_area, pos));
        let natural: Vec<_> = centres.iter().map(|&pos| self.land.height(work_area, pos).max(lowest(pos))).collect();
        let mut heights: Vec<_> = (0..natural.len())
            .map(|index| {
                let near = &natural[index.saturating_sub(4 * GRADIENT)..natural.len().min(index + 4 * GRADIENT + 1)];
                ((near.iter().sum::<i32>() as f32 / near.len() as f32).round() as i32).max(lowest(centres[index]))
            })
            .collect();
        for pinned in (0..centres.len()).filter(|&index| self.is_road(work_area, centres[index])) {
            for (index, height) in heights.iter_mut().enumerate() {
                let slack = (index.abs_diff(pinned) / GRADIENT) as i32;
                *height = (*height).clamp(natural[pinned] - slack, natural[pinned] + slack);
            }
        }
        let is_kept = |work_area: &WorkArea, pos: TilePos| {
            self.is_road(work_area, pos)
                || self.land.is_water(work_area, pos) && leg.carriageway.distance(pos) > self.plan.pavement.max(1)
        };
        for (&slice, &height) in slices.iter().zip(&heights) {
            self.land.grade_round(work_area, slice, height, is_kept);
        }
        for (slice, height) in slices.into_iter().zip(heights) {
            for pos in slice.tiles() {
                if !is_kept(work_area, pos) {
                    self.land.set_height(work_area, pos, height);
                }
            }
        }
    }

    /// A bridge has a deck on each side even where the road has no pavement.
    fn pave(self, work_area: &mut WorkArea, leg: Leg) {
        for pos in leg.carriageway.grown(self.plan.pavement.max(1)).tiles() {
            let ground = self.land.ground(work_area, pos).map(|ground| &ground.key);
            let wanted = match self.land.is_water(work_area, pos) {
                true => &self.materials.bridge,
                false
                    if self.plan.pavement == 0
                        || self.is_road(work_area, pos)
                        || ground == Some(&self.materials.bridge) =>
                {
                    continue;
                }
                false => &self.materials.pavement,
            };
            if ground != Some(wanted) {
                work_area.clear(STREET, pos);
            }
            work_area.put(STREET, pos, wanted.as_str());
        }
    }

    fn rail(self, work_area: &mut WorkArea, leg: Leg) {
        for pos in leg.carriageway.grown(self.plan.pavement.max(1) + 1).tiles() {
            if work_area.ground(STREET, pos).is_some_and(|ground| ground.key == self.materials.bridge) {
                work_area.remove(STREET, pos, &[Role::Wall]);
                let is_at_edge = TileRect::single(pos).grown(1).tiles().any(|near| self.land.is_water(work_area, near));
                if let Some(rail) = self.materials.rail.as_ref().filter(|_| is_at_edge) {
                    work_area.put(STREET, pos, rail.as_str());
                }
            }
        }
    }

    /// Places an object on both kerbs every 16 tiles, away from junctions. The spacing follows world coordinates.
    pub fn line_with(self, work_area: &mut WorkArea, leg: Leg, object: &str, phase: i32) {
        let across = TilePos::new(leg.along.y, leg.along.x);
        for slice in leg.slices(leg.carriageway) {
            for (edge, outward, stagger) in [(slice.min, -1, 0), (slice.last(), 1, 8)] {
                let kerb = edge + across.scaled(outward);
                let distance = edge.x * leg.along.x + edge.y * leg.along.y;
                let is_clear = (-4..=4).all(|step| !self.is_road(work_area, kerb + leg.along.scaled(step)));
                let is_free =
                    [Role::Wall, Role::Object].iter().all(|&role| work_area.tile(STREET, role, kerb).is_none());
                if (distance + stagger + phase).rem_euclid(16) == 0 && is_clear && is_free {
                    work_area.put(STREET, kerb, object);
                }
            }
        }
    }
}
