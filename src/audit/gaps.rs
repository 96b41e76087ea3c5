//! The cells of a chunk that lack their ground, their roof or their wall.

use std::collections::BTreeMap;

use super::groups::groups;
use crate::scene::Massing;
use crate::world::{Chunk, Feature, Floor, PrefabId, Role, TilePos};

/// What is missing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Missing {
    Ground,
    Roof,
    Wall,
}

/// Touching cells of one chunk that all lack the same thing. Its positions are the world's.
pub struct Gap {
    pub missing: Missing,
    pub floor: Floor,
    pub tiles: usize,
    /// One of its cells, near its middle.
    pub middle: TilePos,
    /// Its cells on the chunk's edge, from which it may go on into the next chunk.
    pub rim: Vec<TilePos>,
    /// Whether the same room still has a roof beside it.
    pub is_beside_a_roof: bool,
    /// The prefab of the building that it is in, and its name.
    pub prefab: Option<(PrefabId, String)>,
}

struct Cells<'a> {
    chunk: &'a Chunk,
    massing: &'a Massing,
}

impl Cells<'_> {
    fn is_walled(&self, floor: Floor, local: TilePos) -> bool {
        let wall = self.chunk.floor(floor).and_then(|tiles| self.chunk.top_tile(tiles, Role::Wall, local));
        wall.is_some_and(|wall| !self.chunk.catalog().tile(wall.id).low)
    }

    fn is_in_a_room(&self, floor: Floor, local: TilePos) -> bool {
        self.chunk.floor(floor).is_some_and(|tiles| tiles.is_interior(local)) && !self.is_walled(floor, local)
    }

    fn is_roofless(&self, floor: Floor, local: TilePos) -> bool {
        self.massing.skyline(local) == floor.above() && !self.massing.is_surface(floor.above(), local)
    }

    fn missing(&self, floor: Floor, local: TilePos) -> Option<Missing> {
        let is_open_air = |near| self.massing.skyline(near) <= floor && !self.is_walled(floor, near);
        if self.is_in_a_room(floor, local) {
            let lacks_a_wall = || local.neighbours().into_iter().any(is_open_air).then_some(Missing::Wall);
            return self.is_roofless(floor, local).then_some(Missing::Roof).or_else(lacks_a_wall);
        }
        let ground = || self.chunk.top_tile(self.chunk.floor(floor)?, Role::Ground, local);
        let is_void = || ground().is_none_or(|tile| self.chunk.catalog().tile(tile.id).feature == Some(Feature::Sky));
        (floor == Floor::STREET && is_void() && is_open_air(local)).then_some(Missing::Ground)
    }

    fn gap(&self, missing: Missing, floor: Floor, cells: &[TilePos]) -> Gap {
        let origin = self.chunk.pos().origin();
        let mean = cells.iter().map(|cell| cell.centre()).sum::<glam::DVec2>() / cells.len() as f64;
        let by_distance = |a: &TilePos, b: &TilePos| a.centre().distance(mean).total_cmp(&b.centre().distance(mean));
        let middle = cells.iter().copied().min_by(by_distance).unwrap_or_default();
        let is_roofed = |near| self.is_in_a_room(floor, near) && !self.is_roofless(floor, near);
        let owner =
            self.chunk.floor(floor).and_then(|tiles| tiles.owner(middle)).filter(|_| missing != Missing::Ground);
        let building = owner.map(|index| &self.chunk.instances()[index]).filter(|instance| !instance.is_poi);
        Gap {
            missing,
            floor,
            tiles: cells.len(),
            middle: origin + middle,
            rim: cells
                .iter()
                .filter(|&&cell| !Chunk::TILES.grown(-1).contains(cell))
                .map(|&cell| origin + cell)
                .collect(),
            is_beside_a_roof: cells.iter().flat_map(|cell| cell.neighbours()).any(is_roofed),
            prefab: building.map(|instance| (instance.prefab_id, instance.prefab.name.clone())),
        }
    }
}

/// The gaps of a chunk that show from the air.
pub fn gaps(chunk: &Chunk, massing: &Massing) -> Vec<Gap> {
    let cells = Cells { chunk, massing };
    let mut found = BTreeMap::<_, Vec<_>>::new();
    for floor in (0..=massing.highest().number()).map(Floor::level) {
        for local in Chunk::TILES.tiles().filter(|&local| floor == Floor::STREET || massing.is_solid(floor, local)) {
            if let Some(missing) = cells.missing(floor, local) {
                found.entry((missing, floor)).or_default().push(local);
            }
        }
    }
    let mut gaps = Vec::new();
    for ((missing, floor), lacking) in found {
        gaps.extend(groups(lacking, TilePos::neighbours).iter().map(|group| cells.gap(missing, floor, group)));
    }
    gaps
}
