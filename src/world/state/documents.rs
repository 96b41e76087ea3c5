//! A world's documents: opening them, changing them, and comparing two versions. The editor and the readers of projects and
//! bundles build on this.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::value::{Version, World};
use crate::world::content::{Entity, GameOverlay, PlacedVessel, Poi};
use crate::world::definitions::{Catalog, DecorationRule, EntityType, Kind, Tileset};
use crate::world::document_kind::UsedBy;
use crate::world::documents::{
    District, Document, DocumentKey, DocumentVariant, OvermapObject, Preset, PresetId, Stamp, StampId, TypePaths,
    Waiver, WaiverId,
};
use crate::world::error::LoadError;
use crate::world::geometry::{ChunkPos, Floor};
use crate::world::ids::{DistrictId, EntityId, PlacementId, PrefabId};
use crate::world::index::{Indexes, PlacementIndexes, PoiGrid};
use crate::world::roads::RoadIndex;
use crate::world::rule_book::RuleBook;
use crate::world::storage::{DocumentMap, Slot, Source};
use crate::world::terrain::Terrain;

impl World {
    /// Reads the header, the definitions and the POIs. The other documents wait until they are needed.
    pub(crate) fn open(
        source: Arc<dyn Source>,
        keys: impl IntoIterator<Item = DocumentKey>,
    ) -> Result<Self, LoadError> {
        let documents = DocumentMap::new(keys);
        let mut tiles = 0;
        let mut has_climate = false;
        for (key, slot) in documents.iter().filter(|(key, _)| key.is_read_on_opening()) {
            match slot.load(key, &*source)? {
                Document::Tileset(tileset) => tiles += tileset.tiles.len(),
                Document::Kind(kind) => has_climate |= kind.climate.is_some(),
                _ => {}
            }
            if tiles > Catalog::MAX_TILES {
                let cause = format!("a project may define at most {} tiles", Catalog::MAX_TILES);
                return Err(LoadError::invalid(source.describe(key), cause));
            }
        }
        if !has_climate {
            let cause = "the seed has no kind to pick: the kinds folder beside it is missing, or no kind has a climate";
            return Err(LoadError::invalid(source.describe(&DocumentKey::Header), cause));
        }
        Ok(Self::assemble(source, documents, None))
    }

    /// Works out what follows from the definitions. `earlier` is the same world before one of them changed.
    fn assemble(source: Arc<dyn Source>, documents: DocumentMap, earlier: Option<&Self>) -> Self {
        let Some(Document::Header(header)) = documents.get(&DocumentKey::Header).and_then(Slot::peek).cloned() else {
            unreachable!("the header is read on opening, and never removed");
        };
        let tilesets = documents.all::<Tileset>(&*source).map(|(_, tileset)| tileset);
        let kinds = documents.all::<Kind>(&*source).map(|(key, kind)| (key, kind.clone()));
        let entity_types = documents.all::<EntityType>(&*source).map(|(key, held)| (key, held.clone()));
        let catalog = Arc::new(Catalog::new(&header, tilesets, kinds, entity_types));
        let terrain = Arc::new(Terrain::new(&header, &catalog));
        let rules = documents.all::<DecorationRule>(&*source);
        let rule_book = Arc::new(RuleBook::new(&catalog, header.size, rules));
        let poi_grid = match earlier.filter(|earlier| earlier.size() == header.size) {
            Some(earlier) => earlier.poi_grid.clone(),
            None => PoiGrid::new(header.size, documents.all::<Poi>(&*source).map(|(id, poi)| (id, poi.rect()))),
        };
        let overlay = earlier.map(|earlier| earlier.overlay.clone()).unwrap_or_default();
        let indexes = earlier.map(|earlier| earlier.indexes.clone()).unwrap_or_default();
        let kept_roads = earlier.filter(|earlier| earlier.size() == header.size).map(|earlier| earlier.roads.clone());
        let needs_roads = kept_roads.is_none();
        let mut world = Self {
            roads: kept_roads.unwrap_or_else(|| RoadIndex::new(header.size)),
            source,
            documents,
            header,
            catalog,
            terrain,
            rule_book,
            overlay,
            poi_grid,
            indexes,
            placement_indexes: PlacementIndexes::default(),
            land: Version::unique(),
            layout: Version::unique(),
        };
        world.place_roads(|_| needs_roads);
        world
    }

    /// The document of some kind that has an id, such as `world.get::<Waiver>(id)`. It is read if need be.
    pub(crate) fn get<T: DocumentVariant + ?Sized>(&self, id: T::Id) -> Result<Option<&Arc<T>>, LoadError> {
        Ok(self.document(&T::key(id))?.and_then(T::contents))
    }

    /// Every document of some kind, in order of id. Those that cannot be read are left out: the checks report them.
    pub(crate) fn all<T: DocumentVariant + ?Sized>(&self) -> impl Iterator<Item = (T::Id, &Arc<T>)> {
        self.documents.all(&*self.source)
    }

    /// The id of every document of some kind, in order. It reads no file.
    pub(crate) fn ids<T: DocumentVariant + ?Sized>(&self) -> impl Iterator<Item = T::Id> {
        self.documents.of_kind::<T>().map(|(id, _)| id)
    }

    pub(crate) fn stamps(&self) -> impl Iterator<Item = (StampId, &Arc<Stamp>)> {
        self.all::<Stamp>()
    }

    pub(crate) fn waivers(&self) -> impl Iterator<Item = (WaiverId, &Waiver)> {
        self.all::<Waiver>().map(|(id, held)| (id, &**held))
    }

    pub(crate) fn presets(&self) -> impl Iterator<Item = (PresetId, &Preset)> {
        self.all::<Preset>().map(|(id, held)| (id, &**held))
    }

    pub(crate) fn type_paths(&self) -> Arc<TypePaths> {
        self.get(()).ok().flatten().cloned().unwrap_or_default()
    }

    /// Every district that can be read. The checks report the others.
    pub(crate) fn districts(&self) -> impl Iterator<Item = (DistrictId, &Arc<District>)> {
        self.all::<District>()
    }

    pub(crate) fn overlay(&self) -> &GameOverlay {
        &self.overlay
    }

    pub(in crate::world) fn land_version(&self) -> Version {
        self.land
    }

    pub(crate) fn overlay_mut(&mut self) -> &mut GameOverlay {
        self.land = Version::unique();
        Arc::make_mut(&mut self.overlay)
    }

    /// The same documents, but showing only one vessel in the sky, with its corner on the origin.
    pub(crate) fn only_vessel(&self, id: PlacementId, vessel: PrefabId) -> Result<Self, LoadError> {
        let hull = self.prefab(vessel)?.clone();
        if hull.size.longest_side() > OvermapObject::MAX_VESSEL_SIDE {
            let cause = format!(
                "{:?} is a vessel, which is at most {} tiles on a side",
                hull.name,
                OvermapObject::MAX_VESSEL_SIDE
            );
            return Err(self.invalid(&DocumentKey::Prefab(vessel), cause));
        }
        let vessel = PlacedVessel {
            placement: hull.at_origin(vessel),
            hull,
            changes: Default::default(),
            since: 0.0,
            is_wreck: false,
        };
        Ok(Self {
            overlay: Arc::new(GameOverlay {
                is_vessel_only: true,
                vessels: [(id, vessel)].into(),
                ..GameOverlay::default()
            }),
            land: Version::unique(),
            ..self.clone()
        })
    }

    /// The same documents, showing the planet without any game's changes.
    pub(crate) fn planet(&self) -> Self {
        Self { overlay: Arc::default(), land: Version::unique(), ..self.clone() }
    }

    /// A world of its header and some of its other documents, among which must be a kind that has a climate.
    pub(crate) fn keeping(&self, keep: impl Fn(&DocumentKey) -> bool) -> Self {
        let mut documents = DocumentMap::new([]);
        for (key, slot) in self.documents.iter().filter(|(key, _)| *key == DocumentKey::Header || keep(key)) {
            documents.swap(key.clone(), Some(slot.clone()));
        }
        Self::assemble(self.source.clone(), documents, None)
    }

    pub(crate) fn is_vessel_only(&self) -> bool {
        self.overlay.is_vessel_only
    }

    /// The vessel that it shows, if it shows only a vessel.
    pub(crate) fn shown_vessel(&self) -> Option<PrefabId> {
        self.overlay.vessels.values().next().filter(|_| self.is_vessel_only()).map(|vessel| vessel.placement.prefab)
    }

    pub(crate) fn machine_chunks(&self) -> Result<&[ChunkPos], LoadError> {
        Ok(if let Some(Document::Machines(chunks)) = self.document(&DocumentKey::Machines)? { chunks } else { &[] })
    }

    /// Frees the unedited lazy documents that pass a test. They are read again when they are next needed.
    pub(crate) fn forget(&mut self, is_far: impl Fn(&DocumentKey) -> bool) {
        let loaded = self
            .documents
            .iter()
            .filter(|(key, slot)| !key.is_read_on_opening() && !slot.is_edited() && slot.peek().is_some());
        for key in Vec::from_iter(loaded.map(|(key, _)| key.clone()).filter(is_far)) {
            self.documents.swap(key, Some(Slot::default()));
        }
    }

    /// Takes some documents from an earlier world in which they are equal, so that comparing the two skips them.
    pub(crate) fn share_documents(&mut self, earlier: &Self, is_equal: impl Fn(&DocumentKey) -> bool) {
        for (key, slot) in earlier.documents.iter().filter(|(key, _)| is_equal(key)) {
            self.documents.swap(key.clone(), Some(slot.clone()));
        }
    }

    pub(crate) fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    pub(in crate::world) fn rule_book(&self) -> &Arc<RuleBook> {
        &self.rule_book
    }

    /// Whether any rule is switched on and can work.
    pub(crate) fn has_decorations(&self) -> bool {
        !self.rule_book.rules.is_empty()
    }

    /// How many tiles beyond a changed cell the decorations may change too.
    pub(crate) fn decoration_reach(&self) -> i32 {
        self.rule_book.reach
    }

    /// The same documents, but with no rule decorating its chunks. Whatever stores the tiles that it reads must read this.
    pub(crate) fn undecorated(&self) -> Self {
        Self { rule_book: Arc::default(), land: Version::unique(), ..self.clone() }
    }

    /// The same documents, but with no road object in its chunks.
    pub(crate) fn without_roads(&self) -> Self {
        Self { roads: RoadIndex::new(self.size()), ..self.clone() }
    }

    /// The same documents, but with only the roads of a prefab's POI, in the prefab's own tiles. It is `None` unless a
    /// POI of that prefab has roads.
    pub(in crate::world) fn with_roads_of(&self, id: PrefabId) -> Option<Self> {
        let prefab = self.prefab(id).ok().filter(|_| !self.roads.is_empty())?;
        self.pois_of(id).into_iter().find_map(|poi| {
            let to_prefab = prefab.transform(&self.poi(poi)?.placement).inverse();
            let mut alone = self.without_roads();
            for placed in self.roads().filter(|placed| placed.road.poi == Some(poi)) {
                alone.roads.replace(placed.id, Some(placed.transformed(to_prefab)));
            }
            (!alone.roads.is_empty()).then_some(alone)
        })
    }

    pub(crate) fn document_keys(&self) -> impl Iterator<Item = &DocumentKey> {
        self.documents.iter().map(|(key, _)| key)
    }

    /// The keys of one kind of document, from a key of that kind on.
    pub(crate) fn document_keys_from(&self, first: DocumentKey) -> impl Iterator<Item = &DocumentKey> {
        let kind = std::mem::discriminant(&first);
        self.documents
            .starting_at(first)
            .map(|(key, _)| key)
            .take_while(move |&key| std::mem::discriminant(key) == kind)
    }

    pub(in crate::world) fn documents(&self) -> &DocumentMap {
        &self.documents
    }

    pub(in crate::world) fn source(&self) -> &dyn Source {
        &*self.source
    }

    pub(in crate::world) fn indexes(&self) -> &Indexes {
        &self.indexes
    }

    pub(in crate::world) fn placement_indexes(&self) -> &PlacementIndexes {
        &self.placement_indexes
    }

    /// Drops what was worked out from a document that is about to change.
    fn will_change(&mut self, key: &DocumentKey) {
        if !matches!(key, DocumentKey::Road(_)) {
            self.land = Version::unique();
        }
        if matches!(key, DocumentKey::Prefab(_)) {
            self.placement_indexes = PlacementIndexes::default();
        }
    }

    pub(crate) fn document(&self, key: &DocumentKey) -> Result<Option<&Document>, LoadError> {
        self.documents.get(key).map(|slot| slot.load(key, &*self.source)).transpose()
    }

    /// A document that the world lacks, as it was when it was deleted.
    #[cfg(feature = "editor")]
    pub(crate) fn deleted_document(&self, key: &DocumentKey) -> Option<Document> {
        let bytes = self.slot(key).is_none().then(|| self.source.read_deleted(key))??;
        Document::parse(key, "", &bytes).ok()
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = &(DocumentKey, Slot)> {
        self.documents.iter()
    }

    pub(crate) fn slot(&self, key: &DocumentKey) -> Option<&Slot> {
        self.documents.get(key)
    }

    /// Replaces or removes a document, and returns what was there.
    pub(crate) fn swap(&mut self, key: DocumentKey, slot: Option<Slot>) -> Option<Slot> {
        let is_definition = key.used_by() == UsedBy::Catalog;
        let poi = Poi::id(&key).map(|&id| (id, self.poi(id).map(Poi::rect)));
        self.will_change(&key);
        self.layout = Version::unique();
        let old = self.documents.swap(key.clone(), slot);
        if let Some((id, old_rect)) = poi {
            let new_rect = self.poi(id).map(Poi::rect);
            self.poi_grid.replace(id, old_rect, new_rect);
        }
        match &key {
            DocumentKey::Road(id) => self.place_road(*id),
            DocumentKey::RoadProfile(style) => self.place_roads(|road| road.style == *style),
            DocumentKey::Poi(id) => self.place_roads(|road| road.poi == Some(*id)),
            _ => {}
        }
        if is_definition {
            *self = Self::assemble(self.source.clone(), self.documents.clone(), Some(&*self));
        }
        old
    }

    pub(crate) fn put(&mut self, key: DocumentKey, document: Document) {
        let slot = Slot::replacing(self.slot(&key), document);
        self.swap(key, Some(slot));
    }

    /// The entities on a floor of a prefab or a region that has been read, to change in place. They are copied only if
    /// another clone of the world shares them. The caller must keep them valid.
    pub(crate) fn entities_mut(&mut self, key: &DocumentKey, floor: Floor) -> Option<&mut BTreeMap<EntityId, Entity>> {
        self.will_change(key);
        let content = match self.documents.get_mut(key)?.document_mut()? {
            Document::Prefab(prefab) => &mut Arc::make_mut(prefab).content,
            Document::Region(region) => &mut Arc::make_mut(region).content,
            _ => return None,
        };
        Some(Arc::make_mut(&mut content.floors.get_mut(&floor)?.entities))
    }

    /// Whether this is a clone of `other` that only [`Self::entities_mut`] has changed, if anything has.
    pub(crate) fn is_same_but_for_entities(&self, other: &Self) -> bool {
        self.layout == other.layout && Arc::ptr_eq(&self.overlay, &other.overlay)
    }

    /// Whether this is an unchanged clone of `other`. It compares pointers, not contents.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.documents.is_same(&other.documents) && Arc::ptr_eq(&self.overlay, &other.overlay)
    }

    /// The documents that were added, removed or changed since `earlier`, an older clone of this world.
    pub(crate) fn changes_since(&self, earlier: &Self) -> Vec<DocumentKey> {
        self.changed_keys(earlier).cloned().collect()
    }

    /// Whether [`Self::changes_since`] has anything. It compares no documents after the first that differs.
    pub(crate) fn has_changed_since(&self, earlier: &Self) -> bool {
        self.changed_keys(earlier).next().is_some()
    }

    fn changed_keys<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a DocumentKey> {
        let is_one_source = Arc::ptr_eq(&self.source, &earlier.source);
        let equal = move |ours: &Slot, theirs: &Slot| {
            is_one_source && !ours.is_edited() && !theirs.is_edited() || ours.is_known_to_equal(theirs)
        };
        let differences = self.documents.differences(&earlier.documents).into_iter();
        let changed = differences.filter(move |&(_, old, new)| !new.zip(old).is_some_and(|(new, old)| equal(new, old)));
        changed.map(|(key, ..)| key)
    }

    /// An error that names a tileset's image.
    pub(crate) fn unusable_image(&self, tileset: &Tileset, cause: impl std::fmt::Display) -> LoadError {
        let key = tileset.image_key().map_or(DocumentKey::Header, DocumentKey::Image);
        self.invalid(
            &key,
            format!("it is not a PNG image of at most {} pixels a side: {cause}", Tileset::MAX_IMAGE_SIDE),
        )
    }

    /// An error that names the file of a document.
    pub(crate) fn invalid(&self, key: &DocumentKey, cause: impl ToString) -> LoadError {
        LoadError::invalid(self.source.describe(key), cause)
    }
}
