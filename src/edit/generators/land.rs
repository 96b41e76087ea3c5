//! The street as it stood before a road or a district was begun, under the plot that is being laid on it.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use crate::edit::outcome::Outcome;
use crate::edit::primitives::work_area::WorkArea;
use crate::world::{Chunk, ChunkPos, Feature, Floor, Height, TileDef, TilePos, TileRect, World};

pub struct Land {
    chunks: HashMap<ChunkPos, Chunk>,
    buildings: Vec<TileRect>,
    /// The POIs that are level, with their heights.
    level: Vec<(TileRect, Height)>,
}

impl Land {
    /// It knows the tiles of some areas. Beyond them it has no ground.
    pub fn survey(world: &World, areas: &[TileRect]) -> Outcome<Self> {
        let positions: HashSet<_> = areas.iter().flat_map(|area| area.chunks()).collect();
        let chunks = positions.into_par_iter().map(|pos| Ok((pos, world.chunk_with_dynamic_pois(pos)?)));
        let mut land = Self { chunks: chunks.collect::<Outcome<_>>()?, buildings: Vec::new(), level: Vec::new() };
        for &area in areas {
            for copy in world.instances_in(area)? {
                match (copy.is_poi, copy.base) {
                    (true, base) => land.level.extend(base.map(|base| (copy.rect, base))),
                    (false, _) if copy.floor == Floor::STREET && !land.buildings.contains(&copy.rect) => {
                        land.buildings.push(copy.rect)
                    }
                    (false, _) => {}
                }
            }
        }
        Ok(land)
    }

    pub fn old_ground(&self, pos: TilePos) -> Option<&TileDef> {
        let chunk = self.chunks.get(&pos.chunk())?;
        Some(chunk.catalog().tile(chunk.floor(Floor::STREET)?.tile(chunk.catalog().ground_layer(), pos.local())?.id))
    }

    pub fn was_water(&self, pos: TilePos) -> bool {
        self.old_ground(pos).is_some_and(|ground| ground.feature == Some(Feature::Water))
    }

    pub fn is_built_on(&self, area: TileRect) -> bool {
        self.buildings.iter().any(|building| building.intersects(area))
    }

    pub fn ground<'a>(&'a self, plot: &'a WorkArea, pos: TilePos) -> Option<&'a TileDef> {
        plot.ground(Floor::STREET, pos).or_else(|| self.old_ground(pos))
    }

    pub fn is_water(&self, plot: &WorkArea, pos: TilePos) -> bool {
        self.ground(plot, pos).is_some_and(|ground| ground.feature == Some(Feature::Water))
    }

    pub fn height(&self, plot: &WorkArea, pos: TilePos) -> i32 {
        let old = || self.chunks.get(&pos.chunk()).map(|chunk| chunk.height(pos.local()));
        plot.content.heights.get(pos).copied().or_else(old).unwrap_or_default().steps()
    }

    /// Stores a height even where the seed gives it, so that reseeding leaves the work level.
    pub fn set_height(&self, plot: &mut WorkArea, pos: TilePos, steps: i32) {
        let height = Height::clamped(steps);
        let is_given = self.level.iter().any(|&(poi, base)| base == height && poi.contains(pos));
        plot.content.heights.set(pos, Some(height).filter(|_| !is_given));
    }

    /// Brings the open ground round a level area to one step a tile from it.
    pub fn grade_round(
        &self,
        plot: &mut WorkArea,
        level: TileRect,
        steps: i32,
        is_fixed: impl Fn(&WorkArea, TilePos) -> bool,
    ) {
        for pos in level.grown(Height::MAX.steps() - 1).tiles().filter(|&pos| !level.contains(pos)) {
            let (slack, height) = (level.distance(pos), self.height(plot, pos));
            let graded = height.clamp(steps - slack, steps + slack);
            if graded != height
                && !self.is_water(plot, pos)
                && !is_fixed(plot, pos)
                && !self.is_built_on(TileRect::single(pos))
            {
                self.set_height(plot, pos, graded);
            }
        }
    }
}
