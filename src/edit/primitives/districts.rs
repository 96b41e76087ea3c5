//! Finding and changing the records that districts leave in a project.

use std::sync::Arc;

use glam::DVec2;

use super::locate::{Located, locate};
use super::store;
use crate::edit::outcome::{Outcome, Refusal};
use crate::world::{
    District, DistrictId, DistrictStyle, DistrictTheme, Document, DocumentKey, Key, Parcel, PlacementId, PrefabId,
    TilePos, TileRect, Transform, World, polygon,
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

/// Converts the positions of a district's contents, blocks and lots to world tiles, given its frame.
pub fn contents_frame(district: &District, frame: Transform) -> Transform {
    Transform::shifting(district.at.offset(-District::MARGIN, -District::MARGIN)).then(frame)
}

/// The polygon round a district in the world's tiles, given its frame.
pub fn outline_in(district: &District, frame: Transform) -> Vec<DVec2> {
    let corners = polygon::corners(TileRect::new(district.at, district.size));
    let own = district.layout.as_ref().map_or(&corners[..], |layout| &layout.outline);
    own.iter().map(|&point| frame.point(point)).collect()
}

fn frame_near(world: &World, district: &District, near: TilePos) -> Option<Transform> {
    let rect = rect(world, district)?;
    Some(frame(world, district.poi)?.then(Transform::shifting(world.size().near(rect, near).min - rect.min)))
}

/// The polygon round a district, on the same side of the seam as a tile.
pub fn outline_near(world: &World, district: &District, near: TilePos) -> Option<Vec<DVec2>> {
    Some(outline_in(district, frame_near(world, district, near)?))
}

/// An angle, clockwise from east, after a transform.
pub fn turned_degrees(degrees: f64, transform: Transform) -> f64 {
    let orientation = transform.orientation;
    ((if orientation.mirrored() { -degrees } else { degrees }) + 90.0 * f64::from(orientation.turns())) % 360.0
}

/// The same as [`contents_frame`], on the same side of the seam as a tile.
pub fn contents_near(world: &World, district: &District, near: TilePos) -> Option<Transform> {
    Some(contents_frame(district, frame_near(world, district, near)?))
}

/// The district that has a block on a tile, and whether that is locked.
pub fn parcel_at(world: &World, pos: TilePos) -> Option<(DistrictId, Parcel)> {
    world.districts().find_map(|(id, district)| {
        Some((id, *district.blocks.get(contents_near(world, district, pos)?.inverse().tile(pos))?))
    })
}

pub fn at(world: &World, pos: TilePos) -> Option<DistrictId> {
    let holds = |district: &District| {
        outline_near(world, district, pos).is_some_and(|outline| polygon::contains(&outline, pos.centre()))
    };
    world.districts().find(|(_, district)| holds(district)).map(|(id, _)| id)
}

/// The key of the district style that stands for one of the stock four.
pub fn stock_style(world: &World, style: DistrictStyle) -> Outcome<Key> {
    let found = world.all::<DistrictTheme>().find(|(_, theme)| theme.stands_for == Some(style));
    found.map(|(key, _)| key).ok_or_else(|| {
        Refusal(format!("No district style stands for {}. Choose or make one in the Styles panel", style.name()))
    })
}

/// The key of a district's style.
pub fn style_of(world: &World, district: &District) -> Outcome<Key> {
    district.style.clone().map_or_else(|| stock_style(world, district.plan.style), Ok)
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
