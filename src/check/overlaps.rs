//! POIs that overlap, as a merge can leave them, and buildings that do.

use std::collections::{BTreeSet, HashMap};

use super::{Problem, Rule, Survey};
use crate::edit::{Outcome, Refusal, buildings, locate, pois};
use crate::world::{CHUNK, Floor, Instance, Orientation, TilePos, TileRect, World};

/// The first step, going outward on a grid, that passes a test.
fn nearest(grid: i32, fits: impl Fn(TilePos) -> bool) -> Outcome<TilePos> {
    let ring = |reach| {
        let mut steps: Vec<_> = TileRect::single(TilePos::ZERO).grown(reach).border().collect();
        steps.sort_by_key(|step| step.x.abs() + step.y.abs());
        steps
    };
    (1..=32)
        .flat_map(ring)
        .map(|step| step.scaled(grid))
        .find(|&step| fits(step))
        .ok_or_else(|| Refusal("There is no free place near it".into()))
}

pub fn pois(survey: &Survey) -> Outcome<Vec<Problem>> {
    let (world, mut problems) = (survey.world, Vec::new());
    let all: Vec<_> = world.pois().collect();
    for (index, &(id, poi)) in all.iter().enumerate() {
        for (_, other) in &all[..index] {
            let Some(shift) = world.size().shifts(other.rect(), poi.rect()).next() else { continue };
            let (rect, message) =
                (poi.rect(), format!("The POIs {} and {} overlap", world.poi_name(poi)?, world.poi_name(other)?));
            let problem = Problem::new(Rule::PoiOverlap, format!("placement:{id}"), message).about(&[id]);
            problems.push(problem.at(rect.intersection(other.rect().moved(shift)).centre(), Floor::STREET).mended_by(
                "Move it aside",
                move |world| {
                    let step = nearest(CHUNK, |step| pois::check(world, rect.moved(step), Some(id)).is_ok())?;
                    pois::change(world, id, |poi| poi.placement.at = rect.min + step)
                },
            ));
        }
    }
    Ok(problems)
}

/// The lowest tile on which two copies both have something built.
fn clash(world: &World, ours: &Instance, theirs: &Instance) -> Option<(TilePos, Floor)> {
    let shift = world.size().shifts(theirs.rect, ours.rect).next()?;
    let is_built = |copy: &Instance, floor: Floor, pos: TilePos| {
        let Some(storey) = floor.offset(-copy.floor.number()).and_then(|floor| copy.prefab.content.floors.get(&floor))
        else {
            return false;
        };
        let local = copy.transform.inverse().tile(pos);
        let holds_part = |part: &crate::world::Placement| {
            world.prefab(part.prefab).is_ok_and(|inner| part.rect(inner.size).contains(local))
        };
        let tiles =
            storey.layers.values().filter_map(|grid| world.catalog().tile_by_key(grid.get(local)?.key()?.as_str()));
        tiles.into_iter().any(|tile| tile.indoor || tile.facade.is_some()) || storey.placements.values().any(holds_part)
    };
    let shared = ours.rect.intersection(theirs.rect.moved(shift));
    let floors = ours.prefab.content.floors.keys().filter_map(|floor| floor.offset(ours.floor.number()));
    let mut cells = floors.flat_map(|floor| shared.tiles().map(move |pos| (pos, floor)));
    cells.find(|&(pos, floor)| is_built(ours, floor, pos) && is_built(theirs, floor, pos - shift))
}

pub fn buildings(survey: &Survey) -> Outcome<Vec<Problem>> {
    let world = survey.world;
    let (mut by_chunk, mut reported, mut problems) = (HashMap::<_, Vec<&Instance>>::new(), BTreeSet::new(), Vec::new());
    for copy in survey.buildings() {
        let id = copy.path[copy.path.len() - 1];
        for chunk in copy.rect.chunks() {
            let others = by_chunk.entry(world.size().wrap_chunk(chunk)).or_default();
            for other in others.iter().filter(|other| world.size().overlaps(other.rect, copy.rect)) {
                let pair = [id, other.path[other.path.len() - 1]];
                let Some((at, floor)) = reported.insert(pair).then(|| clash(world, copy, other)).flatten() else {
                    continue;
                };
                let object = format!("placement:{}+{}", pair[0].min(pair[1]), pair[0].max(pair[1]));
                let (path, rect) = (copy.path.clone(), copy.rect);
                let problem =
                    Problem::new(Rule::BuildingOverlap, object, format!("{} overlaps {}", copy.name(), other.name()));
                problems.push(problem.at(at, floor).about(&copy.path).mended_by("Move it aside", move |world| {
                    let is_free = |step| {
                        world
                            .instances_in(rect.moved(step))
                            .is_ok_and(|under| under.iter().all(|other| other.is_poi || other.path.starts_with(&path)))
                    };
                    let step = nearest(1, is_free)?;
                    let Some(copy) = locate(world, &path) else { return Ok(()) };
                    buildings::relocate(world, None, &copy, rect.moved(step), Orientation::UPRIGHT).map(drop)
                }));
            }
            others.push(copy);
        }
    }
    Ok(problems)
}
