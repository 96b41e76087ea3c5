//! What a world holds, and what a game can ask of it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use crate::world::content::{GameOverlay, Poi, Prefab, Region};
use crate::world::definitions::{Catalog, Header, KindId, Settings, Tileset};
use crate::world::documents::{
    Bookmark, BookmarkId, Document, DocumentKey, FlightPath, ObjectId, OvermapObject, PathId,
};
use crate::world::documents::{Road, RoadId, RoadProfile};
use crate::world::error::LoadError;
use crate::world::geometry::{ChunkPos, RegionPos, TilePos, TileRect, WorldSize};
use crate::world::ids::{Key, PlacementId, PrefabId};
use crate::world::index::{Indexes, PlacementIndexes, PoiGrid};
use crate::world::roads::{PlacedRoad, RoadIndex};
use crate::world::rule_book::RuleBook;
use crate::world::storage::{DocumentMap, Source};
use crate::world::terrain::Terrain;

/// A whole world. Regions, prefabs and art are read when first needed, and cloning is cheap.
///
/// A game gets one from [`Bundle::world`](crate::runtime::Bundle::world).
#[derive(Clone)]
pub struct World {
    pub(super) source: Arc<dyn Source>,
    pub(super) documents: DocumentMap,
    pub(super) header: Arc<Header>,
    pub(super) catalog: Arc<Catalog>,
    pub(super) terrain: Arc<Terrain>,
    pub(super) rule_book: Arc<RuleBook>,
    pub(super) overlay: Arc<GameOverlay>,
    pub(super) poi_grid: PoiGrid,
    pub(super) roads: RoadIndex,
    pub(super) indexes: Arc<Indexes>,
    pub(super) placement_indexes: PlacementIndexes,
    /// Two worlds that have the same one differ in nothing but their roads.
    pub(super) land: Version,
    /// Two worlds that have the same one have the same documents, apart from their entities.
    pub(super) layout: Version,
}

/// A number that a clone shares until some part of it changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) struct Version(u64);

impl Version {
    pub(super) fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl World {
    /// Its name, seed, size, layers and settings.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The settings in its header.
    pub fn settings(&self) -> &Settings {
        &self.header.settings
    }

    /// Its size in chunks.
    pub fn size(&self) -> WorldSize {
        self.header.size
    }

    /// Its tiles, layers, overmap kinds and entity types.
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    /// Every placed POI.
    pub fn pois(&self) -> impl Iterator<Item = (PlacementId, &Poi)> {
        self.all::<Poi>().map(|(id, held)| (id, &**held))
    }

    /// Every road, in order of id.
    pub fn roads(&self) -> impl Iterator<Item = &PlacedRoad> {
        self.roads.all()
    }

    /// The road that has an id.
    pub fn road(&self, id: RoadId) -> Option<&PlacedRoad> {
        self.roads.get(id)
    }

    /// The roads that may reach an area, in order of id. Each is moved to the area's side of the world's edge.
    pub fn roads_in(&self, area: TileRect) -> Vec<PlacedRoad> {
        if self.is_vessel_only() { Vec::new() } else { self.roads.touching(area) }
    }

    /// Brings the index up to date with a road, its style and its POI. A road whose POI is missing lies nowhere.
    pub(super) fn place_road(&mut self, id: RoadId) {
        let placed = self.get::<Road>(id).ok().flatten().and_then(|road| {
            let style = self.get::<RoadProfile>(road.style.clone()).ok().flatten().cloned().unwrap_or_default();
            let poi = if let Some(poi) = road.poi { Some(self.poi(poi)?) } else { None };
            PlacedRoad::new(id, road.clone(), style, poi)
        });
        self.roads.replace(id, placed);
    }

    pub(super) fn place_roads(&mut self, is_affected: impl Fn(&Road) -> bool) {
        let affected = Vec::from_iter(self.all::<Road>().filter(|(_, road)| is_affected(road)).map(|(id, _)| id));
        affected.into_iter().for_each(|id| self.place_road(id));
    }

    /// Every flight path, in order of id.
    pub fn flight_paths(&self) -> impl Iterator<Item = (PathId, &Arc<FlightPath>)> {
        self.all::<FlightPath>()
    }

    pub(crate) fn bookmarks(&self) -> impl Iterator<Item = (BookmarkId, &Bookmark)> {
        self.all::<Bookmark>().map(|(id, held)| (id, &**held))
    }

    /// Every overmap object, in order of id.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, &Arc<OvermapObject>)> {
        self.all::<OvermapObject>()
    }

    /// The POI whose footprint holds a tile.
    pub fn poi_at(&self, pos: TilePos) -> Option<(PlacementId, &Poi)> {
        self.pois_in(TileRect::single(pos)).next().filter(|_| !self.is_vessel_only())
    }

    /// The POIs whose footprints share a tile with an area, in order of id.
    pub(crate) fn pois_in(&self, area: TileRect) -> impl Iterator<Item = (PlacementId, &Poi)> {
        self.poi_footprints_in(area).into_iter().filter_map(|(id, _)| Some((id, self.poi(id)?)))
    }

    /// The footprints of those POIs. It looks up no document, so it suits a view of thousands.
    pub(crate) fn poi_footprints_in(&self, area: TileRect) -> Vec<(PlacementId, TileRect)> {
        self.poi_grid.touching(area)
    }

    /// The POI that has an id.
    pub(crate) fn poi(&self, id: PlacementId) -> Option<&Poi> {
        self.get::<Poi>(id).ok()?.map(|held| &**held)
    }

    /// A POI's own name, or else its prefab's.
    pub fn poi_name<'a>(&'a self, poi: &'a Poi) -> Result<&'a str, LoadError> {
        poi.placement
            .name
            .as_deref()
            .map_or_else(|| Ok(self.prefab_or_placeholder(poi.placement.prefab)?.name.as_str()), Ok)
    }

    /// The id of every prefab, in order. It reads none of them.
    pub fn prefab_ids(&self) -> impl Iterator<Item = PrefabId> {
        self.ids::<Prefab>()
    }

    /// A prefab, which is read if need be. It is an error if there is no such prefab.
    pub fn prefab(&self, id: PrefabId) -> Result<&Arc<Prefab>, LoadError> {
        let missing = || self.invalid(&DocumentKey::Prefab(id), "this prefab is placed in the world, but is missing");
        self.get(id)?.ok_or_else(missing)
    }

    /// A prefab, or a square of unknown tiles if it is missing.
    pub(crate) fn prefab_or_placeholder(&self, id: PrefabId) -> Result<&Arc<Prefab>, LoadError> {
        static PLACEHOLDER: LazyLock<Arc<Prefab>> = LazyLock::new(|| Prefab::placeholder().into());
        Ok(self.get(id)?.unwrap_or_else(|| &PLACEHOLDER))
    }

    /// The regions in which anything has been painted or placed.
    pub(crate) fn region_positions(&self) -> impl Iterator<Item = RegionPos> {
        self.ids::<Region>()
    }

    pub(crate) fn region(&self, pos: RegionPos) -> Result<Option<&Region>, LoadError> {
        Ok(self.get::<Region>(pos)?.map(|region| &**region))
    }

    /// The PNG file of a tileset.
    pub fn image(&self, tileset: &Tileset) -> Result<&Arc<[u8]>, LoadError> {
        let key = DocumentKey::Image(tileset.image_key().map_err(|cause| LoadError::invalid(&tileset.name, cause))?);
        match self.document(&key)? {
            Some(Document::Image(bytes)) => Ok(bytes),
            _ => Err(self.invalid(&key, format!("the tileset {:?} needs this image, which is missing", tileset.name))),
        }
    }

    /// The kind painted on an overmap tile, if any.
    pub(crate) fn painted_kind(&self, pos: ChunkPos) -> Result<Option<&Key>, LoadError> {
        let pos = self.size().wrap_chunk(pos);
        Ok(self.region(pos.region())?.and_then(|region| region.overmap.get(pos.in_region())))
    }

    /// The kind of an overmap tile: the one that was painted there, or else the one that the seed generates.
    pub fn kind_at(&self, pos: ChunkPos) -> Result<KindId, LoadError> {
        let painted = self.painted_kind(pos)?.and_then(|key| self.catalog.kind_id(key.as_str()));
        Ok(painted.unwrap_or_else(|| self.terrain.seed_kind(pos)))
    }
}
