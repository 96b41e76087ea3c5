//! What the steps of laying a block share.

use fastrand::Rng;
use glam::DVec2;

use super::designs::Designs;
use super::raster::Mask;
use super::survey::Survey;
use crate::edit::primitives::work_area::WorkArea;
use crate::world::{
    DistrictPlan, DistrictTheme, Floor, Height, Key, Planting, RoadProfile, Role, TilePos, TileRect, World,
};

pub const STREET: Floor = Floor::STREET;

/// Where a district's buildings are tallest.
#[derive(Clone, Copy, Default)]
pub struct Skyline {
    pub centre: DVec2,
    /// The distance at which they are lowest.
    pub radius: f64,
    /// From 0, where their heights are random, to 1.
    pub falloff: f64,
}

/// A block as it is being laid.
pub struct Site<'a> {
    pub world: &'a mut World,
    pub work_area: &'a mut WorkArea,
    pub designs: &'a mut Designs,
    pub survey: &'a Survey,
    pub theme: &'a DistrictTheme,
    pub plan: DistrictPlan,
    pub skyline: Skyline,
    pub rng: Rng,
    /// The whole block.
    pub block: &'a Mask,
    /// The part of it that is being laid.
    pub area: Mask,
    /// The part of that which has no use yet.
    pub free: Mask,
    /// The land of each building that has been placed.
    pub lots: &'a mut Vec<TileRect>,
    /// The style of a park's paths, where those are roads and not paint.
    pub footpath: Option<&'a RoadProfile>,
    /// The points of each such path. They become roads once the ground under them is laid.
    pub paths: &'a mut Vec<Vec<DVec2>>,
}

impl Site<'_> {
    pub fn pick<'k>(&mut self, keys: &'k [Key]) -> Option<&'k Key> {
        keys.get(self.rng.u32(..keys.len().max(1) as u32) as usize)
    }

    /// Puts a tile on those of some positions that are being laid.
    pub fn cover(&mut self, tiles: impl IntoIterator<Item = TilePos>, tile: Option<&Key>) {
        let Some(tile) = tile else { return };
        for pos in tiles.into_iter().filter(|&pos| self.area.has(pos)) {
            self.work_area.put(STREET, pos, tile.as_str());
        }
    }

    pub fn height(&self, pos: TilePos) -> i32 {
        self.work_area.content.heights.get(pos).map_or_else(|| self.survey.height(pos), |height| height.steps())
    }

    /// Gives a free tile a height. Land that has it already stores none, and so still follows a level POI.
    pub fn level(&mut self, pos: TilePos, steps: i32) {
        if self.free.has(pos) && self.height(pos) != steps {
            self.work_area.content.heights.set(pos, Some(Height::clamped(steps)));
        }
    }

    /// Whether something could stand on a free tile, with nothing else within `room` tiles of it.
    pub fn has_room(&self, pos: TilePos, room: i32) -> bool {
        self.free.has(pos)
            && self.work_area.tile(STREET, Role::Wall, pos).is_none()
            && TileRect::single(pos)
                .grown(room)
                .tiles()
                .all(|near| self.work_area.tile(STREET, Role::Object, near).is_none())
    }

    pub fn stand(&mut self, pos: TilePos, thing: Option<&Key>, room: i32) {
        let tile = thing.and_then(|thing| self.world.catalog().tile_by_key(thing.as_str()));
        let mut blocked = tile.into_iter().flat_map(|tile| tile.blocked_cells());
        if self.has_room(pos, room) && blocked.all(|&cell| self.has_room(pos + cell, 0)) {
            self.cover([pos], thing);
        }
    }

    /// Plants those of some tiles that are free, and so gives them their use.
    pub fn plant(&mut self, tiles: impl IntoIterator<Item = TilePos>, planting: &Planting) {
        let tiles = Vec::from_iter(tiles.into_iter().filter(|&pos| self.free.has(pos)));
        self.cover(tiles.iter().copied(), planting.ground.as_ref());
        for pos in tiles {
            if self.rng.f64() < planting.share {
                let thing = self.pick(&planting.things);
                self.stand(pos, thing, 1);
            }
            self.free.set(pos, false);
        }
    }
}
