//! Finding each place where a prefab, a tile or an entity type is used.

use std::collections::{BTreeMap, BTreeSet};

use super::entities::{self, EntityRef};
use super::limit::Limit;
use super::locate::locate;
use super::store::{self, Holder};
use super::uses::{self, Subject};
use crate::edit::outcome::Outcome;
use crate::world::{
    Cell, ChunkPos, DocumentKey, Entity, EntityId, Floor, Instance, Key, PlacementId, Spot, TilePos, TileRect,
    Transform, World,
};

/// One use, as a prefab or a region stores it.
pub enum Hit {
    Instance(PlacementId),
    /// Its type or its own sprite.
    Entity(EntityId),
    /// A layer, and the positions on it.
    Cells(Key, Vec<TilePos>),
    /// What a prefab's rooms are roofed with.
    Roof,
}

/// The uses in prefabs and regions, each with its holder's floor. Without a limit, it looks everywhere.
pub fn hits(world: &World, subject: &Subject, limit: Option<&Limit>) -> Outcome<BTreeMap<Holder, Vec<(Floor, Hit)>>> {
    let holders: BTreeSet<_> = match (limit, subject) {
        (Some(limit), _) => limit.holders(),
        (None, &Subject::Prefab(id)) => world.holders_of_prefab(id)?.iter().filter_map(Holder::of).collect(),
        (None, _) => world.document_keys().filter_map(Holder::of).collect(),
    };
    let tile = if let Subject::Tile(key) = subject { Some(key) } else { None };
    let is_used_by = |entity: &Entity| {
        matches!(subject, Subject::EntityType(key) if *key == entity.type_key)
            || tile.is_some() && entity.sprite.as_ref() == tile
    };
    let is_used_in = |cell: &Cell| tile.is_some() && cell.key() == tile;
    let mut all = BTreeMap::new();
    for holder in holders {
        let Some(content) = store::content(world, holder)? else { continue };
        let has_thing = |id| limit.is_none_or(|limit| limit.has_thing(holder, id));
        let instances = content.placements().filter(|(_, _, held)| *subject == Subject::Prefab(held.prefab));
        let instances = instances.filter(|(_, id, _)| has_thing(id.bits()));
        let entities = content.entities().filter(|(_, id, entity)| is_used_by(entity) && has_thing(id.bits()));
        let mut found = Vec::from_iter(instances.map(|(floor, id, _)| (floor, Hit::Instance(id))));
        found.extend(entities.map(|(floor, id, _)| (floor, Hit::Entity(id))));
        for (&floor, storey) in content.floors.iter().filter(|_| tile.is_some()) {
            for (layer, grid) in storey.layers.iter().filter(|(_, grid)| grid.samples().any(|held| is_used_in(held.1)))
            {
                let has_cell = limit.map(|limit| limit.has_cell(holder, floor, layer));
                let cells = grid.iter().filter(|(_, cell)| is_used_in(cell)).map(|(pos, _)| pos);
                let cells = Vec::from_iter(cells.filter(|&pos| has_cell.as_ref().is_none_or(|has| has(pos))));
                found.extend((!cells.is_empty()).then(|| (floor, Hit::Cells(layer.clone(), cells))));
            }
        }
        if let Holder::Prefab(id) = holder
            && tile.is_some()
            && world.prefab(id)?.roof.as_ref() == tile
            && limit.is_none_or(|limit| limit.has_all_of(holder))
        {
            found.push((Floor::STREET, Hit::Roof));
        }
        all.extend((!found.is_empty()).then_some((holder, found)));
    }
    Ok(all)
}

/// What shows a use in the world.
#[derive(Clone, PartialEq)]
pub enum Shown {
    Instance(Vec<PlacementId>),
    Entity(EntityRef),
    /// The world's tiles, and the instance that holds them.
    Cells(Vec<PlacementId>, Vec<TilePos>),
}

/// Where a use is, and what to select there.
pub type Place = (Spot, Shown);

/// A row of a list of uses.
pub struct Found {
    pub name: String,
    /// The name of the POI or prefab that stores it. It is empty on the world.
    pub inside: String,
    /// How many instances of that prefab show it.
    pub instances: usize,
    /// More than one only for cells, or for a definition.
    pub count: usize,
    /// Where the first of those instances shows it. A definition has no place, nor has a prefab that is not placed.
    pub place: Option<Place>,
}

/// Where a holder's contents stand in the world.
struct Frame {
    path: Vec<PlacementId>,
    transform: Transform,
    floor: Floor,
}

impl Frame {
    fn of(instance: &Instance) -> Self {
        Self { path: instance.path.clone(), transform: instance.transform, floor: instance.floor }
    }
}

/// The rows for one hit, each with its name and count. Cells on open ground get a row for each chunk.
fn rows(world: &World, frame: Option<&Frame>, floor: Floor, hit: Hit) -> Vec<(String, usize, Option<Place>)> {
    let spot = |at, floor| Spot { at: world.size().wrap(at), floor };
    let building = |path: &[PlacementId]| {
        let found = locate(world, path)?;
        Some((found.name().to_owned(), (spot(found.rect.min, found.floor), Shown::Instance(found.path))))
    };
    let one = |unplaced: &str, placed: Option<(String, _)>| {
        vec![placed.map_or((unplaced.into(), 1, None), |(name, place)| (name, 1, Some(place)))]
    };
    match hit {
        Hit::Instance(id) => one("An instance", frame.and_then(|frame| building(&[&frame.path[..], &[id]].concat()))),
        Hit::Roof => vec![("Its roof".into(), 1, frame.and_then(|frame| Some(building(&frame.path)?.1)))],
        Hit::Entity(id) => {
            let placed = frame.and_then(|frame| entities::get(world, &EntityRef { path: frame.path.clone(), id }));
            let placed = placed.map(|placed| {
                let place = (spot(placed.entity.at, placed.floor), Shown::Entity(EntityRef::of(&placed)));
                (entities::name(world, &placed.entity).to_owned(), place)
            });
            one("An entity", placed)
        }
        Hit::Cells(layer, cells) => {
            let catalog = world.catalog();
            let layer =
                catalog.layer_index(layer.as_str()).map_or(layer.as_str(), |index| &catalog.layers()[index].name);
            let name = |count: usize| format!("{count} {} on {layer}", if count == 1 { "cell" } else { "cells" });
            let Some(frame) = frame else { return vec![(name(cells.len()), cells.len(), None)] };
            let is_outdoors = locate(world, &frame.path).is_none_or(|holder| holder.is_poi());
            let mut by_chunk = BTreeMap::<_, Vec<_>>::new();
            for pos in cells.into_iter().map(|pos| frame.transform.tile(pos)) {
                by_chunk.entry(if is_outdoors { pos.chunk() } else { ChunkPos::default() }).or_default().push(pos);
            }
            let floor = floor.offset(frame.floor.number()).unwrap_or(floor);
            let row = |cells: Vec<TilePos>| {
                let bounds = cells.iter().map(|&pos| TileRect::single(pos)).reduce(TileRect::union).unwrap_or_default();
                (
                    name(cells.len()),
                    cells.len(),
                    Some((spot(bounds.min, floor), Shown::Cells(frame.path.clone(), cells))),
                )
            };
            by_chunk.into_values().map(row).collect()
        }
    }
}

/// Whether a document names things for the sake of what it defines, and so counts as a use of its own.
///
/// A tile's borders with other tiles are part of its art, and the record of a district or an import only mirrors the world.
pub fn is_definition(key: &DocumentKey) -> bool {
    Holder::of(key).is_none()
        && !matches!(key, DocumentKey::Tileset(_) | DocumentKey::District(_) | DocumentKey::Import(_))
}

/// Every use, from north to south, and then those that have no place. What a prefab stores is listed once.
pub fn list(world: &World, subject: &Subject, limit: Option<&Limit>) -> Outcome<Vec<Found>> {
    let mut found = Vec::new();
    for (holder, hits) in hits(world, subject, limit)? {
        let (inside, instances, frame) = match holder {
            Holder::Region(pos) => {
                let transform = Transform::shifting(pos.rect().min);
                (String::new(), 1, Some(Frame { path: Vec::new(), transform, floor: Floor::STREET }))
            }
            Holder::Prefab(id) => {
                let instances = world.placed_instances(id)?;
                (world.prefab(id)?.name.clone(), instances.len(), instances.first().map(Frame::of))
            }
        };
        let rows = hits.into_iter().flat_map(|(floor, hit)| rows(world, frame.as_ref(), floor, hit));
        found.extend(rows.map(|(name, count, place)| Found { name, inside: inside.clone(), instances, count, place }));
    }
    if limit.is_none() {
        let others = uses::find(world, subject)?.into_iter().filter(|other| is_definition(&other.document));
        found.extend(others.map(|other| Found {
            name: other.place,
            inside: String::new(),
            instances: 0,
            count: other.count,
            place: None,
        }));
    }
    found.sort_by_key(|found| {
        let spot = found.place.as_ref().map(|(spot, _)| (spot.at.y, spot.at.x, spot.floor));
        (spot.is_none(), spot)
    });
    Ok(found)
}
