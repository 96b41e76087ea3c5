//! An export that returns to its own place, where its buildings and entities still stand.
//!
//! Paint on the ground would lie hidden under those buildings. So what differs from the world goes into their prefabs,
//! and only the rest is left to be painted.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::Result;

use super::entries::Entry;
use super::identities::{entity_id, hashed};
use super::room::STILL_COVER;
use crate::edit::primitives::library;
use crate::edit::primitives::store::{self, Holder};
use crate::export::entities::full_id;
use crate::import::report::Notes;
use crate::world::{
    Catalog, Cell, Chunk, Content, Entity, EntityId, Floor, ImportedSite, Instance, Key, Layer, PlacedEntity,
    PlacementId, Prefab, PrefabId, Role, TileDef, TilePos, TileRect, Transform, Value, World,
};

const SHARED: &str = "Changes to prefabs that have several instances are left out";

/// Whether a map is an export that is painted where it came from.
pub(super) fn is_home(world: &World, entry: &Entry, site: &ImportedSite) -> bool {
    let at = world.size().wrap(site.at);
    entry.prefab.is_none()
        && site.floor == Floor::STREET
        && entry.source.map.world_position.is_some_and(|from| world.size().wrap(from) == at)
        && at.chunk().rect().encloses(TileRect::new(at, site.size))
}

/// What the export called each of the entities that a map's objects become, in the order in which they were made.
pub(super) fn exported_ids(entry: &Entry) -> Vec<(EntityId, String)> {
    let mut objects = Vec::from_iter(entry.source.map.layers.iter().flat_map(|layer| layer.objects()));
    // A copy that is made in Tiled has its original's properties, and a higher number.
    objects.sort_by_key(|object| (object.id.len(), object.id.clone()));
    let exported = objects.into_iter().filter_map(|object| Some((&object.id, object.exported.as_ref()?)));
    exported.map(|(object, exported)| (entity_id(entry.seed(), object), exported.id.clone())).collect()
}

fn cell_of<'c>(content: &'c Content, floor: Floor, layer: &Key, at: TilePos) -> Option<&'c Cell> {
    content.floors.get(&floor)?.layers.get(layer)?.get(at)
}

/// What an instance stores on one of the world's cells.
fn stored<'i>(instance: &'i Instance, floor: Floor, layer: &Key, at: TilePos) -> Option<&'i Cell> {
    let own = floor.offset(-instance.floor.number())?;
    cell_of(&instance.prefab.content, own, layer, instance.transform.inverse().tile(at))
}

/// An export pins the variant that the world picks, and turns the pieces of whatever follows its neighbours.
fn is_same(catalog: &Catalog, a: Option<&Cell>, b: Option<&Cell>) -> bool {
    match (a, b) {
        (Some(Cell::Tile { key, orientation, .. }), Some(Cell::Tile { key: other, orientation: turned, .. })) => {
            let looks_alike = |tile: &TileDef| {
                tile.auto_tile.is_some()
                    || tile.joins.is_some()
                    || tile.shown_orientation(*orientation) == tile.shown_orientation(*turned)
            };
            key == other && catalog.tile_by_key(key.as_str()).is_none_or(looks_alike)
        }
        _ => a.and_then(Cell::key) == b.and_then(Cell::key),
    }
}

fn has_link(value: &Value) -> bool {
    value.items().iter().any(|item| matches!(item, Value::Link(..)) && *item != Value::NO_LINK)
}

fn remove_entities(content: &mut Content, is_gone: impl Fn(EntityId) -> bool) {
    for storey in content.floors.values_mut() {
        Arc::make_mut(&mut storey.entities).retain(|&id, _| !is_gone(id));
    }
}

/// A cell of the map that differs from the world's. Its position is the world's.
struct Change<'c> {
    floor: Floor,
    layer: &'c Layer,
    at: TilePos,
    cell: Option<Cell>,
}

struct Return<'a> {
    chunk: &'a Chunk,
    area: TileRect,
    new: &'a Content,
    /// The version that was imported before, in an update.
    old: Option<&'a Content>,
    /// Whether each prefab that has been asked about has only one instance.
    is_single: HashMap<PrefabId, bool>,
    /// How many cells and entities of each shared prefab could not be changed.
    lost: BTreeMap<String, [usize; 2]>,
}

impl<'a> Return<'a> {
    fn can_change(&mut self, world: &World, instance: &Instance, lost: [usize; 2]) -> Result<bool> {
        let is_single = match self.is_single.get(&instance.prefab_id) {
            Some(&known) => known,
            None => library::instances_of(world, instance.prefab_id)?.len() == 1,
        };
        self.is_single.insert(instance.prefab_id, is_single);
        if !is_single {
            let counts = self.lost.entry(instance.prefab.name.clone()).or_default();
            *counts = [counts[0] + lost[0], counts[1] + lost[1]];
        }
        Ok(is_single)
    }

    /// The cells of a footprint that differ, and whether the map is like enough to have been exported from it.
    fn changes(&self, footprint: TileRect) -> (Vec<Change<'a>>, bool) {
        let chunk = self.chunk;
        let catalog = chunk.catalog();
        let mut floors = Vec::from_iter(self.new.floors.keys().copied());
        floors.extend(chunk.floors().flat_map(|(floor, _)| [Some(floor), floor.offset(-1)]).flatten());
        floors.sort();
        floors.dedup();
        let (mut changes, mut alike, mut unlike) = (Vec::new(), 0, 0);
        for floor in floors {
            for (index, layer) in catalog.layers().iter().enumerate() {
                // A roof shows on the floor above the room that stores it.
                let tiles = floor.offset(i32::from(layer.role == Role::Roof)).and_then(|shown| chunk.floor(shown));
                for at in footprint.tiles() {
                    let held = tiles.and_then(|tiles| tiles.tile(index, at.local())).map(|tile| tile.to_cell(catalog));
                    let cell = cell_of(self.new, floor, &layer.id, at - self.area.min);
                    let is_as_before = |old| is_same(catalog, cell_of(old, floor, &layer.id, at - self.area.min), cell);
                    if is_same(catalog, held.as_ref(), cell) {
                        alike += usize::from(held.is_some());
                    } else if !self.old.is_some_and(is_as_before) {
                        unlike += usize::from(held.is_some());
                        changes.push(Change {
                            floor,
                            layer,
                            at,
                            cell: cell.filter(|cell| cell.key().is_some()).cloned(),
                        });
                    }
                }
            }
        }
        (changes, alike >= unlike)
    }

    /// Writes a cell into the uppermost instance that shows there.
    fn change_cell(&mut self, world: &mut World, Change { floor, layer, at, cell }: Change) -> Result<()> {
        let chunk = self.chunk;
        let ground = &chunk.catalog().layers()[chunk.catalog().ground_layer()].id;
        let over = || chunk.instances().iter().rev().filter(|instance| !instance.is_poi && instance.rect.contains(at));
        let shows =
            |instance: &&Instance| [&layer.id, ground].iter().any(|id| stored(instance, floor, id, at).is_some());
        let Some(instance) = over().find(shows).or_else(|| over().next()) else { return Ok(()) };
        let Some(own) = floor.offset(-instance.floor.number()) else { return Ok(()) };
        if !self.can_change(world, instance, [1, 0])? {
            return Ok(());
        }
        let to_own = instance.transform.inverse();
        // Its own ground already hides whatever lies beneath the instance.
        let is_hidden = layer.id != *ground
            && layer.role != Role::Roof
            && [&layer.id, ground].iter().all(|id| stored(instance, floor, id, at).is_some());
        let cell = cell.map(|cell| cell.oriented(to_own.orientation)).or((!is_hidden).then_some(Cell::Clear));
        store::change_storey(world, Holder::Prefab(instance.prefab_id), own, |storey| {
            storey.layers.entry(layer.id.clone()).or_default().set(to_own.tile(at), cell);
        })?;
        Ok(())
    }

    fn change_heights(&mut self, world: &mut World, building: &Instance, footprint: TileRect) -> Result<()> {
        for at in footprint.tiles() {
            let Some(&height) = self.new.heights.get(at - self.area.min) else { continue };
            let is_as_before = self.old.is_some_and(|old| old.heights.get(at - self.area.min) == Some(&height));
            if height != self.chunk.height(at.local()) && !is_as_before && self.can_change(world, building, [1, 0])? {
                let own = building.transform.inverse().tile(at);
                store::edit_prefab(world, building.prefab_id, |prefab| prefab.content.heights.set(own, Some(height)))?;
            }
        }
        Ok(())
    }

    /// Changes the buildings that the map shows, and returns their footprints in its own tiles.
    fn change_buildings(&mut self, world: &mut World, notes: &mut Notes) -> Result<Vec<TileRect>> {
        let (chunk, mut footprints) = (self.chunk, Vec::<TileRect>::new());
        for building in chunk.instances().iter().rev() {
            if !building.rect.intersects(self.area) || !library::is_building(world, &building.path) {
                continue;
            }
            let footprint = building.rect.intersection(self.area);
            let (mut changes, is_recognised) = self.changes(footprint);
            if !is_recognised {
                notes.add(STILL_COVER, building.name());
                continue;
            }
            changes.retain(|change| !footprints.iter().any(|done| done.contains(change.at - self.area.min)));
            changes.into_iter().try_for_each(|change| self.change_cell(world, change))?;
            self.change_heights(world, building, footprint)?;
            footprints.push(footprint.moved(TilePos::ZERO - self.area.min));
        }
        Ok(footprints)
    }

    /// Makes an entity of the world like its object. Returns false if it has left its instance, and is to be made anew.
    fn change_entity(&mut self, world: &mut World, held: &PlacedEntity, floor: Floor, mut new: Entity) -> Result<bool> {
        let chunk = self.chunk;
        // A link that leaves the map, or is in a list, does not survive the trip.
        for (name, value) in held.entity.properties.iter().filter(|(_, value)| has_link(value)) {
            let is_redirected = matches!((value, new.properties.get(name)),
                (Value::Link(_, was), Some(link @ Value::Link(_, now))) if was != now && has_link(link));
            if !is_redirected {
                new.properties.insert(name.clone(), value.clone());
            }
        }
        let whole = |entity: &Entity| Entity { properties: entity.values(chunk.catalog()), ..entity.clone() };
        if floor == held.floor && whole(&new) == whole(&held.entity) {
            return Ok(true);
        }
        let (holder, to_own, lowest, stays) = match chunk.instances().iter().find(|own| own.path == held.path) {
            Some(instance) => {
                if !self.can_change(world, instance, [0, 1])? {
                    return Ok(true);
                }
                let stays = instance.rect.contains(new.at);
                (Holder::Prefab(instance.prefab_id), instance.transform.inverse(), instance.floor.number(), stays)
            }
            None => {
                let (region, local) = store::in_region(world, self.area.min);
                (region, Transform::shifting(local - self.area.min), 0, true)
            }
        };
        let (Some(from), Some(to)) = (held.floor.offset(-lowest), floor.offset(-lowest)) else { return Ok(true) };
        if from != to || !stays {
            store::set_entity(world, holder, from, held.id, None)?;
        }
        if stays {
            store::set_entity(world, holder, to, held.id, Some(new.transformed(to_own)))?;
        }
        Ok(stays)
    }

    /// The world's entity for each of the map's that is one, by its exported id or else by being just the same.
    fn pair_entities(&self, ids: &[(EntityId, String)], notes: &mut Notes) -> HashMap<EntityId, &'a PlacedEntity> {
        let chunk = self.chunk;
        let inside = chunk.entities().iter().filter(|placed| self.area.contains(placed.entity.at));
        let mut unpaired = BTreeMap::from_iter(inside.map(|placed| (full_id(&placed.path, placed.id), placed)));
        let mut pairs: HashMap<_, _> =
            HashMap::from_iter(ids.iter().filter_map(|(id, full)| Some((*id, unpaired.remove(full)?))));
        for (floor, id, entity) in self.new.entities() {
            let entity = entity.transformed(Transform::shifting(self.area.min));
            let twin = unpaired.iter().find(|(_, held)| held.floor == floor && held.entity == entity);
            if let Some(full) = twin.map(|(full, _)| full.clone()).filter(|_| !pairs.contains_key(&id)) {
                pairs.extend(unpaired.remove(&full).map(|held| (id, held)));
            }
        }
        // An update deals with those that an earlier import of the map made.
        let is_earlier = |id| self.old.is_some_and(|old| old.entities().any(|(_, own, _)| own == id));
        for PlacedEntity { entity, .. } in unpaired.into_values().filter(|held| !is_earlier(held.id)) {
            let name = if entity.name.is_empty() { entity.type_key.as_str() } else { entity.name.as_str() };
            notes.add("Entities that stand here and are not in the map stay", format!("{name} at {}", entity.at));
        }
        pairs
    }
}

/// Points an entity's links at the world's entities, as seen from the instance at `from`.
fn relinked(entity: &Entity, from: &[PlacementId], pairs: &HashMap<EntityId, &PlacedEntity>) -> Entity {
    let mut entity = entity.clone();
    for value in entity.properties.values_mut().flat_map(Value::items_mut) {
        if let Value::Link(path, id) = value
            && let Some(target) = pairs.get(id)
        {
            (*path, *id) = (target.path.strip_prefix(from).unwrap_or(&target.path).to_vec(), target.id);
        }
    }
    entity
}

/// Changes the buildings and the entities that a map shows. Returns what is left of its two versions to be painted.
pub(super) fn take_back(
    world: &mut World,
    (old, new): (Option<&Prefab>, &Prefab),
    (at, ids): (TilePos, &[(EntityId, String)]),
    notes: &mut Notes,
) -> Result<(Option<Prefab>, Prefab)> {
    let area = TileRect::new(world.size().wrap(at), new.size);
    let chunk = world.chunk(area.min.chunk())?;
    let (is_single, lost) = Default::default();
    let mut back = Return { chunk: &chunk, area, new: &new.content, old: old.map(|old| &old.content), is_single, lost };
    let footprints = back.change_buildings(world, notes)?;
    let pairs = back.pair_entities(ids, notes);
    let is_held = |id| pairs.values().any(|held| held.id == id);

    let (mut old_rest, mut rest) = (old.cloned(), new.clone());
    remove_entities(&mut rest.content, |_| true);
    for (floor, id, entity) in new.content.entities() {
        if let Some(held) = pairs.get(&id) {
            let is_as_before = back.old.is_some_and(|old| old.entities().any(|own| (own.0, own.2) == (floor, entity)));
            let changed = relinked(entity, &held.path, &pairs).transformed(Transform::shifting(area.min));
            if is_as_before || back.change_entity(world, held, floor, changed)? {
                continue;
            }
        }
        // Each export numbers its objects afresh, so a new one can have the id that an earlier one gave to an entity.
        let id = if is_held(id) { EntityId::from_bits(hashed(id.bits(), "again")) } else { id };
        let entities = &mut rest.content.floors.entry(floor).or_default().entities;
        Arc::make_mut(entities).insert(id, relinked(entity, &[], &pairs));
    }
    if let Some(old) = &mut old_rest {
        // An object that came back into an entity of the world made none, and another may have its number now.
        let stands = |id| chunk.entities().iter().any(|held| held.id == id);
        let is_kept = |own: &(Floor, EntityId, &Entity)| stands(own.1) || new.content.entities().any(|now| now == *own);
        let unmade = Vec::from_iter(old.content.entities().filter(|own| !is_kept(own)).map(|own| own.1));
        remove_entities(&mut old.content, |id| is_held(id) || pairs.contains_key(&id) || unmade.contains(&id));
    }
    for content in old_rest.iter_mut().chain([&mut rest]).map(|map| &mut map.content) {
        for at in footprints.iter().flat_map(|footprint| footprint.tiles()) {
            content.heights.set(at, None);
            content
                .floors
                .values_mut()
                .flat_map(|storey| storey.layers.values_mut())
                .for_each(|grid| grid.set(at, None));
        }
    }
    for (name, [cells, entities]) in back.lost {
        notes.add(SHARED, format!("{name} (cells: {cells}; entities: {entities})"));
    }
    Ok((old_rest, rest))
}
