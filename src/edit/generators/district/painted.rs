//! A rectangular district's level ground and its painted grid of streets, joined to the roads that were there.

use fastrand::Rng;

use crate::edit::generators::land::Land;
use crate::edit::generators::roads::{Leg, Materials, Network, Part, RoadPlan, Works};
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::work_area::WorkArea;
use crate::world::{DistrictTheme, RoadProfile, TilePos, TileRect};

/// A road within this many tiles of the district's edge becomes its outer street.
const JOINING: i32 = 10;

/// The centre lines of a grid of streets.
struct Streets {
    /// The x of each that runs south, then the y of each that runs east.
    lines: [Vec<i32>; 2],
    plan: RoadPlan,
}

impl Streets {
    /// `ring` is the centre line of the outer streets.
    fn within(ring: TileRect, plan: RoadPlan, (east, south): (i32, i32), seed: u64) -> Self {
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

    /// The ends of each stretch from one junction to the next.
    fn stretches(&self) -> Vec<(TilePos, TilePos)> {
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

/// The land on which a grid is painted.
pub struct Painter<'a> {
    pub land: &'a Land,
    pub materials: &'a Materials,
    pub work_area: &'a mut WorkArea,
}

impl Painter<'_> {
    fn is_road(&self, pos: TilePos) -> bool {
        self.materials.is_road(self.land.ground(self.work_area, pos))
    }

    /// Levels the ground to the height of the roads that it will join, or to its median height.
    pub fn level(&mut self, area: TileRect) -> Outcome {
        let dry: Vec<_> = area.tiles().filter(|&pos| !self.land.was_water(pos)).collect();
        if dry.len() < area.tiles().count() / 5 {
            return refuse("That area is almost all water. Paint land on the overmap first");
        }
        let roads: Vec<_> = area.grown(JOINING).tiles().filter(|&pos| self.is_road(pos)).collect();
        let mut heights: Vec<_> = (if roads.is_empty() { &dry } else { &roads })
            .iter()
            .map(|&pos| self.land.height(self.work_area, pos))
            .collect();
        heights.sort_unstable();
        let land = self.land;
        let materials = self.materials;
        let height = heights[heights.len() / 2];
        land.grade_round(self.work_area, area, height, |work_area, pos| materials.is_road(land.ground(work_area, pos)));
        dry.into_iter().for_each(|pos| land.set_height(self.work_area, pos, height));
        Ok(())
    }

    /// A stretch is left out where a building stands on it, and where it would be more bridge than street.
    /// Returns what the outer streets enclose.
    pub fn lay_streets(&mut self, area: TileRect, theme: &DistrictTheme, street: &RoadProfile, seed: u64) -> TileRect {
        let width = street.width.min(*RoadPlan::WIDTHS.end());
        let plan = RoadPlan { width, grading: false, ..RoadPlan::default() };
        let mut streets = Streets::within(area.grown(-(width / 2 + plan.pavement)), plan, theme.block, seed);
        let network = Network { land: self.land, work_area: self.work_area, materials: self.materials };
        streets.join(network);
        // The outer streets may have moved, so the grid is spaced again between them.
        streets = Streets::within(streets.outer_ring(), plan, theme.block, seed);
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
        works.lay(self.work_area, &legs);
        // Each has its own place between the lamps.
        for (thing, phase) in theme.furniture.iter().zip([8, 13, 2, 11, 5]) {
            legs.iter().for_each(|&leg| works.line_with(self.work_area, leg, thing.as_str(), phase));
        }
        streets.outer_ring()
    }
}
