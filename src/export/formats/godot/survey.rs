//! What the rules say of a map's cells. Positions are from the map's corner, and may lie a little outside it.

use std::collections::BTreeMap;

use crate::export::tile_map::TileMap;
use crate::scene::Massing;
use crate::world::{Chunk, Floor, Light, TilePos, TileRect};

pub struct Survey<'a> {
    pub map: &'a TileMap,
    /// By the same corners as the map's chunks.
    massings: BTreeMap<TilePos, Massing>,
}

/// One cell, in the chunk that knows most about it.
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub chunk: &'a Chunk,
    pub massing: &'a Massing,
    pub local: TilePos,
}

impl<'a> Survey<'a> {
    pub fn of(map: &'a TileMap) -> Self {
        Self { map, massings: map.chunks.iter().map(|(&corner, chunk)| (corner, Massing::of(chunk))).collect() }
    }

    pub fn area(&self) -> TileRect {
        self.map.area.size().rect()
    }

    pub fn cell(&self, at: TilePos) -> Cell<'_> {
        let last = self.area().last();
        let nearest = self.map.area.min + TilePos::new(at.x.clamp(0, last.x), at.y.clamp(0, last.y));
        let corner = nearest.chunk().origin();
        Cell {
            chunk: &self.map.chunks[&corner],
            massing: &self.massings[&corner],
            local: self.map.area.min + at - corner,
        }
    }

    /// Whether it is under the ground or inside a building, and so out of sight from the air.
    pub fn is_indoors(&self, floor: Floor, at: TilePos) -> bool {
        let Cell { massing, local, .. } = self.cell(at);
        floor < Floor::STREET || massing.is_solid(floor, local)
    }

    /// The floors on which any of its cells is inside a building. One such as an atrium may have no tile.
    pub fn storeys(&self) -> impl Iterator<Item = Floor> {
        let highest = self.massings.values().map(|massing| massing.highest().number()).max().unwrap_or(0);
        (0..highest).map(Floor::level).filter(|&floor| self.area().tiles().any(|at| self.is_indoors(floor, at)))
    }

    pub fn lamps(&self, floor: Floor) -> impl Iterator<Item = (TilePos, Light)> {
        self.area().tiles().flat_map(move |at| {
            let Cell { chunk, local, .. } = self.cell(at);
            let catalog = chunk.catalog();
            let light = move |layer| catalog.tile(chunk.floor(floor)?.tile(layer, local)?.id).light;
            (0..catalog.layers().len()).filter_map(light).map(move |light| (at, light))
        })
    }
}
