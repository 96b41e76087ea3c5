//! Changing one document. Everything written here is validated, so whatever is saved can be read again.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::edit::outcome::{Outcome, Refusal};
use crate::world::{
    Content, Document, DocumentKey, Entity, EntityId, Floor, Header, Prefab, PrefabId, Region, RegionPos, Storey,
    StoreyId, TilePos, TileRect, World,
};

/// The document that stores some tiles or a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    Region(RegionPos),
    Prefab(PrefabId),
}

impl Holder {
    pub fn of(key: &DocumentKey) -> Option<Self> {
        match *key {
            DocumentKey::Region(pos) => Some(Self::Region(pos)),
            DocumentKey::Prefab(id) => Some(Self::Prefab(id)),
            _ => None,
        }
    }

    pub fn key(self) -> DocumentKey {
        match self {
            Self::Region(pos) => DocumentKey::Region(pos),
            Self::Prefab(id) => DocumentKey::Prefab(id),
        }
    }
}

pub fn random_bits() -> u64 {
    fastrand::u64(..)
}

pub fn put(world: &mut World, key: DocumentKey, document: Document) -> Outcome {
    document.validate().map_err(Refusal)?;
    world.put(key, document);
    Ok(())
}

/// Sets or removes a document. The old one is loaded first, so that undo can restore it after its file is deleted.
pub fn put_or_remove(world: &mut World, key: DocumentKey, document: Option<Document>) -> Outcome {
    let Some(document) = document else {
        world.document(&key)?;
        world.swap(key, None);
        return Ok(());
    };
    put(world, key, document)
}

/// The region that holds a world tile, and the tile's position in that region.
pub fn in_region(world: &World, pos: TilePos) -> (Holder, TilePos) {
    let pos = world.size().wrap(pos);
    (Holder::Region(pos.chunk().region()), pos - pos.chunk().region().rect().min)
}

pub fn drop_empty_layers(prefab: &mut Prefab) {
    prefab.content.floors.values_mut().for_each(|storey| storey.layers.retain(|_, grid| !grid.is_empty()));
}

pub fn change_header(world: &mut World, change: impl FnOnce(&mut Header)) -> Outcome {
    let mut header = world.header().clone();
    change(&mut header);
    put(world, DocumentKey::Header, Document::Header(header.into()))
}

pub fn change_prefab<T>(world: &mut World, id: PrefabId, change: impl FnOnce(&mut Prefab) -> Outcome<T>) -> Outcome<T> {
    let mut prefab = Prefab::clone(world.prefab(id)?);
    let value = change(&mut prefab)?;
    drop_empty_layers(&mut prefab);
    put(world, DocumentKey::Prefab(id), Document::Prefab(prefab.into()))?;
    Ok(value)
}

/// The same, for a change that cannot be refused.
pub fn edit_prefab(world: &mut World, id: PrefabId, change: impl FnOnce(&mut Prefab)) -> Outcome {
    change_prefab(world, id, |prefab| {
        change(prefab);
        Ok(())
    })
}

/// Changes a region. One that ends up empty is deleted.
pub fn change_region(world: &mut World, pos: RegionPos, change: impl FnOnce(&mut Region)) -> Outcome {
    let mut region = world.region(pos)?.cloned().unwrap_or_default();
    change(&mut region);
    region.content.floors.retain(|_, storey| {
        storey.layers.retain(|_, grid| !grid.is_empty());
        *storey != Storey::default()
    });
    if region == Region::default() {
        world.swap(DocumentKey::Region(pos), None);
        return Ok(());
    }
    put(world, DocumentKey::Region(pos), Document::Region(region.into()))
}

pub fn new_storey() -> Storey {
    Storey { id: StoreyId::from_bits(random_bits()), ..Storey::default() }
}

pub fn change_content(world: &mut World, holder: Holder, change: impl FnOnce(&mut Content)) -> Outcome {
    match holder {
        Holder::Region(pos) => change_region(world, pos, |region| change(&mut region.content)),
        Holder::Prefab(id) => edit_prefab(world, id, |prefab| change(&mut prefab.content)),
    }
}

/// Changes one floor, which is made if the change puts anything on it.
pub fn change_storey(world: &mut World, holder: Holder, floor: Floor, change: impl FnOnce(&mut Storey)) -> Outcome {
    match holder {
        Holder::Region(pos) => {
            change_region(world, pos, |region| change(region.content.floors.entry(floor).or_default()))
        }
        Holder::Prefab(id) => change_prefab(world, id, |prefab| {
            let existing = prefab.content.floors.remove(&floor);
            let existed = existing.is_some();
            let mut storey = existing.unwrap_or_else(new_storey);
            change(&mut storey);
            if existed
                || !storey.placements.is_empty()
                || !storey.entities.is_empty()
                || storey.layers.values().any(|grid| !grid.is_empty())
            {
                prefab.content.floors.insert(floor, storey);
            }
            Ok(())
        }),
    }
}

/// Stores an entity, or with none removes it. The cost does not follow how many others its holder has.
pub fn set_entity(world: &mut World, holder: Holder, floor: Floor, id: EntityId, entity: Option<Entity>) -> Outcome {
    let held = content(world, holder)?;
    if let Some((held, entity)) = held.zip(entity.as_ref()) {
        held.validate_entity(floor, id, entity).map_err(Refusal)?;
    }
    // With so few, the change may make the floor or empty it, which `change_storey` sees to.
    let has_others = held.and_then(|held| held.floors.get(&floor)).is_some_and(|storey| storey.entities.len() > 1);
    let set = |entities: &mut BTreeMap<_, _>| match entity {
        Some(entity) => _ = entities.insert(id, entity),
        None => _ = entities.remove(&id),
    };
    if has_others && let Some(entities) = world.entities_mut(&holder.key(), floor) {
        set(entities);
        return Ok(());
    }
    change_storey(world, holder, floor, |storey| set(Arc::make_mut(&mut storey.entities)))
}

pub fn content(world: &World, holder: Holder) -> Outcome<Option<&Content>> {
    Ok(match holder {
        Holder::Region(pos) => world.region(pos)?.map(|region| &region.content),
        Holder::Prefab(id) => Some(&world.prefab(id)?.content),
    })
}

/// The prefabs that have been read so far.
pub fn loaded_prefabs(world: &World) -> impl Iterator<Item = (PrefabId, &Arc<Prefab>)> {
    world.prefab_ids().filter_map(|id| match world.slot(&DocumentKey::Prefab(id))?.peek()? {
        Document::Prefab(prefab) => Some((id, prefab)),
        _ => None,
    })
}

/// A name made of `stem` and the lowest number that is not taken.
pub fn unused_name<'a>(stem: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let taken: BTreeSet<_> = taken.collect();
    (1..).map(|number| format!("{stem} {number}")).find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}

/// Adds a prefab with one empty floor.
pub fn add_prefab(world: &mut World, stem: &str, size: crate::world::TileSize) -> Outcome<PrefabId> {
    let mut prefab = Prefab::new(&world.unused_prefab_name(stem, 1), size);
    prefab.content.floors.insert(Floor::STREET, new_storey());
    let id = PrefabId::from_bits(random_bits());
    put(world, DocumentKey::Prefab(id), Document::Prefab(prefab.into()))?;
    Ok(id)
}

/// Whether a POI, an overmap object, a prefab or a region has an instance of a prefab. It may read the whole project.
pub fn is_placed(world: &World, prefab: PrefabId) -> Outcome<bool> {
    Ok(!world.pois_of(prefab).is_empty()
        || world.objects().any(|(_, object)| object.vessel == Some(prefab))
        || !world.holders_of_prefab(prefab)?.is_empty())
}

/// A list of areas that together cover every placed prefab.
pub fn built_areas(world: &World) -> impl Iterator<Item = TileRect> {
    // A file that cannot be read is reported by whatever searches its area.
    let regions = world.region_positions().map(|pos| {
        let placements = world.region(pos).ok().flatten().into_iter().flat_map(|region| region.content.placements());
        let footprints = placements.filter_map(|(_, _, placement)| {
            Some(world.prefab_or_placeholder(placement.prefab).ok()?.footprint(placement).moved(pos.rect().min))
        });
        footprints.fold(pos.rect(), TileRect::union)
    });
    world.pois().map(|(_, poi)| poi.rect()).chain(regions)
}
