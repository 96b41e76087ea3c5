//! Running the rules about rooms and floors over each building once, and over whatever is painted straight on the world.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use crate::check::interior::plan::{Fault, Plan};
use crate::check::interior::{access, enclosure, stairs, support};
use crate::check::problem::Problem;
use crate::check::repair::repaint;
use crate::check::survey::{Check, Survey};
use crate::edit::command::cursor::Cursor;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::locate::locate;
use crate::runtime::Tiles;
use crate::world::{ChunkPos, Content, Floor, Instance, TilePos, TileRect, Transform, World};

pub const CHECK: Check = Check {
    rules: &[
        access::NO_WAY_IN,
        access::NO_STAIRS,
        stairs::STAIRS_TO_NOWHERE,
        support::UNSUPPORTED_FLOOR,
        enclosure::OPEN_INTERIOR,
    ],
    run: check,
};

/// A prefab that fails alone may be fine in place, as a skybridge is. This many instances are checked in place.
const INSTANCES_TRIED: usize = 16;
/// Chunks along the side of the largest area that is read at once.
const MOST_CHUNKS: i32 = 16;

fn faults(plan: &Plan) -> Vec<Fault> {
    [access::check, stairs::check, support::check, enclosure::check].into_iter().flat_map(|check| check(plan)).collect()
}

/// Makes a problem that names the innermost instance, so that a part shared by several buildings is reported once.
fn report(survey: &Survey, fault: Fault, building: Option<&Instance>) -> Problem {
    let world = survey.world;
    let spot = fault.spot;
    let under = world.instances_in(TileRect::single(spot.at)).unwrap_or_default();
    let owner = under.iter().rfind(|instance| match building {
        Some(building) => {
            let floor = spot.floor.offset(-instance.floor.number());
            instance.path.starts_with(&building.path)
                && floor.is_some_and(|floor| instance.prefab.content.floors.contains_key(&floor))
        }
        None => instance.is_poi,
    });
    let owner = owner.or(building);
    let object = owner.map_or(format!("at:{}", world.size().wrap(spot.at)).replace(' ', ""), |owner| {
        format!("prefab:{}", owner.prefab_id)
    });
    let message = format!("{}: {}", owner.map_or("On the world", |owner| &owner.prefab.name), fault.what);
    let path = building.map(|building| building.path.clone()).unwrap_or_default();
    let problem =
        Problem::new(fault.rule, object, message).within(Some((spot, owner.map_or(&[], |owner| &owner.path))));
    let Some((label, repair)) = fault.repair else { return problem };
    let area = building.map_or(TileRect::single(spot.at).grown(64), |building| building.rect);
    problem.with_fix(label, move |world| repaint(world, Cursor::in_place(&path, spot.floor), area, &repair))
}

fn check_prefab<'a>(world: &World, instances: &[&'a Instance]) -> Outcome<Vec<(Fault, Option<&'a Instance>)>> {
    let id = instances[0].prefab_id;
    let size = instances[0].prefab.size;
    let alone =
        Plan::read(size.rect().grown(1), |pos| world.prefab_chunk(id, pos), |_, pos| size.rect().contains(pos))?;
    let is_sound = faults(&alone).is_empty();
    let doorsteps = access::doorsteps(&alone);
    let mut tiles = Tiles::new(world);
    let mut is_in_doubt = |instance: &Instance| {
        let mut steps = doorsteps.iter().map(|&step| instance.transform.tile(step));
        let is_clear =
            |pos: TilePos| tiles.chunk_at(pos).is_ok_and(|chunk| chunk.is_walkable(Floor::STREET, pos.local()));
        !is_sound || instance.floor != Floor::STREET || !doorsteps.is_empty() && !steps.any(is_clear)
    };
    for &instance in instances.iter().filter(|instance| is_in_doubt(instance)).take(INSTANCES_TRIED) {
        let owns = |owner: Option<&Instance>, pos| {
            instance.rect.contains(pos)
                && owner.is_none_or(|owner| owner.is_poi || owner.path.starts_with(&instance.path))
        };
        let found = faults(&Plan::read(instance.rect.grown(2), |pos| world.chunk_with_dynamic_pois(pos), owns)?);
        if !found.is_empty() {
            return Ok(found.into_iter().map(|fault| (fault, Some(instance))).collect());
        }
    }
    Ok(Vec::new())
}

/// The areas in which the world or a POI has rooms, stairs or other floors of its own.
fn painted_areas(survey: &Survey) -> Outcome<Vec<TileRect>> {
    let world = survey.world;
    let mut chunks = BTreeSet::new();
    let mut add = |content: &Content, transform: Transform| {
        for (&floor, grid) in
            content.floors.iter().flat_map(|(floor, storey)| storey.layers.values().map(move |grid| (floor, grid)))
        {
            let is_built = |key: &crate::world::Key| {
                world
                    .catalog()
                    .tile_by_key(key.as_str())
                    .is_some_and(|tile| tile.indoor || !tile.solid && tile.feature.is_some())
            };
            let found = grid.samples().filter(|(_, cell)| floor != Floor::STREET || cell.key().is_some_and(is_built));
            chunks.extend(found.map(|(pos, _)| transform.tile(pos).chunk()));
        }
    };
    for pos in world.region_positions() {
        world.region(pos)?.into_iter().for_each(|region| add(&region.content, Transform::shifting(pos.rect().min)));
    }
    survey.instances.iter().filter(|instance| instance.is_poi).for_each(|poi| add(&poi.prefab.content, poi.transform));
    let mut areas = Vec::new();
    while let Some(first) = chunks.pop_first() {
        let mut area = first.rect();
        let mut waiting = vec![first];
        while let Some(pos) = waiting.pop() {
            area = area.union(pos.rect());
            let is_near = |near: &ChunkPos| (near.x - first.x).abs().max((near.y - first.y).abs()) < MOST_CHUNKS;
            waiting.extend(pos.rect().grown(1).chunks().filter(|near| is_near(near) && chunks.remove(near)));
        }
        areas.push(area.grown(2));
    }
    Ok(areas)
}

fn check(survey: &Survey) -> Outcome<Vec<Problem>> {
    let (world, mut by_prefab) = (survey.world, BTreeMap::<_, Vec<_>>::new());
    survey.buildings().for_each(|instance| by_prefab.entry(instance.prefab_id).or_default().push(instance));
    let mut found: Vec<_> =
        by_prefab.par_iter().map(|(_, instances)| check_prefab(world, instances)).collect::<Outcome<_>>()?;
    for area in painted_areas(survey)? {
        let buildings: Vec<_> = world
            .instances_in(area)?
            .into_iter()
            .filter(|instance| !instance.is_poi)
            .map(|instance| instance.rect)
            .collect();
        let owns = |owner: Option<&Instance>, pos| {
            owner.is_none_or(|owner| owner.is_poi) && !buildings.iter().any(|rect| rect.contains(pos))
        };
        let plan = Plan::read(area, |pos| world.chunk_with_dynamic_pois(pos), owns)?;
        found.push(faults(&plan).into_iter().map(|fault| (fault, None)).collect());
    }
    let mut seen = BTreeSet::new();
    let mut is_first = |problem: &Problem| {
        let local = problem
            .spot
            .zip(locate(world, &problem.inside))
            .map(|(spot, instance)| (instance.local(world, spot.at), instance.local_floor(spot.floor)));
        seen.insert((problem.rule, problem.object.clone(), local, problem.spot.filter(|_| local.is_none())))
    };
    Ok(found
        .into_iter()
        .flatten()
        .map(|(fault, building)| report(survey, fault, building))
        .filter(|problem| is_first(problem))
        .collect())
}
