//! A park: paths to a fountain, a pond, woods, and a pavilion.

use super::site::{STREET, Site};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::shapes;
use crate::world::{Orientation, TilePos, TileRect, TileSize};

impl Site<'_> {
    fn cover_runs(&mut self, runs: Vec<TileRect>, ground: &str) {
        runs.into_iter().for_each(|run| self.cover(run, ground));
    }

    pub(super) fn lay_park(&mut self, block: TileRect) -> Outcome {
        let size = block.size();
        let centre =
            block.centre().offset(self.rng.i32(-1..=1) * size.width / 10, self.rng.i32(-1..=1) * size.height / 10);
        let mut quarters = [
            (block.min.x, block.min.y),
            (block.last().x, block.min.y),
            (block.min.x, block.last().y),
            block.last().into(),
        ]
        .map(|corner| TileRect::spanning(centre, corner.into()).grown(-3));
        self.rng.shuffle(&mut quarters);
        let [pond, wood, meadow, lawn] = quarters;

        self.surface(block);
        for (quarter, ground) in
            [(wood, "forest_floor"), (meadow, "meadow")].into_iter().filter(|(quarter, _)| !quarter.is_empty())
        {
            self.cover_runs(shapes::ellipse(quarter), ground);
        }
        if size.width.min(size.height) >= 30 {
            for inset in [3, 4] {
                self.cover_runs(shapes::ring(block.grown(-inset)), "gravel");
            }
        }
        let walks = [
            TileRect::spanning(TilePos::new(block.min.x, centre.y), TilePos::new(block.last().x, centre.y)),
            TileRect::spanning(TilePos::new(centre.x, block.min.y), TilePos::new(centre.x, block.last().y)),
        ];
        walks.iter().for_each(|walk| self.cover(walk.grown(1).intersection(block), "gravel"));
        self.square(TileRect::single(centre).grown(4).intersection(block));
        let towards_centre = |quarter: TileRect, size: TileSize| {
            let corner =
                |low: i32, high: i32, centre: i32, side: i32| if low > centre { low + 2 } else { high - 2 - side };
            let x = corner(quarter.min.x, quarter.max.x, centre.x, size.width);
            TileRect::new(TilePos::new(x, corner(quarter.min.y, quarter.max.y, centre.y, size.height)), size)
        };
        let water = towards_centre(pond, TileSize::new(pond.size().width * 3 / 5, pond.size().height * 3 / 5));
        if !water.grown(-2).is_empty() && self.is_vacant(water) {
            self.cover_runs(shapes::ellipse(water.grown(1)), "sand");
            shapes::ellipse(water).into_iter().for_each(|run| self.work_area.fill(STREET, run, "water"));
        }
        let lot = towards_centre(lawn, TileSize::new(9, 8));
        let has_pavilion = !lawn.is_empty() && lawn.encloses(lot) && self.is_vacant(lot) && self.plan.density > 0.0;
        if has_pavilion {
            let prefab = self.design(lot.size(), self.plan.storeys.0)?;
            self.designs.push(prefab);
            self.cover(lot.grown(2), "cobbles");
            self.place(prefab, lot, Orientation::new(if lot.min.y > centre.y { 2 } else { 0 }, false));
        }
        for walk in walks {
            let across = if walk.size().width == 1 { TilePos::new(1, 0) } else { TilePos::new(0, 1) };
            for (index, pos) in walk.tiles().enumerate().skip(2).step_by(5) {
                self.stand(
                    pos + across.scaled(if index % 2 == 0 { 1 } else { -1 }),
                    if index % 2 == 0 { "lamp" } else { "bench" },
                    1,
                );
            }
        }
        for pos in block.tiles() {
            let (objects, chance): (&[_], _) =
                match self.work_area.ground(STREET, pos).map(|ground| ground.key.as_str()) {
                    Some("forest_floor") => (&["tree_oak", "tree_pine", "tree_oak"], 0.4),
                    Some("meadow") => (&["flowers", "flowers", "tall_grass", "tree_blossom"], 0.2),
                    Some("sand") => (&["reeds"], 0.25),
                    Some("lawn") => (&["tree_oak", "tree_blossom", "bush", "flowers"], 0.06),
                    _ => continue,
                };
            self.scatter(TileRect::single(pos), objects, chance * (0.25 + self.plan.density));
        }
        Ok(())
    }
}
