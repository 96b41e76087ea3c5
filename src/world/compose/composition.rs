//! Composing a chunk: first the terrain, then painted tiles and POIs, then roads, buildings, a game's
//! changes, decorations and roofs.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::chunk::{APRON, CELLS, Chunk, ChunkFloor, PlacedEntity, Plane, Tile, index, index_with_margin};
use super::content::{Detail, Target};
use super::instance::Instance;
use super::large::Outskirts;
use super::levelling::GRADE;
#[cfg(feature = "frames")]
use super::roads::StationCache;
use super::roads::{Layout, Recall};
use super::site::KnownTerrain;
use super::{decorating, roofs};
use crate::world::definitions::{Feature, KindId, Role, TileId};
use crate::world::documents::{Document, DocumentKey};
use crate::world::error::LoadError;
use crate::world::geometry::{ChunkPos, Floor, Height, TileRect, Transform};
use crate::world::ids::PrefabId;
use crate::world::state::World;
use crate::world::storage::Slot;

/// What a chunk whose roads have just changed keeps for their next change.
pub struct UnderRoads {
    /// Its street without roads or buildings.
    land: Chunk,
    terrain: Mutex<KnownTerrain>,
}

impl World {
    /// Composes a chunk as a game loads it. The position wraps, and dynamic POIs are left out until spawned.
    pub fn chunk(&self, pos: ChunkPos) -> Result<Chunk, LoadError> {
        self.compose(pos, Detail::Whole, |instance| self.is_present(instance))
    }

    fn is_present(&self, instance: &Instance) -> bool {
        let poi = self.slot(&DocumentKey::Poi(instance.path[0])).and_then(Slot::peek);
        self.overlay().spawned.is_some() || !matches!(poi, Some(Document::Poi(poi)) if poi.dynamic)
    }

    /// Composes a chunk with its dynamic POI spawned, as a designer sees it.
    pub(crate) fn chunk_with_dynamic_pois(&self, pos: ChunkPos) -> Result<Chunk, LoadError> {
        self.compose(pos, Detail::Whole, |_| true)
    }

    /// The same chunk again, composing only its street. It is `None` unless nothing but roads has changed since `earlier`,
    /// and they have left its rooms as they were. `kept` is what the last call for `earlier` left there, if it made it.
    #[cfg(feature = "frames")]
    pub(crate) fn chunk_with_new_roads(
        &self,
        earlier: &Chunk,
        kept: &mut Option<Arc<UnderRoads>>,
        stations: &StationCache,
    ) -> Result<Option<Chunk>, LoadError> {
        let held = kept.take();
        let Some(old) = earlier.floor(Floor::STREET) else { return Ok(None) };
        let others = || earlier.floors.iter().filter(|&(&floor, _)| floor != Floor::STREET);
        // Neither the roof of a cellar nor the height of distant art follows from this chunk's street.
        let is_distant = |tiles: &ChunkFloor| tiles.large.iter().any(|large| index(large.pivot).is_none());
        if earlier.land != self.land_version()
            || !old.roofing.is_unused()
            || others().any(|(_, tiles)| is_distant(tiles))
        {
            return Ok(None);
        }
        let compose_land = || self.compose_land(earlier.pos, Chunk::WITH_APRON, Detail::GroundFloor, |_| true);
        let under_roads = match held {
            Some(under_roads) => under_roads,
            None => Arc::new(UnderRoads { land: compose_land()?, terrain: Mutex::default() }),
        };
        let recall = Some(Recall { stations, terrain: &under_roads.terrain });
        let chunk =
            self.build_on(under_roads.land.clone(), Chunk::WITH_APRON, Detail::GroundFloor, |_| true, recall)?;
        let mut chunk = self.with_large_art(chunk, Detail::GroundFloor, |_| true)?;
        let ground = self.catalog().ground_layer();
        let under_roofs = |tiles: &ChunkFloor, cell| {
            (tiles.layers[ground].get(cell).id == TileId::NONE, tiles.interior.get(cell).then(|| tiles.owner.get(cell)))
        };
        let has_same_rooms = |new: &ChunkFloor| (0..CELLS).all(|cell| under_roofs(old, cell) == under_roofs(new, cell));
        if !chunk.floor(Floor::STREET).is_some_and(has_same_rooms) {
            return Ok(None);
        }
        for (&floor, tiles) in others() {
            let mut tiles = tiles.clone();
            if tiles.large.iter().any(|large| large.height != chunk.height(large.pivot)) {
                Arc::make_mut(&mut tiles).large.iter_mut().for_each(|large| large.height = chunk.height(large.pivot));
            }
            chunk.floors.insert(floor, tiles);
        }
        chunk.entities.clone_from(&earlier.entities);
        *kept = Some(under_roads);
        Ok(Some(chunk))
    }

    /// Composes a chunk with its POIs but without buildings or decorations, to copy the ground under them.
    pub(crate) fn chunk_without_buildings(&self, pos: ChunkPos) -> Result<Chunk, LoadError> {
        self.undecorated().compose(pos, Detail::Whole, |instance| instance.is_poi)
    }

    /// The tiles and heights of [`Self::chunk`] on the street alone, which takes far less time among tall buildings.
    pub(crate) fn street_chunk(&self, pos: ChunkPos) -> Result<Chunk, LoadError> {
        self.compose(pos, Detail::Street, |instance| self.is_present(instance))
    }

    /// The tiles and heights of the street, with its POIs but without buildings.
    pub(crate) fn street_without_buildings(&self, pos: ChunkPos) -> Result<Chunk, LoadError> {
        self.compose(pos, Detail::Street, |instance| instance.is_poi)
    }

    /// Composes a chunk's tiles. Its heights may be wrong, because ground that is painted over is not generated.
    pub(crate) fn chunk_without_relief(&self, pos: ChunkPos) -> Result<Chunk, LoadError> {
        let ground = &self.catalog().layers()[self.catalog().ground_layer()].id;
        let mut is_painted = !self.is_vessel_only();
        for near in pos.rect().grown(APRON).chunks().map(|near| self.size().wrap_chunk(near)) {
            let grid = self
                .region(near.region())?
                .and_then(|region| region.content.floors.get(&Floor::STREET)?.layers.get(ground));
            let block = ChunkPos::new(near.in_region().x, near.in_region().y);
            is_painted &= grid.is_some_and(|grid| grid.is_full_of(block, |cell| cell.key().is_some()));
        }
        self.compose(pos, if is_painted { Detail::WithoutTerrain } else { Detail::Whole }, |instance| {
            self.is_present(instance)
        })
    }

    /// Composes one chunk of a prefab alone, with the prefab's corner on the origin. A POI's has that POI's roads.
    pub(crate) fn prefab_chunk(&self, prefab: PrefabId, pos: ChunkPos) -> Result<Chunk, LoadError> {
        let mut chunk = self.prefab_cells(prefab, pos)?;
        if let Some(mut outskirts) = Outskirts::of(self.catalog(), pos) {
            outskirts.add_instances(&self.instances_of(prefab, outskirts.searched)?);
            outskirts.add_decorations(&chunk.rules);
            outskirts.read(&mut chunk, |near, _| self.prefab_cells(prefab, near))?;
        }
        chunk.list_large_art();
        Ok(chunk)
    }

    /// The tiles of a prefab alone, and those that its large art hangs over.
    pub(crate) fn prefab_extent(&self, prefab: PrefabId) -> Result<TileRect, LoadError> {
        let own = self.prefab(prefab)?.size.rect();
        let mut extent = own;
        for pos in own.chunks().filter(|_| self.catalog().has_large_art()) {
            let chunk = self.prefab_chunk(prefab, pos)?;
            let large = chunk.floors().flat_map(|(_, tiles)| tiles.large_tiles());
            extent = large.fold(extent, |extent, large| extent.union(large.extent.moved(pos.origin())));
        }
        Ok(extent)
    }

    fn prefab_cells(&self, prefab: PrefabId, pos: ChunkPos) -> Result<Chunk, LoadError> {
        let mut chunk = self.blank_chunk(pos);
        let mut instances = self.instances_of(prefab, pos.rect().grown(APRON + GRADE))?;
        let with_roads = self.with_roads_of(prefab);
        let area = chunk.composed_area();
        let roads = with_roads.as_ref().map(|world| Layout::of_prefab(world, prefab, area, pos.origin()));
        let mut roads = roads.transpose()?.flatten();
        // Roads lie on a POI's own paint, and under its buildings.
        instances.iter_mut().take(1).for_each(|outermost| outermost.is_poi = with_roads.is_some());
        chunk.add_instances(&instances, Detail::Whole, |instance| instance.is_poi);
        roads.iter_mut().try_for_each(|roads| roads.lay(&mut chunk))?;
        chunk.add_instances(&instances, Detail::Whole, |instance| !instance.is_poi);
        chunk.level_instances(instances);
        decorating::decorate(&mut chunk);
        roads.into_iter().for_each(|roads| roads.hand_over(&mut chunk));
        roofs::derive(&mut chunk);
        Ok(chunk)
    }

    /// The entities that start in an area, those of dynamic POIs included. It composes no tiles.
    pub fn entities_in(&self, area: TileRect) -> Result<Vec<PlacedEntity>, LoadError> {
        self.entities_where(area, |_| true)
    }

    /// Like [`Self::entities_in`], but only the entities whose tiles pass a test.
    pub(crate) fn entities_where(
        &self,
        area: TileRect,
        test: impl Fn(TileRect) -> bool,
    ) -> Result<Vec<PlacedEntity>, LoadError> {
        let mut placed = Vec::new();
        for near in self.regions_near(area)? {
            Target::region(&near).place_entities(&near.region.content, area, &test, &mut placed);
        }
        for instance in self.instances_in(area)? {
            Target::of(&instance, 0).place_entities(&instance.prefab.content, area, &test, &mut placed);
        }
        Ok(placed)
    }

    /// Like [`Self::entities_in`], for a prefab alone.
    #[cfg(feature = "frames")]
    pub(crate) fn prefab_entities(&self, prefab: PrefabId, area: TileRect) -> Result<Vec<PlacedEntity>, LoadError> {
        let mut placed = Vec::new();
        for instance in self.instances_of(prefab, area)? {
            Target::of(&instance, 0).place_entities(&instance.prefab.content, area, &|_| true, &mut placed);
        }
        Ok(placed)
    }

    pub(super) fn blank_chunk(&self, pos: ChunkPos) -> Chunk {
        Chunk {
            pos,
            #[cfg(feature = "frames")]
            land: self.land_version(),
            world_size: self.size(),
            catalog: self.catalog().clone(),
            rules: self.rule_book().clone(),
            kind: KindId(0),
            default_roof: self.catalog().tile_id(self.header().roof.as_str()),
            heights: Plane::default(),
            floors: BTreeMap::new(),
            instances: Vec::new(),
            far_instances: Vec::new(),
            entities: Vec::new(),
            road_art: None,
            vessels: self.overlay().vessels.iter().map(|(&id, vessel)| (id, vessel.rect().min)).collect(),
        }
    }

    fn compose(
        &self,
        pos: ChunkPos,
        detail: Detail,
        is_included: impl Fn(&Instance) -> bool,
    ) -> Result<Chunk, LoadError> {
        let chunk = self.compose_cells(pos, Chunk::WITH_APRON, detail, &is_included)?;
        self.with_large_art(chunk, detail, is_included)
    }

    fn with_large_art(
        &self,
        mut chunk: Chunk,
        detail: Detail,
        is_included: impl Fn(&Instance) -> bool,
    ) -> Result<Chunk, LoadError> {
        if let Some(mut outskirts) = Outskirts::of(self.catalog(), chunk.pos) {
            chunk.far_instances = self.instances_in(outskirts.searched.grown(GRADE))?;
            outskirts.add_instances(&chunk.far_instances);
            outskirts.add_world(self)?;
            outskirts.add_decorations(&chunk.rules);
            let detail = if detail == Detail::WithoutTerrain { Detail::Whole } else { detail };
            outskirts.read(&mut chunk, |near, window| self.compose_cells(near, window, detail, &is_included))?;
        }
        chunk.list_large_art();
        Ok(chunk)
    }

    /// Composes the cells of a chunk. Only those in `window`, which is relative to its corner, are sure to be right.
    fn compose_cells(
        &self,
        pos: ChunkPos,
        window: TileRect,
        detail: Detail,
        is_included: impl Fn(&Instance) -> bool,
    ) -> Result<Chunk, LoadError> {
        self.build_on(self.compose_land(pos, window, detail, &is_included)?, window, detail, is_included, None)
    }

    /// The terrain, the paint and the POIs of a chunk. It lists its buildings too, but has none of their tiles.
    fn compose_land(
        &self,
        pos: ChunkPos,
        window: TileRect,
        detail: Detail,
        is_included: impl Fn(&Instance) -> bool,
    ) -> Result<Chunk, LoadError> {
        let pos = self.size().wrap_chunk(pos);
        let area = window.moved(pos.origin());
        let mut chunk = self.blank_chunk(pos);
        chunk.kind = self.kind_at(pos)?;
        if detail != Detail::WithoutTerrain {
            self.generate(&mut chunk, area)?;
        }
        for near in self.regions_near(chunk.composed_area())? {
            let target = Target::region(&near);
            chunk.add_floors(&near.region.content, &target, detail);
            chunk.add_heights(&near.region.content, &target);
        }
        let mut instances = self.instances_in(area.grown(GRADE))?;
        instances.retain(is_included);
        chunk.add_instances(&instances, detail, |instance| instance.is_poi);
        Ok(Chunk { instances, ..chunk })
    }

    /// Adds the rest to a chunk's land.
    fn build_on(
        &self,
        mut chunk: Chunk,
        window: TileRect,
        detail: Detail,
        is_included: impl Fn(&Instance) -> bool,
        recall: Option<Recall>,
    ) -> Result<Chunk, LoadError> {
        let origin = chunk.pos.origin();
        let instances = std::mem::take(&mut chunk.instances);
        let area = window.moved(origin).grown(chunk.rules.reach).intersection(chunk.composed_area());
        let mut roads = Layout::of(self, area, origin, &is_included, recall)?;
        roads.iter_mut().try_for_each(|roads| roads.lay(&mut chunk))?;
        chunk.add_instances(&instances, detail, |instance| !instance.is_poi);
        chunk.level_instances(instances);
        roads.iter().try_for_each(|roads| roads.grade(&mut chunk))?;
        roads.iter().zip(recall).for_each(|(roads, recall)| roads.remember(recall));
        self.add_game_changes(&mut chunk, detail);
        decorating::decorate(&mut chunk);
        roads.into_iter().for_each(|roads| roads.hand_over(&mut chunk));
        match detail {
            Detail::Whole | Detail::WithoutTerrain => roofs::derive(&mut chunk),
            Detail::Street => {}
            #[cfg(feature = "frames")]
            Detail::GroundFloor => {
                let floors = chunk.floors.values_mut().map(Arc::make_mut);
                floors.for_each(|tiles| roofs::mark_interior(tiles, self.catalog()))
            }
        }
        Ok(chunk)
    }

    /// Adds the tiles that a game has changed: on the planet, and then in each vessel.
    fn add_game_changes(&self, chunk: &mut Chunk, detail: Detail) {
        let overlay = self.overlay();
        let area = chunk.composed_area();
        let vessels = overlay.vessels.values().map(|vessel| (&vessel.changes, vessel.rect()));
        for (changes, rect) in [(&overlay.changes, self.size().tiles().rect())].into_iter().chain(vessels) {
            for bounds in
                self.size().shifts(rect, area).map(|shift| rect.moved(shift)).filter(|_| !changes.floors.is_empty())
            {
                chunk.add_floors(
                    changes,
                    &Target {
                        transform: Transform::shifting(bounds.min),
                        bounds,
                        floor: Floor::STREET,
                        owner: None,
                        path: &[],
                    },
                    detail,
                );
            }
        }
    }

    fn generate(&self, chunk: &mut Chunk, area: TileRect) -> Result<(), LoadError> {
        let catalog = self.catalog();
        let corner = chunk.pos.origin();
        let cells =
            area.grown(chunk.rules.reach).tiles().filter_map(|pos| Some((index_with_margin(pos - corner)?, pos)));
        if self.is_vessel_only() {
            let mut street = ChunkFloor::blank(catalog.layers().len());
            let sky = catalog.tiles().find(|(_, tile)| tile.feature == Some(Feature::Sky));
            for (cell, _) in cells {
                street.layers[catalog.ground_layer()].set(cell, sky.map(|(id, _)| Tile::plain(id)).unwrap_or_default());
            }
            (0..CELLS).for_each(|cell| chunk.heights.set(cell, Height::MAX));
            chunk.floors.insert(Floor::STREET, street.into());
            return Ok(());
        }
        let near = self.terrain().neighbourhood(chunk.pos, |pos| self.kind_at(pos))?;
        let marking_layer = catalog.layers_with(Role::Ground).nth(1);
        let object_layer = catalog.layers_with(Role::Object).next();
        let mut street = ChunkFloor::blank(catalog.layers().len());
        for (cell, pos) in cells {
            let generated = self.terrain().generate(&near, pos);
            if cell < CELLS {
                chunk.heights.set(cell, generated.height);
            }
            street.layers[catalog.ground_layer()].set(cell, Tile::plain(generated.ground));
            for (layer, id) in
                [marking_layer.zip(generated.marking), object_layer.zip(generated.object)].into_iter().flatten()
            {
                street.layers[layer].set(cell, Tile::plain(id));
            }
        }
        chunk.floors.insert(Floor::STREET, street.into());
        Ok(())
    }
}
