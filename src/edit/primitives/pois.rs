//! Placing, moving, resizing, turning and removing POIs.

use std::sync::Arc;

use super::locate::Located;
use super::store::{self, random_bits};
use super::{districts, roads};
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::world::{
    DistrictId, Document, DocumentKey, Height, Orientation, Placement, PlacementId, Poi, Prefab, Road, RoadId, TilePos,
    TileRect, World,
};

pub fn get(world: &World, id: PlacementId) -> Outcome<Poi> {
    world.poi(id).cloned().ok_or_else(|| Refusal("That POI no longer exists".into()))
}

/// Refuses a footprint that cannot be used. The POI `moving` does not count as an obstacle.
pub fn check(world: &World, rect: TileRect, moving: Option<PlacementId>) -> Outcome {
    let size = rect.size();
    let whole = world.size().tiles();
    if size.longest_side() > Prefab::MAX_SIDE {
        return refuse(format!("A POI is at most {} tiles on a side", Prefab::MAX_SIDE));
    }
    if size.width > whole.width || size.height > whole.height {
        return refuse("It would wrap round the world and overlap itself");
    }
    match world.pois_in(rect).find(|&(id, _)| Some(id) != moving) {
        Some((_, other)) => refuse(format!("It would overlap {}, and POIs cannot overlap", world.poi_name(other)?)),
        None => Ok(()),
    }
}

pub fn change(world: &mut World, id: PlacementId, change: impl FnOnce(&mut Poi)) -> Outcome {
    let mut poi = get(world, id)?;
    change(&mut poi);
    put(world, id, poi)
}

fn put(world: &mut World, id: PlacementId, mut poi: Poi) -> Outcome {
    check(world, poi.rect(), Some(id))?;
    poi.placement.at = world.size().wrap(poi.placement.at);
    store::put(world, DocumentKey::Poi(id), Document::Poi(Arc::new(poi)))
}

/// Moves or turns a POI, and leaves it to the caller to [`check`] its new footprint. So several can take each other's places.
pub fn set_down(world: &mut World, instance: &Located, rect: TileRect, turn: Orientation) -> Outcome {
    let mut poi = get(world, instance.id())?;
    let orientation = instance.transform.orientation.then(turn);
    poi.size = rect.size();
    poi.placement = instance.prefab.placed(poi.placement.clone(), world.size().wrap(rect.min), orientation);
    store::put(world, DocumentKey::Poi(instance.id()), Document::Poi(Arc::new(poi)))
}

/// Places another instance of a POI's prefab some tiles away, with copies of its roads.
pub fn duplicate(world: &mut World, id: PlacementId, step: TilePos) -> Outcome<PlacementId> {
    let mut poi = get(world, id)?;
    poi.placement.at = poi.placement.at + step;
    let copy = PlacementId::from_bits(random_bits());
    put(world, copy, poi)?;
    let inner_roads = world.roads().filter(|placed| placed.road.poi == Some(id));
    for road in Vec::from_iter(inner_roads.map(|placed| Road::clone(&placed.road))) {
        let road = Road { poi: Some(copy), district: None, ..road };
        store::put(world, DocumentKey::Road(RoadId::from_bits(random_bits())), Document::Road(road.into()))?;
    }
    Ok(copy)
}

/// The median height of the ground in an area.
pub fn ground_height(world: &World, rect: TileRect) -> Outcome<Height> {
    let centre = rect.centre();
    let chunk = world.chunk_with_dynamic_pois(centre.chunk())?;
    let mut heights: Vec<_> =
        rect.intersection(centre.chunk().rect()).tiles().map(|pos| chunk.height(pos.local())).collect();
    heights.sort_unstable();
    Ok(heights[heights.len() / 2])
}

/// Makes an empty POI on a footprint of whole chunks.
pub fn place(world: &mut World, rect: TileRect) -> Outcome<PlacementId> {
    check(world, rect, None)?;
    let base = ground_height(world, rect)?;
    let prefab = store::add_prefab(world, "POI", rect.size())?;
    let id = PlacementId::from_bits(random_bits());
    put(world, id, Poi::new(Placement { base: Some(base), ..Placement::new(prefab, rect.min) }, rect.size()))?;
    Ok(id)
}

/// The footprint after a turn about its centre, kept on a grid so that turning back restores it.
pub fn turned(rect: TileRect, turn: Orientation, grid: i32) -> TileRect {
    let size = turn.size(rect.size());
    let shift = (rect.size().width - size.width) / (2 * grid) * grid;
    TileRect::new(rect.min.offset(shift, -shift), size)
}

/// Checks that a POI can take a new footprint, and returns that footprint in its prefab's tiles.
pub fn check_resize(world: &World, id: PlacementId, rect: TileRect) -> Outcome<TileRect> {
    check(world, rect, Some(id))?;
    let poi = get(world, id)?;
    let prefab = world.prefab(poi.placement.prefab)?;
    if world.pois_of(poi.placement.prefab).len() > 1 {
        return refuse(format!("Other POIs are instances of {}, and would change size too", prefab.name));
    }
    let kept = prefab.transform(&poi.placement).inverse().rect(rect);
    for (_, _, building) in prefab.content.placements() {
        let inner = world.prefab_or_placeholder(building.prefab)?;
        if !kept.encloses(inner.footprint(building).intersection(prefab.size.rect())) {
            return refuse(format!("It would cut through {}. Move or delete that first", inner.name));
        }
    }
    Ok(kept)
}

/// Moves a POI's edges. What is in it stays where it is in the world, and tiles left outside are dropped.
pub fn resize(world: &mut World, id: PlacementId, rect: TileRect) -> Outcome {
    let kept = check_resize(world, id, rect)?;
    let grown = store::change_prefab(world, get(world, id)?.placement.prefab, |prefab| {
        prefab.content.heights = prefab.content.heights.cropped(kept);
        for storey in prefab.content.floors.values_mut() {
            storey.layers.values_mut().for_each(|grid| *grid = grid.cropped(kept));
            Arc::make_mut(&mut storey.entities).retain(|_, entity| kept.contains(entity.at));
        }
        prefab.set_bounds(kept);
        Ok(prefab.grown)
    })?;
    change(world, id, |poi| {
        poi.placement.at = rect.min;
        poi.placement.grown = grown;
        poi.size = rect.size();
    })
}

/// Removes a POI, and its prefab too unless another POI is an instance of it.
pub fn remove(world: &mut World, id: PlacementId) -> Outcome {
    let prefab = get(world, id)?.placement.prefab;
    // Load the prefab first, so that undo can restore it after its file is deleted.
    world.prefab(prefab)?;
    districts_in(world, id).into_iter().try_for_each(|inner| districts::forget(world, inner))?;
    let inner_roads =
        Vec::from_iter(world.roads().filter(|placed| placed.road.poi == Some(id)).map(|placed| placed.id));
    inner_roads.into_iter().try_for_each(|inner| roads::remove(world, inner))?;
    world.swap(DocumentKey::Poi(id), None);
    if !store::is_placed(world, prefab)? {
        world.swap(DocumentKey::Prefab(prefab), None);
    }
    Ok(())
}

fn districts_in(world: &World, poi: PlacementId) -> Vec<DistrictId> {
    world.districts().filter(|(_, district)| district.poi == Some(poi)).map(|(id, _)| id).collect()
}
