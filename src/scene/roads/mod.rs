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
use std::sync::Arc;

use self::covers::Covers;
use self::ground::{Ground, Survey};
use crate::world::{Chunk, Floor, TilePos};

pub use cells::Patches;
pub use patch::{Field, Laid, Patch, Run, SQUARES};

/// The patches of a chunk's street, by layer.
#[derive(Default)]
pub struct RoadPatches {
    layers: BTreeMap<usize, Patches>,
    /// Only a chunk that has been edited keeps these, for its next edit.
    kept: Option<(Covers, Survey)>,
}

impl RoadPatches {
    pub fn of(chunk: &Chunk) -> Self {
        Self { kept: None, ..Self::after_edit(chunk, (chunk, &Self::default())) }
    }

    /// The same, with less work where the roads are those of an earlier version of the chunk.
    pub fn after_edit(chunk: &Chunk, (old_chunk, old): (&Chunk, &Self)) -> Self {
        let Some((art, street)) = chunk.road_art().zip(chunk.floor(Floor::STREET)) else { return Self::default() };
        let (old_covers, old_survey) = old.kept.as_ref().map(|(covers, survey)| (covers, survey)).unzip();
        let covers = Covers::of(&art.bands, old_chunk.road_art().map(|old| &old.bands[..]).zip(old_covers));
        let ground = Ground::new(chunk, street, art, covers.clone());
        let layer = chunk.catalog().ground_layer();
        let mut layers = lines::patches(chunk.catalog(), street, art, &ground);
        layers.insert(layer, ground.patches(old_survey.zip(old.layers.get(&layer))));
        Self { layers, kept: Some((covers, ground.survey)) }
    }

    /// The patches of a layer, if it has any.
    pub fn on(&self, floor: Floor, layer: usize) -> Option<&Patches> {
        self.layers.get(&layer).filter(|_| floor == Floor::STREET)
    }

    /// Every cell that has patches, with its layer, in no order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, TilePos, &Arc<[Patch]>)> {
        self.layers.iter().flat_map(|(&layer, cells)| cells.iter().map(move |(&cell, patches)| (layer, cell, patches)))
    }

    /// The cells that look different in another version.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = TilePos> + 'a {
        let at = |of: &'a Self, layer, cell| of.layers.get(&layer)?.get(&cell);
        let changed = self.cells().filter(move |&(layer, cell, ours)| {
            !at(other, layer, cell).is_some_and(|theirs| Arc::ptr_eq(ours, theirs) || ours == theirs)
        });
        let added = other.cells().filter(move |&(layer, cell, _)| at(self, layer, cell).is_none());
        changed.chain(added).map(|(_, cell, _)| cell)
    }
}
