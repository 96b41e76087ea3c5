//! A district's level ground and its grid of streets, joined to the roads that were there.

use fastrand::Rng;

use super::site::Site;
use crate::edit::generators::roads::{Leg, Network, Part, RoadPlan, Works};
use crate::edit::outcome::{Outcome, refuse};
use crate::world::{DistrictStyle, TilePos, TileRect};

/// A road within this many tiles of the district's edge becomes its outer street.
const JOINING: i32 = 10;

/// The centre lines of a grid of streets.
pub struct Streets {
    /// The x of each that runs south, then the y of each that runs east.
    lines: [Vec<i32>; 2],
    pub plan: RoadPlan,
}

impl Streets {
    pub fn new(area: TileRect, style: DistrictStyle, seed: u64) -> Self {
        let width = if matches!(style, DistrictStyle::Commercial | DistrictStyle::Industrial) { 7 } else { 5 };
        let plan = RoadPlan { width, grading: false, ..RoadPlan::default() };
        Self::within(area.grown(-(width / 2 + plan.pavement)), plan, style, seed)
    }

    /// `ring` is the centre line of the outer streets.
    fn within(ring: TileRect, plan: RoadPlan, style: DistrictStyle, seed: u64) -> Self {
        let [east, south] = match style {
            DistrictStyle::Residential => [46, 31],
            DistrictStyle::Commercial => [48, 34],
            DistrictStyle::Industrial => [54, 42],
            DistrictStyle::Park => [2048, 2048],
        };
        let mut rng = Rng::with_seed(seed);
        let lines = [(ring.min.x, ring.last().x, east, 5), (ring.min.y, ring.last().y, south, 1)].map(
            |(first, last, pitch, play)| {
                let count = ((last - first + pitch * 2 / 5) / pitch).max(1);
                let line = |index| {
                    first + (last - first) * index / count + if index % count == 0 { 0 } else { rng.i32(-play..=play) }
                };
                (0..=count).map(line).collect()
            },
        );
        Self { lines, plan }
    }

    fn outer_ring(&self) -> TileRect {
        let [xs, ys] = &self.lines;
        TileRect::spanning(TilePos::new(xs[0], ys[0]), TilePos::new(xs[xs.len() - 1], ys[ys.len() - 1]))
    }

    /// The centre lines round each block.
    pub fn rings(&self) -> impl Iterator<Item = TileRect> {
        let [xs, ys] = &self.lines;
        ys.windows(2).flat_map(move |y| {
            xs.windows(2).map(move |x| TileRect::spanning(TilePos::new(x[0], y[0]), TilePos::new(x[1], y[1])))
        })
    }

    /// The ends of each stretch from one junction to the next.
    pub fn stretches(&self) -> Vec<(TilePos, TilePos)> {
        let [xs, ys] = &self.lines;
        let south = xs.iter().flat_map(|&x| ys.windows(2).map(move |y| (TilePos::new(x, y[0]), TilePos::new(x, y[1]))));
        south
            .chain(ys.iter().flat_map(|&y| xs.windows(2).map(move |x| (TilePos::new(x[0], y), TilePos::new(x[1], y)))))
            .collect()
    }

    /// Short stretches out to the roads that end just outside.
    fn spurs(&self, network: Network) -> Vec<(TilePos, TilePos)> {
        let ring = self.outer_ring();
        let starts = ring
            .border()
            .flat_map(|pos| TilePos::STEPS.map(|step| (pos, step)))
            .filter(|&(pos, step)| !ring.contains(pos + step));
        let spur = |(from, step): (TilePos, TilePos)| {
            let to = (1..=JOINING + self.plan.width)
                .map(|count| from + step.scaled(count))
                .find(|&pos| network.is_road(pos))?;
            let is_end_on = matches!(network.part(to)?, Part::Straight(way, span) if (way == step || way == step.scaled(-1)) && span.before == (span.length() - 1) / 2);
            is_end_on.then_some((from, to))
        };
        starts.filter(|&(from, _)| !network.is_road(from)).filter_map(spur).collect()
    }

    /// Moves the outer streets onto roads that run beside them, and the inner ones into line with roads that lead up to them.
    fn join(&mut self, network: Network) {
        for axis in 0..2 {
            let at = |across: i32, along: i32| {
                if axis == 0 { TilePos::new(across, along) } else { TilePos::new(along, across) }
            };
            let road_near = |across: i32, along: i32, reach: i32| {
                let mut outward = (0..=reach).flat_map(|step| [across - step, across + step]);
                outward.find(|&across| {
                    matches!(network.part(at(across, along)), Some(Part::Straight(way, span))
                        if way == at(0, 1) && span.before == (span.length() - 1) / 2)
                })
            };
            let (first, last) = (self.lines[1 - axis][0], self.lines[1 - axis][self.lines[1 - axis].len() - 1]);
            let count = self.lines[axis].len();
            for (index, line) in self.lines[axis].iter_mut().enumerate() {
                let found = if index == 0 || index == count - 1 {
                    (1..6).find_map(|sixth| road_near(*line, first + (last - first) * sixth / 6, JOINING + 2))
                } else {
                    [first - 2 * JOINING, last + 2 * JOINING]
                        .into_iter()
                        .find_map(|along| road_near(*line, along, JOINING - 2 - 4 * axis as i32))
                };
                *line = found.unwrap_or(*line);
            }
        }
    }
}

impl Site<'_> {
    pub(super) fn is_road(&self, pos: TilePos) -> bool {
        self.materials.is_road(self.land.ground(&self.work_area, pos))
    }

    /// Whether an area is dry, and clear of buildings and of roads with their pavements.
    pub(super) fn is_vacant(&self, area: TileRect) -> bool {
        !self.land.is_built_on(area)
            && area.tiles().all(|pos| !self.land.is_water(&self.work_area, pos))
            && area.grown(2).tiles().all(|pos| !self.is_road(pos))
    }

    /// The land between the pavements, however wide the roads round it are.
    pub(super) fn blocks(&self, streets: &Streets) -> Vec<TileRect> {
        let clear = |ring: TileRect| {
            TilePos::STEPS.into_iter().fold(
                ring.grown(-(streets.plan.width / 2 + streets.plan.pavement + 1)),
                |mut block, step| {
                    let is_on_road = |block: TileRect| {
                        let edge: Vec<_> = block.border().filter(|&pos| !block.contains(pos + step)).collect();
                        edge.iter().filter(|&&pos| self.is_road(pos + step.scaled(2))).count() * 2 > edge.len()
                    };
                    while is_on_road(block) {
                        block = block.intersection(block.moved(step.scaled(-1)));
                    }
                    block
                },
            )
        };
        streets.rings().map(clear).filter(|block| !block.is_empty()).collect()
    }

    /// Levels the ground to the height of the roads that it will join, or to its median height.
    pub(super) fn level(&mut self, area: TileRect) -> Outcome {
        let dry: Vec<_> = area.tiles().filter(|&pos| !self.land.was_water(pos)).collect();
        if dry.len() < area.tiles().count() / 5 {
            return refuse("That area is almost all water. Paint land on the overmap first");
        }
        let roads: Vec<_> = area.grown(JOINING).tiles().filter(|&pos| self.is_road(pos)).collect();
        let mut heights: Vec<_> = (if roads.is_empty() { &dry } else { &roads })
            .iter()
            .map(|&pos| self.land.height(&self.work_area, pos))
            .collect();
        heights.sort_unstable();
        let land = self.land;
        let materials = self.materials;
        let height = heights[heights.len() / 2];
        land.grade_round(&mut self.work_area, area, height, |work_area, pos| {
            materials.is_road(land.ground(work_area, pos))
        });
        dry.into_iter().for_each(|pos| land.set_height(&mut self.work_area, pos, height));
        Ok(())
    }

    /// A stretch is left out where a building stands on it, and where it would be more bridge than street.
    pub(super) fn lay_streets(&mut self, area: TileRect, seed: u64) -> Streets {
        let mut streets = Streets::new(area, self.plan.style, seed);
        let network = Network { land: self.land, work_area: &self.work_area, materials: self.materials };
        streets.join(network);
        // The outer streets may have moved, so the grid is spaced again between them.
        streets = Streets::within(streets.outer_ring(), streets.plan, self.plan.style, seed);
        streets.join(network);
        let is_wanted = |&(from, to): &(TilePos, TilePos)| {
            let line = TileRect::spanning(from, to);
            let share = |test: &dyn Fn(TilePos) -> bool| {
                line.tiles().filter(|&pos| test(pos)).count() * 100 / line.tiles().count()
            };
            !self.land.is_built_on(line.grown(streets.plan.width / 2))
                && ![from, to].iter().any(|&end| self.land.was_water(end))
                && share(&|pos| self.land.was_water(pos)) < 50
                && share(&|pos| self.is_road(pos)) < 100
        };
        let wanted = streets.stretches().into_iter().chain(streets.spurs(network)).filter(is_wanted);
        let legs: Vec<_> = wanted.map(|(from, to)| Leg::new(from, to, streets.plan, |end| self.is_road(end))).collect();
        let works = Works { land: self.land, materials: self.materials, plan: streets.plan };
        works.lay(&mut self.work_area, &legs);
        let furniture: &[_] = match self.plan.style {
            DistrictStyle::Residential => &[("tree_oak", 8), ("hydrant", 13)],
            DistrictStyle::Commercial => &[("tree_blossom", 8), ("bin", 2), ("planter", 12)],
            DistrictStyle::Industrial => &[("bollard", 8)],
            DistrictStyle::Park => &[("tree_blossom", 8)],
        };
        for (&leg, &(object, phase)) in legs.iter().flat_map(|leg| furniture.iter().map(move |piece| (leg, piece))) {
            works.line_with(&mut self.work_area, leg, object, phase);
        }
        streets
    }
}
