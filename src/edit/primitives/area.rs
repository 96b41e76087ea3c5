//! A selection of tiles, of any shape.

use std::sync::Arc;

use crate::edit::outcome::{Outcome, refuse};
use crate::world::{Grid, Prefab, TilePos, TileRect, Transform, WorldSize};

/// How a new shape combines with the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combine {
    Replace,
    Add,
    Subtract,
}

/// A set of tiles. They are not wrapped, so an area that crosses the seam stays in one piece.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    tiles: Grid<()>,
    runs: Arc<[TileRect]>,
    /// Its outline, as lines between tile corners.
    edges: Arc<[[TilePos; 2]]>,
    bounds: TileRect,
}

impl Area {
    const MAX_TILES: i64 = 512 * 512;

    fn of(tiles: Grid<()>) -> Outcome<Option<Self>> {
        let row = |(y, runs): (i32, Vec<(i32, i32, &())>)| -> Vec<_> {
            runs.into_iter().map(|(x, length, _)| TileRect::new(TilePos::new(x, y), (length, 1).into())).collect()
        };
        let runs: Arc<[_]> = tiles.runs().into_iter().flat_map(row).collect();
        let Some(bounds) = runs.iter().copied().reduce(TileRect::union) else { return Ok(None) };
        Self::check(&runs, bounds)?;
        let mut edges = Vec::new();
        for run in runs.iter() {
            edges.extend([run.min.x, run.max.x].map(|x| [TilePos::new(x, run.min.y), TilePos::new(x, run.max.y)]));
            for (step, y) in [(-1, run.min.y), (1, run.max.y)] {
                let open: Vec<_> = run.tiles().filter(|pos| tiles.get(pos.offset(0, step)).is_none()).collect();
                let stretches = open.chunk_by(|a, b| a.x + 1 == b.x);
                edges.extend(
                    stretches
                        .map(|stretch| [stretch[0].x, stretch[stretch.len() - 1].x + 1].map(|x| TilePos::new(x, y))),
                );
            }
        }
        Ok(Some(Self { tiles, runs, edges: edges.into(), bounds }))
    }

    /// Refuses an area that is too large to select.
    pub fn check(runs: &[TileRect], bounds: TileRect) -> Outcome {
        let count: i64 = runs.iter().map(|run| i64::from(run.size().width) * i64::from(run.size().height)).sum();
        if count > Self::MAX_TILES || bounds.size().longest_side() > Prefab::MAX_SIDE {
            return refuse(format!("A selection is at most 512×512 tiles in all, and {} across", Prefab::MAX_SIDE));
        }
        Ok(())
    }

    /// Combines it with another shape. None if no tile is left.
    pub fn combined(size: WorldSize, old: Option<&Self>, runs: &[TileRect], combine: Combine) -> Outcome<Option<Self>> {
        let old = old.filter(|_| combine != Combine::Replace);
        let Some(bounds) = runs.iter().copied().reduce(TileRect::union) else { return Ok(old.cloned()) };
        Self::check(runs, bounds)?;
        let wrap = old.map_or(TilePos::ZERO, |old| size.near(bounds, old.bounds.centre()).min - bounds.min);
        let mut tiles = old.map(|old| old.tiles.clone()).unwrap_or_default();
        for pos in runs.iter().flat_map(|run| run.tiles()) {
            tiles.set(pos + wrap, (combine != Combine::Subtract).then_some(()));
        }
        Self::of(tiles)
    }

    pub fn transformed(&self, transform: Transform) -> Outcome<Option<Self>> {
        Self::of(self.tiles.mapped(|pos, ()| Some((transform.tile(pos), ()))))
    }

    pub fn runs(&self) -> &[TileRect] {
        &self.runs
    }

    pub fn edges(&self) -> &[[TilePos; 2]] {
        &self.edges
    }

    pub fn bounds(&self) -> TileRect {
        self.bounds
    }

    pub fn count(&self) -> usize {
        self.runs.iter().map(|run| run.size().width as usize).sum()
    }

    /// Whether it contains a tile, allowing for the world's wrap.
    pub fn contains(&self, size: WorldSize, pos: TilePos) -> bool {
        size.shifts(TileRect::single(pos), self.bounds).any(|shift| self.tiles.get(pos + shift).is_some())
    }
}
