//! A hull that leaks, and vessels whose routes collide.

use std::collections::BTreeSet;

use super::{Problem, Rule, Survey};
use crate::edit::paint::Surface;
use crate::edit::rooms::{matching, with_feature};
use crate::edit::{Located, Outcome};
use crate::runtime::{Sky, SkyEvent, Tiles};
use crate::world::{Feature, Floor, PrefabId, Role, Spot, TilePos, TileRect, World};

/// Seconds for which the routes are flown.
const WATCHED: u32 = 3600;

/// A door becomes an airlock, an open roof is put back, and a gap is walled.
fn seal(world: &mut World, vessel: PrefabId, leaks: &BTreeSet<Spot>) -> Outcome {
    let (decks, airlock) = (Located::alone(world, vessel)?, with_feature(world.catalog(), Feature::Airlock)?);
    Surface::on(Some(&decks), Floor::STREET).rework(world, &[decks.rect], |plot| {
        let catalog = plot.catalog.clone();
        for &Spot { at, floor } in leaks {
            let mut near = (0..6).flat_map(|reach| TileRect::single(at).grown(reach).border());
            let wall = near.find_map(|pos| {
                plot.tile(floor, Role::Wall, pos)
                    .filter(|wall| wall.facade.is_some() && wall.feature != Some(Feature::Airlock))
            });
            if plot.cell(floor, &catalog.layers()[catalog.roof_layer()].id, at) == Some(&crate::world::Cell::Clear) {
                plot.remove(floor, at, &[Role::Roof]);
            } else if let Some(plain) =
                wall.and_then(|wall| matching(&catalog, wall, None)).filter(|_| !plot.is_walled(floor, at))
            {
                plot.put(floor, at, plain.key.as_str());
            } else {
                plot.put(floor, at, airlock.as_str());
            }
        }
        Ok(())
    })
}

/// A vessel that is missing or too large stops an export.
pub fn usable(survey: &Survey) -> Outcome<Vec<Problem>> {
    let vessels = survey.world.objects().filter_map(|(_, object)| object.vessel);
    Ok(vessels
        .filter_map(|vessel| survey.world.only_vessel(Default::default(), vessel).err())
        .map(|error| super::unreadable(error.into()))
        .collect())
}

pub fn hulls(survey: &Survey) -> Outcome<Vec<Problem>> {
    let (world, mut problems) = (survey.world, Vec::new());
    for vessel in world.objects().filter_map(|(_, object)| object.vessel).collect::<BTreeSet<_>>() {
        let (prefab, airborne) = (world.prefab(vessel)?, world.only_vessel(Default::default(), vessel)?);
        for zone in Tiles::new(&airborne).air_zones_in(prefab.size.rect().chunks(), None)? {
            let Some(&leak) = zone.leaks.first() else { continue };
            let message = format!("{}: the hull leaks on deck {}", prefab.name, leak.floor);
            let problem = Problem::new(Rule::LeakingHull, format!("prefab:{vessel}"), message).at(leak.at, leak.floor);
            problems.push(
                Problem { vessel: Some(vessel), ..problem }
                    .mended_by("Seal it", move |world| seal(world, vessel, &zone.leaks)),
            );
        }
    }
    Ok(problems)
}

pub fn routes(survey: &Survey) -> Outcome<Vec<Problem>> {
    let (mut sky, mut reported, mut problems) = (Sky::new(survey.world), BTreeSet::new(), Vec::new());
    let may_meet = sky.iter().count() > 1 && sky.iter().any(|(_, object, _)| !object.route.is_empty());
    for second in (0..WATCHED).filter(|_| may_meet) {
        for event in sky.advance(1.0) {
            let (SkyEvent::Blocked(ours, theirs) | SkyEvent::Collided(ours, theirs)) = event else { continue };
            let pair = [ours.min(theirs), ours.max(theirs)];
            let Some(((object, craft), (other, _))) =
                sky.get(ours).zip(sky.get(theirs)).filter(|_| reported.insert(pair))
            else {
                continue;
            };
            let what = if matches!(event, SkyEvent::Blocked(..)) { "is blocked by" } else { "crashes into" };
            let message = format!(
                "{} {what} {} on z-level {} after {second} s",
                object.name,
                other.name,
                sky.z_level(craft.metres)
            );
            let problem = Problem::new(Rule::RouteCollision, format!("object:{}+{}", pair[0], pair[1]), message);
            problems.push(Problem {
                overmap_object: Some(ours),
                ..problem.at(TilePos::under(craft.position), Floor::STREET)
            });
        }
    }
    Ok(problems)
}
