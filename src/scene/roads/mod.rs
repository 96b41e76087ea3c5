//! The art of the cells that roads cross, which follows their curves instead of the grid.
//!
//! Each such cell gets a list of patches in place of its usual pieces. The lists hold no pixels, so baked floors of
//! every scale and the exports all paint from the same ones.

mod cells;
mod covers;
mod ground;
mod lines;
mod patch;

use std::collections::BTreeMap;

use self::covers::Covers;
use self::ground::Ground;
use crate::world::{Chunk, Floor, TilePos};

pub use cells::Patches;
pub use patch::{Field, Laid, Patch, Run, SQUARES};

/// The patches of a chunk's street, by layer.
#[derive(Default)]
pub struct RoadPatches {
    layers: BTreeMap<usize, Patches>,
    /// Only a chunk that has been edited keeps these, for its next edit.
    covers: Option<Covers>,
}

impl RoadPatches {
    pub fn of(chunk: &Chunk) -> Self {
        Self { covers: None, ..Self::after_edit(chunk, (chunk, &Self::default())) }
    }

    /// The same, with less work where the roads are those of an earlier version of the chunk.
    pub fn after_edit(chunk: &Chunk, (old_chunk, old): (&Chunk, &Self)) -> Self {
        let Some((art, street)) = chunk.road_art().zip(chunk.floor(Floor::STREET)) else { return Self::default() };
        let covers = Covers::of(&art.bands, old_chunk.road_art().map(|old| &old.bands[..]).zip(old.covers.as_ref()));
        let ground = Ground::new(chunk, street, art, covers.clone());
        let mut layers = BTreeMap::from([(chunk.catalog().ground_layer(), ground.patches())]);
        lines::add(chunk.catalog(), street, art, &ground, &mut layers);
        Self { layers, covers: Some(covers) }
    }

    /// The patches of a layer, if it has any.
    pub fn on(&self, floor: Floor, layer: usize) -> Option<&Patches> {
        self.layers.get(&layer).filter(|_| floor == Floor::STREET)
    }

    /// Every cell that has patches, with its layer, in no order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, TilePos, &Vec<Patch>)> {
        self.layers.iter().flat_map(|(&layer, cells)| cells.iter().map(move |(&cell, patches)| (layer, cell, patches)))
    }

    /// The cells that look different in another version. Some are listed twice.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = TilePos> + 'a {
        [(self, other), (other, self)].into_iter().flat_map(|(ours, theirs)| {
            let is_same =
                |layer, cell, patches| theirs.layers.get(&layer).and_then(|cells| cells.get(&cell)) == Some(patches);
            ours.cells().filter(move |&(layer, cell, patches)| !is_same(layer, cell, patches)).map(|(_, cell, _)| cell)
        })
    }
}
