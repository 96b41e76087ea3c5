//! Laying a district, and laying it again round whatever a designer has changed since.

mod blocks;
mod grounds;
mod life;
mod park;
mod record;
mod streets;

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;

pub use streets::Streets;

use self::record::Record;
use super::land::Land;
use super::paint::Surface;
use super::roads::Materials;
use super::store::{self, random_bits};
use super::work_area::WorkArea;
use super::{Outcome, buildings, locate, refuse};
use crate::world::{
    Content, District, DistrictId, DistrictPlan, Document, DocumentKey, Floor, PlacementId, PrefabId, TilePos,
    TileRect, Transform, World,
};

const STREET: Floor = Floor::STREET;
/// Tiles round its area that a district may change, to join roads and grade the ground.
const MARGIN: i32 = 24;

/// A district as it is being laid.
struct Site<'a> {
    world: &'a mut World,
    land: &'a Land,
    materials: &'a Materials,
    plot: WorkArea,
    plan: DistrictPlan,
    dice: Rng,
    designs: Vec<PrefabId>,
}

pub fn get(world: &World, id: DistrictId) -> Option<&Arc<District>> {
    if let Document::District(district) = world.document(&DocumentKey::District(id)).ok()?? {
        Some(district)
    } else {
        None
    }
}

/// From the tiles of the POI that holds a district to the world's.
fn frame(world: &World, poi: Option<PlacementId>) -> Option<Transform> {
    poi.map_or(Some(Transform::default()), |poi| Some(locate(world, &[poi])?.transform))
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

/// Says why an area cannot be a new district.
pub fn check(world: &World, area: TileRect) -> Outcome {
    let (size, whole) = (area.size(), world.size().tiles());
    if !District::SIDES.contains(&size.width) || !District::SIDES.contains(&size.height) {
        return refuse(format!(
            "A district is {} to {} tiles on a side",
            District::SIDES.start(),
            District::SIDES.end()
        ));
    }
    if size.width + 2 * MARGIN > whole.width || size.height + 2 * MARGIN > whole.height {
        return refuse("It would wrap round the world and meet itself");
    }
    // Neighbours may share a street.
    let is_in_the_way =
        |other: &District| rect(world, other).is_some_and(|other| world.size().overlaps(other, area.grown(-12)));
    match world.districts().find(|(_, other)| is_in_the_way(other)) {
        Some((_, other)) => refuse(format!("It would cover {}. Click that one to re-roll or remove it", other.name)),
        None => Ok(()),
    }
}

pub fn lay(world: &mut World, area: TileRect, plan: DistrictPlan, name: Option<&str>) -> Outcome<DistrictId> {
    check(world, area)?;
    let poi = buildings::enclosing_poi(world, area);
    let own = poi.as_ref().map_or(area.moved(world.size().wrap(area.min) - area.min), |poi| {
        poi.transform.inverse().rect(poi.on_own_lap(world, area))
    });
    let taken = world.districts().map(|(_, other)| other.name.as_str());
    let district = District {
        name: name.map_or_else(|| store::unused_name("District", taken), str::to_owned),
        poi: poi.map(|poi| poi.id()),
        at: own.min,
        size: own.size(),
        plan,
        street_seed: plan.seed,
        designs: BTreeMap::new(),
        beneath: Content::default(),
        laid: Content::default(),
    };
    let id = DistrictId::from_bits(random_bits());
    Record::of(world, district)?.lay(world, id)?;
    Ok(id)
}

/// Lays a district again from a plan, and says how many edited buildings it kept.
pub fn reroll(world: &mut World, id: DistrictId, plan: DistrictPlan) -> Outcome<usize> {
    let mut record = Record::find(world, id)?;
    let (kept, by_hand) = record.take_up(world)?;
    if kept == 0 && by_hand.is_empty() {
        record.district.street_seed = plan.seed;
    }
    record.district.plan = plan;
    record.lay(world, id)?;
    Surface::STREET.rework(world, &[record.reach()], |plot| {
        by_hand.into_iter().for_each(|(floor, layer, pos, cell)| plot.set(floor, &layer, pos, cell));
        Ok(())
    })?;
    Ok(kept)
}

/// Takes away all that a district laid, apart from what was edited.
pub fn remove(world: &mut World, id: DistrictId) -> Outcome {
    Record::find(world, id)?.take_up(world)?;
    forget(world, id)
}

/// Leaves everything standing, as if it had been built by hand.
pub fn forget(world: &mut World, id: DistrictId) -> Outcome {
    store::put_or_remove(world, DocumentKey::District(id), None)
}

pub fn change(world: &mut World, id: DistrictId, change: impl FnOnce(&mut District)) -> Outcome {
    let mut district = Record::find(world, id)?.district;
    change(&mut district);
    store::put(world, DocumentKey::District(id), Document::District(district.into()))
}

/// The designs that are still as their districts made them.
pub(super) fn unedited_designs(world: &World) -> Vec<(DistrictId, PrefabId)> {
    let designs = world
        .districts()
        .flat_map(|(id, district)| district.designs.iter().map(move |(&design, &made)| (id, design, made)));
    designs
        .filter(|&(_, design, made)| record::checksum(world, design) == Ok(made))
        .map(|(id, design, _)| (id, design))
        .collect()
}

/// Counts designs as unedited still, after a change to the whole project such as renaming a tile.
pub(super) fn accept_designs(world: &mut World, designs: &[(DistrictId, PrefabId)]) -> Outcome {
    designs.iter().try_for_each(|&(id, design)| {
        let checksum = record::checksum(world, design)?;
        change(world, id, |district| _ = district.designs.insert(design, checksum))
    })
}
