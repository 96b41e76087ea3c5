//! The land under roads: the terrain and the paint, read a tile at a time without composing a chunk.

use std::cell::RefCell;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::instance::Instance;
use crate::world::content::{Cell, Content};
use crate::world::definitions::{Feature, TileId};
use crate::world::error::LoadError;
use crate::world::geometry::{ChunkPos, Floor, Grid, Height, TilePos, TileRect, Transform};
use crate::world::ids::PrefabId;
use crate::world::state::World;
use crate::world::terrain::{Generated, Neighbourhood};

/// The street floor of a region or a POI.
struct Paint<'a> {
    bounds: TileRect,
    /// From the world's tiles to its own.
    to_own: Transform,
    layers: Vec<Option<&'a Grid<Cell>>>,
    heights: &'a Grid<Height>,
    base: Option<Height>,
}

/// An area of the street without roads or buildings. Positions are the world's, and are not wrapped.
pub(crate) struct Site<'a> {
    world: &'a World,
    /// From the top down.
    paint: Vec<Paint<'a>>,
    /// A prefab by itself has no terrain under it.
    has_terrain: bool,
    pub(super) known: RefCell<KnownTerrain>,
}

/// What a site has generated so far. It holds for as long as the seed and the overmap do.
#[derive(Default)]
pub struct KnownTerrain {
    /// Each with the grounds that it can give its chunk.
    neighbourhoods: FxHashMap<ChunkPos, (Neighbourhood, Vec<TileId>)>,
    tiles: FxHashMap<TilePos, Generated>,
}

impl World {
    /// The land in an area, with all its POIs.
    pub(crate) fn site(&self, area: TileRect) -> Result<Site<'_>, LoadError> {
        self.site_with(area, &self.poi_instances_in(area)?)
    }

    pub(super) fn site_with(&self, area: TileRect, pois: &[Instance]) -> Result<Site<'_>, LoadError> {
        let mut site = Site { world: self, paint: Vec::new(), has_terrain: true, known: RefCell::default() };
        for poi in pois.iter().rev() {
            site.add(&self.prefab_or_placeholder(poi.prefab_id)?.content, poi.rect, poi.transform, poi.base);
        }
        for near in self.regions_near(area)? {
            site.add(&near.region.content, near.rect, Transform::shifting(near.origin), None);
        }
        Ok(site)
    }

    /// The land of a prefab by itself, with its corner on the origin.
    pub(super) fn site_of(&self, id: PrefabId) -> Result<Site<'_>, LoadError> {
        let mut site = Site { world: self, paint: Vec::new(), has_terrain: false, known: RefCell::default() };
        let prefab = self.prefab(id)?;
        site.add(&prefab.content, prefab.size.rect(), Transform::default(), None);
        Ok(site)
    }
}

impl<'a> Site<'a> {
    fn add(&mut self, content: &'a Content, bounds: TileRect, to_world: Transform, base: Option<Height>) {
        let street = content.floors.get(&Floor::STREET);
        let layers = self.world.catalog().layers().iter().map(|layer| street?.layers.get(&layer.id)).collect();
        self.paint.push(Paint { bounds, to_own: to_world.inverse(), layers, heights: &content.heights, base });
    }

    fn paint_at(&self, pos: TilePos) -> impl Iterator<Item = (&Paint<'a>, TilePos)> {
        let holders = self.paint.iter().filter(move |paint| paint.bounds.contains(pos));
        holders.map(move |paint| (paint, paint.to_own.tile(pos)))
    }

    /// Whether anything may be painted on a layer.
    pub fn has_paint(&self, layer: usize) -> bool {
        self.paint.iter().any(|paint| paint.layers[layer].is_some())
    }

    /// The uppermost cell that is painted on a layer, as it is stored.
    pub fn painted(&self, layer: usize, pos: TilePos) -> Option<&'a Cell> {
        self.paint_at(pos).find_map(|(paint, own)| paint.layers[layer]?.get(own))
    }

    fn with_neighbourhood<T>(
        &self,
        pos: TilePos,
        read: impl FnOnce(&Neighbourhood, &[TileId]) -> T,
    ) -> Result<T, LoadError> {
        let terrain = self.world.terrain();
        let mut known = self.known.borrow_mut();
        let (near, grounds) = match known.neighbourhoods.entry(pos.chunk()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let near = terrain.neighbourhood(pos.chunk(), |pos| self.world.kind_at(pos))?;
                let grounds = terrain.grounds_of(&near);
                entry.insert((near, grounds))
            }
        };
        Ok(read(near, grounds))
    }

    fn generated(&self, pos: TilePos) -> Result<Generated, LoadError> {
        if !self.has_terrain {
            return Ok(Generated { ground: TileId::NONE, marking: None, object: None, height: Height::default() });
        }
        if let Some(&known) = self.known.borrow().tiles.get(&pos) {
            return Ok(known);
        }
        let generated = self.with_neighbourhood(pos, |near, _| self.world.terrain().generate(near, pos))?;
        self.known.borrow_mut().tiles.insert(pos, generated);
        Ok(generated)
    }

    /// Whether a tile's ground passes a test. Terrain is generated only where some of it can.
    pub fn has_ground(&self, pos: TilePos, test: impl Fn(TileId) -> bool) -> Result<bool, LoadError> {
        if !self.has_terrain || self.painted(self.world.catalog().ground_layer(), pos).is_some() {
            return self.ground(pos).map(test);
        }
        let is_possible = self.with_neighbourhood(pos, |_, grounds| grounds.iter().copied().any(&test))?;
        Ok(is_possible && test(self.generated(pos)?.ground))
    }

    pub fn ground(&self, pos: TilePos) -> Result<TileId, LoadError> {
        let catalog = self.world.catalog();
        Ok(match self.painted(catalog.ground_layer(), pos) {
            Some(cell) => cell.key().map_or(TileId::NONE, |key| catalog.tile_id(key.as_str())),
            None => self.generated(pos)?.ground,
        })
    }

    pub fn height(&self, pos: TilePos) -> Result<Height, LoadError> {
        let catalog = self.world.catalog();
        for (paint, own) in self.paint_at(pos) {
            if let Some(&height) = paint.heights.get(own) {
                return Ok(height);
            }
            // A POI levels all but the water that it has not painted itself.
            let is_own = || paint.layers[catalog.ground_layer()].is_some_and(|grid| grid.get(own).is_some());
            if let Some(base) = paint.base
                && (is_own() || catalog.tile(self.ground(pos)?).feature != Some(Feature::Water))
            {
                return Ok(base);
            }
        }
        Ok(self.generated(pos)?.height)
    }
}
