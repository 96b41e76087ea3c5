//! Tiles that lie on each other. A cell holds one tile, so they are dealt onto as few grids as keep their order.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use crate::world::{Cell, Grid, Layer, TilePos, TileRect};

/// The side of the squares by which tiles are found, in cells.
const BUCKET: i32 = 4;
/// The most work that one layer may take, in tiles compared.
const MAX_STEPS: usize = 1 << 26;

#[derive(Clone, Copy)]
struct Dealt {
    grid: usize,
    at: TilePos,
    pixels: TileRect,
}

pub struct Piles {
    /// From the bottom up, each with the opacity of its tiles.
    pub grids: Vec<(Grid<Cell>, f32)>,
    /// The side of a cell in pixels.
    side: i32,
    dealt: HashMap<TilePos, Vec<Dealt>>,
    steps: usize,
}

impl Piles {
    pub fn new(side: i32) -> Self {
        Self { grids: Vec::new(), side, dealt: HashMap::new(), steps: 0 }
    }

    /// Puts a tile over those that were added before. `pixels` are those of the map that it covers.
    pub fn add(&mut self, at: TilePos, cell: Cell, pixels: TileRect, opacity: f32) -> Result<()> {
        let size = BUCKET * self.side;
        let [first, last] =
            [pixels.min, pixels.last()].map(|at| TilePos::new(at.x.div_euclid(size), at.y.div_euclid(size)));
        let buckets = TileRect::spanning(first, last).tiles();
        let near = buckets.clone().filter_map(|bucket| self.dealt.get(&bucket)).flatten();
        self.steps += near.clone().count() + 8 * buckets.clone().count();
        // Within a grid, tiles are drawn row by row.
        let above = |under: &Dealt| under.grid + usize::from((under.at.y, under.at.x) >= (at.y, at.x));
        let lowest = near.filter(|under| under.pixels.intersects(pixels)).map(above).max().unwrap_or(0);
        let has_room = |&index: &usize| self.grids[index].1 == opacity && self.grids[index].0.get(at).is_none();
        let grid = (lowest..self.grids.len()).find(has_room).unwrap_or(self.grids.len());
        ensure!(grid < Layer::MAX_COUNT && self.steps <= MAX_STEPS, "it piles up more tiles than the limit allows");
        if grid == self.grids.len() {
            self.grids.push((Grid::default(), opacity));
        }
        self.grids[grid].0.set(at, Some(cell));
        buckets.for_each(|bucket| self.dealt.entry(bucket).or_default().push(Dealt { grid, at, pixels }));
        Ok(())
    }
}
