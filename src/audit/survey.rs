//! All that an audit needs of a chunk, which is far smaller than the chunk.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::gaps::{Gap, gaps};
use super::swatches::Swatches;
use super::top_view::TopView;
use crate::qa::estimate::{Blocks, Counts, Figure, Sums};
use crate::scene::Massing;
use crate::world::{Chunk, ChunkPos, Floor, LoadError, TileRect, World, WorldSize};

pub struct Survey {
    pub counts: Counts,
    /// The entities that start outdoors in it.
    figures: Vec<Figure>,
    /// For each floor that has any, the cells whose colour each later tier changes.
    pub changes: Vec<(Floor, Sums<2>)>,
    pub gaps: Vec<Gap>,
    /// The colour of each cell, row by row.
    pub map: Box<[[u8; 3]]>,
    /// The chunk without its cells, which tells whether an edit touches it.
    pub outline: Chunk,
}

impl Survey {
    pub fn of(world: &World, pos: ChunkPos, swatches: &Swatches) -> Result<Self, LoadError> {
        let chunk = world.chunk_with_dynamic_pois(pos)?;
        let massing = Massing::of(&chunk);
        let counts = Counts::of(&chunk, &massing);
        let figures = chunk.entities().iter().filter_map(|placed| Figure::of(placed, chunk.catalog(), 0.0));
        let top_view = TopView::of(&chunk, &massing, swatches);
        let mut changes = BTreeMap::<Floor, Blocks<2>>::new();
        top_view.visit_changes(world.settings(), |local, floor, tier, _| {
            changes.entry(floor).or_default().add(local, tier)
        });
        Ok(Self {
            figures: figures.filter(|figure| counts.shows(figure)).collect(),
            counts,
            changes: changes.into_iter().map(|(floor, blocks)| (floor, blocks.summed())).collect(),
            gaps: gaps(&chunk, &massing),
            map: top_view.to_map(&massing),
            outline: chunk.without_cells(),
        })
    }
}

/// The chunks that have been surveyed.
pub struct Surveys {
    pub size: WorldSize,
    /// By their wrapped positions.
    pub chunks: FxHashMap<ChunkPos, Survey>,
}

impl Surveys {
    /// The position wraps.
    pub fn get(&self, pos: ChunkPos) -> Option<&Survey> {
        self.chunks.get(&self.size.wrap_chunk(pos))
    }

    /// The figures of the chunks that an area touches, on its side of the world's edge.
    pub fn figures_in(&self, area: TileRect) -> Vec<Figure> {
        let mut found = Vec::new();
        for (pos, survey) in area.chunks().filter_map(|pos| Some((pos, self.get(pos)?))) {
            let lap = (pos.origin() - survey.outline.pos().origin()).corner();
            let first = found.len();
            found.extend_from_slice(&survey.figures);
            found[first..].iter_mut().for_each(|figure| figure.position += lap);
        }
        found
    }
}
