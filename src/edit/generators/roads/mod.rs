//! Laying roads. Junctions and markings follow from the tiles, so the order in which roads are drawn does not matter.

mod markings;
mod network;

use std::collections::HashSet;

use serde::Deserialize;

pub use network::{Materials, Network, Part};

use super::land::Land;
use super::paint::Surface;
use super::work_area::WorkArea;
use super::{Outcome, refuse};
use crate::world::{Floor, Role, TilePos, TileRect, World};

const STREET: Floor = Floor::STREET;
const LONGEST_LEG: i32 = 2048;
/// Tiles round a leg that laying it may change.
const DISTURBED: i32 = 12;
/// Tiles along a road in which it climbs at most one step.
const GRADIENT: usize = 4;

/// A road's cross-section, and what comes with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RoadPlan {
    /// Tiles of carriageway. An odd width from 5 up has a centre line.
    pub width: i32,
    /// Tiles on each side.
    pub pavement: i32,
    pub markings: bool,
    pub lamps: bool,
    pub trees: bool,
    pub grading: bool,
}

impl Default for RoadPlan {
    fn default() -> Self {
        Self { width: 7, pavement: 2, markings: true, lamps: true, trees: false, grading: true }
    }
}

impl RoadPlan {
    pub const WIDTHS: std::ops::RangeInclusive<i32> = 1..=15;
    pub const PAVEMENTS: std::ops::RangeInclusive<i32> = 0..=4;

    /// The tiles round a centre line that are carriageway.
    fn widened(self, line: TileRect) -> TileRect {
        let (before, after) = ((self.width - 1) / 2, self.width / 2);
        TileRect { min: line.min.offset(-before, -before), max: line.max.offset(after, after) }
    }
}

/// A straight piece of road.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    line: TileRect,
    /// East or south.
    along: TilePos,
    pub carriageway: TileRect,
}

impl Leg {
    /// An end that meets a road stops at that road's centre, and any other is squared off.
    pub fn new(from: TilePos, to: TilePos, plan: RoadPlan, meets_road: impl Fn(TilePos) -> bool) -> Self {
        let line = TileRect::spanning(from, to);
        let along = if from.y == to.y { TilePos::new(1, 0) } else { TilePos::new(0, 1) };
        let mut carriageway = plan.widened(line);
        for (end, outward) in [(line.min, -1), (line.last(), 1)].into_iter().filter(|&(end, _)| meets_road(end)) {
            match (along.x, outward) {
                (1, -1) => carriageway.min.x = end.x,
                (1, _) => carriageway.max.x = end.x + 1,
                (_, -1) => carriageway.min.y = end.y,
                _ => carriageway.max.y = end.y + 1,
            }
        }
        Self { line, along, carriageway }
    }

    /// An area cut into strips across the road, from its west or north end.
    fn slices(self, area: TileRect) -> impl Iterator<Item = TileRect> {
        let (size, along) = (area.size(), self.along);
        let (count, slice) = if along.x == 1 { (size.width, (1, size.height)) } else { (size.height, (size.width, 1)) };
        (0..count).map(move |step| TileRect::new(area.min + along.scaled(step), slice.into()))
    }

    fn centre_of(self, slice: TileRect) -> TilePos {
        if self.along.x == 1 {
            TilePos::new(slice.min.x, self.line.min.y)
        } else {
            TilePos::new(self.line.min.x, slice.min.y)
        }
    }
}

/// The corners of a drag: straight if it nearly is, or else along the longer way first. `swapped` takes the other first.
pub fn corners(from: TilePos, to: TilePos, plan: RoadPlan, swapped: bool) -> Vec<TilePos> {
    let span = to - from;
    let is_east_west = span.x.abs() >= span.y.abs();
    let bend = |east_first| if east_first { TilePos::new(to.x, from.y) } else { TilePos::new(from.x, to.y) };
    if span.x.abs().min(span.y.abs()) <= plan.width + plan.pavement {
        vec![from, bend(is_east_west)]
    } else {
        vec![from, bend(is_east_west != swapped), to]
    }
}

/// Moves a tile that is on a road to that road's centre line.
pub fn snapped(world: &World, pos: TilePos) -> Outcome<TilePos> {
    let (land, plot) =
        (Land::survey(world, &[TileRect::single(pos).grown(Network::SIGHT)])?, WorkArea::new(world.catalog()));
    let centre = Network { land: &land, plot: &plot, materials: &Materials::of(world.catalog())? }.centre_near(pos);
    Ok(centre.unwrap_or(pos))
}

/// The legs through some corners. Two that are not in line are joined by way of the east or west.
pub fn legs(corners: &[TilePos], plan: RoadPlan, meets_road: impl Fn(TilePos) -> bool) -> Outcome<Vec<Leg>> {
    if !RoadPlan::WIDTHS.contains(&plan.width) || !RoadPlan::PAVEMENTS.contains(&plan.pavement) {
        return refuse("A road is 1 to 15 tiles wide, with 0 to 4 tiles of pavement");
    }
    let ends = corners.windows(2).flat_map(|pair| {
        let bend = TilePos::new(pair[1].x, pair[0].y);
        [(pair[0], bend), (bend, pair[1])]
    });
    let legs: Vec<_> =
        ends.filter(|(from, to)| from != to).map(|(from, to)| Leg::new(from, to, plan, &meets_road)).collect();
    if legs.is_empty() {
        refuse("A road goes from one place to another")
    } else if legs.iter().any(|leg| leg.line.size().longest_side() > LONGEST_LEG) {
        refuse(format!("One straight is at most {LONGEST_LEG} tiles. The overmap's Road kind suits longer ones"))
    } else {
        Ok(legs)
    }
}

/// Lays a road on the world and the POIs under it.
pub fn build(world: &mut World, corners: &[TilePos], plan: RoadPlan) -> Outcome {
    let areas = |margin| {
        Ok::<Vec<_>, super::Refusal>(
            legs(corners, plan, |_| false)?.iter().map(|leg| leg.carriageway.grown(margin)).collect(),
        )
    };
    let (land, materials) =
        (Land::survey(world, &areas(DISTURBED + Network::SIGHT)?)?, Materials::of(world.catalog())?);
    let legs = legs(corners, plan, |end| materials.is_road(land.old_ground(end)))?;
    Surface::STREET.rework(world, &areas(DISTURBED)?, |plot| {
        Works { land: &land, materials: &materials, plan }.lay(plot, &legs);
        Ok(())
    })
}

/// What laying some legs needs.
#[derive(Clone, Copy)]
pub struct Works<'a> {
    pub land: &'a Land,
    pub materials: &'a Materials,
    pub plan: RoadPlan,
}

impl Works<'_> {
    fn is_road(self, plot: &WorkArea, pos: TilePos) -> bool {
        self.materials.is_road(self.land.ground(plot, pos))
    }

    pub fn lay(self, plot: &mut WorkArea, legs: &[Leg]) {
        for &leg in legs {
            if self.plan.grading {
                self.grade(plot, leg);
            }
            for pos in leg.carriageway.tiles() {
                plot.clear(STREET, pos);
                plot.put(STREET, pos, self.materials.road.as_str());
            }
        }
        legs.iter().for_each(|&leg| self.pave(plot, leg));
        legs.iter().for_each(|&leg| self.rail(plot, leg));
        let new: HashSet<_> = legs.iter().flat_map(|leg| leg.carriageway.tiles()).collect();
        if self.plan.markings {
            markings::paint(self, plot, legs.iter().flat_map(|leg| leg.carriageway.grown(DISTURBED).tiles()), &new);
        }
        for (is_wanted, object, phase) in [(self.plan.lamps, "lamp", 0), (self.plan.trees, "tree_oak", 8)] {
            legs.iter()
                .filter(|_| is_wanted && self.plan.pavement >= 2)
                .for_each(|&leg| self.line_with(plot, leg, object, phase));
        }
    }

    /// Levels the road across, and eases it along. Where it meets a road, that one's height holds.
    fn grade(self, plot: &mut WorkArea, leg: Leg) {
        let slices: Vec<_> = leg.slices(leg.carriageway.grown(self.plan.pavement.max(1))).collect();
        let centres: Vec<_> = slices.iter().map(|&slice| leg.centre_of(slice)).collect();
        let lowest = |pos| i32::from(self.land.is_water(plot, pos));
        let natural: Vec<_> = centres.iter().map(|&pos| self.land.height(plot, pos).max(lowest(pos))).collect();
        let mut heights: Vec<_> = (0..natural.len())
            .map(|index| {
                let near = &natural[index.saturating_sub(4 * GRADIENT)..natural.len().min(index + 4 * GRADIENT + 1)];
                ((near.iter().sum::<i32>() as f32 / near.len() as f32).round() as i32).max(lowest(centres[index]))
            })
            .collect();
        for pinned in (0..centres.len()).filter(|&index| self.is_road(plot, centres[index])) {
            for (index, height) in heights.iter_mut().enumerate() {
                let slack = (index.abs_diff(pinned) / GRADIENT) as i32;
                *height = (*height).clamp(natural[pinned] - slack, natural[pinned] + slack);
            }
        }
        let is_kept = |plot: &WorkArea, pos: TilePos| {
            self.is_road(plot, pos)
                || self.land.is_water(plot, pos) && leg.carriageway.distance(pos) > self.plan.pavement.max(1)
        };
        for (&slice, &height) in slices.iter().zip(&heights) {
            self.land.grade_round(plot, slice, height, is_kept);
        }
        for (slice, height) in slices.into_iter().zip(heights) {
            for pos in slice.tiles() {
                if !is_kept(plot, pos) {
                    self.land.set_height(plot, pos, height);
                }
            }
        }
    }

    /// A bridge has a deck on each side even where the road has no pavement.
    fn pave(self, plot: &mut WorkArea, leg: Leg) {
        for pos in leg.carriageway.grown(self.plan.pavement.max(1)).tiles() {
            let ground = self.land.ground(plot, pos).map(|ground| &ground.key);
            let wanted = match self.land.is_water(plot, pos) {
                true => &self.materials.bridge,
                false
                    if self.plan.pavement == 0 || self.is_road(plot, pos) || ground == Some(&self.materials.bridge) =>
                {
                    continue;
                }
                false => &self.materials.pavement,
            };
            if ground != Some(wanted) {
                plot.clear(STREET, pos);
            }
            plot.put(STREET, pos, wanted.as_str());
        }
    }

    fn rail(self, plot: &mut WorkArea, leg: Leg) {
        for pos in leg.carriageway.grown(self.plan.pavement.max(1) + 1).tiles() {
            if plot.ground(STREET, pos).is_some_and(|ground| ground.key == self.materials.bridge) {
                plot.remove(STREET, pos, &[Role::Wall]);
                if TileRect::single(pos).grown(1).tiles().any(|near| self.land.is_water(plot, near)) {
                    plot.put(STREET, pos, "railing");
                }
            }
        }
    }

    /// Stands an object on both kerbs every 16 tiles, clear of junctions. World position picks the tiles.
    pub fn line_with(self, plot: &mut WorkArea, leg: Leg, object: &str, phase: i32) {
        let across = TilePos::new(leg.along.y, leg.along.x);
        for slice in leg.slices(leg.carriageway) {
            for (edge, outward, stagger) in [(slice.min, -1, 0), (slice.last(), 1, 8)] {
                let (kerb, distance) = (edge + across.scaled(outward), edge.x * leg.along.x + edge.y * leg.along.y);
                let is_clear = (-4..=4).all(|step| !self.is_road(plot, kerb + leg.along.scaled(step)));
                let is_free = [Role::Wall, Role::Object].iter().all(|&role| plot.tile(STREET, role, kerb).is_none());
                if (distance + stagger + phase).rem_euclid(16) == 0 && is_clear && is_free {
                    plot.put(STREET, kerb, object);
                }
            }
        }
    }
}
