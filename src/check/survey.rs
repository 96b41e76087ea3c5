//! How a check reads the world. Each method records what it reads, so that the task runs again when that changes.
//!
//! Some methods hand over the `World` itself. Read from it only what the method says.

use std::collections::BTreeSet;

use super::input::Input;
pub use super::memory::{Fact, Survey};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::store::Holder;
use crate::edit::primitives::{entities, library};
use crate::world::{
    Catalog, ChunkPos, Content, DocumentKey, Header, Instance, PlacementId, Poi, Prefab, PrefabId, RegionPos, Spot,
    TileRect, Value, World, WorldSize,
};

/// Some prefabs, and every prefab that is placed inside them at any depth.
pub(super) fn with_nested(world: &World, prefabs: impl IntoIterator<Item = PrefabId>) -> BTreeSet<PrefabId> {
    let mut found = BTreeSet::new();
    let mut waiting = Vec::from_iter(prefabs);
    while let Some(id) = waiting.pop() {
        if found.insert(id)
            && let Ok(Some(prefab)) = world.get::<Prefab>(id)
        {
            waiting.extend(prefab.content.placements().map(|(_, _, placement)| placement.prefab));
        }
    }
    found
}

impl<'a> Survey<'a> {
    /// The world, for reading only its size and its definitions. Every task runs again when those change.
    pub fn definitions(&self) -> &'a World {
        self.reading([])
    }

    pub fn catalog(&self) -> &'a Catalog {
        self.definitions().catalog()
    }

    pub fn size(&self) -> WorldSize {
        self.definitions().size()
    }

    /// The world, for reading one document.
    pub fn world_with(&self, key: DocumentKey) -> &'a World {
        self.reading([Input::Document(key)])
    }

    pub fn header(&self) -> &'a Header {
        self.world_with(DocumentKey::Header).header()
    }

    /// Whether the project has a document, readable or not.
    pub fn has(&self, key: DocumentKey) -> bool {
        self.reading([Input::Presence(key.clone())]).slot(&key).is_some()
    }

    /// The world, for reading some prefabs and whatever is nested in them.
    pub fn world_with_prefabs(&self, prefabs: impl IntoIterator<Item = PrefabId>) -> &'a World {
        let nested = with_nested(self.reading([]), prefabs);
        self.reading(nested.into_iter().map(|id| Input::Document(DocumentKey::Prefab(id))))
    }

    fn chunks(&self, area: TileRect) -> impl Iterator<Item = ChunkPos> + use<> {
        let size = self.size();
        area.chunks().map(move |pos| size.wrap_chunk(pos))
    }

    /// The world, for reading the chunks that an area touches, and what lies on their tiles.
    pub fn world_in(&self, area: TileRect) -> &'a World {
        self.reading(self.chunks(area).map(Input::Chunk))
    }

    /// The world, for reading anything. The task then runs again after every edit.
    pub fn whole_world(&self) -> &'a World {
        self.reading([Input::Everything])
    }

    /// The instances that touch an area, from the bottom up. Read only the part of each that lies in the area.
    pub fn instances_in(&self, area: TileRect) -> Outcome<Vec<Instance>> {
        Ok(self.world_in(area).instances_in(area)?)
    }

    /// Every instance of a prefab, in order of path.
    pub fn instances_of(&self, prefab: PrefabId) -> Outcome<Vec<Instance>> {
        let world = self.reading([Input::Instances(prefab), Input::Document(DocumentKey::Prefab(prefab))]);
        Ok(world.placed_instances(prefab)?)
    }

    /// Whether an instance stands on the world or directly in a POI. What stands inside one is part of it.
    pub fn is_building(&self, instance: &Instance) -> bool {
        // Whether a path starts at a POI cannot change while the instance stays.
        library::is_building(self.reading([]), &instance.path)
    }

    /// Where a tile of a prefab or a region shows, and in which instance: for a prefab, its first.
    pub fn spot(&self, holder: Holder, local: Spot) -> Option<(Spot, Vec<PlacementId>)> {
        match holder {
            Holder::Region(pos) => Some((Spot { at: pos.rect().min + local.at, ..local }, Vec::new())),
            Holder::Prefab(id) => {
                let instance = self.instances_of(id).ok()?.into_iter().next()?;
                let floor = local.floor.offset(instance.floor.number())?;
                Some((Spot { at: instance.transform.tile(local.at), floor }, instance.path))
            }
        }
    }

    /// Every POI, in order of id.
    pub fn pois(&self) -> impl Iterator<Item = (PlacementId, &'a Poi)> + use<'a> {
        self.reading([Input::AllPois]).pois()
    }

    /// The POIs that touch an area, in order of id.
    pub fn pois_in(&self, area: TileRect) -> Vec<(PlacementId, &'a Poi)> {
        let world = self.reading(self.chunks(area).map(Input::PoisIn));
        world.pois_in(area).collect()
    }

    pub fn poi_name(&self, poi: &'a Poi) -> Outcome<&'a str> {
        Ok(self.world_with(DocumentKey::Prefab(poi.placement.prefab)).poi_name(poi)?)
    }

    /// The world, for reading its overmap objects and its settings.
    pub fn world_with_objects(&self) -> &'a World {
        self.reading([Input::AllObjects, Input::Document(DocumentKey::Header)])
    }

    /// The world, for reading its flight paths.
    pub fn world_with_flight_paths(&self) -> &'a World {
        self.reading([Input::AllFlightPaths])
    }

    /// The ids of a region's instances and entities that a later region also has, each with that region.
    pub fn ids_shared_with_later_regions(&self, pos: RegionPos, content: &Content) -> Vec<(u64, RegionPos)> {
        let placements = content.placements().map(|(_, id, _)| (id.bits(), Input::Placement(id)));
        let entities = content.entities().map(|(_, id, _)| (id.bits(), Input::Entity(id)));
        let (ids, inputs): (Vec<_>, Vec<_>) = placements.chain(entities).unzip();
        let world = self.reading(inputs);
        // A file that cannot be read is a problem of its own.
        let holders = |id| world.holders_of_id(id).unwrap_or_default().into_iter().map(move |key| (id, key));
        let later = |(id, key)| match key {
            DocumentKey::Region(other) if other > pos => Some((id, other)),
            _ => None,
        };
        ids.into_iter().flat_map(holders).filter_map(later).collect()
    }

    /// Whether a link that belongs to an entity inside the instance `from` leads to an entity.
    pub fn has_target(&self, from: &[PlacementId], link: &Value) -> bool {
        let Value::Link(path, id) = link else { return false };
        let placements = from.iter().chain(path.iter()).map(|&id| Input::Placement(id));
        entities::follow(self.reading(placements.chain([Input::Entity(*id)])), from, link).is_some()
    }
}
