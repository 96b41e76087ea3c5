//! The street level as it was before a road or a district was begun. The work area is laid over it.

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
    /// Reads the tiles of some areas. Outside them it reports no ground.
    pub fn survey(world: &World, areas: &[TileRect]) -> Outcome<Self> {
        let positions: HashSet<_> = areas.iter().flat_map(|area| area.chunks()).collect();
        let chunks = positions.into_par_iter().map(|pos| Ok((pos, world.chunk_with_dynamic_pois(pos)?)));
        let mut land = Self { chunks: chunks.collect::<Outcome<_>>()?, buildings: Vec::new(), level: Vec::new() };
        for &area in areas {
            for instance in world.instances_in(area)? {
                match (instance.is_poi, instance.base) {
                    (true, base) => land.level.extend(base.map(|base| (instance.rect, base))),
                    (false, _) if instance.floor == Floor::STREET && !land.buildings.contains(&instance.rect) => {
                        land.buildings.push(instance.rect)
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

    pub fn ground<'a>(&'a self, work_area: &'a WorkArea, pos: TilePos) -> Option<&'a TileDef> {
        work_area.ground(Floor::STREET, pos).or_else(|| self.old_ground(pos))
    }

    pub fn is_water(&self, work_area: &WorkArea, pos: TilePos) -> bool {
        self.ground(work_area, pos).is_some_and(|ground| ground.feature == Some(Feature::Water))
    }

    pub fn height(&self, work_area: &WorkArea, pos: TilePos) -> i32 {
        let old = || self.chunks.get(&pos.chunk()).map(|chunk| chunk.height(pos.local()));
        work_area.content.heights.get(pos).copied().or_else(old).unwrap_or_default().steps()
    }

    /// Stores a height even if it equals the generated one, so that the work stays level when the seed changes.
    pub fn set_height(&self, work_area: &mut WorkArea, pos: TilePos, steps: i32) {
        let height = Height::clamped(steps);
        let is_given = self.level.iter().any(|&(poi, base)| base == height && poi.contains(pos));
        work_area.content.heights.set(pos, Some(height).filter(|_| !is_given));
    }

    /// Slopes the open ground round a level area, by at most one step for each tile.
    pub fn grade_round(
        &self,
        work_area: &mut WorkArea,
        level: TileRect,
        steps: i32,
        is_fixed: impl Fn(&WorkArea, TilePos) -> bool,
    ) {
        for pos in level.grown(Height::MAX.steps() - 1).tiles().filter(|&pos| !level.contains(pos)) {
            let slack = level.distance(pos);
            let height = self.height(work_area, pos);
            let graded = height.clamp(steps - slack, steps + slack);
            if graded != height
                && !self.is_water(work_area, pos)
                && !is_fixed(work_area, pos)
                && !self.is_built_on(TileRect::single(pos))
            {
                self.set_height(work_area, pos, graded);
            }
        }
    }
}
