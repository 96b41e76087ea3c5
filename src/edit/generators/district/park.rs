//! A park of any shape: a walk round it, paths to a square in the middle, a pond, woods, and a pavilion.

use glam::DVec2;

use super::patterns::noise;
use super::raster::{Mask, Raster};
use super::site::Site;
use crate::edit::outcome::Outcome;
use crate::world::{CentreLine, Planting, TilePos, TileRect, TileSize};

const PAVILION: TileSize = TileSize::new(9, 8);

/// A park with tiles this far from its edge has a walk round it.
const ROOMY: f32 = 15.0;
/// How far inside the edge that walk runs.
const WALK: f32 = 5.0;
/// From the middle of the square to its edge.
const SQUARE: i32 = 4;
/// The tiles from one point of a path to the next. No path is shorter.
const STRIDE: usize = 8;

/// The tile of a set that is furthest from its edge, and how far.
fn deepest(mask: &Mask, depths: &Raster<f32>) -> Option<(TilePos, f32)> {
    let depth = |pos: TilePos| depths.get(pos).unwrap_or(0.0);
    let most = mask.tiles().map(depth).reduce(f32::max)?;
    let ridge = Vec::from_iter(mask.tiles().filter(|&pos| depth(pos) > most - 0.5));
    Some((ridge[ridge.len() / 2], most))
}

/// Places about a tile apart round some land, with its corners rounded. The last is the first again.
fn walk_round(land: &Mask) -> Vec<DVec2> {
    let edge = land.parts().iter().map(Mask::contour).max_by_key(Vec::len).unwrap_or_default();
    let near = |index: usize| (index..index + STRIDE * 2).map(|near| edge[near % edge.len()].centre());
    (0..edge.len()).chain([0]).map(|index| near(index).sum::<DVec2>() / (STRIDE * 2) as f64).collect()
}

impl Site<'_> {
    /// Places a tile apart that wind out from the middle towards one of `TilePos::STEPS`, and are straight near it.
    fn spoke(&self, middle: TilePos, side: usize, first: i32, seed: u64) -> Vec<DVec2> {
        let way = TilePos::STEPS[side].corner();
        let place = |along: f64| {
            let sway = ((along - 5.0) * 0.3).clamp(0.0, 7.0);
            middle.centre() + way * along + way.perp() * sway * noise(seed, DVec2::new(along / 22.0, side as f64))
        };
        (first..self.block.rect().size().longest_side()).map(f64::from).map(place).collect()
    }

    /// The points of a path for each stretch of a way that lies on free land. One that comes to a street goes on to it.
    fn courses_along(&self, way: &[DVec2]) -> Vec<Vec<DVec2>> {
        let is_passable = |&place: &DVec2| {
            let pos = TilePos::under(place);
            let is_kerb = || self.survey.is_street(pos) && self.free.has_any(TileRect::single(pos).grown(1));
            self.free.has(pos) || is_kerb()
        };
        let points = |run: &[DVec2]| {
            let spans = run.len() / STRIDE;
            (0..=spans).map(|point| run[point * (run.len() - 1) / spans]).collect()
        };
        let is_inside = |run: &&[DVec2]| run.len() >= STRIDE && self.free.has(TilePos::under(run[run.len() / 2]));
        way.split(|place| !is_passable(place)).filter(is_inside).map(points).collect()
    }

    /// With `is_whole`, all of the block is being laid, apart from what is locked.
    pub(super) fn lay_park(&mut self, is_whole: bool) -> Outcome {
        let park = &self.theme.park;
        let seed = self.rng.u64(..);
        let depths = self.block.depths();
        let Some((middle, room)) = deepest(self.block, &depths) else { return Ok(()) };
        self.cover(Vec::from_iter(self.area.tiles()), park.lawn.ground.as_ref());

        let square = TileRect::single(middle).grown(SQUARE);
        let court = self.theme.courts.first().filter(|_| self.free.has_all(square));
        let mut courses = Vec::new();
        if is_whole || self.footpath.is_none() {
            let first = if court.is_some() { SQUARE } else { 0 };
            let spokes = (0..4).map(|side| self.spoke(middle, side, first, seed));
            let walk = (room >= ROOMY).then(|| walk_round(&self.block.only(|pos| depths.get(pos) >= Some(WALK))));
            courses.extend(spokes.chain(walk).flat_map(|way| self.courses_along(&way)));
        }
        let half_width = self.footpath.map_or(1.3, |style| f64::from(style.width + 2 * style.side_width()) / 2.0 + 0.3);
        let mut paths = self.free.only(|_| false);
        for line in courses.iter().filter_map(|points| CentreLine::through(points, true)) {
            line.visit_near(self.free.rect(), half_width, |pos, _| paths.set(pos, self.free.has(pos)));
        }
        if self.footpath.is_some() {
            self.paths.extend(courses);
        } else {
            self.cover(paths.tiles(), park.path.as_ref());
        }
        if let Some(court) = court {
            self.lay_court(square, court);
        }
        paths.tiles().for_each(|pos| self.free.set(pos, false));
        let beside = self.free.only(|pos| pos.neighbours().into_iter().any(|near| paths.has(near)));
        for pos in beside.tiles().filter(|pos| (pos.x + pos.y * 3) % 4 == 0) {
            let thing = self.pick(&park.furniture);
            self.stand(pos, thing, 4);
        }
        beside.tiles().for_each(|pos| self.free.set(pos, false));

        self.lay_pond(seed);
        if room >= 9.0 {
            self.build_pavilion(middle)?;
        }
        let growth = 0.25 + f64::from(self.plan.density);
        let patch = |pos: TilePos| noise(seed ^ 3, pos.centre() / 15.0) + noise(seed ^ 4, pos.centre() / 5.0) * 0.2;
        for (planting, range) in [(&park.wood, 0.3..2.0), (&park.meadow, -2.0..-0.35), (&park.lawn, -2.0..2.0)] {
            let tiles = Vec::from_iter(self.free.tiles().filter(|&pos| range.contains(&patch(pos))));
            self.plant(tiles, &Planting { share: planting.share * growth, ..planting.clone() });
        }
        Ok(())
    }

    /// It fills much of the largest space between the paths.
    fn lay_pond(&mut self, seed: u64) {
        let park = &self.theme.park;
        let depths = self.free.depths();
        let Some((middle, room)) = deepest(&self.free, &depths).filter(|&(_, room)| room >= 5.0) else { return };
        let radius = f64::from(room).min(16.0);
        let pond = self.free.only(|pos| {
            let reach = radius * (1.0 + 0.45 * noise(seed ^ 5, pos.centre() / radius));
            depths.get(pos).is_some_and(|depth| depth >= 3.0) && pos.centre().distance(middle.centre()) < reach
        });
        let Some(pond) = pond.parts().into_iter().find(|part| part.has(middle) && park.pond.is_some()) else { return };
        let shore = pond.distances(2).within(1.5);
        let level = self.height(middle);
        shore.tiles().for_each(|pos| self.level(pos, level));
        self.cover(pond.tiles(), park.pond.as_ref());
        pond.tiles().for_each(|pos| self.free.set(pos, false));
        self.plant(shore.tiles(), &park.shore);
    }

    /// It stands as near to the middle as it can, and faces the path through that.
    fn build_pavilion(&mut self, middle: TilePos) -> Outcome {
        let Some(style) = self.theme.park.pavilion.clone().filter(|_| self.plan.density > 0.0) else { return Ok(()) };
        let mut spots = Vec::from_iter(self.free.tiles().map(|pos| TileRect::new(pos, PAVILION)));
        spots.sort_by_key(|spot| (spot.centre().y - middle.y).abs() * 2 + (spot.centre().x - middle.x).abs());
        let Some(spot) = spots.into_iter().find(|spot| self.free.has_all(spot.grown(1))) else { return Ok(()) };
        let design = self.designs.all.len();
        self.designs.commission(self.world, &[(style, 1.0)], PAVILION, self.plan.storeys.0, &mut self.rng);
        if design < self.designs.all.len() {
            let land = spot.grown(1);
            let level = self.height(spot.centre());
            land.tiles().for_each(|pos| self.level(pos, level));
            self.cover(land.tiles(), self.theme.path.as_ref());
            self.place(design, spot, if spot.min.y > middle.y { 0 } else { 2 }, land)?;
            self.free.fill(land, false);
            self.lots.push(land);
            // No street is to have one.
            self.designs.all.pop();
        }
        Ok(())
    }
}
