//! Finding and changing the records that districts leave in a project.

use std::sync::Arc;

use super::locate::{Located, locate};
use super::store;
use crate::edit::outcome::{Outcome, Refusal};
use crate::world::{
    District, DistrictId, Document, DocumentKey, PlacementId, PrefabId, TilePos, TileRect, Transform, World,
};

pub fn get(world: &World, id: DistrictId) -> Option<&Arc<District>> {
    if let Document::District(district) = world.document(&DocumentKey::District(id)).ok()?? {
        Some(district)
    } else {
        None
    }
}

/// Converts the positions of a district, which may lie in a POI, to world tiles.
pub fn frame(world: &World, poi: Option<PlacementId>) -> Option<Transform> {
    poi.map_or(Some(Transform::default()), |poi| Some(frame_in(&locate(world, &[poi])?)))
}

/// A district counts from the corner that its POI began with, so that resizing the POI does not rewrite it.
pub fn frame_in(poi: &Located) -> Transform {
    Transform::shifting(poi.prefab.grown.origin()).then(poi.transform)
}

/// Its area in the world's tiles.
pub fn rect(world: &World, district: &District) -> Option<TileRect> {
    Some(frame(world, district.poi)?.rect(TileRect::new(district.at, district.size)))
}

pub fn at(world: &World, pos: TilePos) -> Option<DistrictId> {
    let holds = |district: &District| {
        rect(world, district).is_some_and(|rect| world.size().overlaps(rect, TileRect::single(pos)))
    };
    world.districts().find(|(_, district)| holds(district)).map(|(id, _)| id)
}

/// Deletes a district's record and keeps what it built, as if that had been built by hand.
pub fn forget(world: &mut World, id: DistrictId) -> Outcome {
    store::put_or_remove(world, DocumentKey::District(id), None)
}

pub fn change(world: &mut World, id: DistrictId, change: impl FnOnce(&mut District)) -> Outcome {
    let mut district = District::clone(require(world, id)?);
    change(&mut district);
    store::put(world, DocumentKey::District(id), Document::District(district.into()))
}

/// The prefabs that districts generated and that nobody has edited since, among those that pass a test.
pub fn unedited_designs(world: &World, is_wanted: impl Fn(PrefabId) -> bool) -> Vec<(DistrictId, PrefabId)> {
    let designs = world
        .districts()
        .flat_map(|(id, district)| district.designs.iter().map(move |(&design, &made)| (id, design, made)));
    designs
        .filter(|&(_, design, made)| is_wanted(design) && checksum(world, design) == Ok(made))
        .map(|(id, design, _)| (id, design))
        .collect()
}

/// Keeps generated prefabs marked as unedited after a project-wide change, such as renaming a tile.
pub fn accept_designs(world: &mut World, designs: &[(DistrictId, PrefabId)]) -> Outcome {
    designs.iter().try_for_each(|&(id, design)| {
        let checksum = checksum(world, design)?;
        change(world, id, |district| _ = district.designs.insert(design, checksum))
    })
}

pub fn checksum(world: &World, prefab: PrefabId) -> Outcome<u32> {
    Ok(crc32fast::hash(&Document::Prefab(world.prefab(prefab)?.clone()).to_bytes()))
}

pub fn require(world: &World, id: DistrictId) -> Outcome<&Arc<District>> {
    get(world, id).ok_or_else(|| Refusal("That district no longer exists".into()))
}
