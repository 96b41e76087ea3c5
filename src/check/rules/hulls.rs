//! A hull that leaks.

use std::collections::BTreeSet;

use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::repair::repaint;
use crate::check::survey::{Fact, Survey};
use crate::edit::command::batch::Batch;
use crate::edit::command::cursor::{Cursor, Opened};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::rooms::{matching, with_feature};
use crate::runtime::Tiles;
use crate::world::{Document, DocumentKey, Feature, Floor, PrefabId, Role, Spot, TileRect, World};

const LEAKING_HULL: Rule = Rule::warning("leaking-hull");

pub const CHECK: Check = Check { rules: &[LEAKING_HULL], passes: &[Each::Document(check)] };

/// A door becomes an airlock, an open roof is put back, and a gap is walled.
fn seal(world: &World, vessel: PrefabId, leaks: &BTreeSet<Spot>) -> Outcome<Batch> {
    let airlock = with_feature(world.catalog(), Feature::Airlock)?;
    let decks = Cursor { opened: Opened::Prefab(vessel), floor: Floor::STREET };
    repaint(world, decks, world.prefab(vessel)?.size.rect(), |work_area| {
        let catalog = work_area.catalog.clone();
        for &Spot { at, floor } in leaks {
            let mut near = (0..6).flat_map(|reach| TileRect::single(at).grown(reach).border());
            let wall = near.find_map(|pos| {
                work_area
                    .tile(floor, Role::Wall, pos)
                    .filter(|wall| wall.facade.is_some() && wall.feature != Some(Feature::Airlock))
            });
            if work_area.cell(floor, &catalog.layers()[catalog.roof_layer()].id, at) == Some(&crate::world::Cell::Clear)
            {
                work_area.remove(floor, at, &[Role::Roof]);
            } else if let Some(plain) =
                wall.and_then(|wall| matching(&catalog, wall, None)).filter(|_| !work_area.is_walled(floor, at))
            {
                work_area.put(floor, at, plain.key.as_str());
            } else {
                work_area.put(floor, at, airlock.as_str());
            }
        }
        Ok(())
    })
}

/// The leaks of a vessel, which many objects may share.
struct Leaks(Vec<Problem>);

impl Fact for Leaks {
    type Of = PrefabId;

    fn work_out(survey: &Survey, vessel: PrefabId) -> Outcome<Self> {
        let world = survey.world_with_prefabs([vessel]);
        let prefab = world.prefab(vessel)?;
        let airborne = world.only_vessel(Default::default(), vessel)?;
        let mut problems = Vec::new();
        for zone in Tiles::new(&airborne).air_zones_in(prefab.size.rect().chunks(), None)? {
            let Some(&leak) = zone.leaks.first() else { continue };
            let message = format!("{}: the hull leaks on deck {}", prefab.name, leak.floor);
            let problem = Problem::new(LEAKING_HULL, format!("prefab:{vessel}"), message).at(leak.at, leak.floor);
            problems.push(
                Problem { vessel: Some(vessel), ..problem }
                    .with_fix("Seal it", move |world| seal(world, vessel, &zone.leaks)),
            );
        }
        Ok(Self(problems))
    }
}

fn check(survey: &Survey, _: &DocumentKey, document: &Document) -> Found {
    let Document::Object(object) = document else { return Ok(Vec::new()) };
    object.vessel.map_or(Ok(Vec::new()), |vessel| Ok(survey.fact::<Leaks>(vessel)?.0.clone()))
}
