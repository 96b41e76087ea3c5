//! A park of any shape: a walk round it, paths to a square in the middle, a pond, woods, and a pavilion.

use glam::DVec2;

use super::patterns::noise;
use super::raster::{Mask, Raster};
use super::site::Site;
use crate::edit::outcome::Outcome;
use crate::world::{Planting, TilePos, TileRect, TileSize};

const PAVILION: TileSize = TileSize::new(9, 8);

/// A park with tiles this far from its edge has a walk round it.
const ROOMY: f32 = 15.0;

/// The tile of a set that is furthest from its edge, and how far.
fn deepest(mask: &Mask, depths: &Raster<f32>) -> Option<(TilePos, f32)> {
    let depth = |pos: TilePos| depths.get(pos).unwrap_or(0.0);
    let most = mask.tiles().map(depth).reduce(f32::max)?;
    let ridge = Vec::from_iter(mask.tiles().filter(|&pos| depth(pos) > most - 0.5));
    Some((ridge[ridge.len() / 2], most))
}

impl Site<'_> {
    pub(super) fn lay_park(&mut self) -> Outcome {
        let park = &self.theme.park;
        let seed = self.rng.u64(..);
        let depths = self.block.depths();
        let Some((middle, room)) = deepest(self.block, &depths) else { return Ok(()) };
        self.cover(Vec::from_iter(self.area.tiles()), park.lawn.ground.as_ref());

        // Two paths wind through the middle, and grow straight near it.
        let is_on_path = |pos: TilePos| {
            let offset = (pos - middle).corner();
            let bend = |along: f64, salt: u64| {
                noise(seed ^ salt, DVec2::new(along / 22.0, 0.0)) * ((along.abs() - 5.0) * 0.3).clamp(0.0, 7.0)
            };
            let is_on_walk = room >= ROOMY && depths.get(pos).is_some_and(|depth| (4.0..6.2).contains(&depth));
            is_on_walk || (offset.y - bend(offset.x, 1)).abs() < 1.3 || (offset.x - bend(offset.y, 2)).abs() < 1.3
        };
        let paths = self.free.only(is_on_path);
        self.cover(paths.tiles(), park.path.as_ref());
        let square = TileRect::single(middle).grown(4);
        if let Some(court) = self.theme.courts.first().filter(|_| self.free.has_all(square)) {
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
