//! Laying a district, and laying it again round whatever a designer has changed since.

mod blocks;
mod grounds;
mod life;
mod park;
mod record;
mod site;
mod streets;

use std::collections::BTreeMap;

use self::record::Record;
use self::site::MARGIN;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::paint::Surface;
use crate::edit::primitives::store::{self, random_bits};
use crate::edit::primitives::{buildings, districts};
use crate::world::{Content, District, DistrictId, DistrictPlan, TileRect, World};

pub use streets::Streets;

/// Refuses an area that cannot be a new district.
pub fn check(world: &World, area: TileRect) -> Outcome {
    let size = area.size();
    let whole = world.size().tiles();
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
    let is_in_the_way = |other: &District| {
        districts::rect(world, other).is_some_and(|other| world.size().overlaps(other, area.grown(-12)))
    };
    match world.districts().find(|(_, other)| is_in_the_way(other)) {
        Some((_, other)) => refuse(format!("It would cover {}. Click that one to re-roll or remove it", other.name)),
        None => Ok(()),
    }
}

pub fn lay(world: &mut World, area: TileRect, plan: DistrictPlan, name: Option<&str>) -> Outcome<DistrictId> {
    check(world, area)?;
    let poi = buildings::enclosing_poi(world, area);
    let own = poi.as_ref().map_or(area.moved(world.size().wrap(area.min) - area.min), |poi| {
        districts::frame_in(poi).inverse().rect(poi.on_own_lap(world, area))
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
    Surface::STREET.rework(world, &[record.reach()], |work_area| {
        by_hand.into_iter().for_each(|(floor, layer, pos, cell)| work_area.set(floor, &layer, pos, cell));
        Ok(())
    })?;
    Ok(kept)
}

/// Takes away all that a district laid, apart from what was edited.
pub fn remove(world: &mut World, id: DistrictId) -> Outcome {
    Record::find(world, id)?.take_up(world)?;
    districts::forget(world, id)
}
