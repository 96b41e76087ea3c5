//! The large art that shows in a chunk, which may stand far beyond its apron.
//!
//! The few parts of neighbouring chunks that hold such art are composed too. So a tile has the same height, and is
//! hidden or erased in the same way, in every chunk that draws it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::chunk::{APRON, Chunk, ChunkFloor, LargeTile, Tile, index};
use super::instance::Instance;
use crate::world::content::{Cell, Content};
use crate::world::definitions::{Catalog, Role, TileDef, TileId, reach_of};
use crate::world::error::LoadError;
use crate::world::geometry::{ChunkPos, Floor, TilePos, TileRect, Transform};
use crate::world::ids::Key;
use crate::world::rule_book::RuleBook;
use crate::world::state::World;

impl Catalog {
    /// How many tiles from a chunk a change can be, and still alter the chunk or its apron.
    pub(crate) fn influence(&self) -> i32 {
        // A neighbouring cell decides whether a wall is indoors, so one more is needed.
        APRON + self.far_reach().map_or(0, |reach| reach + 1)
    }

    /// How far a tile reaches, if that is too far for a chunk's apron.
    fn reach_past_apron(&self, id: TileId) -> Option<i32> {
        self.large_extent(id).map(reach_of).filter(|&reach| reach > TileDef::MAX_OVERHANG)
    }
}

impl LargeTile {
    /// The cells that it blocks, counted as its pivot is. Nothing on an overhead layer blocks any.
    pub fn blocked_cells(self, catalog: &Catalog) -> impl Iterator<Item = TilePos> {
        let definition = catalog.tile(self.tile.id);
        let orientation = definition.shown_orientation(self.tile.orientation);
        let cells = if catalog.layers()[self.layer].role == Role::Overhead { &[] } else { definition.blocked_cells() };
        cells.iter().map(move |&cell| self.pivot + orientation.apply(cell))
    }
}

/// The cells round a chunk that may hold the pivot of art which reaches it, as one area in each neighbour.
pub(super) struct Outskirts<'a> {
    catalog: &'a Catalog,
    chunk: ChunkPos,
    /// All the tiles that can hold one.
    pub searched: TileRect,
    areas: BTreeMap<ChunkPos, TileRect>,
}

impl<'a> Outskirts<'a> {
    /// There are none if no tile reaches far.
    pub fn of(catalog: &'a Catalog, chunk: ChunkPos) -> Option<Self> {
        let searched = chunk.rect().grown(APRON + catalog.far_reach()?);
        Some(Self { catalog, chunk, searched, areas: BTreeMap::new() })
    }

    fn add(&mut self, neighbour: ChunkPos, area: TileRect) {
        let held = self.areas.entry(neighbour).or_insert(area);
        *held = held.union(area);
    }

    fn add_all(&mut self) {
        let own = self.chunk;
        for neighbour in self.searched.chunks().filter(|&pos| pos != own) {
            self.add(neighbour, neighbour.rect().intersection(self.searched));
        }
    }

    pub fn add_decorations(&mut self, book: &RuleBook) {
        if book.rules.iter().flat_map(|rule| &rule.tiles).any(|&id| self.catalog.reach_past_apron(id).is_some()) {
            self.add_all();
        }
    }

    fn add_content(&mut self, content: &Content, transform: Transform, bounds: TileRect) {
        let landing = bounds.intersection(self.searched);
        if landing.is_empty() {
            return;
        }
        let catalog = self.catalog;
        let known = self.chunk.rect().grown(APRON);
        let reach = |cell: &Cell| catalog.reach_past_apron(catalog.tile_id(cell.key()?.as_str()));
        for grid in content.floors.values().flat_map(|storey| storey.layers.values()) {
            grid.visit_some(transform.inverse().rect(landing), reach, |pos, reach| {
                let pos = transform.tile(pos);
                if !known.contains(pos) && known.grown(reach).contains(pos) {
                    self.add(pos.chunk(), TileRect::single(pos));
                }
            });
        }
    }

    pub fn add_instances(&mut self, instances: &[Instance]) {
        instances.iter().for_each(|found| self.add_content(&found.prefab.content, found.transform, found.rect));
    }

    /// Adds what the terrain, the painted regions and a game's changes may hold.
    pub fn add_world(&mut self, world: &World) -> Result<(), LoadError> {
        if !world.is_vessel_only() {
            let near = world.terrain().neighbourhood(self.chunk, |pos| world.kind_at(pos))?;
            if world.terrain().tiles_of(&near).any(|id| self.catalog.reach_past_apron(id).is_some()) {
                self.add_all();
            }
        }
        let reaches_far = |key: &Key| self.catalog.reach_past_apron(self.catalog.tile_id(key.as_str())).is_some();
        if world.roads_in(self.searched).iter().any(|road| road.style.rows.iter().any(|row| reaches_far(&row.tile))) {
            self.add_all();
        }
        for near in world.regions_near(self.searched)? {
            self.add_content(&near.region.content, Transform::shifting(near.origin), near.rect);
        }
        let overlay = world.overlay();
        let vessels = overlay.vessels.values().map(|vessel| (&vessel.changes, vessel.rect()));
        for (changes, rect) in [(&overlay.changes, world.size().tiles().rect())].into_iter().chain(vessels) {
            for bounds in world.size().shifts(rect, self.searched).map(|shift| rect.moved(shift)) {
                self.add_content(changes, Transform::shifting(bounds.min), bounds);
            }
        }
        Ok(())
    }

    /// Gives a chunk the large art of these cells. `compose` must get an area of a chunk right, in that chunk's tiles.
    pub fn read(
        self,
        chunk: &mut Chunk,
        compose: impl Fn(ChunkPos, TileRect) -> Result<Chunk, LoadError>,
    ) -> Result<(), LoadError> {
        for (pos, area) in self.areas {
            let area = area.moved(TilePos::ZERO - pos.origin());
            let shift = pos.origin() - self.chunk.origin();
            for (floor, large) in compose(pos, area.grown(1))?.large_in(area) {
                let large = LargeTile { pivot: large.pivot + shift, extent: large.extent.moved(shift), ..large };
                if !Chunk::WITH_APRON.contains(large.pivot) && large.extent.intersects(Chunk::WITH_APRON) {
                    chunk.floor_mut(floor).large.push(large);
                }
            }
        }
        Ok(())
    }
}

impl Chunk {
    /// The large art whose pivots lie in an area of the chunk or its apron.
    fn large_in(&self, area: TileRect) -> Vec<(Floor, LargeTile)> {
        let mut found = Vec::new();
        for (floor, tiles) in self.floors() {
            for (layer, plane) in tiles.layers.iter().enumerate().filter(|(_, plane)| !plane.is_unused()) {
                for (pivot, tile) in area.tiles().map(|local| (local, plane.at(local))) {
                    let Some(extent) = self.catalog.large_extent(tile.id) else { continue };
                    let orientation = self.catalog.tile(tile.id).shown_orientation(tile.orientation);
                    let [first, last] = [extent.min, extent.last()].map(|corner| pivot + orientation.apply(corner));
                    let extent = TileRect::spanning(first, last);
                    let height = self.height(pivot);
                    let is_indoors = tiles.is_interior(pivot);
                    found.push((floor, LargeTile { pivot, layer, tile, extent, height, is_indoors }));
                }
            }
        }
        found
    }

    /// Adds the chunk's own large art to that of its outskirts, and marks the cells that footprints block.
    pub(super) fn list_large_art(&mut self) {
        if !self.catalog.has_large_art() {
            return;
        }
        for (floor, large) in self.large_in(Self::WITH_APRON) {
            self.floor_mut(floor).large.push(large);
        }
        for ChunkFloor { large, blocked, .. } in self.floors.values_mut().map(Arc::make_mut) {
            large.sort_by_key(|large| (large.pivot.y, large.pivot.x, large.layer));
            let cells = large.iter().flat_map(|large| large.blocked_cells(&self.catalog));
            cells.filter_map(index).for_each(|cell| blocked.set(cell, true));
        }
    }

    /// The cells of a layer that can show in an area, in the order of drawing: those in it that pass `has_art`, and the
    /// pivots of the large art that reaches it. Large art goes over the rest of its row, and on the ground over all.
    pub(crate) fn cells_to_draw(
        &self,
        tiles: &ChunkFloor,
        layer: usize,
        area: TileRect,
        has_art: impl Fn(TilePos) -> bool,
    ) -> Vec<TilePos> {
        let large = tiles.large.iter().filter(|large| large.layer == layer && large.extent.intersects(area));
        let is_large = |tile: Tile| self.catalog.large_extent(tile.id).is_some();
        let is_small = |local| tiles.large.is_empty() || !tiles.tile(layer, local).is_some_and(is_large);
        let mut cells = Vec::from_iter(area.tiles().filter(|&local| has_art(local) && is_small(local)));
        let small = cells.len();
        cells.extend(large.map(|large| large.pivot));
        if cells.len() > small && self.catalog.layers()[layer].role != Role::Ground {
            cells.sort_by_key(|local| (local.y, local.x));
        }
        cells
    }
}
