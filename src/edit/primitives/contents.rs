//! Moving, turning and copying everything that a prefab, a stamp or a district holds.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::store::random_bits;
use super::work_area::turned;
use crate::edit::outcome::Outcome;
use crate::world::{Content, EntityId, Orientation, PlacementId, Storey, TilePos, Transform, Value, World};

/// The same content in other coordinates.
pub fn transformed(world: &World, content: &Content, transform: Transform) -> Outcome<Content> {
    // Shifting goes by runs, which is far quicker than cell by cell.
    let shift = (transform.orientation == Orientation::UPRIGHT).then(|| transform.tile(TilePos::ZERO));
    let mut moved = content.clone();
    moved.heights = match shift {
        Some(shift) => content.heights.shifted(shift),
        None => content.heights.mapped(|pos, &height| Some((transform.tile(pos), height))),
    };
    for storey in moved.floors.values_mut() {
        for grid in storey.layers.values_mut() {
            let turn =
                |pos, cell: &_| Some((transform.tile(pos), turned(world.catalog(), cell, transform.orientation)));
            *grid = shift.map_or_else(|| grid.mapped(turn), |shift| grid.shifted(shift));
        }
        storey.layers.retain(|_, grid| !grid.is_empty());
        for placement in Arc::make_mut(&mut storey.placements).values_mut() {
            let prefab = world.prefab_or_placeholder(placement.prefab)?;
            let at = transform.rect(prefab.footprint(placement)).min;
            *placement = prefab.placed(placement.clone(), at, placement.orientation.then(transform.orientation));
        }
        Arc::make_mut(&mut storey.entities).values_mut().for_each(|entity| *entity = entity.transformed(transform));
    }
    Ok(moved)
}

/// The same content some floors higher. Floors that would leave the allowed range are dropped.
pub fn raised(mut content: Content, floors: i32) -> Content {
    let storeys = std::mem::take(&mut content.floors).into_iter();
    content.floors = storeys.filter_map(|(floor, storey)| Some((floor.offset(floors)?, storey))).collect();
    content
}

/// Gives every placement and entity a new id, so that they can stand beside their originals. Links among them follow.
pub fn renew<'a>(storeys: impl Iterator<Item = &'a mut Storey>) {
    let mut storeys: Vec<_> = storeys.collect();
    let mut placements = BTreeMap::new();
    let mut entities = BTreeMap::new();
    for storey in &mut storeys {
        let mut placement_id = |&id| *placements.entry(id).or_insert(PlacementId::from_bits(random_bits()));
        storey.placements =
            Arc::new(storey.placements.iter().map(|(id, held)| (placement_id(id), held.clone())).collect());
        let mut entity_id = |&id| *entities.entry(id).or_insert(EntityId::from_bits(random_bits()));
        storey.entities = Arc::new(storey.entities.iter().map(|(id, held)| (entity_id(id), held.clone())).collect());
    }
    let all = storeys.into_iter().flat_map(|storey| Arc::make_mut(&mut storey.entities).values_mut());
    for value in all.flat_map(|entity| entity.properties.values_mut()).flat_map(Value::items_mut) {
        let Value::Link(path, id) = value else { continue };
        match path.first_mut() {
            Some(first) => *first = placements.get(first).copied().unwrap_or(*first),
            None => *id = entities.get(id).copied().unwrap_or(*id),
        }
    }
}

pub fn is_empty(content: &Content) -> bool {
    let is_bare = |storey: &Storey| {
        storey.layers.values().all(|grid| grid.is_empty()) && storey.placements.is_empty() && storey.entities.is_empty()
    };
    content.floors.values().all(is_bare)
}
