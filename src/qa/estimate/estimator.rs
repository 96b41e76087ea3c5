//! Estimating one view after another, as a camera moves and the world is edited.

use rustc_hash::FxHashMap;

use super::bill::Estimate;
use super::counts::{Counts, Figure};
use super::lens::Lens;
use crate::scene::{Massing, ROUTE_REACH, View, range_of};
use crate::world::{
    BudgetTarget, CHUNK, Chunk, ChunkPos, DirtyRegions, LoadError, PlacedEntity, TilePos, TileRect, World,
};

/// With more chunks than this counted, those out of view are forgotten.
const MOST_CHUNKS: usize = 512;

/// It counts a chunk when that first comes into view, and again only after an edit there.
#[derive(Default)]
pub struct Estimator {
    world: Option<World>,
    /// Each with its chunk's outline, which tells whether an edit touches it.
    chunks: FxHashMap<ChunkPos, (Counts, Chunk)>,
    /// The area that was last searched for entities.
    searched: TileRect,
    /// Each with the tiles that its route covers.
    entities: Vec<(TileRect, PlacedEntity)>,
}

impl Estimator {
    fn follow(&mut self, world: &World) {
        if let Some(before) = self.world.replace(world.clone()).filter(|before| !before.is_same(world)) {
            let dirty = DirtyRegions::between(&before, world);
            self.chunks.retain(|_, (_, outline)| !dirty.touches(outline));
            if !dirty.is_only_paint() {
                self.searched = TileRect::default();
            }
        }
    }

    fn take_in(&mut self, world: &World, area: TileRect) -> Result<(), LoadError> {
        if self.chunks.len() > MOST_CHUNKS {
            self.chunks.retain(|pos, _| world.size().overlaps(pos.rect(), area));
        }
        for pos in area.chunks().map(|pos| world.size().wrap_chunk(pos)) {
            if let std::collections::hash_map::Entry::Vacant(entry) = self.chunks.entry(pos) {
                let chunk = world.chunk_with_dynamic_pois(pos)?;
                entry.insert((Counts::of(&chunk, &Massing::of(&chunk)), chunk.without_cells()));
            }
        }
        if !area.is_empty() && !self.searched.encloses(area.grown(ROUTE_REACH)) {
            let searched = area.grown(ROUTE_REACH + 2 * CHUNK);
            let found = world.entities_in(searched)?.into_iter();
            self.entities = found.map(|placed| (range_of(&placed.entity, world.catalog()), placed)).collect();
            self.searched = searched;
        }
        Ok(())
    }

    /// `world` may be any earlier or later version of the last one.
    pub fn estimate(&mut self, world: &World, view: &View, target: BudgetTarget) -> Result<Estimate, LoadError> {
        self.follow(world);
        let lens = Lens::new(world.settings(), view, target);
        let position = world.size().wrap_point(view.position);
        let area = lens.area(position);
        self.take_in(world, area)?;
        let counts = |pos: ChunkPos| self.chunks.get(&world.size().wrap_chunk(pos)).map(|(counts, _)| counts);
        let visiting = self.entities.iter().filter(|(range, _)| range.intersects(area.grown(1)));
        let figures = visiting.filter_map(|(_, placed)| Figure::of(placed, world.catalog(), view.clock));
        let shows =
            |figure: &Figure| counts(TilePos::under(figure.position).chunk()).is_some_and(|of| of.shows(figure));
        Ok(lens.estimate(position, counts, &Vec::from_iter(figures.filter(shows))))
    }
}
