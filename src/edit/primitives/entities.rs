//! Placing, changing and linking entities. All positions here are in world coordinates.

use std::collections::{BTreeMap, BTreeSet};

use super::locate::locate;
use super::paint::Surface;
use super::store::{self, Holder, random_bits};
use super::whereabouts;
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::qa::names::suggest;
use crate::world::{
    Document, DocumentKey, Entity, EntityId, EntityType, Floor, PlacedEntity, PlacementId, TilePos, TileRect,
    Transform, Value, World,
};

/// One entity of the world: the placements that lead to it, and its own id.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EntityRef {
    pub path: Vec<PlacementId>,
    pub id: EntityId,
}

impl EntityRef {
    pub fn of(placed: &PlacedEntity) -> Self {
        Self { path: placed.path.clone(), id: placed.id }
    }

    /// Makes a link to this entity from one inside the instance `from`. A link within a prefab works in every instance.
    pub fn link_from(&self, from: &[PlacementId]) -> Value {
        let shared = self.path.iter().zip(from).take_while(|(ours, theirs)| ours == theirs).count();
        Value::Link(self.path[shared..].into(), self.id)
    }
}

/// Where an entity is stored.
struct Home {
    holder: Holder,
    floor: Floor,
    transform: Transform,
}

fn find(world: &World, entity: &EntityRef) -> Option<(Home, PlacedEntity)> {
    let look_in = |holder, transform, base: Floor| {
        let mut floors = store::content(world, holder).ok()??.floors.iter();
        let (floor, stored) = floors.find_map(|(&floor, storey)| Some((floor, storey.entities.get(&entity.id)?)))?;
        let path = entity.path.clone();
        let id = entity.id;
        let placed =
            PlacedEntity { path, id, floor: floor.offset(base.number())?, entity: stored.transformed(transform) };
        Some((Home { holder, floor, transform }, placed))
    };
    if entity.path.is_empty() {
        let in_region = |pos| look_in(Holder::Region(pos), Transform::shifting(pos.rect().min), Floor::STREET);
        return world.region_positions().find_map(in_region);
    }
    let instance = locate(world, &entity.path)?;
    look_in(Holder::Prefab(instance.placement.prefab), instance.transform, instance.floor)
}

fn require(world: &World, entity: &EntityRef) -> Outcome<(Home, PlacedEntity)> {
    find(world, entity).ok_or_else(|| Refusal("That entity no longer exists".into()))
}

/// Finds an entity. None if it no longer exists, for example after an undo.
pub fn get(world: &World, entity: &EntityRef) -> Option<PlacedEntity> {
    find(world, entity).map(|(_, placed)| placed)
}

/// The target of a link that belongs to an entity inside the instance `from`.
pub fn follow(world: &World, from: &[PlacementId], link: &Value) -> Option<PlacedEntity> {
    let Value::Link(path, id) = link else { return None };
    let mut starts = (0..=from.len()).rev().filter(|_| *link != Value::NO_LINK);
    starts.find_map(|depth| get(world, &EntityRef { path: [&from[..depth], path].concat(), id: *id }))
}

/// The links that an entity has set, each with its property and its index among that property's items.
pub fn links(entity: &Entity) -> impl Iterator<Item = (&String, usize, &Value)> {
    let items = entity
        .properties
        .iter()
        .flat_map(|(name, value)| value.items().iter().enumerate().map(move |(index, item)| (name, index, item)));
    items.filter(|&(.., item)| matches!(item, Value::Link(..)) && *item != Value::NO_LINK)
}

/// The entity's name, or its type's name if it has none.
pub fn name<'a>(world: &'a World, entity: &'a Entity) -> &'a str {
    let type_name =
        || world.catalog().entity_type(entity.type_key.as_str()).map_or(entity.type_key.as_str(), |known| &known.name);
    if entity.name.is_empty() { type_name() } else { &entity.name }
}

/// Where a new entity will be stored. Unlike a [`Surface`], it holds no prefab, which would be copied if it changed.
pub struct Site {
    path: Vec<PlacementId>,
    home: Home,
}

impl Site {
    fn put(self, world: &mut World, id: EntityId, entity: &Entity) -> Outcome<EntityRef> {
        let Home { holder, floor, transform } = self.home;
        store::set_entity(world, holder, floor, id, Some(entity.transformed(transform.inverse())))?;
        Ok(EntityRef { path: self.path, id })
    }
}

/// The site of an entity on a tile: in the open prefab, in the POI under it, or else on the world.
pub fn site(world: &World, surface: Surface, at: TilePos) -> Outcome<Site> {
    let poi = world.poi_at(at).and_then(|(id, _)| locate(world, &[id]));
    let (path, holder, floor, transform) = match surface.scope.or(poi.as_ref()) {
        Some(instance) => {
            let (Some(shift), Some(floor)) = (instance.shift_to(world, at), instance.local_floor(surface.floor)) else {
                return refuse(format!("It must lie inside {}", instance.name()));
            };
            (
                instance.path.clone(),
                Holder::Prefab(instance.placement.prefab),
                floor,
                instance.transform.then(Transform::shifting(shift)),
            )
        }
        None => {
            let (holder, local) = store::in_region(world, at);
            (Vec::new(), holder, surface.floor, Transform::shifting(at - local))
        }
    };
    Ok(Site { path, home: Home { holder, floor, transform } })
}

/// Stores an entity under an id that it already has.
pub fn insert(world: &mut World, surface: Surface, id: EntityId, entity: &Entity) -> Outcome<EntityRef> {
    site(world, surface, entity.at)?.put(world, id, entity)
}

pub fn add(world: &mut World, site: Site, entity: &Entity) -> Outcome<EntityRef> {
    if world.catalog().entity_type(entity.type_key.as_str()).is_none() {
        let nearest = suggest(entity.type_key.as_str(), world.ids::<EntityType>().map(|key| key.to_string()));
        return refuse(format!("This project has no entity type {}{nearest}", entity.type_key));
    }
    site.put(world, EntityId::from_bits(random_bits()), entity)
}

pub fn remove(world: &mut World, entity: &EntityRef) -> Outcome {
    let (home, _) = require(world, entity)?;
    store::set_entity(world, home.holder, home.floor, entity.id, None)
}

/// Changes anything about an entity but its place. Values that equal its type's are not stored.
pub fn change(world: &mut World, entity: &EntityRef, change: impl FnOnce(&mut Entity)) -> Outcome {
    let (home, mut placed) = require(world, entity)?;
    change(&mut placed.entity);
    if let Some(entity_type) = world.catalog().entity_type(placed.entity.type_key.as_str()) {
        placed.entity.properties.retain(|name, value| entity_type.properties.get(name) != Some(value));
    }
    let stored = placed.entity.transformed(home.transform.inverse());
    store::set_entity(world, home.holder, home.floor, entity.id, Some(stored))
}

/// Moves an entity by some tiles and floors. One in a building stays in it, and any other may enter or leave a POI.
pub fn shift(world: &mut World, entity: &EntityRef, step: TilePos, floors: i32) -> Outcome<EntityRef> {
    let before = world.clone();
    let (_, mut placed) = require(world, entity)?;
    let floor = Floor::try_from(placed.floor.number().saturating_add(floors)).map_err(Refusal)?;
    let building = locate(world, &entity.path).filter(|instance| !instance.is_poi());
    remove(world, entity)?;
    placed.entity.at = placed.entity.at + step;
    let moved = insert(world, Surface::on(building.as_ref(), floor), entity.id, &placed.entity)?;
    if moved != *entity {
        mend_links(world, &before)?;
    }
    Ok(moved)
}

/// Every entity of the world, with each instance of a prefab expanded.
pub fn all(world: &World) -> Outcome<Vec<PlacedEntity>> {
    in_areas(world, &Vec::from_iter(store::built_areas(world)))
}

/// The entities that stand in some areas, each once.
pub fn in_areas(world: &World, areas: &[TileRect]) -> Outcome<Vec<PlacedEntity>> {
    let mut found = Vec::new();
    let mut seen = BTreeSet::new();
    for &area in areas {
        found.extend(world.entities_in(area)?.into_iter().filter(|placed| seen.insert(EntityRef::of(placed))));
    }
    Ok(found)
}

/// The ids of the placements and entities that a prefab or a region stores.
fn stored_ids(world: &World, key: &DocumentKey) -> Outcome<BTreeSet<u64>> {
    let content = match world.document(key)? {
        Some(Document::Prefab(prefab)) => &prefab.content,
        Some(Document::Region(region)) => &region.content,
        _ => return Ok(BTreeSet::new()),
    };
    let placements = content.placements().map(|(_, id, _)| id.bits());
    Ok(placements.chain(content.entities().map(|(_, id, _)| id.bits())).collect())
}

/// Areas that hold whatever an edit moved to another file, before and after, and every link to it or through it.
fn areas_with_moved_links(world: &World, before: &World) -> Outcome<Vec<TileRect>> {
    let mut documents = BTreeSet::from_iter(world.changes_since(before));
    let mut moved = Vec::new();
    for key in &documents {
        moved.extend(stored_ids(before, key)?.difference(&stored_ids(world, key)?).copied());
    }
    if moved.is_empty() {
        return Ok(Vec::new());
    }
    for id in moved {
        documents.extend(before.holders_of_links_to(id)?);
    }
    let mut areas = whereabouts::of_documents(before, &documents)?;
    let later = whereabouts::of_documents(world, &documents)?;
    areas.extend(Vec::from_iter(later.into_iter().filter(|area| !areas.contains(area))));
    Ok(areas)
}

/// Repairs links after an edit has moved either end into another POI or prefab.
pub fn mend_links(world: &mut World, before: &World) -> Outcome {
    // The indexes need every file, and one that is damaged but never placed should not stop a move.
    let areas = areas_with_moved_links(world, before)
        .unwrap_or_else(|_| [whereabouts::everywhere(before), whereabouts::everywhere(world)].concat());
    let earlier = in_areas(before, &areas)?;
    let now = in_areas(world, &areas)?;
    let known: BTreeSet<_> = earlier.iter().map(EntityRef::of).collect();
    let arrived: BTreeMap<_, _> = now
        .iter()
        .map(EntityRef::of)
        .filter(|entity| !known.contains(entity))
        .map(|entity| (entity.id, entity))
        .collect();
    for placed in &earlier {
        for (name, index, link) in links(&placed.entity) {
            let Some(target) = follow(before, &placed.path, link) else { continue };
            let [source, target] = [placed, &target].map(EntityRef::of).map(|entity| {
                if get(world, &entity).is_some() { Some(entity) } else { arrived.get(&entity.id).cloned() }
            });
            let Some((source, target)) = source.zip(target) else { continue };
            if follow(world, &source.path, link).is_none() {
                change(world, &source, |entity| {
                    if let Some(link) =
                        entity.properties.get_mut(name).and_then(|value| value.items_mut().get_mut(index))
                    {
                        *link = target.link_from(&source.path);
                    }
                })?;
            }
        }
    }
    Ok(())
}
